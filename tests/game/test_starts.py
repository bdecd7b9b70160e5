"""Games that start at a set-up position, or with cards set aside, everywhere that others work."""

import itertools
import pickle
import random
import zlib

import pytest

from alpine_widget import (
    REST,
    AlpineError,
    Cards,
    Game,
    Position,
    RecordError,
    Rules,
    StrategyError,
    count_of,
    load_class,
    simulate,
    strategies,
)
from alpine_widget.model import notation
from alpine_widget.model.cards import BY_NUMBER

from ..helpers.endgames import example, random_set_ups
from ..helpers.games import SEED, SORTED_DECK, WINNING_MOVES, can_win, played, random_moves

STORM = Rules.level("storm")
SET_UP_RECORD = (
    "alpine v4 deal 1 rules goal=1 start hand 4D 6C KS unseen AH 10D 10H QC fatigue 3 previous 5C"
    " moves 6C"
)


def checked(body):
    return f"{body} end {zlib.crc32(notation.squeezed(body).encode()) % 100_000:05}"


def test_the_cards_set_aside_are_the_bottom_of_the_seeds_deck():
    whole = [BY_NUMBER[card] for card in Game(SEED)._timeline.deck]
    game = Game(SEED, rules=STORM)
    assert (game.hand, game.deck_size, game.fatigue_size) == (Game(SEED).hand, 25, 1)
    assert game.position.set_aside == Cards(set(whole[-16:]))
    assert game.position.unseen == Cards(set(whole[10:-16]))
    assert "set aside " + str(game.position.set_aside) in repr(game)
    while game.fatigue_size:
        game.rest()
    assert game.hand == Cards(set(whole[:-16]))


def test_cards_set_aside_are_never_counted_in_the_odds():
    game = Game(1, deck=SORTED_DECK, rules=Rules(set_aside=4))
    assert game.odds(REST).probability(count_of(value=13) >= 1) == 0
    assert game.odds(REST).probability(count_of(value=12) >= 1) * 38 == 4


def test_the_hand_and_a_fatigue_card_must_still_be_dealt():
    assert Game(1, rules=Rules(hand_size=11, set_aside=40)).deck_size == 0
    with pytest.raises(AlpineError, match="at most 39 cards can be set aside, not 40"):
        Rules(hand_size=12, set_aside=40)
    with pytest.raises(AlpineError, match="at most 41 cards can be set aside, not 42"):
        Rules(set_aside=42)
    with pytest.raises(AlpineError, match="from 0 to 50"):
        Rules(hand_size=1, set_aside=51)


def test_the_levels_keep_their_rules():
    names = "standard", "steep", "icy", "Thin air", "storm"
    longer = [Rules("longer", set_aside=count) for count in (0, 12, 16)]
    assert [Rules.level(name) for name in names] == [Rules(), Rules("higher"), *longer]
    assert [Rules.level(number) for number in (1, 5)] == [Rules(), STORM]
    for level, message in ("hard", "The levels are 'standard', "), (6, "from 1 to 5"):
        with pytest.raises(AlpineError, match=message):
            Rules.level(level)


def test_only_a_won_game_has_cards_to_spare():
    game = played(WINNING_MOVES[:-1])
    assert game.cards_to_spare is None
    game.play(WINNING_MOVES[-1])
    assert game.cards_to_spare == len(game.position.unseen) == 3
    assert "to spare  three cards" in repr(game)
    assert played(["rest"] * 10).cards_to_spare is None


def test_the_same_seed_with_cards_set_aside_is_a_deal_that_has_been_seen():
    game = played(["rest"])
    game.new_game(SEED, rules=STORM)
    assert game.predict(0.5, REST, count_of(suit="H") > 2).after_undo


def test_a_seed_keeps_its_order_of_the_unseen_cards():
    whole = [BY_NUMBER[card] for card in Game(1)._timeline.deck]
    *fatigue, top = [card for card in whole if card in example().unseen]
    assert Game(1, start=example()).rest().drawn == Cards(set(fatigue))
    assert Game(1, start=example()).play("6C").drawn == (top,)


def test_deck_gives_the_order_in_which_the_unseen_cards_are_drawn():
    position = Position.set_up("2H 3H 4H 5H KS", "AC 7D 9D QC", fatigue=3)
    for order in itertools.permutations(position.unseen):
        game = Game(1, start=position, deck=order)
        assert [game.play(card).drawn[0] for card in ("2H", "3H", "4H", "5H")] == list(order)


def test_a_game_starts_afresh_at_the_position_of_another():
    original = played(WINNING_MOVES[:12])
    game = Game(5, start=original)
    assert (game.position, game.turn) == (original.position, 0)
    game.autoplay(strategies.scout)
    assert Game.from_record(game.record()).position == game.position


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": "4D 6C"}, r"start must be a position, from Position.set_up\(\)"),
        ({"start": example(), "rules": Rules()}, "leave rules out"),
        ({"start": example(), "deck": "QC 2S"}, "leave out 2♠"),
        ({"start": Position.set_up("AS").after("AS")}, "game is over"),
        ({"seed": example()}, "give it as start="),
    ],
)
def test_a_bad_start_is_refused(arguments, message):
    with pytest.raises(AlpineError, match=message):
        Game(**arguments)


def test_the_deal_after_a_set_up_position_has_the_rules_from_before_it():
    game = Game(1, rules=STORM)
    game.new_game(start=example())
    assert game.position == example()
    game.new_game(2)
    assert game.position == Game(2, rules=STORM).position
    alone = Game(start=example())
    alone.new_game(2)
    assert alone.rules == Rules()


def test_the_records_of_version_4_are_fixed():
    game = played(["6C"], Game(1, start=example()))
    assert game.record() == checked(SET_UP_RECORD)
    assert Game(7, rules=Rules(set_aside=12)).record() == checked(
        "alpine v4 deal 7 rules set-aside=12"
    )
    assert Game(7, rules=Rules(set_aside=0)).record() == checked("alpine v1 deal 7")


def test_records_python_and_pickles_bring_back_the_same_game():
    rng = random.Random(1)
    games = [
        Game(n, start=each) for n, each in enumerate(random_set_ups(40, [1, 5, 9], [0, 3, 12]))
    ]
    games += [Game(1, rules=STORM, deck="AS 2D"), Game(2, start=example(), deck="QC")]
    for number, game in enumerate(games):
        if number % 4 == 0 and game.fatigue_size:
            game.predict(0.5, REST, count_of(suit="H") > 1)
            game.solve(limit=50, compiled=False)
        list(random_moves(game, rng, number % 5))
        names = {}
        exec(game.to_python(), names)
        copies = Game.from_record(game.record().upper()), pickle.loads(pickle.dumps(game))
        for again in *copies, names["game"]:
            assert (again.position, again.record()) == (game.position, game.record())
            assert again._timeline.deck == game._timeline.deck


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("v4", "v3", "need version 4"),
        ("fatigue 3", "fatigue 9", "fatigue must be"),
        ("fatigue 3", "", "Its start does not read"),
        ("AH", "4D", "cannot be both"),
    ],
)
def test_a_damaged_start_is_refused(old, new, message):
    with pytest.raises(RecordError, match=message):
        Game.from_record(checked(SET_UP_RECORD.replace(old, new)))


def test_a_class_file_flags_a_set_up_position():
    results = load_class({"Ada": checked(SET_UP_RECORD), "Ben": Game(3, rules=STORM).record()})
    assert ["set deck" in game.flags for game in results.games] == [True, False]


def test_the_solver_and_the_coach_agree_with_the_truth():
    for seed, position in enumerate(random_set_ups(30, [2, 4], [0, 2, 4], seed=8)):
        game = Game(seed, start=position)
        assert game.solve(compiled=False).winnable == can_win(game)
        hint = game.hint(compiled=False)
        assert not hint.certain or position.best_play().moves[hint.move] == 1
        assert len(game.odds_table()) == len(position.candidate_moves)
        game.autoplay(strategies.scout)
        assert len(game.review(compiled=False)) == game.turn


STARTS = {
    "set up": example(),
    "on from a set-up": Position.set_up("4D 6C KS 2H", rules=Rules(goal=2)).after("6C", drawn="QC"),
    "imagined": Game(SEED).position.after("2H 3H", drawn="AS KS"),
    "cards set aside": played(["rest", "rest"], Game(SEED, rules=STORM)).position,
}


@pytest.mark.parametrize("name", STARTS)
def test_a_simulation_starts_there_and_its_games_can_be_replayed(name):
    start = STARTS[name]
    results = simulate(strategies.planner, 8, seed=1, start=start, compiled=False)
    assert results == simulate(lambda position: strategies.planner(position), 8, 1, start=start)
    for number, row in enumerate(results):
        replay, fresh = results.replay(number), Game(row.seed, start=start)
        fresh.autoplay(strategies.planner)
        assert replay.position == fresh.position
        assert start in replay._timeline.positions
    with pytest.raises(StrategyError) as caught:
        simulate(lambda position: None, 1, start=start)
    assert Game.from_record(caught.value.reproduce.split('"')[1]).position == start


@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_simulation_sets_cards_aside_and_reports_the_cards_to_spare(compiled):
    rules = Rules(set_aside=12)
    results = simulate(strategies.planner, 40, seed=1, rules=rules, compiled=compiled)
    games = [Game(row.seed, rules=rules) for row in results]
    for game in games:
        game.autoplay(strategies.planner)
    spare = [game.cards_to_spare for game in games]
    column = results.to_frame(cards_to_spare=True)["cards_to_spare"]
    assert column.astype(object).where(column.notna(), None).tolist() == spare
    won = [cards for cards in spare if cards is not None]
    assert 0 < len(won) < 40
    assert results.mean("cards_to_spare").value == pytest.approx(sum(won) / len(won))
    assert list(results.to_frame()) == ["seed", "won", "milestones", "turns", "rests", "cards_left"]


def test_a_simulation_without_a_win_has_no_cards_to_spare():
    results = simulate(lambda position: REST, 3, seed=1)
    assert "spare" not in repr(results)
    with pytest.raises(AlpineError, match="No game was won"):
        results.mean("cards_to_spare")


def test_a_levels_name_in_the_wrong_place_is_pointed_to_the_right_one():
    for argument in "level", "rules":
        with pytest.raises(AlpineError, match=r"Rules.level\('storm'\)"):
            simulate(strategies.planner, 1, **{argument: "storm"})
    assert Rules.level("thin_air") == Rules.level(4)
