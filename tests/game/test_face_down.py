"""The house rule `face_down`, in everything that follows the rules."""

import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest

from alpine_widget import (
    AlpineError,
    AlpineGame,
    Game,
    Position,
    RecordError,
    Rules,
    can_finish,
    count_of,
    simulate,
    strategies,
)
from alpine_widget.game.records import check_digits
from alpine_widget.model.notation import squeezed

from ..helpers.games import (
    BEST_FINISH,
    BEST_LINE,
    BUILT_IN,
    LAST_CARD,
    LAST_TWO,
    can_win,
    played,
    random_moves,
    with_other_hidden_cards,
)
from ..helpers.wire import Wire, everything_in

HIDDEN_RULES = [
    LAST_CARD,
    LAST_TWO,
    Rules(set_aside=16, face_down=True),
    Rules("longer", True, 4, 3, 33, True),
]


def test_the_levels_keep_their_rules():
    assert Rules(set_aside=41, face_down=True, goal=1) == LAST_CARD
    assert Rules(hand_size=7, set_aside=43, face_down=True, goal=1) == LAST_TWO
    position = Game(4, rules=LAST_CARD).position
    assert (len(position.unseen), position.cards_to_draw, position.set_aside) == (42, 1, ())


@pytest.mark.parametrize("rules", HIDDEN_RULES, ids=str)
def test_a_game_goes_as_it_would_face_up_but_those_cards_stay_unseen(rules):
    for seed in range(25):
        hidden, shown = (
            Game(seed, rules=Rules(**vars(rules) | {"face_down": down})) for down in (True, False)
        )
        for result in random_moves(hidden, random.Random(seed)):
            assert shown.play(result.move).drawn == result.drawn
            assert (hidden.status, hidden.cards_to_spare) == (shown.status, shown.cards_to_spare)
            assert set(hidden.position.unseen) == {
                *shown.position.unseen,
                *shown.position.set_aside,
            }


def test_every_unseen_card_may_be_the_one_that_is_drawn():
    position = Game(4, rules=LAST_CARD).position
    hearts = sum(card.suit == "H" for card in position.unseen)
    assert position.odds("rest").probability(count_of(suit="H") == 5) == Fraction(hearts, 42)
    outcomes = position.outcomes("rest")
    assert set(outcomes.values()) == {Fraction(1, 42)}
    assert {(len(each.unseen), each.cards_to_draw) for each in outcomes} == {(41, 0)}
    rng = random.Random(0)
    assert {position.after("rest", rng=rng) for _ in range(500)} == set(outcomes)
    assert position.after("rest", drawn="AC").preview("rest").loses


@pytest.mark.slow
@pytest.mark.parametrize("rules", HIDDEN_RULES, ids=str)
def test_twin_decks_look_the_same_to_the_browser_the_coach_and_a_strategy(rules):
    rng = random.Random(1)

    def seen_by_the_browser(game):
        table = AlpineGame(7, rules=rules, deck=game._timeline.deal.top, show_odds=True)
        wire = Wire(played(game.history, table))
        wire.click("hint")
        why = wire.ask("why", turn=-1)["comparison"]
        return wire.table | {"stillClass": "", "answered": ""}, wire.state["_odds"], why

    for seed in range(4):
        game = Game(seed, rules=rules)
        list(random_moves(game, rng, seed % 3))
        one, other = (with_other_hidden_cards(game, rng) for _ in range(2))
        assert one._timeline.deck != other._timeline.deck
        assert pickle.dumps(one.position) == pickle.dumps(other.position)
        assert seen_by_the_browser(one) == seen_by_the_browser(other)


@pytest.mark.slow
@pytest.mark.parametrize("rules", HIDDEN_RULES, ids=str)
def test_compiled_and_plain_simulations_agree_with_real_games(rules):
    begun = played(["rest"], Game(3, rules=rules))
    starts = [{"rules": rules}, {"start": begun}, {"start": Game(1, start=begun).position}]
    for strategy in [*BUILT_IN[1:], strategies.scout]:
        for start in starts:
            fast, plain = (simulate(strategy, 30, 1, compiled=on, **start) for on in (True, False))
            assert list(fast) == list(plain)
            for place, row in enumerate(list(plain)[:6]):
                game = plain._deals.game(row.seed)
                game.autoplay(strategy)
                assert (game.status == "won", game.turn) == (row.won, row.turns), place


def test_a_simulation_from_a_position_draws_from_all_the_unseen_cards():
    position = played(BEST_LINE[:-1], Game(4, rules=LAST_CARD)).position
    drawn = Counter()

    def rest_and_look(now):
        drawn.update(set(now.hand) - {"8H"} if now.cards_to_draw == 0 else ())
        return "rest"

    simulate(rest_and_look, 840, 1, start=position)
    assert set(drawn) == set(position.unseen)
    assert 31 / 42 in simulate(strategies.coach, 200, 1, start=position, compiled=False).win_rate


def test_the_solver_sees_the_real_card():
    for seed in range(25):
        game = Game(seed, rules=Rules(hand_size=6, goal=1, set_aside=45, face_down=True))
        assert game.solve(compiled=False).winnable == can_win(game)


def test_a_set_up_position_has_its_face_down_cards_among_the_unseen():
    rules = Rules(goal=1, set_aside=3, face_down=True)
    position = Position.set_up("8H", "2H 7C KD QC", rules=rules)
    assert (position.cards_to_draw, position.best_play().chance) == (1, 1)
    drawn = {str(Game(seed, start=position).rest().drawn) for seed in range(40)}
    assert drawn == {"2H", "7C", "KD", "QC"}
    assert Game(1, start=position, deck="KD").rest().drawn == ("KD",)
    with pytest.raises(AlpineError, match=r"three cards aside face down, but .* only two unseen"):
        Position.set_up("8H", "2H 7C", rules=rules)
    with pytest.raises(AlpineError, match=r"last card level has one card to draw.*rules=Rules"):
        Position.set_up("8H", rules=LAST_CARD)


def test_a_record_a_pickle_and_a_saved_game_bring_such_a_game_back():
    game = played(BEST_LINE[:-1], AlpineGame(4, rules=LAST_CARD))
    game.predict(0.7, "rest", can_finish())
    played(["rest", *BEST_FINISH], game)
    assert game.record().startswith(
        "alpine v5 deal 4 rules goal=1 set-aside=41 face-down=yes moves 5S / KD 9D 3D /"
    )
    for copy in Game.from_record(game.record()), pickle.loads(pickle.dumps(game.copy())):
        assert (copy.position, copy.forecasts[0].exact) == (game.position, Fraction(31, 42))
    Wire(game).click("undo")
    assert everything_in(AlpineGame.resume()) == everything_in(game)


def test_an_older_version_of_the_record_cannot_hold_the_rule():
    body = "alpine v4 deal 4 rules goal=1 set-aside=40 face-down=yes"
    with pytest.raises(RecordError, match="need version 5"):
        Game.from_record(f"{body} end {check_digits(squeezed(body))}")
