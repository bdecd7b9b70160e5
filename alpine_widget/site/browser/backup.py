"""All of a student's work as one zip file, and back. Restoring adds, and loses nothing."""

import json
import zlib
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from ...errors import AlpineError
from ...saving.folder import home_folder
from ...saving.merging import merge_saved_file
from ...support.files import swap_in
from ...support.wording import numbered
from .editions import fingerprint, is_untouched

_LABEL = "alpine-work.txt"
_VERSION = "alpine work 1"
_ABOUT = 'To bring this work back, press "Restore my work" on the front page of the site.'
_MOST_MEGABYTES = 200


def pack_work(drive: str) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(_LABEL, f"{_VERSION}\n{_ABOUT}\n")
        for path in sorted(Path(drive).rglob("*")):
            if path.is_file() and path != Path(drive, _LABEL):
                archive.write(path, path.relative_to(drive))
    return packed.getvalue()


def restore_work(drive: str, packed: bytes) -> str:
    """It returns what the student should be told."""
    try:
        files = _unpacked(bytes(packed))
    except AlpineError as error:
        return f"Nothing was restored. {error}"
    added, notes = 0, []
    for place, data in files.items():
        path = Path(drive, place)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.parent == home_folder():
                notes += merge_saved_file(path.name, data)
            elif target := _place_for(path, data):
                swap_in(target, data)
                added += 1
                if target != path:
                    notes.append(f"{place} differs here, so the other is now {target.name}.")
        except (AlpineError, OSError) as error:
            notes.append(f"{place} was left out: {error}")
    others = f", with {numbered(added, 'file')}" if added else ""
    return " ".join([f"Your games and answers are restored{others}.", *dict.fromkeys(notes)])


def _unpacked(packed: bytes) -> dict[PurePosixPath, bytes]:
    """Safari opens a zip file by itself, so it may have been zipped again inside a folder."""
    try:
        with ZipFile(BytesIO(packed)) as archive:
            members = {
                PurePosixPath(each.filename.replace("\\", "/")): each
                for each in archive.infolist()
                if not each.filename.endswith(("/", "\\"))
            }
            if sum(each.file_size for each in members.values()) > _MOST_MEGABYTES * 1e6:
                raise AlpineError(f"That file holds more than {_MOST_MEGABYTES} MB.")
            label = min((p for p in members if p.name == _LABEL), key=lambda p: len(p.parts))
            if archive.read(members.pop(label)).splitlines()[:1] != [_VERSION.encode()]:
                raise AlpineError("That file comes from a newer version of the site.")
            inside = (path for path in members if path.is_relative_to(label.parent))
            places = {path.relative_to(label.parent): members[path] for path in inside}
            return {
                place: archive.read(member)
                for place, member in places.items()
                if not any(part.startswith((".", "/")) for part in place.parts)
            }
    except AlpineError:
        raise
    except (BadZipFile, ValueError, RuntimeError, EOFError, zlib.error):
        raise AlpineError(
            'That file is damaged, or is not one that "Download my work" made. To add a single'
            ' notebook, open "Your files" and press Upload.'
        ) from None


def _place_for(path: Path, data: bytes) -> Path | None:
    """None if there is nothing new in it."""
    work = _work_in(data)
    if work is None:
        return None
    names = (f"{path.stem} (restored {number}){path.suffix}" for number in count(1))
    target = path
    while target.exists() and (here := _work_in(target.read_bytes())) is not None:
        if here == work:
            return None
        target = path.with_name(next(names))
    return target


def _work_in(data: bytes) -> bytes | int | None:
    """Equal for two files that hold the same work, and None for a notebook as the site gave it."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        notebook = json.loads(data)
        return None if is_untouched(notebook) else fingerprint(notebook)
    return data
