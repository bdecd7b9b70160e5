"""What a notebook needs from outside itself: its pictures, its modules and its files."""

import json
import re
from collections.abc import Callable, Mapping
from html import unescape
from typing import TypeAlias
from urllib.parse import quote, unquote

from ..support.progress import remark
from .browser.kernel import imports_of as imports_of

# It takes a picture's path from the notebook. It gives that on the site, or None if there is none.
AddPicture: TypeAlias = Callable[[str], str | None]

_PICTURE = re.compile(r".+\.(apng|avif|bmp|gif|ico|jpe?g|png|svg|tiff?|webp)", re.I)
_ELSEWHERE = re.compile(r"[a-z]{2,}:|//", re.I)  # On the web, or in the notebook itself.
# The second group of each is an address.
_IN_MARKDOWN = (
    re.compile(
        r"""(!\[(?:[^][]|\[[^]]*])*]\(\s*)(<[^>]+>|(?:[^()"\n]|\([^()]*\))+?)(?=\s*(?:\)|\s["']))"""
    ),
    re.compile(r"(^ {0,3}\[[^]]+]:\s*)(<[^>]+>|\S+)", re.M),
    re.compile(r"""(<img\b[^>]*?\ssrc\s*=\s*)("[^"]+"|'[^']+'|[^\s>]+)""", re.I),
)
# Only calls that show a picture. One that a cell saves may be an answer.
_IN_CODE = re.compile(
    r"""(\b(?:Image|SVG|imread|Image\.open)\(\s*(?:\w+\s*=\s*)?r?)("[^"\n]+"|'[^'\n]+')"""
)


def is_picture(name: str) -> bool:
    return _PICTURE.fullmatch(name) is not None


def with_pictures(source: str, kind: str, add: AddPicture, notebook: str) -> str:
    """A cell's source, which refers to each of its pictures as the site has it."""

    def replaced(match: re.Match[str]) -> str:
        before, written = match.groups()
        edge = written[0] if written[0] in "\"'" else ""
        path = written.strip("<>" + edge)
        is_address = match.re is not _IN_CODE
        readings = [unquote(unescape(path)), path.partition("?")[0]] if is_address else []
        readings = [re.sub(r"\\+", "/", each) for each in (*readings, path) if is_picture(each)]
        if _ELSEWHERE.match(path) or not readings:
            return match[0]
        if place := next(filter(None, map(add, readings)), None):
            return f"{before}{edge}{quote(place) if is_address else place}{edge}"
        if kind == "markdown":
            remark(f"{notebook} shows the picture {path!r}, which is not there.")
        return match[0]

    for pattern in {"markdown": _IN_MARKDOWN, "code": (_IN_CODE, _IN_MARKDOWN[-1])}.get(kind, ()):
        source = pattern.sub(replaced, source)
    return source


def with_notebook_links(markdown: str, renamed: Callable[[str], str]) -> str:
    def replaced(link: re.Match[str]) -> str:
        path = unquote(link[0])
        return link[0] if _ELSEWHERE.match(path) or renamed(path) == path else quote(renamed(path))

    return re.sub(r"(?:(?<=]\()|(?<=]\(<))[^<>\n\]]+?\.ipynb(?=[#>)\s])", replaced, markdown)


def code_in(name: str, data: bytes) -> str:
    if name.endswith(".ipynb"):
        cells = json.loads(data)["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return data.decode("utf-8-sig", errors="replace") if name.endswith(".py") else ""


def imports_in(files: Mapping[str, bytes]) -> set[str]:
    return {module for name, data in files.items() for module in imports_of(code_in(name, data))}


def mentions(code: str, file_name: str) -> bool:
    return re.search(rf"""["' ](\./)?{re.escape(file_name)}(?![\w.])""", code) is not None
