# HANDOVER: delete this file. In __init__.pyi and game/game.py, import only Chance, from
# coaching.chance. In pickling._RENAMED, map the three old names to "Chance".
from .chance import Chance as Chance

Certainty = EstimatedChance = SimulatedChance = Chance
"""The old name of a `Chance`."""
