"""What goes between the widget and the browser."""

import random
from typing import get_args

import pytest
from hypothesis import given, strategies as st

from alpine_widget import AlpineGame, Position, Rules
from alpine_widget.widget.table.protocol import Options

from ..helpers.games import HAND, SEED, SORTED_DECK, WINNING_MOVES, played, random_moves
from ..helpers.wire import Wire, cards_named


@pytest.fixture
def wire():
    return Wire(AlpineGame(0, deck=f"{HAND} 2C 2D 2H 2S"))


@pytest.mark.parametrize(
    ("cards", "box", "written"),
    [
        ("3C 4D", "descend", "3C 4D"),
        ("9S 9C", "ascend", "9S 9C"),
        ("3H 4H 5H", "descend", "5H 4H 3H"),
        ("5H 3H 4H", "ascend", "3H 4H 5H"),
        ("5H 4H 3H", "traverse", "5H 4H 3H"),
    ],
)
def test_the_box_decides_only_between_two_kinds(wire, cards, box, written):
    wire.play(cards, box)
    assert str(wire.game.previous_route) == written
    held = {box["kind"]: box["routes"] for box in wire.table["boxes"] if box["routes"]}
    assert held == {wire.game.previous_route.kind: [written.split()]}


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("3C 9S", "3♣ 9♠ is no route. Not an Ascend: the 4 is missing."),
        ("", "Nothing is selected"),
    ],
)
def test_a_refusal_gives_the_reason_and_keeps_the_selection(wire, cards, reason):
    wire.play(cards, "traverse")
    assert reason in wire.says
    assert reason.split()[-1] in wire.table["announcement"]
    assert (wire.game.turn, str(wire.game.selection)) == (0, cards)


@pytest.mark.parametrize(
    ("cards", "says", "counted"),
    [
        ("3C 4D", "Ascend, anchor 4♦: you will draw 2. Beats Traverse 9♣. Two diamonds", "2D KD"),
        ("9H 9S", "Traverse, anchor 9♠: you will draw 1. Beats Traverse 9♣. The route", "9H"),
        ("4H 3H", "Descend, anchor 3♥: you will draw 2.", "4D 5H 9H 9S KD"),
        ("9S", "Traverse, anchor 9♠: not high enough. It does not beat Traverse 9♣", ""),
        ("3C 5H", "Not a route yet.", ""),
        ("3C KD", "Not a route.", ""),
    ],
)
def test_the_table_explains_a_selection(wire, cards, says, counted):
    wire.game.play("9C")
    wire.select(cards)
    assert wire.says.startswith(says)
    assert [plan["counted"] for plan in wire.table["plans"][:1]] == [counted.split()] * bool(
        counted
    )


def test_the_table_says_when_no_route_is_left():
    wire = Wire(played(WINNING_MOVES[:2], AlpineGame(SEED)))
    assert not wire.table["rest"]["forced"]
    played(WINNING_MOVES[2:6], wire.game)
    assert wire.table["rest"]["forced"]
    assert wire.says.startswith("No higher route is left: click the fatigue pile to rest")


def test_the_table_warns_before_a_move_that_loses():
    last_hand = Position.set_up("5D 6S", unseen="", previous="AC")
    assert "resting loses the game" in Wire(AlpineGame(start=last_hand)).says
    wire = Wire(played(["rest"] * 9 + ["AS"], AlpineGame(SEED)))
    assert wire.table["rest"]["loses"]
    wire.select("2H")
    assert "you will owe 1, and you lose" in wire.says
    assert wire.table["remarks"][0]["tone"] == "danger"


def test_nothing_is_selected_after_the_end():
    wire = Wire(played(["rest"] * 10, AlpineGame(SEED)))
    wire.select("AS")
    assert (wire.table["selection"], wire.table["printed"]) == ([], "")
    assert wire.says.startswith("The game is over")


def test_the_climb_stays_until_a_rest(wire):
    played(["AS", "9S", "KD 4D"], wire.game)
    assert [box["routes"] for box in wire.table["boxes"]] == [[], [["AS"], ["9S"]], [["KD", "4D"]]]
    assert [box["toBeat"] for box in wire.table["boxes"]] == [False, False, True]
    wire.game.rest()
    assert not any(box["routes"] for box in wire.table["boxes"])


def test_a_box_shows_its_highest_milestone():
    wire = Wire(AlpineGame(deck="9S 2C 3D KH", rules=Rules(hand_size=1)))
    played(["9S", "3D"], wire.game)
    assert wire.table["boxes"][1]["milestone"] == ["9S"]
    assert wire.table["milestones"] == [["9S"], ["3D"]]


def test_a_move_is_announced_with_cards_by_name(wire):
    wire.play("3C")
    assert wire.table["announcement"] == (
        "Traverse 3 of clubs: drew 1, since one card left is lower than the 3."
        " New in hand: 2 of diamonds. Beat Traverse 3 of clubs, or rest."
    )


@pytest.mark.parametrize("deck", [None, SORTED_DECK[::-1]], ids=["seeded", "set"])
@pytest.mark.parametrize("seed", range(3))
def test_no_synced_value_holds_a_hidden_card(deck, seed):
    game = AlpineGame(seed, deck=deck)
    wire = Wire(game)

    def check():
        named = cards_named(wire.state)
        assert set(game.hand) <= named
        assert not named & set(game.position.unseen)

    for _ in random_moves(game, random.Random(seed)):
        check()
        game.select(game.hand[:2] if game.status == "playing" else ())
        check()
    while game.turn:
        game.undo()
        check()


def test_the_record_of_a_set_deck_is_sent_only_when_asked_for(wire):
    assert wire.table["exports"] is None
    wire.click("export")
    assert wire.received[0]["content"]["record"] == wire.game.record()


def test_a_stale_click_changes_nothing(wire):
    stale = [wire.message("rest"), wire.message("undo"), wire.message("select", card="KD", on=True)]
    wire.game.play("AS")
    for message in stale:
        wire.deliver("custom", content=message)
        assert wire.says.startswith("The game changed before that click arrived")
    assert (wire.game.turn, wire.game.selection) == (1, ())


def test_a_repeated_or_doubled_click_plays_once(wire):
    first, second = wire.message("rest"), wire.message("rest")
    for message in first, first, second:
        wire.deliver("custom", content=message)
    assert wire.game.turn == 1
    assert wire.table["answered"] == {str(wire.view): 2}


def test_a_view_may_select_and_undo_ahead_of_its_own_clicks(wire):
    played(["AS", "9S", "KD"], wire.game)
    other = Wire(wire.game)
    ahead = [wire.message("undo"), wire.message("undo"), wire.message("select", card="3C", on=True)]
    foreign = other.message("undo")
    for message in *ahead, foreign:
        wire.deliver("custom", content=message)
    assert (wire.game.turn, wire.game.selection) == (1, ("3C",))


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers(max_value=-1)
    | st.text("x<3", min_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text("x"), inner, max_size=2),
    max_leaves=4,
)


@given(junk, st.data())
def test_a_malformed_message_changes_nothing(value, data):
    wire = Wire(played(WINNING_MOVES[:1], AlpineGame(SEED)))
    wire.game.select("8H")
    record = wire.game.record()
    good = [
        wire.message("play", cards=["8H", "9S"], box="ascend"),
        wire.message("go_to", turn=0),
        wire.message("deal", seed="7", rules=vars(Rules())),
        wire.message("select", card="9S", on=True),
    ]
    wire.deliver("custom", content=value)
    for message in good:
        name = data.draw(st.sampled_from(sorted(set(message) - {"view", "box", "on", "seed"})))
        wire.deliver("custom", content=message | {name: value})
    assert (wire.game.record(), wire.game.selection) == (record, ("8H",))
    assert wire.table["printed"] == ""
    wire.game.close()


@pytest.mark.parametrize(
    "forged",
    [
        {"status": "won", "turn": 9, "_table": "{}"},
        {"selection": ["QH"]},
        {"selection": 7},
        {"size": "huge"},
    ],
)
def test_the_browser_cannot_overwrite_the_game(wire, forged):
    truth = wire.game.get_state(["status", "turn", "selection", "size"])
    wire.state.update(forged)
    wire.deliver("update", state=forged)
    assert wire.game.get_state(truth) == {name: wire.state[name] for name in truth} == truth
    assert wire.table["hand"] == list(wire.game.hand)


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("rest", {}),
        ("clear", {}),
        ("restart", {}),
        ("undo", {}),
        ("select", {"card": "5C", "on": True}),
        ("predict", {"move": "rest", "percent": 50}),
    ],
)
def test_a_click_is_answered_by_one_table(action, fields):
    wire = Wire(AlpineGame(48213))
    wire.click(action, **fields)
    assert sum("_table" in each.get("state", ()) for each in wire.received) == 1
    assert wire.table["answered"] == {str(wire.view): 1}


def test_a_deal_is_chosen_from_the_table(wire):
    form = {"milestones": "higher", "free_rest": True, "hand_size": " 7", "goal": "2"}
    form |= {"set_aside": "0", "face_down": False}
    wire.click("deal", seed="12x", rules=form)
    assert "The deal number must be a whole number" in wire.says
    wire.click("deal", seed=str(2**63 - 1), rules=form)
    assert (wire.game.seed, wire.game.rules) == (2**63 - 1, Rules("higher", True, 7, 2))
    assert wire.table["deal"] == "deal 9223372036854775807"


def test_the_synced_options_are_those_of_the_protocol():
    own = {name for name in vars(AlpineGame) if name in AlpineGame.class_traits(sync=True)}
    projected = {"status", "turn", "selection"}
    assert {name for name in own if name[0] != "_"} - projected == set(Options.__annotations__)


def test_the_deal_form_has_a_field_for_each_house_rule():
    rules = Rules("longer", True, 7, 2)
    fields = Wire(AlpineGame(rules=rules)).table["ruleFields"]
    assert {field["name"]: field["value"] for field in fields} == vars(rules)
    assert tuple(fields[0]["choices"]) == get_args(Rules.__annotations__["milestones"])


@pytest.mark.parametrize("level", ["standard", "steep", "icy"])
def test_the_table_says_what_the_next_milestone_needs(level):
    wire = Wire(AlpineGame(SEED, rules=Rules.level(level)))
    while not wire.game.position.milestones:
        assert wire.table["nextMilestone"] == ""
        wire.game.play(WINNING_MOVES[wire.game.turn])
    (first,) = wire.game.position.milestones
    needs = {
        "standard": "",
        "steep": f"the next must beat {first.label}",
        "icy": f"the next needs {len(first) + 1} cards or more",
    }[level]
    assert wire.table["nextMilestone"] == needs
    assert needs in wire.says
