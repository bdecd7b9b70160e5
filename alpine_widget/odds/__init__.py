"""Exact and simulated chances for a draw. Nothing here sees the order of a deck."""
