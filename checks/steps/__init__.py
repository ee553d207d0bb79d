"""A module for each step of a check. A step reads the play, then refuses or records events."""
