"""The Play page's Python: one `AlpineGame`, whose messages go to the page and not to Jupyter."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...errors import AlpineError
from ...saving.saved_game import INDEX, read_saved_game
from ...widget.table.alpine_game import AlpineGame
from .links import link_to, linked_table


def open_table(request: str, post: Callable[[str], None]) -> Callable[[str], None]:
    """It returns what takes the page's messages. Both ways they are ipywidgets' own, as JSON.

    The request has the page's `query`, the table's `options`, and after a reload its saved `file`.
    """
    asked = json.loads(request)

    def publish(_kind: str, data: Any = None, **_rest: Any) -> None:
        post(json.dumps(data))

    game, refusal = _first_table(asked["query"], asked.get("file"), asked["options"])
    game.comm.publish_msg = publish

    def tell_place() -> None:
        timeline = game._timeline
        place = {"link": link_to(timeline.deal), "file": game._autosave.file_of(timeline)}
        post(json.dumps({"method": "place", **place}))

    def receive(data: str) -> None:
        game.comm.handle_msg({"content": {"data": json.loads(data)}, "buffers": []})
        tell_place()

    post(json.dumps({"method": "open", "state": game.get_state(), "refusal": refusal}))
    tell_place()
    return receive


def _first_table(query: str, file: str | None, options: dict[str, Any]) -> tuple[AlpineGame, str]:
    refusal = ""
    if game := _resumed(file, options):
        return game, refusal
    try:
        game = linked_table(query, **options) or _resumed(_unfinished_game(), options)
    except AlpineError as error:
        refusal = f"That link does not name a game, so here is a new deal. {error}"
    return game or AlpineGame(**options), refusal


def _unfinished_game() -> str | None:
    with suppress(AlpineError):  # "My games" says why.
        recent = INDEX.recent_full_games()
        newest = next(iter(recent), None)
        if newest and recent[newest].status == "playing":
            return newest
    return None


def _resumed(file: str | None, options: dict[str, Any]) -> AlpineGame | None:
    with suppress(AlpineError, FileNotFoundError):
        return AlpineGame.resume(read_saved_game(file), **options) if file else None
    return None
