"""Exact answers where cards lie face down, and `why`."""

import json
import pickle
import random
from fractions import Fraction
from math import factorial
from pathlib import Path

import pytest

from alpine_widget import (
    REST,
    AlpineError,
    Cards,
    Game,
    Route,
    Rules,
    TooManyHandsError,
    can_beat,
    can_finish,
    compare,
    strategies,
)
from alpine_widget.coaching.exact.last_cards import LastCards
from alpine_widget.coaching.exact.rounds import seed_of_next_round
from alpine_widget.coaching.exact.search import MAX_WORK
from alpine_widget.model.rules import settings_of

from ..helpers import brute_force
from ..helpers.endgames import example, manuals_strategies, random_set_up
from ..helpers.games import BEST_LINE, LAST_CARD, LAST_TWO, POOR_LINE, played, random_moves

CASES = json.loads(Path(__file__).with_name("last_card_cases.json").read_bytes())


def assert_as_brute_force(position):
    found = {brute_force.plain_move(move): p for move, p in position.best_play().moves.items()}
    assert found == brute_force.chances_of_moves(position), position


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["seed"]))
def test_best_play_and_the_coach_give_the_chances_of_the_cases(case):
    size = case["hand_size"]
    rules = Rules(
        hand_size=size, goal=1, set_aside=52 - size - case["cards_to_draw"], face_down=True
    )
    game, truth = Game(case["seed"], rules=rules), Fraction(case["chance"])
    best = game.best_play()
    assert (game.hand, best.chance) == (Cards(case["hand"]), truth)
    assert {str(move): Fraction(p) for move, p in best.moves.items()} == {
        move: Fraction(p) for move, p in case["moves"].items()
    }
    assert (game.chance().basis, game.chance().value) == ("exact", float(truth))
    assert best.moves[strategies.coach(game.position, compiled=False)] == truth
    for row in game.analyse():
        assert (row.chance.basis, row.chance.value) == ("exact", float(best.moves[row.move]))


@pytest.mark.slow
def test_set_ups_under_any_house_rules_agree_with_brute_force():
    rng = random.Random(0)
    for _ in range(250):
        to_draw, face_down = rng.randint(0, 4), rng.randint(1, 4)
        assert_as_brute_force(random_set_up(rng, rng.randint(1, 5), to_draw + face_down, face_down))
    for _ in range(10):  # So many unseen cards take the other search, even for three draws.
        held, to_draw = rng.randint(1, 3), rng.randint(1, 3)
        assert_as_brute_force(random_set_up(rng, held, 21 - held, 21 - held - to_draw))


@pytest.mark.slow
def test_real_deals_agree_with_brute_force():
    for seed in range(20, 23):
        assert_as_brute_force(Game(seed, rules=LAST_CARD).position)
    for seed in range(3):
        assert_as_brute_force(played(["rest"], Game(seed, rules=LAST_TWO)).position)


@pytest.mark.slow
def test_the_coach_finds_the_exact_chance_of_ten_cards_and_two_to_draw():
    game = Game(4, rules=Rules(goal=1, set_aside=40, face_down=True))
    assert (game.chance().basis, round(game.chance().value, 3)) == ("exact", 0.954)


@pytest.mark.slow
def test_a_line_that_is_left_early_is_never_taken_for_a_count():
    rng, bounds = random.Random(1), 0
    for _ in range(40):
        position = random_set_up(rng, rng.randint(3, 5), 6, 3)
        truth, orders = brute_force.chances_of_moves(position), factorial(6)
        search = LastCards(settings_of(position.rules), MAX_WORK)
        for move in position.legal_routes:
            known, floor = (position._state, move._code, position._unseen), rng.randrange(orders)
            wins, found = (
                truth[brute_force.plain_move(move)] * orders,
                search.wins_after(*known, floor),
            )
            assert found == wins if found > floor else wins <= found
            assert search.wins_after(*known) == wins
            bounds += found > wins
    assert bounds >= 20


def test_the_best_line_of_deal_4_has_31_outs():
    best = Game(4, rules=LAST_CARD).best_play()
    draw = played(BEST_LINE[:-1], Game(4, rules=LAST_CARD)).odds(REST)
    assert [str(move) for move in best.line] == BEST_LINE
    assert (best.outs, len(best.outs)) == (draw.outs(can_finish()), 31)
    assert best.moves["4S"] == Fraction(17, 42)
    assert "It keeps 8♥, and has 31 outs among the 42 unseen cards." in repr(best)
    assert pickle.loads(pickle.dumps(best)).outs == best.outs
    assert "wins 38/42 ≈ 90.5%" in repr(Game(2, rules=LAST_CARD).hint())


def test_outs_are_all_or_none_where_no_card_matters_and_need_one_card_to_draw():
    sure = Game(1, rules=LAST_CARD, deck="AH 2H 3H 4H 5H 6H 7H 8H 9H 10H").position
    assert sure.best_play().outs == sure.unseen
    assert Game(9, rules=LAST_CARD).best_play().outs == ()
    with pytest.raises(AlpineError, match="one card left to draw, and this position has 2"):
        _ = Game(1, rules=LAST_TWO).best_play().outs
    with pytest.raises(TooManyHandsError, match="simulate"):
        Game(1, rules=Rules(set_aside=16, face_down=True)).best_play()


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "deals"), [(LAST_CARD, 30), (LAST_TWO, 6)], ids=["one", "two"])
def test_the_hint_and_the_review_are_exact_throughout_a_round(rules, deals):
    for seed in range(deals):
        game, rng, truths = Game(seed, rules=rules), random.Random(seed), []
        while game.status == "playing":
            best, hint = game.position.best_play(), game.hint()
            assert (hint.chance.basis, hint.chance.value) == ("exact", float(best.chance))
            assert best.moves[hint.move] == best.chance
            result = next(random_moves(game, rng)) if rng.random() < 0.3 else game.play(hint)
            truths.append(float(best.moves[result.move] - best.chance))
        assert [row.decision for row in game.review()] == pytest.approx(truths)
        assert "Every chance here is exact" in repr(game.review())


@pytest.mark.slow
@pytest.mark.parametrize(("level", "count"), [("last card", 12), ("last two", 2)])
def test_the_next_round_can_be_won_but_not_for_certain_and_its_choice_matters(level, count):
    for _ in range(count):
        best = Game(seed_of_next_round(level), rules=Rules.level(level)).best_play()
        assert 0 < best.chance < 1
        assert any(0 < chance < best.chance for chance in best.moves.values())


@pytest.mark.slow
def test_the_manuals_counter_plays_best_on_last_card_and_beats_its_twin():
    names = manuals_strategies("last-card.md")
    for seed in range(12):
        position = Game(seed, rules=LAST_CARD).position
        best = position.best_play()
        assert best.moves[names["counter"](position)] == best.chance
    assert compare(names["counter"], names["guesser"], 100, 1, LAST_CARD).difference.low > 0


def test_why_counts_the_outs_that_differ_and_is_a_hint():
    game = Game(4, rules=LAST_CARD)
    why = game.why("4S", "5S")
    assert (why.moves, game.assistance) == ((Route("4S"), Route("5S")), ("hints",))
    assert [(each.value, each.basis) for each in why.chances] == [
        (17 / 42, "exact"),
        (31 / 42, "exact"),
    ]
    best = set(game.best_play().outs)
    poor = set(played(POOR_LINE[:-1], game.copy()).odds("6C").outs(can_finish("6C")))
    for words in [
        "Traverse 5♠ is better than Traverse 4♠.",
        "wins 17/42 ≈ 40.5%. It draws nothing, and its best line is 4♠ / 5♠ / 6♣.",
        f"{len(best - poor)} cards win only after Traverse 5♠",
        f"{len(poor - best)} cards win only after Traverse 4♠: 10♠, J♠, Q♠ and K♠.",
        "Every figure here is counted exactly",
    ]:
        assert words in repr(why)
    assert why._repr_html_().count("<img") == 4
    assert pickle.loads(pickle.dumps(why)) == why


def test_why_says_which_figures_are_counted_and_which_estimated():
    game = Game(48213, rules=Rules.level("storm"))
    why, beats = game.why("3H 2H", "9S"), game.odds("3H 2H").probability(can_beat("3H 2H"))
    rows = {row.move: row.chance for row in game.analyse()}
    assert why.chances == (rows[Route("3H 2H")], rows[Route("9S")])
    assert "is probably better than" in repr(game.why("KC AC", "9S"))
    for words in [
        "Traverse 9♠ is better than Descend 3♥ 2♥.",
        "It draws two cards",
        f"a higher route in {beats.favourable} of the {beats.total} draws",
        "the odds of the next hand are counted exactly. The chances of winning are estimated",
    ]:
        assert words in repr(why)


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2, 3, 4, 5, "last card", "last two"])
def test_why_sets_the_hint_against_another_move_all_through_a_game(level):
    game, rng = Game(5, rules=Rules.level(level)), random.Random(1)
    while game.status == "playing":
        if game.legal_routes:
            why, hint = game.why(), game.hint()
            assert (why.moves[0], why.chances[0]) == (hint.move, hint.chance)
            assert why.moves[1] != hint.move
            assert game.why("rest").moves[0] is REST
            assert "None" not in repr(why) + why._repr_html_().partition("base64")[0]
        next(random_moves(game, rng)) if rng.random() < 0.3 else game.play(game.hint())


def test_why_in_an_endgame_and_what_it_refuses():
    game = Game(1, start=example())
    assert "Traverse 6♣ wins 11/24 ≈ 45.8%" in repr(game.why("6C", "KS"))
    assert "are equally good" in repr(game.why("KS", "rest"))
    fresh = Game(1, start=example())
    for moves, cause in [(("6C", "6C"), "Both moves are"), (("6C", "4D"), "does not beat")]:
        with pytest.raises(AlpineError, match=cause):
            fresh.why(*moves)
    assert fresh.assistance == ()
    fresh.play("KS")
    with pytest.raises(AlpineError, match="Rest is the only legal move"):
        fresh.why()
