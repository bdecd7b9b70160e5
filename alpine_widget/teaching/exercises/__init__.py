"""The checks for the exercises of the lessons."""
