"""A short game in Firefox and in WebKit. The other browser tests use Chromium."""

import pytest

from alpine_widget import Game, Rules

from ..helpers.games import SEED, played
from .other_browsers import BROWSERS, MissingProgramError, open_lab

RULES = Rules(hand_size=6, goal=1)
DECK = "KC 2C 3S 4D 9S KH 9H"  # The hand, and then the fatigue pile. No route below draws a card.


@pytest.fixture(params=BROWSERS)
def other_lab(request, server):
    try:
        with open_lab(request.param, server) as lab:
            yield lab
    except MissingProgramError as error:
        pytest.skip(str(error))


def play(lab, cards, kind):
    for card in cards.split():
        lab.click(f'.alpine-card[data-id="{card}"]')
    lab.click(f'.alpine-play[data-kind="{kind}"]')


def expect_table(lab, turn, hand):
    lab.wait_for(f'.alpine[data-turn="{turn}"][data-status="playing"]')
    script = "() => [...document.querySelectorAll('.alpine-card[data-id]')].map(c => c.dataset.id)"
    assert sorted(lab.evaluate(script)) == sorted(hand.split())


def test_a_game_is_won_by_mouse_key_and_cell(other_lab):
    lab = other_lab
    lab.show(f"AlpineGame({SEED}, rules={RULES!r}, deck={DECK!r})")
    expect_table(lab, 0, "KC 2C 3S 4D 9S KH")
    play(lab, "KC 2C", "descend")
    expect_table(lab, 1, "3S 4D 9S KH")
    play(lab, "3S 4D", "ascend")
    expect_table(lab, 2, "9S KH")
    lab.click(".alpine-fatigue")
    expect_table(lab, 3, "9S KH 9H")
    play(lab, "9S", "traverse")
    expect_table(lab, 4, "KH 9H")
    lab.press("u")
    expect_table(lab, 3, "9S KH 9H")
    lab.run(2, "game.play('KH');")
    expect_table(lab, 4, "9S 9H")
    play(lab, "9S 9H", "traverse")
    lab.wait_for('.alpine[data-turn="5"][data-status="won"]')

    expected = played(["KC 2C", "3S 4D", "rest", "9S"], Game(SEED, rules=RULES, deck=DECK))
    expected.undo()
    assert lab.value("game.record()") == played(["KH", "9S 9H"], expected).record()
