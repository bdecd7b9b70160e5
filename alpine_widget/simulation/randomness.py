# HANDOVER: in pickling.INNER and tools/mine_puzzles.py, name simulation.player; delete this file.
from .player import EngineRandom as EngineRandom
