"""What a game on a table remembers beyond its record: replaced moves, and how it first ended."""

from ..model.routes import Move
from .timeline import Ending, Timeline

MAX_OTHER_LINES = 20

Line = tuple[Move, ...]


def remembering(old: Timeline, new: Timeline) -> Timeline:
    """The timeline after a change, with what that change would have forgotten."""
    has_new_moves = new.deal is old.deal and new.results is not old.results
    if has_new_moves and (old.turn < len(old.results) or old.other_lines):
        new = with_other_line(new, old.line)
    if new.position.status != "playing" and not new.first_ending:
        unaided = has_new_moves and new.help.is_unaided
        new = new._replace(first_ending=Ending(new.position.status, unaided))
    return new


def with_other_line(timeline: Timeline, line: Line) -> Timeline:
    """It goes last. A line that is only the beginning of another is not kept."""
    current = timeline.line
    if any(begins_with(each, line) for each in (current, *timeline.other_lines)):
        kept = list(timeline.other_lines)
    else:
        kept = [each for each in timeline.other_lines if not begins_with(line, each)] + [line]
    kept = [each for each in kept if not begins_with(current, each)]
    if len(kept) > MAX_OTHER_LINES:
        kept.remove(min(kept[:-1], key=lambda each: len(each) - moves_in_common(each, current)))
    return timeline._replace(other_lines=tuple(kept))


def on_other_line(timeline: Timeline, line: Line) -> Timeline:
    """Back where `line` leaves the history, with the rest of it as the moves to redo."""
    fork = moves_in_common(line, timeline.history)
    return timeline.at(fork).lined_up(line[fork:])


def begins_with(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def moves_in_common(first: Line, second: Line) -> int:
    differences = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
