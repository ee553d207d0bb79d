"""What the table does with each command that is not a step of a check."""
