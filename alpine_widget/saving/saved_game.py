"""`SavedGame`: one game as it was last saved."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from ..errors import AlpineError
from ..game.deal import Deal
from ..game.game import Game, change_game
from ..game.start_records import read_start
from ..game.timeline import Timeline
from ..model.cards import Cards
from ..model.position import Status
from ..model.rules import Rules
from ..support.wording import numbered
from .file_format import Fields, decode, encode, timeline_from
from .folder import games_folder, read_file, write_file


@dataclass(frozen=True, repr=False)
class SavedGame:
    """One of `saved_games()`. `AlpineGame.resume` puts it back on a table.

    file_name: the name of its file in the folder of saved games.
    saved_at: when it last changed, in local time.
    status, turn: where it stands now.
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
        game = Game(self.seed)
        change_game(game, lambda _: timeline_in(self))
        return game

    def __repr__(self) -> str:
        return f"{deal_name(self)}: {progress(self)}, saved {time_saved(self)}"


def saved_game(file_name: str, fields: Fields) -> SavedGame:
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


def read_saved_game(path: Path) -> SavedGame:
    try:
        return saved_game(path.name, decode(read_file(path)))
    except AlpineError as error:
        trouble = str(error)
    except OSError as error:
        trouble = f"cannot be read ({error.strerror})"
    except (ValueError, LookupError, TypeError):
        trouble = "is damaged"
    raise AlpineError(f"The file {path.name} {trouble}.")


def write_saved_game(saved: SavedGame) -> None:
    write_file(saved.file_name, encode(saved._stored))


def latest_version(saved: SavedGame) -> SavedGame:
    """The game may have gone on since it was listed. If its file is gone, this is all there is."""
    try:
        return read_saved_game(games_folder() / saved.file_name)
    except AlpineError:
        return saved


def timeline_in(saved: SavedGame) -> Timeline:
    return timeline_from(saved._stored)


def deal_of(saved: SavedGame) -> Deal:
    return saved._deal


def deal_name(saved: SavedGame) -> str:
    return ", ".join(filter(None, [saved._deal.name, saved._deal.rules_name]))


def progress(saved: SavedGame) -> str:
    if saved.status != "playing":
        now = f"{saved.status} in {numbered(saved.turn, 'move')}"
    elif saved.result:
        now = f"back at move {saved.turn}" if saved.turn else "back at the start"
    else:
        now = f"unfinished, {moves_made(saved)}"
    return now if saved.result in (None, saved.status) else f"{saved.result} at first, now {now}"


def moves_made(saved: SavedGame) -> str:
    ahead = saved._moves - saved.turn
    return numbered(saved.turn, "move") + (f" and {ahead} to redo" if ahead else "")


def time_saved(saved: SavedGame) -> str:
    return f"{saved.saved_at:%Y-%m-%d %H:%M}"
