"""Optional packages, imported when first needed."""

from importlib import import_module
from typing import Any

_EXTRAS = {"matplotlib": "lab", "pandas": "lab"}


def require(module: str) -> Any:
    """The module, or an error that names the install command."""
    package = module.partition(".")[0]
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(
            f"This needs {package}, from the '{_EXTRAS[package]}' extra. In a notebook, run"
            f' `%pip install {package}`; in a clone, `pip install ".[{_EXTRAS[package]}]"`.'
        ) from error
