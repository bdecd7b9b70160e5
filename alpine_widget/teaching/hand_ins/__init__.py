"""What a student hands in: one line of text."""
