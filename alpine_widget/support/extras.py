"""Optional packages, imported when first needed."""

from importlib import import_module
from typing import Any

_EXTRAS = {
    "matplotlib": "lab",
    "numpy": "lab",
    "pandas": "lab",
    "scipy": "lab",
    "openpyxl": "lab",
    "numba": "fast",
    "joblib": "parallel",
}


def require(module: str) -> Any:
    """The module, or an error that names the install command."""
    package = module.partition(".")[0]
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(f"This needs {how_to_install(package)}") from error


def how_to_install(package: str) -> str:
    return (
        f"{package}, from the '{_EXTRAS[package]}' extra. In a notebook, run `%pip install"
        f' {package}`; in a clone, `pip install ".[{_EXTRAS[package]}]"`.'
    )
