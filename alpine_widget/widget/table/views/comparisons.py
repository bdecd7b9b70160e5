"""Lines side by side: the verdict on a round, and why one move is better than another."""

from collections.abc import Mapping
from fractions import Fraction

from ....coaching.exact.chances import ExactLine
from ....coaching.exact.explanation import about_draw, chance_text, fraction_text, line_text
from ....coaching.exact.rounds import Stretch, has_missed_the_finish, stretches
from ....coaching.why import Why
from ....game.timeline import Timeline
from ....model.cards import BY_NUMBER, Card, Cards
from ....saving.progress import Practised
from ....saving.tally import tally_of
from ....stats.numbers import trimmed_percent
from ....support.wording import capitalised, listed, numbered
from ..protocol import ComparedLine, LinesView, Remark
from .my_games import tally_view
from .narration import new_remark

_LONG_ODDS = Fraction(1, 3)  # To lose with no better chance than this is not bad luck.


def about_why(why: Why) -> LinesView:
    return {
        "remarks": [new_remark("advice", why._headline, "")],
        "lines": [
            _compared(side.move.label, side.figure, side.text, side.by_card) for side in why._sides
        ],
        "note": " ".join(why._notes),
        "tally": None,
    }


def _compared(
    title: str, figure: str, text: str, by_card: Mapping[Card, float | Fraction]
) -> ComparedLine:
    shares = [round(float(by_card[c]), 4) if c in by_card else None for c in BY_NUMBER]
    return {
        "title": title,
        "figure": figure,
        "text": text,
        "shares": shares if by_card else [],
        "marks": [],
        "drawn": [],
    }


def verdict(timeline: Timeline, level: str, marks: Cards, entries: Practised) -> LinesView:
    found = stretches(timeline)
    lines = []
    shown = [found[0], *(each for each in found[1:] if each.best.chance or marks)]
    whens = [" to the first draw", " from there"] if found[1:] else [""]
    for when, stretch in zip(whens, shown, strict=False):
        own = _line(f"Your line{when}", stretch.played)
        own["drawn"] = [card._number for card in stretch.drawn]
        if marks and stretch is found[-1]:
            own["marks"] = [card._number for card in marks]
            own["text"] += f" {_about_marks(marks, stretch.played.outs)}"
        lines.append(own)
        if stretch.best is not stretch.played or not found[1:]:  # Four grids are many on a phone.
            lines.append(_line(f"The best line{when}", stretch.best))
    tally = tally_of(level, entries)
    return {
        "remarks": [_about_choice(found, timeline), _about_luck(found)],
        "lines": lines,
        "note": _why_not_tallied(timeline, level, entries),
        "tally": tally_view(tally) if tally else None,
    }


def _line(title: str, line: ExactLine) -> ComparedLine:
    figure = chance_text(line.chance, line.start)
    if line.start._has_outs and line.chance in (0, 1):
        figure = f"wins {fraction_text(line.chance, line.start)}"
    text = f"{capitalised(line_text(line.moves))}. {about_draw(line)}"
    return _compared(title, figure, text, line.by_card)


def _about_marks(marks: Cards, outs: Cards) -> str:
    right = len(set(marks) & set(outs))
    if right == len(marks) == len(outs):
        return "You marked exactly those."
    wrong, missed = len(marks) - right, len(outs) - right
    others = f", and {numbered(wrong, 'card')} that cannot win" if wrong else ""
    return f"You marked {right} of them{others}." + (f" You overlooked {missed}." if missed else "")


def _about_choice(found: list[Stretch], timeline: Timeline) -> Remark:
    missed = has_missed_the_finish(timeline, found)
    slip = " The last card was an out, but you missed the finish." if missed else ""
    if not found[0].best.chance:
        return new_remark("plain", "No line could win this deal", "")
    if all(each.best is each.played for each in found):
        headline = "You chose well, until the end" if missed else "You chose well"
        return new_remark("blocked" if missed else "ready", headline, f"No line does better.{slip}")
    whens = ["Up to the first draw, yours", "From there, yours"] if found[1:] else ["Yours"]
    pairs = zip(whens, found, strict=True)
    gaps = [f"{when} {_gap(each)}." for when, each in pairs if each.best is not each.played]
    return new_remark("blocked", "There was a better line", " ".join(gaps) + slip)


def _gap(stretch: Stretch) -> str:
    played, best = stretch.played, stretch.best
    if played.start._has_outs:
        other = f"has {len(best.outs)}" if best.draws else "needs no card"
        return f"had {numbered(len(played.outs), 'out')}, and the best {other}"
    own, most = (trimmed_percent(float(line.chance), 1) for line in (played, best))
    return f"had a chance of {own}, and the best has {most}"


def _about_luck(found: list[Stretch]) -> Remark:
    chancy = [each for each in found if 0 < each.played.chance < 1]
    if not chancy:
        sure = "Your line could not fail." if found[-1].after else "No card could save your line."
        return new_remark("plain", "Luck played no part", sure)
    were_lucky = {each.after > each.played.chance for each in chancy}
    detail = " ".join(map(_about_cards, chancy))
    if len(were_lucky) > 1 or all(each.after == each.played.chance for each in chancy):
        return new_remark("plain", "Your luck was mixed", detail)
    if True in were_lucky:
        return new_remark("ready", "You were lucky", detail)
    if chancy[0].played.chance <= _LONG_ODDS:
        return new_remark("plain", "The odds were against you", detail)
    return new_remark("danger", "You were unlucky", detail)


def _about_cards(stretch: Stretch) -> str:
    played, best, drawn, after = stretch
    cards = listed(drawn.symbols.split())
    if not played.start._has_outs:
        before, then = (trimmed_percent(float(each), 1) for each in (played.chance, after))
        return f"{capitalised(cards)} took your chance from {before} to {then}."
    sentence = f"{cards} came, which was {'an' if after else 'not an'} out."
    if best is played:
        return sentence
    with_best = best.by_card[drawn[0]]
    too = " too" if with_best == after else ""
    return f"{sentence} The best line would have {'won' if with_best else 'lost'}{too}."


def _why_not_tallied(timeline: Timeline, level: str, entries: Practised) -> str:
    first = None if timeline.deal.top else entries.tries.get((level, timeline.deal.seed))
    if not first:
        return "Only a numbered deal that you play by clicking counts in your tally."
    if not first.unaided:
        return "This round had help, so it is not in your tally."
    is_first = first.leads_to(timeline.history)
    return "" if is_first else "Only your first try at this deal counts in your tally."
