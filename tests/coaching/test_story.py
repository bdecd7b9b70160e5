"""The words that open a review."""

import re

import pytest

from alpine_widget import REST, AlpineGame, Chance, Game, Review, ReviewedMove, Rules, strategies
from alpine_widget.support.wording import counted

from ..helpers.games import THROWN_AWAY, WINNING_MOVES, played
from ..helpers.wire import Wire


def told(*percents):
    """The chance at the start, and then after each choice and each draw."""
    chances = [Chance(p / 100, 0, "exact" if p in (0, 100) else "estimated") for p in percents]
    rows = [
        ReviewedMove(turn, REST, *chances[2 * turn : 2 * turn + 3], None, None)
        for turn in range(len(chances) // 2)
    ]
    review = Review(rows, None, 0)
    return review.key_move.turn + 1, " ".join(review._story.paragraphs)


@pytest.mark.parametrize(
    ("percents", "move", "words"),
    [
        ((90, 80, 95, 10, 0), 2, "Your choices lost this game, not bad luck"),
        ((80, 80, 20, 20, 0), 1, "Bad luck lost this game"),
        ((80, 80, 20, 10, 0), 2, "Bad luck did more to lose this game"),
        ((90, 50, 50, 50, 0), 1, "both had a part"),
        ((90, 40, 60, 60, 100), 1, "put this game at risk, and luck won it back"),
        ((50, 50, 60, 60, 100), 2, "luck was on your side"),
        ((99, 99, 99, 99, 100), 2, "you needed little luck"),
        ((20, 5, 0), 1, "The odds were against you, and your choices made them worse"),
        ((80, 50, 55), 1, "your choices have changed it more than luck"),
        ((80, 70, 20), 1, "luck has changed it more than your choices"),
        ((80, 80, 20), 1, "the cards that you drew took your chance of winning from 80% to 20%"),
    ],
)
def test_it_says_what_decided_the_game_and_names_one_move(percents, move, words):
    key, story = told(*percents)
    assert (key, re.findall(r"[Mm]ove (\d+)", story)) == (move, [str(move)])
    assert words in story
    assert "points" not in story


@pytest.mark.slow
def test_it_says_what_was_better_and_how_to_see_more():
    game = played(THROWN_AWAY)
    words = " ".join(repr(game.review()).split())
    assert (
        "move 24 mattered most: it took your chance of winning from 100% to 0%. You held 2♦ 6♦ 8♦"
        " 9♦ Q♦ K♦, and chose a rest, which takes"
    ) in words
    assert "Descend K♦ Q♦ 9♦ 8♦ 6♦ 2♦ was better. It empties your hand and wins the game." in words
    turn, move = re.search(r'game.go_to\((\d+)\), and then game.why\("(.*?)"\)', words).groups()
    game.go_to(int(turn))
    assert game.why(move).chances == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "rules"),
    [
        (554, Rules()),
        (7, Rules.level("steep")),
        (2, Rules.level("thin air")),
        (4, Rules.level("last card")),
        (3, Rules("longer", free_rest=True, hand_size=5, goal=4, set_aside=9, face_down=True)),
    ],
    ids=str,
)
def test_the_sentence_the_marked_row_and_the_table_name_one_move(seed, rules):
    game = AlpineGame(seed, rules=rules)
    game.autoplay(strategies.cautious)
    wire, review = Wire(game), game.review()
    wire.click("review")
    panel, number = wire.table["coach"]["review"], review.key_move.turn + 1
    assert re.findall(r"[Mm]ove (\d+)", panel["summary"] + panel["story"]) == [str(number)]
    assert panel["keyMove"] + 1 == number
    assert re.findall(r"^(\d+)\. .* ◀ ", repr(review), re.M) == [str(number)]
    for row in review:  # What a reason says of a move is what the engine says.
        replay = Game.from_record(game.record())
        replay.go_to(row.turn)
        if said := re.search(r"and chose [^.]*?, which (?:draws|takes) (\w+) card", row.reason):
            assert counted(replay.preview(row.move).draws, "card").startswith(f"{said[1]} ")
        assert bool(row.reason) >= row.mistake


def test_on_the_last_card_the_reason_counts_the_outs():
    review = played(["4S"], Game(4, rules=Rules.level("last card"))).review()
    assert review.key_move.reason.endswith("31 of the 42 unseen cards win, against 17 for you.")


def test_a_game_that_could_never_be_won_blames_no_move():
    assert told(0, 0, 0)[1] == (
        "This game could not be won from the start, whatever you did. No move changed your chance"
        " much."
    )


@pytest.mark.slow
def test_a_win_that_is_still_to_be_played_is_not_called_won():
    game = played(WINNING_MOVES[:-1])
    assert repr(game.review()).startswith("You can now win for certain")
    game.play(WINNING_MOVES[-1])
    assert " won " in repr(game.review()).splitlines()[0]
