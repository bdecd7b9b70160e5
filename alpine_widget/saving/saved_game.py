"""`SavedGame`: one game as it was last saved. docs/reference/formats.md specifies its file."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from datetime import datetime, timezone
from functools import partial

from ..errors import AlpineError
from ..game.deal import Deal
from ..game.game import Game
from ..game.help import Help
from ..game.records import read_record, write_whole_record
from ..game.start_records import read_start, write_start
from ..game.timeline import Ending, Timeline
from ..model.cards import Cards
from ..model.position import Status
from ..model.rules import Rules, changed_rules
from ..support.wording import numbered
from .folder import Fields, cause_of, decoded, encoded, time_text, unreadable
from .game_files import read_game_file, remove_game_file
from .index import Index, IndexEntry, Sort
from .store import Store

VERSION = 1


@dataclass(frozen=True, repr=False)
class SavedGame:
    """One of `saved_games()`. `AlpineGame.resume` puts it back on a table.

    file_name: the name of its file in the folder of saved games.
    saved_at: when it last changed, in local time.
    status, turn: where it stands now. It is 'lost' once the table says that it cannot be won.
    result: how it first ended, 'won' or 'lost', whatever was undone afterwards; or None.
    unaided: whether you reached that result yourself, with no hint, solver or autoplay.
    ended_at: when you reached it, or None.

    >>> from alpine_widget import saved_games
    >>> won = [saved.seed for saved in saved_games() if saved.result == "won"]
    """

    file_name: str
    saved_at: datetime
    seed: int
    rules: Rules
    status: Status
    turn: int
    result: Status | None
    unaided: bool
    ended_at: datetime | None
    _moves: int  # With those that can be redone.
    _deal: Deal
    _stored: Fields = field(hash=False)

    def game(self) -> Game:
        """A `Game` with its moves and forecasts. Playing on in it changes no saved game."""
        return Game._of(self._timeline())

    def delete(self) -> None:
        """Remove the game's file for good. It leaves `saved_games()` and your win rate."""
        if not Store().uses_disk:
            return
        try:
            remove_game_file(self.file_name)
        except OSError as error:
            raise AlpineError(f"The game cannot be deleted ({cause_of(error)}).") from None
        INDEX.entries(changed=[self.file_name])

    def _timeline(self) -> Timeline:
        fields = self._stored
        whole = read_record(fields["record"]).at(fields["turn"])
        start, ending = Timeline.start(whole.deal), fields["first_ending"]
        other_lines = tuple(start.lined_up(line).line for line in fields["other_lines"])
        return whole._replace(
            help=Help(fields["used"]),
            other_lines=other_lines,
            clicked_lines=(*other_lines, whole.line),  # The file does not say which were.
            first_ending=ending and Ending(**ending),
        )

    def _encoded(self) -> bytes:
        return encoded(self._stored)

    @property
    def _entry(self) -> IndexEntry:
        ended_at = self.ended_at.timestamp() if self.ended_at else None
        facts = self.seed, self.status, ended_at, self.result, self.unaided
        had_help = not Help(self._stored["used"]).is_unaided
        return IndexEntry(self.saved_at.timestamp(), _sort_of(self._deal), *facts, had_help)

    @property
    def _name(self) -> str:
        return ", ".join(filter(None, [self._deal.name, self._deal.rules_name]))

    @property
    def _progress(self) -> str:
        if self._deal.is_practice and self.status == "playing":  # Most are left before the end.
            return self.result or f"tried, {self._moves_made}"
        if self.status != "playing":
            now = f"{self.status} in {numbered(self.turn, 'move')}"
        elif self.result:
            now = f"back at move {self.turn}" if self.turn else "back at the start"
        else:
            now = f"unfinished, {self._moves_made}"
        return now if self.result in (None, self.status) else f"{self.result} at first, now {now}"

    @property
    def _moves_made(self) -> str:
        ahead = self._moves - self.turn
        return numbered(self.turn, "move") + (f" and {ahead} to redo" if ahead else "")

    @property
    def _time(self) -> str:
        return f"{self.saved_at:%Y-%m-%d %H:%M}"

    def __repr__(self) -> str:
        return f"{self._name}: {self._progress}, saved {self._time}"


def saved_now(timeline: Timeline, file_name: str | None, ended_at: datetime | None) -> SavedGame:
    """`ended_at` is None unless an earlier version of the game had ended."""
    now, ending, start = datetime.now(timezone.utc), timeline.first_ending, timeline.deal.start
    fields = {
        "version": VERSION,
        "saved_at": time_text(now),
        "record": write_whole_record(timeline),
        "turn": timeline.turn,
        "used": sorted(timeline.help),
        "other_lines": [[str(move) for move in line] for line in timeline.other_lines],
        "first_ending": ending and ending._asdict(),
        "ended_at": ending and time_text(ended_at or now),
        # These follow from the record. With them, a list of games need not replay any.
        "seed": timeline.deal.seed,
        "rules": changed_rules(timeline.deal.rules),
        "deck": str(timeline.deal.top),
        "moves": len(timeline.results),
        "status": timeline.result,
        **({"start": write_start(start)} if start else {}),
    }
    return _from_fields(file_name or new_file_name(timeline.deal), fields)


def new_file_name(deal: Deal) -> str:
    return f"{'practice' if deal.is_practice else 'game'}-{os.urandom(6).hex()}.json"


def decoded_game(name: str, data: bytes) -> SavedGame:
    return decoded(name, data, VERSION, partial(_from_fields, name))


def read_saved_game(name: str) -> SavedGame:
    """It raises FileNotFoundError, or an AlpineError that names the file and its trouble."""
    try:
        return decoded_game(name, read_game_file(name))
    except FileNotFoundError:
        raise
    except OSError as error:
        raise unreadable(error, name) from None


INDEX = Index(lambda name: read_saved_game(name)._entry)


def _sort_of(deal: Deal) -> Sort:
    if deal.start:
        return "puzzle" if deal.puzzle else "set up"
    return "round" if deal.round else "set deck" if deal.top else "deal"


def _from_fields(file_name: str, fields: Fields) -> SavedGame:
    ending = fields["first_ending"] or {"status": None, "unaided": False}
    rules = Rules(**fields["rules"])
    start = read_start(fields["start"], rules) if "start" in fields else None
    return SavedGame(
        file_name,
        _local_time(fields["saved_at"]),
        fields["seed"],
        rules,
        fields["status"],
        int(fields["turn"]),
        ending["status"],
        ending["unaided"],
        fields["ended_at"] and _local_time(fields["ended_at"]),
        int(fields["moves"]),
        Deal(fields["seed"], rules, Cards(fields["deck"]), start),
        fields,
    )


def _local_time(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone()
