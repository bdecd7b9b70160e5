"""`save_picture`: a still picture as a file of its own."""

import os
import re
from typing import Any

from ..errors import AlpineError
from ..support.checks import quoted
from ..support.paths import save_file, users_path
from .cards import art

_USE = re.compile(r'<use href="#(\w)"')


def save_picture(thing: Any, path: str | os.PathLike[str]) -> None:
    """Write a self-contained SVG file, for slides and exam papers.

    thing: a position, a game, cards, a route, an urn, dice, a tree, a distribution, a chart or
        a dealer.

    >>> from alpine_widget import Coins
    >>> save_picture(Coins(2).tree(), "tree.svg")
    """
    if hasattr(type(path), "_as_picture"):
        raise AlpineError(
            "The name of the file comes second, as in save_picture(tree, 'tree.svg')."
        )
    if not hasattr(type(thing), "_as_picture"):
        raise AlpineError(
            "save_picture takes a position, a game, cards, an urn, dice, a tree, a distribution,"
            f" a chart or a dealer, not {quoted(thing)}. For a hand, write Cards('3C 4D'). For a"
            " plot, write plot.figure.savefig('plot.svg')."
        )
    file = users_path(path, "tree.svg")
    if file.suffix.lower() != ".svg":
        raise AlpineError(f"The picture is an SVG, so end its name with .svg, not {file.name!r}.")
    picture = thing._as_picture()
    # Office programs and LaTeX's converters read no references, and need to be told the size.
    drawing = _USE.sub(lambda found: f'<path d="{art()["suits"][found[1]]}"', picture.drawing)
    size = f'<svg width="{picture.width:g}" height="{picture.height:g}"'
    save_file(file, picture._replace(drawing=drawing).svg().replace("<svg", size, 1).encode())
