"""What the table is told about the player's other games, and about other lines of this one."""

from contextlib import suppress
from typing import Literal

from ....errors import AlpineError
from ....game.deal import Deal
from ....game.timeline import Line, Timeline, begins_with, moves_in_common
from ....model.rules import ROUNDS
from ....saving.autosave import Autosave
from ....saving.index import Entries, newest_first
from ....saving.listing import read_games
from ....saving.progress import Practised
from ....saving.saved_game import INDEX, SavedGame, read_saved_game
from ....saving.tally import RoundTally, tally_of
from ....saving.win_rate import METHOD, WinRate
from ....support.wording import numbered
from ..protocol import (
    GameIntent,
    GamesReply,
    ListedGame,
    ListedLine,
    Offer,
    OpenIntent,
    TallyView,
)

# What the call that made the table asked for. It is offered only a game that has the same.
Chosen = Literal["nothing", "rules", "start", "deal"]

_PER_PAGE = 8  # Each is read from its file, which takes up to 30 ms in a browser.
_WORTH_AN_OFFER = 3  # Moves. Trying another move after an undo or two needs no remark.
_TALLY_POINTS = 100
_ABOUT_TALLY = "Over many rounds, the share that you win comes close to what your lines should win."


def games_reply(
    autosave: Autosave, timeline: Timeline, practised: Practised, page: int, view: int
) -> GamesReply:
    """A page of the real games, newest first, which the rounds and puzzles follow."""
    in_memory = autosave.in_memory
    on_disk, problems = _entries_on_disk(autosave)
    entries = on_disk | {name: saved._entry for name, saved in in_memory.items()}
    readable = (name for name in newest_first(entries) if entries[name].sort != "unreadable")
    names = sorted(readable, key=lambda name: entries[name].is_practice)
    rate, last_page = WinRate([entries[name] for name in names]), (len(names) - 1) // _PER_PAGE
    page = max(min(page, last_page), 0)
    first = page * _PER_PAGE
    shown = names[first : first + _PER_PAGE]
    wanted = [name for name in shown if name not in in_memory]
    from_disk, more_problems = read_games(wanted)
    if len(from_disk) < len(wanted) and _entries_on_disk(autosave)[0] != on_disk:
        return games_reply(autosave, timeline, practised, page, view)  # The index was out of date.
    games = in_memory | {saved.file_name: saved for saved in from_disk}
    problems = list(dict.fromkeys([*problems, *more_problems, *practised.problems]))
    tallies, estimate = [tally_of(level, practised) for level in ROUNDS], rate.estimate
    return {
        "view": view,
        "tallies": [tally_view(tally) for tally in tallies if tally],
        "games": [
            _listed(games[name], rate.why_not_counted(place), autosave.file_of(timeline))
            for place, name in enumerate(shown, first)
            if name in games
        ],
        "page": page,
        "hasOlder": page < last_page,
        "places": f"{first + 1:,} to {first + len(shown):,} of {len(names):,}",
        "winRate": rate.sentence,
        "range": (estimate.low, estimate.value, estimate.high) if estimate else None,
        "notes": [METHOD, _about_keeping(autosave)],
        "problems": problems[:3],
    }


def _entries_on_disk(autosave: Autosave) -> tuple[Entries, list[str]]:
    try:
        return INDEX.entries() if autosave.store.uses_disk else ({}, [])
    except AlpineError as error:
        return {}, [str(error)]


def _listed(saved: SavedGame, remark: str, on_table: str | None) -> ListedGame:
    return {
        "file": saved.file_name,
        "deal": saved._name,
        "progress": ", ".join(filter(None, [saved._progress, remark])),
        "status": (saved._deal.is_practice and saved.result) or saved.status,
        "when": saved._time,
        "onTable": saved.file_name == on_table,
    }


def _about_keeping(autosave: Autosave) -> str:
    if not autosave.store.uses_disk:
        return "Games are not saved here, so these last only as long as this table."
    keeping = "A game is kept until you delete it. In Python, these are saved_games()."
    return not_saved(autosave.store.failure) or keeping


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
    advice = "Play on, and copy its record to keep it."
    return f"This game cannot be saved ({failure}). {advice}" if failure else ""


def offer_to_continue(deal: Deal, chosen: Chosen) -> Offer | None:
    recent: Entries = {}
    with suppress(AlpineError):  # "My games" says why.
        recent = INDEX.recent_full_games()
    for name, entry in recent.items():
        if entry.status == "playing" and (chosen != "deal" or entry.seed == deal.seed):
            with suppress(AlpineError, FileNotFoundError):
                if _suits(saved := read_saved_game(name), deal, chosen):
                    return _offer_to_open(saved)
    return None


def _suits(saved: SavedGame, deal: Deal, chosen: Chosen) -> bool:
    is_alike = {
        "nothing": True,
        "rules": saved.rules == deal.rules and not saved._deal.start,
        "start": saved._deal.start == deal.start,
        "deal": saved._deal == deal,
    }
    return saved.status == "playing" and is_alike[chosen]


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
