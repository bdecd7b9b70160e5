"""Alpine, a solitaire by Austin Palmer, as a notebook widget for teaching probability."""

import ast
from pathlib import Path

import lazy_loader

from . import errors as errors, pickling

__version__ = "0.3.0"

# __init__.pyi lists the names. Each is imported when it is first used, so that play starts quickly.
_public, __dir__, _ = lazy_loader.attach_stub(__name__, __file__)
_stub = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
__all__ = ast.literal_eval(_stub.partition("__all__ = ")[2])


def __getattr__(name: str) -> object:
    return pickling.inner(name) if name in pickling.INNER else _public(name)


pickling.install(__dir__())  # After `errors`, whose classes keep the name that tracebacks show.
