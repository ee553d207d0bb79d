"""Measurements of the real product, on loopback. docs/performance.md has the method and the figures."""
