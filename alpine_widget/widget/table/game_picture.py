"""A game's still picture, with the way to go on from it."""

from html import escape

from ...game.records import names_hidden_cards, write_record
from ...game.timeline import Timeline
from ...pictures.table import table_html
from ...support.wording import numbered
from .autosave import Autosave


def game_picture(timeline: Timeline, autosave: Autosave) -> tuple[str, str, str]:
    deal, turn = timeline.deal.name, timeline.turn
    moment = f"after {numbered(turn, 'move')}" if turn else "at the start"
    return (
        table_html(timeline.position._contents(deal)),
        f"A still picture of {deal}, {moment}.",
        _way_on(timeline, autosave.is_on_disk(timeline)),
    )


def _way_on(timeline: Timeline, is_saved: bool) -> str:
    # This comes first, since the picture no longer follows the game once the page is reloaded.
    saved = (
        "To go on from your last move, run the cells down to this one and choose <b>more</b>,"
        " then <b>my games</b>. "
        if is_saved
        else ""
    )
    if names_hidden_cards(timeline):
        return saved or "To play, run the cells down to this one."
    code = (
        "from alpine_widget import AlpineGame",
        f'game = AlpineGame.from_record("{write_record(timeline)}")',
        "game",
    )
    lines = "<br>".join(map(escape, code))
    return f"{saved}To play from the picture, run this code.<br><code>{lines}</code>"
