"""How to count the outs of a finish by hand: sort them by the route that each would join."""

from collections import defaultdict
from itertools import islice

from ...engine.cardsets import members
from ...engine.routes import cards_of
from ...model.cards import cards_from
from ...model.finishing import finishes
from ...model.routes import route_from
from ...stats.numbers import Probability
from ...support.wording import counted, numbered
from ..counting.pool import Pool
from ..questions.finish import outs_of
from .laws import Step, Working, equation, over, same

_WAYS_TRIED = 50  # For each out. Any one of them would give the right total.


def work_out_finish(to_beat: int, pool: Pool, chance: Probability) -> Working:
    keep = cards_from(pool.keep).symbols or "no card"
    if not pool.size:
        can = "can" if chance else "cannot"
        setting = f"You keep {keep} and draw nothing. That hand {can} be played out."
        return Working(setting, *same(f"P = {chance.favourable}"))
    if pool.size > 1:
        setting = (
            f"You keep {keep} and draw {counted(pool.size, 'card')}. To count the ways,"
            f" try each of the {chance.total:,} equally likely outcomes:"
            f" {chance.favourable:,} of them can be played out."
        )
        return Working(setting, *equation([same("P")], chance))
    groups = outs_by_route(pool.keep, to_beat, outs_of(to_beat, pool))
    sentences = [f"You keep {keep}, and each of the {chance.total} unseen cards is equally likely."]
    sentences += groups_in_words(groups) or ["None of them lets you play out your hand."]
    steps: list[Step] = [same("P")]
    if len(groups) > 1:
        sentences.append("A card that serves in two ways is counted once.")
        terms = " + ".join(str(cards.bit_count()) for cards in groups.values())
        steps.append(over(Step(f"({terms})", terms), same(str(chance.total))))
    return Working(" ".join(sentences), *equation(steps, chance))


def outs_by_route(keep: int, to_beat: int, outs: int) -> dict[str, int]:
    """Groups that share no card, largest first, each under the words for its route."""
    serving = defaultdict[str, int](int)
    for card in (1 << number for number in members(outs)):
        for way in islice(finishes(0, False).ways(keep | card, to_beat), _WAYS_TRIED):
            route = route_from(next(each for each in way if cards_of(each) & card))
            others = cards_from(cards_of(route._code) ^ card).symbols
            kind = f"{'an' if route.kind == 'ascend' else 'a'} {route.kind.title()}"
            serving[f"in {kind} with {others}" if others else "alone"] |= card
    groups = {}
    while outs:
        how = max(serving, key=lambda each: (serving[each] & outs).bit_count())
        groups[how] = serving[how] & outs
        outs ^= groups[how]
    return groups


def groups_in_words(groups: dict[str, int]) -> list[str]:
    return [
        f"{f'{cards.bit_count()} more' if place else numbered(cards.bit_count(), 'out')} can be"
        f" played {how}: {cards_from(cards).symbols}."
        for place, (how, cards) in enumerate(groups.items())
    ]
