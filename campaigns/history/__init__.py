"""What is read from the log after the play: search, charts, recaps and pastes."""
