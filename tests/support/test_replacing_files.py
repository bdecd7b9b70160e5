"""A file is replaced whole, or left as it was."""

import os
import re
import stat
import time
from pathlib import Path

import pytest

from alpine_widget.support.files import replace_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "folder" / "marks.csv"
    path.parent.mkdir()
    path.write_bytes(b"old")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def refuse_renames(monkeypatch, error, times):
    drafts, pauses, rename = [], [], Path.replace

    def refusing(draft, target):
        drafts.append(draft)
        if len(drafts) <= times:
            raise error
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(time, "sleep", pauses.append)
    return drafts, pauses


def test_a_file_is_replaced_or_made(old):
    replace_file(old, b"new")
    replace_file(old.with_name("other.csv"), b"other")
    assert contents(old.parent) == {"marks.csv": b"new", "other.csv": b"other"}


@posix_only
def test_a_link_is_followed_and_permissions_are_kept(old, tmp_path):
    old.chmod(0o640)
    link = tmp_path / "link.csv"
    link.symlink_to(old)
    replace_file(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="Not an ordinary file"):
        replace_file(tmp_path / "pipe", b"new")
    assert (tmp_path / "pipe").is_fifo()


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # No mode keeps root from writing.
    with pytest.raises(PermissionError):
        replace_file(old, b"new")
    assert contents(old.parent) == {"marks.csv": b"old"}


def test_a_rename_is_tried_again_while_the_file_is_held(old, monkeypatch):
    drafts, _ = refuse_renames(monkeypatch, PermissionError, times=3)
    replace_file(old, b"new")
    assert contents(old.parent) == {"marks.csv": b"new"}
    assert drafts[0].parent == old.parent.resolve()
    assert re.fullmatch(r"writing-[0-9a-f]{12}\.tmp", drafts[0].name)


@pytest.mark.parametrize(
    ("error", "seconds"), [(PermissionError, 1), (OSError, 0), (KeyboardInterrupt, 0)]
)
def test_a_failure_leaves_the_old_file_and_no_draft(old, monkeypatch, error, seconds):
    _, pauses = refuse_renames(monkeypatch, error, times=100)
    with pytest.raises(error):
        replace_file(old, b"new")
    assert contents(old.parent) == {"marks.csv": b"old"}
    assert sum(pauses) == pytest.approx(seconds)
