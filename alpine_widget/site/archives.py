"""Archives, as a dict from each member's name to its bytes.

They are written with no dates, so that a new build leaves an unchanged file as it was.
"""

import tarfile
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def read_zip(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_zip(path: Path, members: Mapping[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name in sorted(members):
            archive.writestr(ZipInfo(name), members[name], ZIP_DEFLATED, 9)


def write_tar_bz2(path: Path, members: Mapping[str, bytes]) -> None:
    """It is compressed as a whole, which makes it about a third smaller than a wheel."""
    with tarfile.open(path, "w:bz2") as archive:
        for name in sorted(members):
            member = tarfile.TarInfo(name)
            member.size = len(members[name])
            archive.addfile(member, BytesIO(members[name]))
