# HANDOVER: import Trials from .stats.distribution in __init__.pyi, and delete this file.
from .distribution import Trials as Trials
