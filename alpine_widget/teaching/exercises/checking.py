# HANDOVER: in __init__.pyi, import check_answer from .teaching.lessons.checking. Then delete this
# file and checking.pyi. It imports by name, since a plain import would make a cycle of folders.
from importlib import import_module

check_answer = import_module("alpine_widget.teaching.lessons.checking").check_answer
