# HANDOVER: delete this file with checking.py.
from ..lessons.checking import check_answer as check_answer
