"""`aids=` governs what the browser may ask for."""

import pytest

from alpine_widget import AlpineError, AlpineGame

from ..helpers.games import SEED, WINNING_MOVES, played
from ..helpers.wire import Wire, everything_in

ALL = ("odds", "hints", "solver", "undo")


def table_without(aid, moves=WINNING_MOVES[:2], **options):
    game = AlpineGame(SEED, aids=set(ALL) - {aid}, **options)
    played(["rest"], game).undo()
    return Wire(played(moves, game))


@pytest.mark.parametrize(
    ("aid", "action", "fields"),
    [
        ("undo", "undo", {}),
        ("undo", "restart", {}),
        ("undo", "go_to", {"turn": 1}),
        ("undo", "line", {"place": 0}),
        ("hints", "hint", {}),
        ("hints", "review", {}),
        ("solver", "solve", {}),
        ("odds", "predict", {"move": "rest", "percent": 50}),
    ],
)
def test_a_message_is_refused_only_without_its_aid(aid, action, fields):
    moves = WINNING_MOVES if action == "review" else WINNING_MOVES[:2]
    wire = table_without(aid, moves)
    before = everything_in(wire.game)
    wire.click(action, **fields)
    assert "switched off. This table was set up that way." in wire.says
    assert (everything_in(wire.game), wire.table["coach"]) == (before, None)
    wire.game.aids = aid
    assert wire.table["aids"] == [aid]
    wire.click(action, **fields)
    assert everything_in(wire.game) != before


@pytest.mark.parametrize(
    ("aid", "trait"), [("odds", "show_odds"), ("odds", "predict_mode"), ("hints", "show_chance")]
)
def test_the_browser_cannot_open_a_panel_without_its_aid(aid, trait):
    wire = table_without(aid)
    wire.state[trait] = True
    wire.deliver("update", state={trait: True, "aids": list(ALL)})
    assert "switched off" in wire.says
    assert (wire.state[trait], getattr(wire.game, trait), wire.state["_odds"]) == (
        False,
        False,
        "null",
    )
    assert aid not in wire.game.aids


def test_a_teacher_can_set_predict_mode_with_no_way_to_the_odds():
    wire = Wire(AlpineGame(SEED, aids=(), predict_mode=True))
    wire.deliver("update", state={"predict_mode": False, "show_odds": True})
    wire.deliver("update", state={"predict_mode": True, "sort_by": "suit"})
    wire.click("predict", move="rest", percent=40)
    (forecast,) = wire.game.forecasts
    assert (forecast.probability, forecast.after_odds, wire.game.sort_by) == (0.4, False, "suit")


def test_code_is_not_limited():
    game = played(["rest"], AlpineGame(SEED, aids=()))
    game.undo(), game.odds("rest"), game.hint(compiled=False)
    assert (game.turn, game.assistance, game.aids, AlpineGame().aids) == (0, ("hints",), (), ALL)


@pytest.mark.parametrize("aids", [("hint",), "odds undo", None, False, [["odds"]]])
def test_a_misspelt_aid_is_refused(aids):
    with pytest.raises(AlpineError, match=r"aids takes any of .*'hints'.*or \(\) for none"):
        AlpineGame(aids=aids)
