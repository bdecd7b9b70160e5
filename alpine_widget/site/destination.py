"""The folder that a site is written to. Only what an earlier build wrote there is ever replaced."""

import shutil
from pathlib import Path

from ..errors import AlpineError

_WRITTEN = "alpine-site.txt"  # It lists the files and folders that the build wrote.


def check_destination(folder: Path) -> None:
    """Hidden files, such as a git repository, may be there already."""
    if folder.exists() and not folder.is_dir():
        raise AlpineError(f"{str(folder)!r} is a file. Give a new or empty folder for the site.")
    if outer := [each for each in folder.resolve().parents if (each / _WRITTEN).exists()]:
        raise AlpineError(
            f"That would put one site inside another. To build {str(outer[0])!r} again, run the"
            " command from outside that folder."
        )
    holds_files = any(not path.name.startswith(".") for path in folder.glob("*"))
    if holds_files and not (folder / _WRITTEN).exists():
        raise AlpineError(
            f"{str(folder)!r} holds other files. Give a new or empty folder for the site, or one"
            " that holds an earlier site."
        )


def move_site(site: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    listing = folder / _WRITTEN
    earlier = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else []
    for path in [path for path in folder.iterdir() if path.name in earlier]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    names = sorted(path.name for path in site.iterdir())
    listing.write_text("".join(f"{name}\n" for name in names), encoding="utf-8")
    shutil.copytree(site, folder, dirs_exist_ok=True)
