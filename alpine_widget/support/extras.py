"""Optional packages, imported when first needed."""

from importlib import import_module
from typing import Any

_EXTRAS = {
    "matplotlib": "lab",
    "numpy": "lab",
    "pandas": "lab",
    "scipy": "lab",
    "openpyxl": "lab",
    "python_calamine": "lab",
    "jupyterlab": "lab",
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
    name, extra = package.replace("_", "-"), _EXTRAS[package]
    return (
        f"{name}, from the '{extra}' extra. In a notebook, run `%pip install {name}`; in a clone,"
        f' `pip install ".[{extra}]"`.'
    )
