"""The table does what it says: with selections, forecasts, the move list and waiting clicks."""

import json

import pytest

from alpine_widget import AlpineGame, AmbiguousRouteError, Game, IllegalMoveError, Rules

from ..helpers.games import SEED, played
from ..helpers.wire import Wire


def panel(wire):
    return json.loads(wire.state["_odds"])


@pytest.mark.parametrize("way", ["play()", "", "traverse"])
@pytest.mark.parametrize(
    ("moves", "cards", "route"),
    [(["5D 5C"], "3H 2H", "2H 3H"), (["2H"], "3H 5H 4H", "3H 4H 5H"), ([], "3H 2H", "3H 2H")],
)
def test_a_selection_is_played_as_it_is_announced(way, moves, cards, route):
    deck = "2H 3H 4H 5H" if "4H" in cards else None
    wire = Wire(played(moves, AlpineGame(SEED, deck=deck)))
    wire.select(cards)
    announced = wire.table["remarks"][0]
    wire.game.play() if way == "play()" else wire.click("play", cards=cards.split(), box=way)
    assert (announced["tone"], announced["kind"]) == ("ready", wire.game.previous_route.kind)
    assert str(wire.game.previous_route) == route


def test_cards_given_as_text_are_read_by_their_order():
    with pytest.raises(IllegalMoveError, match="Descend"):
        played(["5D 5C", "3H 2H"], AlpineGame(SEED))
    with pytest.raises(AmbiguousRouteError):
        AlpineGame(deck="3H 4H 5H").play("3H 5H 4H")


@pytest.mark.parametrize(("said", "other"), [("7H 6H 5H", "5H 6H 7H"), ("5H 6H 7H", "7H 6H 5H")])
def test_a_forecast_is_not_settled_by_the_other_kind_of_route(said, other):
    game = Game(1, deck="5H 6H 7H 9C 10C JC QC KD KS AS")
    assert game.preview(said).draws == game.preview(other).draws
    game.predict(0.5, said)
    game.play(other)
    assert game.forecasts[0].happened is None
    game.undo(), game.play(said)
    assert game.forecasts[0].happened is True


@pytest.mark.parametrize(
    ("first", "second", "rules"),
    [("9C 9H", "9H 9C", Rules()), ("5H 6H", "6H 5H", Rules(hand_size=2))],
    ids=["a Traverse", "a milestone"],
)
def test_another_anchor_does_not_ask_again_what_has_been_answered(first, second, rules):
    deck = f"{first} 2C 3D JS KS" if rules.hand_size > 2 else first
    wire = Wire(AlpineGame(1, deck=deck, rules=rules, predict_mode=True))
    wire.select(first)
    wire.click("predict", move=first, percent=30)
    wire.click("clear")
    wire.select(second)
    prospect = panel(wire)["routes"][0]
    assert (prospect["move"], prospect["said"], "question" in prospect) == (second, "30%", False)
    wire.click("predict", move=second, percent=99)
    assert [forecast.after_odds for forecast in wire.game.forecasts] == [False, True]


def test_an_anchor_that_draws_another_number_is_another_question():
    game = Game(1, deck="9C 9S 2C 3D")
    assert game.preview("9C 9S").draws != game.preview("9S 9C").draws
    assert not any(game.predict(0.5, move).after_odds for move in ("9C 9S", "9S 9C"))


def test_the_table_warns_of_a_mark_and_then_shows_it():
    wire = Wire(AlpineGame(SEED, predict_mode=True))
    assert panel(wire)["marks"] == "Forecasts made after undo or odds get a mark."
    wire.click("rest")
    wire.click("undo")
    assert panel(wire)["marks"] == "Any forecast now is marked “after undo”."
    wire.click("predict", move="rest", percent=30)
    assert panel(wire)["rest"]["said"] == "30% (marked “after undo”)"
    wire.click("rest")
    assert "you said 30% (marked “after undo”)" in panel(wire)["outcome"]["detail"]
    wire.deliver("update", state={"predict_mode": False, "show_odds": True})
    assert panel(wire)["marks"] == "Any forecast now is marked “after undo and odds”."


@pytest.mark.parametrize(
    ("options", "moves", "gain", "outcome"),
    [
        ({}, ["rest"] * 9 + ["2H"], "lost", "lost"),
        ({}, ["rest"] * 10, "lost", "lost"),
        ({}, ["2H 3H"], "+2", "drew 2"),
        (
            {"deck": "9S 2C 3D", "rules": Rules("higher", hand_size=1)},
            ["9S", "3D"],
            "+1",
            "no milestone, drew 1",
        ),
    ],
)
def test_the_move_list_says_what_was_really_drawn(options, moves, gain, outcome):
    listed = Wire(played(moves, AlpineGame(SEED, **options))).table["moves"][-1]
    assert (listed["gain"], listed["outcome"]) == (gain, outcome)


def test_moves_that_waited_for_a_cell_are_made_in_order():
    wire = Wire(AlpineGame(SEED))
    waiting = [
        wire.message("play", cards=["5C", "AC"], box=""),
        wire.message("rest", queued=True),
        wire.message("rest", queued=True),
        wire.message("predict", move="rest", percent=50, queued=True),
    ]
    for message in waiting:
        wire.deliver("custom", content=message)
    assert [str(move) for move in wire.game.history] == ["5C AC", "rest", "rest"]
    assert wire.says.startswith("The game changed before that click arrived")
    assert not wire.game.forecasts
