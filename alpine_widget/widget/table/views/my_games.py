"""What the table is told about the player's other games, and about other lines of this one."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

from ....errors import AlpineError
from ....game.deal import Deal
from ....game.timeline import Line, Timeline, begins_with, moves_in_common
from ....model.rules import ROUNDS
from ....saving.autosave import Autosave
from ....saving.listing import games_in
from ....saving.progress import PracticeLog
from ....saving.saved_game import GAME_FILE, KEPT, SavedGame, read_saved_game
from ....saving.store import Store
from ....saving.tally import RoundTally, tally_of
from ....support.wording import numbered
from ..protocol import GameIntent, GamesReply, ListedLine, Offer, OpenIntent, TallyView

# What the call that made the table asked for. It is offered only a game that has the same.
Chosen = Literal["nothing", "rules", "start", "deal"]

_RECENT = 20  # An unfinished game that is older than so many others has been given up.
_WORTH_AN_OFFER = 3  # Moves. Trying another move after an undo or two needs no remark.
_TALLY_POINTS = 100
_ABOUT_TALLY = "Over many rounds, the share that you win comes close to what your lines should win."


def games_reply(autosave: Autosave, timeline: Timeline, view: int) -> GamesReply:
    games, current = games_in(autosave.store), autosave.file_of(timeline)
    figure, method = games._win_rate_sentences()
    rate, entries = games.win_rate, PracticeLog(autosave.store).read()
    tallies = [tally_of(level, entries) for level in ROUNDS]
    rows = zip(games, games._why_not_counted(), strict=True)
    keeping = f"Your last {KEPT} games are kept. In Python, they are saved_games()."
    if not autosave.store.uses_disk:
        keeping = "Games are not saved here, so these last only as long as this table."
    elif autosave.store.failure:
        keeping = not_saved(autosave.store.failure)
    return {
        "view": view,
        "tallies": [tally_view(tally) for tally in tallies if tally],
        "games": [
            {
                "file": saved.file_name,
                "deal": saved._name,
                "progress": ", ".join(filter(None, [saved._progress, remark])),
                "status": (saved._deal.is_practice and saved.result) or saved.status,
                "when": saved._time,
                "onTable": saved.file_name == current,
            }
            for saved, remark in sorted(rows, key=lambda row: row[0]._deal.is_practice)
        ],
        "winRate": figure,
        "range": (rate.low, rate.value, rate.high) if rate else None,
        "notes": [method, keeping, *games.problems[:3], *entries.problems[:3]],
    }


def tally_view(tally: RoundTally) -> TallyView:
    count = min(len(tally), _TALLY_POINTS)
    places = [step * (len(tally) - 1) // max(count - 1, 1) for step in range(count)]
    series = zip(tally._running().items(), tally._totals, strict=True)
    return {
        "title": f"Your tally: {tally._title}",
        "lines": [
            {"label": label, "total": total, "shares": [round(shares[n], 3) for n in places]}
            for (label, shares), total in series
        ],
        "note": " ".join([_ABOUT_TALLY, *tally._notes]),
    }


def not_saved(failure: str) -> str:
    return f"This game cannot be saved ({failure}). Play on, and copy its record to keep it."


def offer_to_continue(deal: Deal, chosen: Chosen) -> Offer | None:
    recent = islice(_latest_full_games(), _RECENT)
    for saved in sorted(recent, key=lambda saved: saved.saved_at, reverse=True):
        suits = {
            "nothing": True,
            "rules": saved.rules == deal.rules and not saved._deal.start,
            "start": saved._deal.start == deal.start,
            "deal": saved._deal == deal,
        }
        if saved.status == "playing" and suits[chosen]:
            return _offer_to_open(saved)
    return None


def _latest_full_games() -> Iterator[SavedGame]:
    store = Store()
    for name in store.names(GAME_FILE):
        with suppress(AlpineError):
            if not (saved := read_saved_game(store, name))._deal.is_practice:
                yield saved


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
    if old.deal.round:  # One follows another, and the toolbar leads back to a full game.
        return None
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
