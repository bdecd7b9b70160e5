import copy
import itertools
import pickle

import numpy as np
import pytest

from alpine_widget import Card, Cards, Game, InvalidCardError

from ..helpers.games import SORTED_DECK


@pytest.mark.parametrize(
    "text",
    [
        *["10H", "TH", "10h", "th", "10♥", "10♥\ufe0f", "10❤\ufe0f", "10♡", "T♥", " 10H\n"],
        *["ten of hearts", "Ten  Of\u00a0Hearts", "10 of hearts", "10 hearts", "１０Ｈ"],
    ],
)
def test_spellings_of_one_card(text):
    assert str(Card(text)) == "10H"


def test_every_card_reads_back_from_each_of_its_forms():
    for card in SORTED_DECK:
        assert Card(str(card)) is Card(card.name) is Card(card.symbol) is card
    assert [card.value for card in SORTED_DECK] == [v for v in range(1, 14) for _ in "CDHS"]
    assert "".join(card.suit for card in SORTED_DECK) == "CDHS" * 13


@pytest.mark.parametrize(
    "cards",
    [
        "AS 2D QH",
        "as,2d,qh",
        " AS , 2D,\tQH, ",
        "A♠2♦Q♥",
        "ace of spades, two of diamonds queen of hearts",
        ["AS", Card("2D"), "Q♥"],
        ("AS 2D", "QH"),
        iter(["AS", "2D", "QH"]),
        np.array(["AS", "2D", "QH"]),
        {"QH", "AS", "2D"},
    ],
)
def test_spellings_of_several_cards(cards):
    assert str(Cards(cards)) == "AS 2D QH"


@pytest.mark.parametrize(
    ("cards", "complaint"),
    [
        ("3C 11H 4D", "Cannot read '11H'"),
        ("1H", "Cannot read '1H'"),
        ("3X", "Cannot read '3X'"),
        ("3C 4", "Cannot read '4'"),
        ("ten of cups, 3C", "Cannot read 'TEN OF CUPS'"),
        ("3C 3♣", "3♣ is there twice"),
        (7, "a card, not 7"),
        (None, "a card, not None"),
        (Game(1).rest, r"not rest \(without its brackets\)"),
        (Game(48213).preview("AC"), "not a Preview"),
        (Game(1).legal_routes[:1], "or a single route"),
        (b"3C", "Expected a card"),
        ([["3C"]], "Expected a card"),
        (np.array(3), "Expected a card"),
        ("3C " * 10_000, "at most 2,000 characters"),
        (itertools.repeat(""), "more than 52"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unreadable_cards(cards, complaint):
    with pytest.raises(InvalidCardError, match=complaint):
        Cards(cards)


def test_a_card_is_one_card():
    with pytest.raises(InvalidCardError, match="got 2"):
        Card("3C 4D")


def test_cards_are_values():
    card, cards = Card("QS"), Cards("QS 2D 10H")
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card
    assert pickle.loads(pickle.dumps(cards)) == cards
    assert (repr(card), repr(cards[1:]), f"{card:>3}") == ("Card('QS')", "Cards('2D 10H')", " QS")
    assert sorted(cards) == ["2D", "10H", "QS"]
    assert {card: 1}["QS"] == 1
    assert "queen of spades" in cards
    assert "QH" not in cards
    with pytest.raises(AttributeError):
        card.value = 1
