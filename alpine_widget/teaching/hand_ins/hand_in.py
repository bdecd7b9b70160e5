# HANDOVER: in __init__.pyi, import these from .teaching.hand_in. Then delete this folder.
from ..hand_in import HandIn as HandIn, hand_in as hand_in
