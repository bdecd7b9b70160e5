"""A game as one line of text, and as Python.

docs/reference/formats.md specifies the record.
"""

import re
import zlib
from functools import lru_cache
from typing import Any

from ..engine.routes import cards_of
from ..errors import AlpineError, RecordError, refusal
from ..model import notation
from ..model.cards import bits_of
from ..model.routes import Move
from ..model.rules import HOUSE_RULES, ChoiceRule, Rules, changed_rules
from ..support.checks import quoted
from ..support.wording import numbered
from .deal import Deal
from .help import CHOOSES_MOVES, Aid
from .start_records import read_start, start_as_python, write_start
from .timeline import Timeline

# 2 adds forecasts, 3 assistance, 4 set-up positions and cards set aside, and 5 cards that lie face
# down and autoplay. A game is written in the lowest version that holds it.
VERSION = 5
MAX_LENGTH = 20_000
_MAX_GAME = 1_500  # More than the longest deal, deck and moves.

_WRAPPING = "\"'`“”„‘’‚«»‹›."
_RULE_NAMES = [name.replace("_", "-") for name in HOUSE_RULES]
_CHOICES = [
    c for rule in HOUSE_RULES.values() if isinstance(rule, ChoiceRule) for c in rule.choices
]
_RULE = rf"({'|'.join(_RULE_NAMES)})=({'|'.join(_CHOICES)}|yes|\d{{1,9}})"
_BODY = re.compile(
    rf"alpinev[1-5]deal(?P<seed>\d{{1,30}})(?:rules(?P<rules>(?:{_RULE})+))?"
    r"(?:start(?P<start>hand.+?))?(?:deck(?P<deck>.+?))?(?:moves(?P<moves>.+?))?"
    r"(?P<assistance>used(?=.)(?:hints)?(?:solver)?(?:autoplay)?)?"
)
_WORDS_OF_VERSION = {
    4: re.compile("total|highest|lowest|of-kind|quotient|remainder|abs|larger|smaller"),
    5: re.compile("finish"),
}


def write_record(timeline: Timeline) -> str:
    seed, rules, top, start = timeline.deal
    version = max(_version_for_help(timeline.help.recorded), 2 if timeline.forecasts else 1)
    spellings = " ".join(forecast._subject.spelling for forecast in timeline.forecasts)
    for_words = [number for number, words in _WORDS_OF_VERSION.items() if words.search(spellings)]
    version = max(version, _version_for(timeline.deal), *for_words)
    parts = [f"alpine v{version} deal {seed}"]
    if changed_rules(rules):
        parts.append("rules")
        for name, value in changed_rules(rules).items():
            parts.append(f"{name.replace('_', '-')}={'yes' if value is True else value}")
    if start:
        parts.append(f"start {write_start(start)}")
    if top:
        parts.append(f"deck {top}")
    if timeline.turn:
        parts.append("moves " + " / ".join(map(str, timeline.history)))
    if timeline.help.recorded:
        parts.append("used " + " ".join(timeline.help.recorded))
    body = " ".join(parts + _forecast_texts(timeline, timeline.history))
    return f"{body} end {check_digits(notation.squeezed(body))}"


def _version_for(deal: Deal) -> int:
    if deal.rules.face_down or deal.rules.set_aside > 40:
        return 5
    return 4 if deal.start or deal.rules.set_aside else 1


def _version_for_help(used: tuple[Aid, ...]) -> int:
    return 5 if "autoplay" in used else 3 if used else 1


def write_whole_record(timeline: Timeline) -> str:
    """With the moves that can be redone, as if they had been."""
    return write_record(timeline._replace(turn=len(timeline.results)))


def names_hidden_cards(timeline: Timeline) -> bool:
    """A set deck, a set-up position or a forecast from before an undo can name unseen cards."""
    _, _, top, start = timeline.deal
    named = bits_of(start.unseen if start else top)
    for forecast in timeline.forecasts:
        for move in (*forecast._subject.line, forecast.move):
            named |= cards_of(move._code)
    return bool(named & timeline.position._unseen)


def require_room(timeline: Timeline) -> Timeline:
    """The timeline, if its record stays readable however the game goes on or back."""
    longest = _forecast_texts(timeline, ())
    if _MAX_GAME + sum(len(text) + len(" played") + 1 for text in longest) > MAX_LENGTH:
        raise refusal(
            "This game's record is full",
            f"it holds {len(longest) - 1} forecasts, in at most"
            f" {MAX_LENGTH:,} characters. Save it, and start a new game.",
        )
    return timeline


def _forecast_texts(timeline: Timeline, history: tuple[Move, ...]) -> list[str]:
    if not timeline.forecasts:
        return []
    from .predicting import write_forecast

    return [write_forecast(forecast, history) for forecast in timeline.forecasts]


def write_python(timeline: Timeline) -> str:
    """A notebook cell that replays the game."""
    if timeline.forecasts or timeline.help.recorded:  # Only a record can hold all of those.
        rebuilt = f'game = AlpineGame.from_record("{write_record(timeline)}")'
        return f"from alpine_widget import AlpineGame\n\n{rebuilt}\ngame"
    seed, rules, top, start = timeline.deal
    names, arguments = "AlpineGame", f"seed={seed}"
    if start:
        arguments += f", start={start_as_python(start)}"
        names += ", Position, Rules" if "Rules(" in arguments else ", Position"
    elif changed_rules(rules):
        names += ", Rules"
        arguments += f", rules={rules!r}"
    if top:
        arguments += f', deck="{top}"'
    # So that a class's reader can tell if it was cut short.
    moves = f"  # {numbered(timeline.turn, 'move')}" if timeline.turn else ""
    opening = f"from alpine_widget import {names}", "", f"game = AlpineGame({arguments}){moves}"
    return "\n".join([*opening, *write_calls(timeline), "game"])


def write_calls(timeline: Timeline) -> list[str]:
    return [f'game.play("{move}")' for move in timeline.history]


def read_record(text: object) -> Timeline:
    body, check = _frame(text)
    version = int(body[len("alpinev")])
    game, *forecasts = [body] if version == 1 else body.split("forecast")
    fields = _BODY.fullmatch(game)
    used = tuple(aid for aid in CHOOSES_MOVES if fields and aid in (fields["assistance"] or ""))
    if not fields or version < _version_for_help(used):
        raise RecordError(
            "This record is damaged: after 'alpine' and the version come 'deal' and its number,"
            " then 'rules', 'start', 'deck' and 'moves' where there are any. Copy it again."
        )
    try:
        rules = _read_rules(fields["rules"] or "")
        start = read_start(fields["start"], rules) if fields["start"] else None
        deck = notation.spaced(fields["deck"] or "")
        deal = Deal.checked(int(fields["seed"]), rules, deck, start)
        if version < _version_for(deal):
            raise AlpineError(
                f"Its set-up position, or its cards set aside, need version {_version_for(deal)}."
            )
    except AlpineError as error:
        raise RecordError(f"This record's deal is damaged. {error}") from None

    timeline = Timeline.start(deal)
    for number, move in enumerate(fields["moves"].split("/") if fields["moves"] else (), 1):
        try:
            timeline = timeline.played(notation.spaced(move))
        except AlpineError as error:
            raise RecordError(
                f"This record was altered, so copy it again. Move {number} is illegal: {error}"
            ) from None

    timeline = timeline.having_used(*used)
    for number, forecast in enumerate(forecasts, 1):
        timeline = _with_forecast(timeline, forecast, number)

    # Last, because an illegal move is the more helpful thing to hear about.
    if check != check_digits(body):
        raise RecordError(
            "This record was altered: it does not match the check digits at its end. Copy it again."
        )
    return timeline


def _with_forecast(timeline: Timeline, text: str, number: int) -> Timeline:
    from .predicting import with_forecast

    try:
        return with_forecast(timeline, text)
    except AlpineError as error:
        raise RecordError(
            f"This record was altered, so copy it again. Forecast {number} is damaged: {error}"
        ) from None


def _frame(text: object) -> tuple[str, str]:
    """The squeezed body and the check digits of one whole record of a known version."""
    if not isinstance(text, str):
        raise RecordError(f"A record is the text that game.record() gives, not {quoted(text)}.")
    if len(text) > MAX_LENGTH:
        raise RecordError(
            f"This text is too long for a record: {len(text):,} characters, and the limit is"
            f" {MAX_LENGTH:,}. Give one record at a time."
        )
    squeezed = notation.squeezed(text).strip(_WRAPPING)
    opening = re.match(r"alpinev(\d{1,9})", squeezed)
    if not opening and re.search(r"alpinev\d", squeezed):
        raise RecordError("There is other text before this record. Start it at 'alpine'.")
    if not opening or int(opening[1]) == 0:
        raise RecordError(
            f"{quoted(text)} is not a record, or its start is cut off. A record begins"
            " 'alpine v' and a number: copy the whole line that game.record() gives."
        )
    if int(opening[1]) > VERSION:
        raise RecordError(
            f"This record is of version {opening[1]}, newer than this alpine-widget can read"
            f" (version {VERSION}). Upgrade alpine-widget."
        )
    whole = re.fullmatch(r"(.*?)end(\d{5})(.*)", squeezed)
    if not whole:
        raise RecordError(
            "This record is cut short: it must finish with 'end' and five digits."
            " Copy the whole line."
        )
    if whole[3]:
        raise RecordError(
            f"There is more text after the end of this record: {quoted(whole[3])}."
            " Give one record, and nothing else."
        )
    return whole[1], whole[2]


def check_digits(squeezed: str) -> str:
    return f"{zlib.crc32(squeezed.encode()) % 100_000:05}"


@lru_cache(maxsize=64)
def _read_rules(text: str) -> Rules:
    changes: dict[str, Any] = {
        name.replace("-", "_"): int(value) if value.isdigit() else value == "yes" or value
        for name, value in re.findall(_RULE, text)
    }
    return Rules(**changes)
