"""Probabilities, distributions, intervals and tests. Nothing here knows a card."""
