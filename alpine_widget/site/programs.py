"""Runs the programs that a build needs, and reports one only if it fails."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from ..errors import AlpineError
from ..support.wording import shortened


def run(task: str, command: Sequence[str | Path], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode:
        last_words = "\n".join(shortened(line, 200) for line in done.stdout.splitlines()[-12:])
        raise AlpineError(f"{task} failed. It ended with:\n{last_words}")
