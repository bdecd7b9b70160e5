"""A deal, the moves made on it, and its record."""

from .game import Game as Game  # The first release's pickles look for it here.
