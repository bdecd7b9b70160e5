"""What an error shows: the user's own lines, and its message in two parts."""

import pickle

import pytest

from alpine_widget import AlpineError, Game, Rules, can_beat, count_of, opening_hand, simulate
from alpine_widget.errors import parts_of


def raised(mistake):
    with pytest.raises(AlpineError) as caught:
        mistake()
    return caught.value


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Game(1).play("AS 9H"),
        lambda: Rules(goal=0),
        lambda: opening_hand().probability(count_of(suit="X") > 1),
        lambda: simulate(print, games=0),
    ],
)
def test_a_notebook_shows_the_users_line_and_none_of_ours(mistake):
    line, message = raised(mistake)._render_traceback_()
    assert line.startswith("lambda: ")
    assert "Error: " in message


@pytest.mark.parametrize("maker", [can_beat, count_of])
def test_a_question_that_was_not_called_is_caught(maker):
    assert str(raised(lambda: opening_hand().estimate(maker))).startswith(f"Call {maker.__name__}")


def test_an_error_keeps_its_parts_whatever_the_users_text_holds():
    error = pickle.loads(pickle.dumps(raised(Game(1).redo)))
    assert parts_of(error) == ("There is nothing to redo", "only a move that was undone can be.")
    error = raised(lambda: Rules(goal="a: b. c"))
    assert parts_of(error) == (str(error), "")
