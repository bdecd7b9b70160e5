"""Replacing a file whole, so that a write which fails leaves the file as it was."""

from __future__ import annotations

import errno
import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

DRAFT = re.compile(r"writing-[0-9a-f]{12}\.tmp")
_RETRY_PAUSES = (0.01, 0.03, 0.06, 0.1, 0.3, 0.5)  # In seconds.


def replace_file(path: Path, data: bytes) -> None:
    """Write ``data`` beside ``path`` and rename it, or raise OSError and change nothing.

    A link is followed, and a file that was there keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    # A rename would replace a read-only file, a pipe or a device without complaint.
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "Not an ordinary file", str(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    swap_in(target, data, keep_permissions=True)


def swap_in(target: Path, data: bytes, *, keep_permissions: bool = False) -> None:
    """The same for a file of our own, with no checks, each of which is slow in a browser."""
    draft = target.with_name(f"writing-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            if keep_permissions:
                with suppress(OSError):  # The file is new, or its disk keeps no permissions.
                    shutil.copymode(target, draft)
            file.write(data)
        _rename(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses for as long as a virus scanner holds either file."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
