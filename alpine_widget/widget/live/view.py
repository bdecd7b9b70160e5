"""What the live dealer shows. The exact answer is in it only once it has been asked for."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import Any

from ...odds.dealt import cards_in
from ...odds.experiments.dealing import Dealing
from ...odds.experiments.draw import described
from ...odds.questions.forms import marked_places
from ...stats.distribution import Distribution
from ...stats.distribution_views import are_numbers, value_label
from ...stats.estimate import interval_name
from ...stats.numbers import percent
from ...support.wording import capitalised, numbered
from .charts import histogram, running_share
from .protocol import LastHand, LiveView

_MOST_CARDS = 52


def live_view(experiment: Dealing, *, shows_exact: bool) -> LiveView:
    exact = experiment.exact if shows_exact else None
    name, counts = str(experiment.question), experiment.counts
    if experiment.is_event:
        title, (figure, detail) = f"How often is {name} true?", _share_so_far(experiment)
        chart = running_share(experiment.running_share, float(exact[True]) if exact else None)
        answer = _exact_chance(exact) if exact else ""
    else:
        title, figure = name, _mean_of(counts)
        detail = f"in {numbered(counts.total(), 'hand')}" if counts else ""
        chart = histogram(counts, exact, name)
        answer = _exact_mean(exact) if exact else ""
    return {
        "title": title,
        "setting": capitalised(described(experiment.draw, "", experiment.given)),
        "dealt": experiment.dealt,
        "figure": figure,
        "detail": detail,
        "exact": answer,
        "chart": chart,
        "last": _last_hand(experiment),
        "backs": min(experiment.pool.keep.bit_count() + experiment.pool.size, _MOST_CARDS),
        "running": False,
        "notice": "",
    }


def _share_so_far(experiment: Dealing) -> tuple[str, str]:
    if not experiment.answers:
        return "", ""
    share = experiment.estimate
    return percent(share.value, 1), (
        f"{share.successes:,} of {numbered(share.trials, 'hand')}; {interval_name(share.level)}"
        f" {percent(share.low, 1)} to {percent(share.high, 1)}"
    )


def _exact_chance(exact: Distribution) -> str:
    return f"exact: {percent(exact[True])}"


def _exact_mean(exact: Distribution) -> str:
    mean = _mean_of({value: float(chance) for value, chance in exact.items()})
    return f"exact {mean}" if mean else "exact chances"


def _mean_of(weights: Mapping[Any, float]) -> str:
    if not weights or not are_numbers(weights) or inf in weights:
        return ""
    mean = sum(float(value) * weight for value, weight in weights.items()) / sum(weights.values())
    return f"mean {mean:.2f}" if mean == 0 or abs(mean) >= 0.1 else f"mean {mean:.3g}"


def _last_hand(experiment: Dealing) -> LastHand | None:
    if experiment.last is None:
        return None
    hand, answer = experiment.last
    cards, kept = cards_in(hand), experiment.pool.keep
    places = list(range(len(cards)))
    if not experiment.pool.has_order:
        places.sort(key=lambda place: (not kept >> cards[place] & 1, cards[place]))
    marked = set() if answer is None else marked_places(experiment.question._form, hand)
    if answer is None:
        verdict = "does not meet the condition, so it is not counted"
    elif experiment.is_event:
        verdict = "yes" if answer else "no"
    else:
        verdict = value_label(answer)
    shown = places[:_MOST_CARDS]
    cut_short = f" (its first {_MOST_CARDS} cards)" if len(shown) < len(places) else ""
    return {
        "label": f"Hand {experiment.dealt:,}{cut_short}",
        "verdict": verdict,
        "happened": bool(answer) if experiment.is_event and answer is not None else None,
        "cards": [cards[place] for place in shown],
        "kept": kept.bit_count(),
        "marked": [at for at, place in enumerate(shown) if place in marked],
    }
