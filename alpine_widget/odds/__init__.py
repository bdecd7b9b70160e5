"""Exact and simulated chances for a draw. Nothing here sees the order of a deck."""

# Loaded with any of the others, since it says how a statistic or an event is pickled.
from .questions import spelling as spelling
