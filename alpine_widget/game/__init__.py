"""A deal, the moves made on it, and its record."""

from .game import Game

__all__ = ["Game"]
