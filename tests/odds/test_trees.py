"""Sample spaces and probability trees, against every sequence of a small draw."""

import json
import pickle
import re
from base64 import b64decode
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import prod
from xml.etree import ElementTree

import pytest

from alpine_widget import (
    AlpineError,
    Draw,
    Statistic,
    TooManyHandsError,
    card_is,
    count_of,
    largest_set,
    longest_run,
    total_value,
)
from alpine_widget.pictures.tree import Branch, tree_text

from ..helpers import by_hand
from ..helpers.by_hand import WAYS
from ..helpers.tools import ROOT

HIGH, A_HEART = total_value >= 9, count_of(suit="H") >= 1


def small(ways):
    return Draw("2D", 3, unseen="AS 2S 3H 4H 4C", **ways)


def is_high(drawn):
    return 2 + sum(card.value for card in drawn) >= 9


def has_a_heart(drawn):
    return any(card.suit == "H" for card in drawn)


def shares(keys):
    counts = Counter(keys)
    return {key: Fraction(count, counts.total()) for key, count in counts.items()}


@pytest.mark.parametrize("ways", WAYS, ids=str)
def test_the_outcomes_are_those_of_listing(ways):
    draw = small(ways)

    def hand(drawn):
        return tuple((list if draw.ordered else sorted)([*draw.keep, *drawn]))

    every = by_hand.outcomes(draw)
    assert {tuple(k): p for k, p in draw.outcomes().items()} == shares(map(hand, every))
    given = shares(hand(drawn) for drawn in every if has_a_heart(drawn))
    wanted = {hand(drawn) for drawn in every if is_high(drawn)}
    found = draw.outcomes(HIGH, given=A_HEART)
    assert {tuple(k): p for k, p in found.items()} == {k: given[k] for k in given.keys() & wanted}
    assert found.to_frame()["probability"].sum() == pytest.approx(draw.probability(HIGH, A_HEART))
    assert ("not equally" in repr(draw.outcomes())) == (draw.replace and not draw.ordered)
    assert ("not equally" in repr(draw.outcomes(lambda _: True))) == (
        draw.replace and not draw.ordered
    )


LABELS = {
    "card": lambda drawn: drawn[-1].symbol,
    "suit": lambda drawn: drawn[-1].symbol[-1],
    "value": lambda drawn: drawn[-1].symbol[:-1],
    "colour": lambda drawn: "red" if drawn[-1].suit == "H" else "black",
    "hearts": lambda drawn: "heart" if drawn[-1].suit == "H" else "not heart",
    "total": lambda drawn: str(2 + sum(card.value for card in drawn)),
}


@pytest.mark.parametrize("ways", WAYS, ids=str)
@pytest.mark.parametrize("by", LABELS)
@pytest.mark.parametrize("given", [None, A_HEART], ids=["all", "given"])
def test_a_trees_paths_are_those_of_listing_and_its_branches_multiply(ways, by, given):
    draw = small(ways)
    grouping = {"hearts": count_of(suit="H"), "total": total_value}.get(by, by)
    tree = draw.tree(HIGH, given, by=grouping)
    every = [d for d in by_hand.outcomes(draw, in_order=True) if given is None or has_a_heart(d)]
    paths = [tuple(LABELS[by](drawn[:n]) for n in (1, 2, 3)) for drawn in every]
    assert tree.paths == shares(paths)
    assert tree.probability == Fraction(sum(map(is_high, every)), len(every))

    branches, labels, ticked = [], [], set()
    for line in repr(tree).splitlines()[1:-1]:
        indent, chance, label, end = re.fullmatch(r"(.*─ )(\S+) ([^:]+)(?:: (.*))?", line).groups()
        depth = len(indent) // 3 - 1
        branches[depth:], labels[depth:] = [Fraction(chance)], [label]
        if end:
            assert prod(branches) == Fraction(end.split()[0]) == tree.paths[tuple(labels)]
            ticked |= {tuple(labels)} if end.endswith("✓") else set()
    failing = {path for path, drawn in zip(paths, every, strict=True) if not is_high(drawn)}
    assert ticked == set(paths) - failing


def test_a_whole_deck_is_grouped_by_the_cards_that_the_event_tells_apart():
    tree = Draw(count=2).tree(card_is(1, value=1) & card_is(2, value=13))
    assert tree.paths["ace", "king"] == tree.probability == Fraction(4, 52) * Fraction(4, 51)
    assert len(tree.paths) == 9


def test_a_tree_that_a_release_pickled_is_drawn_like_a_fresh_one():
    stored = json.loads((ROOT / "tests/released/data/pickles-a8362e6.json").read_bytes())
    # That release kept the question only as code.
    fresh = replace(Draw(count=2).tree(count_of(value=1) == 1), _words=None)
    assert pickle.loads(b64decode(stored["tree"]["pickle"]))._repr_html_() == fresh._repr_html_()
    # No tree in that file has a path that is only partly in its event.
    partly = Branch.__new__(Branch)
    fields = {"label": "red", "chance": "26/52", "children": [], "result": "26/52"}
    partly.__setstate__(fields | {"is_marked": False, "part": "2/52"})
    line = "└─ 26/52 red: 26/52 (2/52 ✓)"
    assert tree_text([partly]) == line
    assert line in repr(Draw(count=1).tree(total_value == 1, by="colour"))


def test_a_condition_can_leave_outcomes_with_replacement_equally_likely():
    different = Draw(count=2, unseen="AS 2S 3S", replace=True).outcomes(given=largest_set == 1)
    assert "3 outcomes given largest_set == 1, which are equally likely" in repr(different)


def test_a_users_text_stays_text_in_a_tree():
    name = "<b>&</b>"
    tree = Draw(count=1, unseen="AS 2S").tree(by=Statistic(lambda hand: name, name))
    html = tree._repr_html_()
    drawing = ElementTree.fromstring(b64decode(re.search(r'base64,([^"]*)', html)[1]))
    assert "<b>" not in html
    assert name in drawing.itertext()


@pytest.mark.parametrize(
    ("call", "error", "advice"),
    [
        (lambda: Draw(count=5).outcomes(), TooManyHandsError, "small deck"),
        (lambda: Draw(count=2).tree(), TooManyHandsError, "by='colour'"),
        (lambda: Draw(count=9).tree(by="colour"), TooManyHandsError, "256 paths"),
        (lambda: Draw(count=10).tree(by=longest_run), TooManyHandsError, "fewer cards"),
        (lambda: Draw(count=1).tree(by="size"), AlpineError, "'suit'"),
        (lambda: Draw(count=0).tree(), AlpineError, "no card"),
        (lambda: Draw(count=1).outcomes(given=total_value > 13), AlpineError, "impossible"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_a_way_on(call, error, advice):
    with pytest.raises(error, match=advice):
        call()


def test_a_long_list_and_long_hands_are_cut_short_on_the_page():
    assert "and 2,532 more" in Draw(count=2, ordered=True).outcomes()._repr_html_()
    hands = Draw(count=1_000, replace=True).sample(1, seed=1)
    assert len(re.search(r'alt="([^"]*)', hands._repr_html_())[1].split()) == 52


@pytest.mark.parametrize(
    ("one", "other", "labels"),
    [
        ({"value": [1, 2, 3, 4, 5, 7]}, {"value": [6, 8, 9, 10, 11, 13]}, "A/2/3/4/5/7"),
        ({"cards": "5C 9H"}, {"cards": "2D KS QH"}, "5♣/9♥"),
    ],
)
def test_two_lists_of_cards_get_a_label_each(one, other, labels):
    one, other = count_of(**one), count_of(**other)
    paths = Draw(count=2).tree((one >= 1) & (other >= 1)).paths
    assert (len(paths), sum(paths.values())) == (9, 1)
    assert paths[labels, labels] == Draw(count=2).probability(one == 2)


def test_two_values_that_are_written_alike_keep_their_paths():
    draw = Draw(count=2, unseen="AS 2S 3H")
    paths = draw.tree(by=lambda hand: 1 if "AS" in hand else "1").paths
    assert paths == {("1", "1"): 1 / 3, ("1", "1 (2)"): 1 / 3, ("1 (2)", "1 (2)"): 1 / 3}


def test_two_roundings_of_one_number_are_one_branch():
    draw = Draw(count=3, unseen="AS 2S 3S")
    paths = draw.tree(by=lambda hand: sum(card.value / 10 for card in hand)).paths
    assert ({path[-1] for path in paths}, sum(paths.values())) == ({"0.6"}, 1)
