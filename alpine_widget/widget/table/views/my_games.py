"""What the table is told about the player's other games, and about other lines of this one."""

from typing import Literal

from ....game.deal import Deal
from ....game.timeline import Line, Timeline, begins_with, moves_in_common
from ....saving.autosave import Autosave
from ....saving.listing import games_in
from ....saving.saved_game import KEPT, SavedGame
from ....saving.store import Store
from ....support.wording import numbered
from ..protocol import GameIntent, GamesReply, ListedLine, Offer, OpenIntent

# What the call that made the table asked for. It is offered only a game that has the same.
Chosen = Literal["nothing", "rules", "start", "deal"]

_RECENT = 20  # An unfinished game that is older than so many others has been given up.
_WORTH_AN_OFFER = 3  # Moves. Trying another move after an undo or two needs no remark.


def games_reply(autosave: Autosave, timeline: Timeline, view: int) -> GamesReply:
    games, current = games_in(autosave.store), autosave.file_of(timeline)
    figure, method = games._win_rate_sentences()
    rate = games.win_rate
    keeping = f"Your last {KEPT} games are kept. In Python, they are saved_games()."
    if not autosave.store.uses_disk:
        keeping = "Games are not saved here, so these last only as long as this table."
    elif autosave.store.failure:
        keeping = not_saved(autosave.store.failure)
    return {
        "view": view,
        "games": [
            {
                "file": saved.file_name,
                "deal": saved._name,
                "progress": ", ".join(filter(None, [saved._progress, remark])),
                "status": saved.status,
                "when": saved._time,
                "onTable": saved.file_name == current,
            }
            for saved, remark in zip(games, games._why_not_counted(), strict=True)
        ],
        "winRate": figure,
        "range": (rate.low, rate.value, rate.high) if rate else None,
        "notes": [method, keeping, *games.problems[:3]],
    }


def not_saved(failure: str) -> str:
    return f"This game cannot be saved ({failure}). Play on, and copy its record to keep it."


def offer_to_continue(deal: Deal, chosen: Chosen) -> Offer | None:
    for saved in games_in(Store(), _RECENT):
        suits = {
            "nothing": not saved._deal.puzzle,  # Most are left once the answer is seen.
            "rules": saved.rules == deal.rules and not saved._deal.start,
            "start": saved._deal.start == deal.start,
            "deal": saved._deal == deal,
        }
        if saved.status == "playing" and suits[chosen]:
            return _offer_to_open(saved)
    return None


def _offer_to_open(saved: SavedGame) -> Offer:
    return {
        "label": "continue your game",
        "detail": f"{saved._name}, {saved._moves_made}",
        "intent": {"action": "open", "file": saved.file_name},
    }


def offer_to_go_back(old: Timeline, new: Timeline, autosave: Autosave) -> Offer | None:
    """After a change that has put some of the player's moves out of sight."""
    if new.deal is old.deal:
        if new.other_lines == old.other_lines or new.other_lines[-1:] != (old.line,):
            return None
        count = len(old.results) - moves_in_common(old.line, new.line)
        return offer_of_line(new, old.line, "bring back") if count >= _WORTH_AN_OFFER else None
    was_dropped = not (new.shelved and new.shelved[-1].deal is old.deal)
    if was_dropped and (file := autosave.file_of(old)):
        return _offer_back_to(old, {"action": "open", "file": file})
    if new.shelved and (new.is_untouched or not was_dropped):
        return _offer_back_to(new.shelved[-1], {"action": "previous_game"})
    return None


def _offer_back_to(game: Timeline, intent: OpenIntent | GameIntent) -> Offer:
    return {"label": f"back to {game.deal.name}", "detail": "", "intent": intent}


def offer_of_line(timeline: Timeline, line: Line, label: str) -> Offer:
    place = next(n for n, each in enumerate(timeline.other_lines) if begins_with(each, line))
    return {
        "label": label,
        "detail": f"the line of {numbered(len(line), 'move')}",
        "intent": {"action": "line", "place": place},
    }


def listed_lines(timeline: Timeline) -> list[ListedLine]:
    """They name no card, since theirs may be back in the deck."""
    current = timeline.line if timeline.other_lines else ()
    return [
        {
            "title": f"A line of {numbered(len(line), 'move')}",
            "detail": f"differs from move {moves_in_common(line, current) + 1} on",
        }
        for line in timeline.other_lines
    ]
