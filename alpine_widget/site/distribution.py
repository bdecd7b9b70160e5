"""Copies matplotlib, pandas and the like from Pyodide's distribution into the site."""

from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import Path
from urllib.error import HTTPError

from ..errors import AlpineError
from ..support.progress import remark
from ..support.wording import listed
from .browser.kernel import CALLS
from .runtime import UNREACHABLE, Lock, read_address


def copy_from_distribution(
    address: str, lock: Lock, imports: Iterable[str], served: Collection[str], folder: Path
) -> Lock:
    """What the notebooks import or may call for, unless it is `served` already.

    The lock that it returns leaves all that was not copied to the distribution.
    """
    entries, modules = lock["packages"], {*imports, *CALLS}
    wanted = [name for name, entry in entries.items() if modules & set(entry["imports"])]
    needs = {name: _with_what_it_needs(name, lock, served) for name in wanted}
    copied, cause = set(), ""
    for name in sorted(set().union(*needs.values())):
        file_name = entries[name]["file_name"]
        try:
            data = read_address(f"{address}/{file_name}")
        except UNREACHABLE as error:
            cause = str(error)
            if isinstance(error, HTTPError):
                continue
            break  # The host does not answer, so each of the rest would be a long wait.
        if sha256(data).hexdigest() != entries[name]["sha256"]:
            raise AlpineError(
                f"{file_name} from {address} does not have the hash that Pyodide lists for it."
                " Build again, or give the address of a sound copy with --pyodide."
            )
        (folder / file_name).write_bytes(data)
        copied.add(name)
    if missing := [name for name in wanted if needs[name] - copied]:
        remark(
            f"The site will lack {listed(missing)}, as {address} did not give them ({cause})."
            " The game and the lessons do not need them. A cell that does will try that address,"
            " and say so if it fails. To have them on the site, build it again where that address"
            " can be reached, or give that of a copy with --pyodide."
        )
    elsewhere = {
        name: entry | {"file_name": f"{address}/{entry['file_name']}"}
        for name, entry in entries.items()
        if name not in copied
    }
    return lock | {"packages": entries | elsewhere}


def _with_what_it_needs(name: str, lock: Lock, served: Collection[str]) -> set[str]:
    found, waiting = set(), [name]
    while waiting:
        name = waiting.pop().lower().replace("_", "-").replace(".", "-")
        if name not in found and name not in served:
            found.add(name)
            waiting += lock["packages"][name]["depends"]
    return found
