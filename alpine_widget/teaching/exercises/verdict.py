# HANDOVER: in __init__.pyi, import Verdict from .teaching.exercises.kinds. Then delete this file.
from .kinds import Verdict as Verdict
