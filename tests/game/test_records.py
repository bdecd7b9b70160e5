import pytest
from hypothesis import given, strategies as st

from alpine_widget import Game, RecordError, Rules

from ..helpers.games import WINNING_MOVES, played
from ..helpers.pastings import PASTINGS

# Users have stored records like these. They must open in every later release.
WON = f"alpine v1 deal 48213 moves {' / '.join(WINNING_MOVES)} end 22044"
FULL = (
    "alpine v1 deal 7 rules milestones=longer free-rest=yes hand-size=7 goal=4"
    " deck AS 2D 3H 10C moves AS 2D 3H / rest / 10C end 15129"
)


def test_version_1_is_frozen():
    rules = Rules("longer", free_rest=True, hand_size=7, goal=4)
    game = played(["AS 2D 3H", "rest", "10C"], Game(7, rules=rules, deck="AS 2D 3H 10C"))
    assert game.record() == FULL
    assert Game.from_record(FULL).position == game.position
    assert played(WINNING_MOVES).record() == WON
    assert Game.from_record(WON).status == "won"


@pytest.mark.parametrize("record", [WON, FULL], ids=["won", "full"])
@pytest.mark.parametrize("paste", PASTINGS)
def test_a_record_survives_pasting(record, paste):
    assert Game.from_record(PASTINGS[paste](record)).record() == record


@pytest.mark.parametrize("record", [WON, FULL], ids=["won", "full"])
def test_a_record_cut_anywhere_is_refused(record):
    for cut in range(1, len(record)):
        with pytest.raises(RecordError, match=r"cut (short|off)"):
            Game.from_record(record[:cut])
        with pytest.raises(RecordError, match="cut off"):
            Game.from_record(record[cut:])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (WON.replace("8H 9S", "KC"), "altered.*Move 2 is illegal.*fewer cards"),
        (WON.replace("5C AC", "5S AS"), "Move 1 .* not in your hand"),
        (WON.replace(" end", " / rest end"), "Move 25 .* game is over"),
        (WON.replace("8H 9S", "8X"), "Move 2 .* Cannot read '8X'"),
        (FULL.replace(" / 10C end", " end"), "altered"),
        (FULL.replace("goal=4", "goal=3"), "altered"),
        (FULL.replace("goal=4", "goal=40"), "goal must be"),
        (FULL.replace("deck AS", "deck 2D"), "2♦ is there twice"),
        (FULL.replace("deal 7", "deal " + "9" * 20), "A seed must be"),
        (FULL.replace("deal 7", "deal"), "damaged"),
        ("alpine v6 something else", "version 6, newer.*Upgrade"),
        (f"{FULL} {WON}", "more text after the end"),
        (f"My game: {WON}", "other text before"),
        ("", "not a record"),
        (None, "not None"),
        (WON + " " * 20_000, "limit is 20,000"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_a_bad_record_is_refused_with_the_reason(text, reason):
    with pytest.raises(RecordError, match=reason):
        Game.from_record(text)


@given(st.integers(0, len(FULL)), st.integers(0, 3), st.text(st.characters(), max_size=3))
def test_an_edit_gives_the_same_game_or_a_record_error(start, length, inserted):
    try:
        game = Game.from_record(FULL[:start] + inserted + FULL[start + length :])
    except RecordError:
        return
    assert game.record() == FULL


def test_a_lone_surrogate_is_refused_like_any_other_character():
    with pytest.raises(RecordError):
        Game.from_record(FULL.replace("10C end", "\ud83d end"))


@pytest.mark.parametrize("record", [WON, FULL], ids=["won", "full"])
def test_the_python_form_replays_the_game(record):
    names = {}
    exec(Game.from_record(record).to_python(), names)
    assert names["game"].record() == record
