"""History, charts, recaps and sharing."""
