import base64
import re
from xml.etree import ElementTree

import pytest

from alpine_widget import AlpineGame, Card, Cards, Game, Route
from alpine_widget.pictures.cards import art

from ..helpers.games import HAND, SEED, SORTED_DECK, WINNING_MOVES, played

SVG = "{http://www.w3.org/2000/svg}"
RANK_OF = {layout["rank"]: rank for rank, layout in art()["faces"].items()}


def picture(html):
    return ElementTree.fromstring(base64.b64decode(re.search(r'base64,(.*?)"', html)[1]))


def cards_drawn(html):
    faces = (group for group in picture(html).iter(f"{SVG}g") if "color" in group.attrib)
    return " ".join(
        RANK_OF[face.find(f"{SVG}path[@stroke-width='4.4']").get("d")]
        + face.find(f".//{SVG}use").get("href")[1:]
        for face in faces
    )


@pytest.mark.parametrize("value", [Card("10H"), Cards("KS 2D"), Route("KH 8H 2H"), SORTED_DECK])
def test_values_draw_their_cards(value):
    assert cards_drawn(value._repr_html_()) == str(value)


def test_a_number_card_has_that_many_pips_and_one_in_the_corner():
    for card in SORTED_DECK[:40]:
        assert len(list(picture(card._repr_html_()).iter(f"{SVG}use"))) == card.value + 1


def test_a_table_draws_the_route_to_beat_the_milestones_and_the_hand():
    game = played(WINNING_MOVES[:16])
    for thing in game, game.position:
        assert cards_drawn(thing._repr_html_()) == "8S 9H 10S JD 4C 5H 6H"


def test_a_terminal_shows_a_text_table():
    assert repr(played(WINNING_MOVES[:16], AlpineGame(SEED))).splitlines() == [
        "fatigue 5 | deck 14 | deal 48213 | milestones 1 of 3",
        "          to beat   milestone",
        "Ascend    8S 9H     10S JD",
        "Traverse  -         -",
        "Descend   -         -",
        "hand      4C 5H 6H",
    ]
    assert repr(played(WINNING_MOVES)).endswith("You have won.")


def test_the_widget_carries_a_picture_and_text_for_where_it_cannot_run():
    game = AlpineGame(deck=HAND)
    data, _ = game._repr_mimebundle_()
    assert cards_drawn(data["text/html"]) == str(game.hand)
    assert str(game.hand) in data["text/plain"]


def test_a_position_reads_in_one_line():
    assert repr(played(["AS"], Game(deck=HAND)).position) == (
        "<Position: hand 3C 3H 4D 4H 5H 9C 9H 9S KD, to beat AS, deck 41, fatigue 1,"
        " milestones 0 of 3, playing>"
    )
