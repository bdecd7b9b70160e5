"""What is saved, and what comes back."""

import pickle

import pytest
from scipy.stats import binomtest

from alpine_widget import (
    AlpineError,
    AlpineGame,
    Game,
    Rules,
    SavedGames,
    saved_games,
    simulate,
    strategies,
)
from alpine_widget.model.cards import BY_NUMBER

from ..helpers.games import SEED, THROWN_AWAY, WINNING_MOVES, played
from ..helpers.wire import Wire, everything_in

LOST = ["rest"] * 10


def clicked(moves, seed=SEED, **options):
    return Wire(AlpineGame(seed, **options)).make(moves)


def winning_moves(seed):
    game = Game(seed)
    game.autoplay(strategies.planner)
    assert game.status == "won"
    return game.history


def test_a_game_comes_back_whole():
    wire = clicked(["AS 2D", "rest"], 7, rules=Rules("higher", True, 9, 2), deck="AS 2D 3H 3C")
    game = wire.game
    game.go_to(0)
    game.predict(0.7, "AS 2D 3H"), game.hint(compiled=False), game.odds("AS")
    played(["AS 2D 3H", "rest", "rest"], game).undo()
    resumed = AlpineGame.resume(size="large")
    assert everything_in(resumed) == everything_in(game)
    assert (resumed.turn, resumed.assistance, resumed.size) == (2, ("hints",), "large")
    assert resumed.forecasts[0].after_undo
    assert Wire(resumed).table["otherLines"] == wire.table["otherLines"] != []
    assert resumed.redo() == game.redo()


def test_every_change_after_the_first_click_is_saved():
    wire = Wire(played(WINNING_MOVES[:2], AlpineGame(SEED)))
    assert not saved_games()
    wire.select(WINNING_MOVES[2])
    game = wire.game
    for change in game.play, game.undo, lambda: game.odds("rest"), game.rest, game.restart:
        change()
        (saved,) = saved_games()
        assert everything_in(saved.game()) == everything_in(game)


def test_scripts_and_simulations_write_nothing(alpine_home):
    game = played(WINNING_MOVES, AlpineGame(SEED))
    wire = Wire(game)
    for enquiry in "shown", "my_games", "export":
        wire.click(enquiry)
    game.new_game()
    game.autoplay(strategies.cautious)
    simulate(strategies.cautious, 5, seed=1, compiled=False).replay(0).undo()
    clicked(["rest"], autosave=False)
    assert not saved_games()
    assert not alpine_home.exists()


def test_a_loop_of_new_games_on_a_clicked_table_saves_only_the_clicked_one():
    game = clicked(["rest"]).game
    for seed in range(3):
        game.new_game(seed)
        game.autoplay(strategies.cautious)
    assert [saved.seed for saved in saved_games()] == [SEED]


def test_a_resumed_game_goes_on_in_its_own_file():
    clicked(["rest"], 1), clicked(["rest"], 2)
    older = saved_games()[1]
    AlpineGame.resume(older).rest()
    assert [(saved.seed, saved.turn) for saved in saved_games()] == [(1, 2), (2, 1)]
    assert (AlpineGame.resume().seed, AlpineGame.resume(older).turn, older.turn) == (1, 2, 1)
    older.game().rest()
    AlpineGame.resume(autosave=False).rest()
    assert saved_games()[0].turn == 2


def test_two_tables_that_play_on_in_one_game_each_keep_theirs():
    first = clicked(WINNING_MOVES[:2])
    second = Wire(AlpineGame.resume()).make(["rest"])
    first.make(WINNING_MOVES[2:4])
    second.make(["rest"])
    records = [saved.game().record() for saved in saved_games()]
    assert records == [second.game.record(), first.game.record()]


def test_a_look_at_the_odds_on_an_old_table_makes_no_second_game():
    old = clicked(WINNING_MOVES[:2])
    Wire(AlpineGame.resume()).make(WINNING_MOVES[2:5])
    old.game.odds("rest")
    assert [saved.turn for saved in saved_games()] == [5]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: AlpineGame.resume(), "no saved game to resume. A game is saved once"),
        (lambda: AlpineGame.resume(0), r"like saved_games\(\)\[0\], not 0"),
        (lambda: AlpineGame.resume(Game(1).record()), "use from_record"),
        (lambda: AlpineGame.resume(rules=Rules()), "its own rules"),
        (lambda: AlpineGame(autosave="folder"), "ALPINE_HOME"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(AlpineError, match=words):
        call()


def test_the_win_rate_counts_each_unaided_game_as_it_first_ended():
    clicked(WINNING_MOVES).game.restart()
    clicked(LOST, 1)
    retried = clicked(LOST, 3)
    retried.game.restart()
    retried.game.hint(compiled=False)
    retried.make(winning_moves(3))
    hinted = clicked(winning_moves(4)[:-1], 4)
    hinted.game.hint(compiled=False)
    hinted.make(winning_moves(4)[-1:])
    clicked(["rest"], 7).game.autoplay(strategies.planner)
    Wire(AlpineGame.from_record(played(WINNING_MOVES).record())).click("undo")
    clicked(["rest"], 2)

    games = saved_games()
    assert [(saved.result, saved.unaided) for saved in games[::-1]] == [
        ("won", True),
        ("lost", True),
        ("lost", True),
        *[("won", False)] * 3,
        (None, False),
    ]
    interval = binomtest(1, 3).proportion_ci(method="wilson")
    assert (games.win_rate.low, games.win_rate.high) == pytest.approx(tuple(interval))
    assert "You won 1 of 3 games: 33.33% (95% interval 6.15% to 79.23%)." in repr(games)
    assert f"lost at first, now won in {len(winning_moves(3))} moves" in repr(games[4])
    assert "won at first, now back at the start" in repr(games[-1])
    assert games[:1].win_rate is None

    frame = games.to_frame()
    assert list(frame["seed"]) == [saved.seed for saved in games]
    assert frame[frame["counted"]]["won"].mean() == games.win_rate.value
    assert frame["won"].isna().sum() == 1
    assert pickle.loads(pickle.dumps(games)) == games


def test_each_deal_counts_once_as_it_first_ended():
    lost = clicked(THROWN_AWAY)
    clicked(WINNING_MOVES)
    AlpineGame.resume(saved_games()[1]).undo()
    lost.game.restart()  # The lost game now has two files, and both are newer than the win.
    games = saved_games()
    assert [saved.result for saved in games] == ["lost", "lost", "won"]
    assert (games.win_rate.successes, games.win_rate.trials) == (0, 1)
    assert list(games.to_frame()["counted"]) == [True, False, False]
    assert (games.counted, repr(games).count("a repeat")) == (games[:1], 2)


def test_a_game_with_chosen_cards_does_not_count():
    cards = [BY_NUMBER[number] for number in Game(SEED)._timeline.deck]
    wire = clicked(WINNING_MOVES, 3, deck=cards)
    assert (saved_games()[0].result, saved_games().win_rate) == ("won", None)
    assert wire.ask("my_games")["games"][0]["progress"] == "won in 24 moves, chosen cards"


def test_a_deal_that_was_seen_at_another_level_is_a_repeat():
    steep = Rules.level("steep")
    clicked(LOST, 1), clicked(LOST, 1, rules=steep)
    games = saved_games()
    assert (games.counted, repr(games).count("a repeat")) == (games[1:], 1)


def test_help_on_an_earlier_table_of_the_deal_is_not_forgotten():
    clicked(["rest"]).game.solve(compiled=False)
    clicked(WINNING_MOVES)
    clicked(winning_moves(3), 3)
    clicked(["rest"], 3).game.solve(compiled=False)
    Wire(AlpineGame.from_record(played(LOST, Game(4)).record())).click("clear")
    games = saved_games()
    assert [saved.seed for saved in games.counted] == [3]
    assert (repr(games).count("with help"), repr(games).count("played elsewhere")) == (1, 1)


def test_no_games_make_an_empty_table():
    games = saved_games()
    assert (games, games.win_rate, len(games.to_frame())) == (SavedGames(), None, 0)
    assert "No saved games yet" in repr(games)
