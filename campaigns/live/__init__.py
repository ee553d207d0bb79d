"""Rooms that hold each campaign in memory, and the sockets that watch them."""
