"""Counts the hands of a draw without listing them."""
