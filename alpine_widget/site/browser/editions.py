"""How a notebook says which edition it is a copy of. frontend/site/editions.ts does the same."""

import zlib
from collections.abc import Mapping
from typing import Any

EDITION = "alpine_edition"  # In its metadata: the fingerprint that it had on the site.


def fingerprint(notebook: Mapping[str, Any]) -> int:
    """Of what is typed in it. Running it changes only outputs, and adds empty cells."""
    sources = ("".join(cell["source"]).replace("\r", "") for cell in notebook["cells"])
    return zlib.crc32("\0".join(filter(None, sources)).encode(errors="replace"))


def is_untouched(notebook: Mapping[str, Any]) -> bool:
    return bool(notebook["metadata"].get(EDITION) == fingerprint(notebook))
