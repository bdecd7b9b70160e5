import json
import pickle
import random
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st
from matplotlib.figure import Figure

from alpine_widget import (
    REST,
    AlpineError,
    AlpineGame,
    Game,
    RecordError,
    can_beat,
    count_of,
    largest_set,
    longest_route,
    longest_run,
    longest_suit,
)

from ..helpers.games import ODDS_HAND, SEED, WINNING_MOVES, played, random_moves
from ..helpers.pastings import PASTINGS
from ..helpers.wire import Wire

ROUTE = "AS 2D 3H"
EVERY_WORD = (
    ((longest_run < 2.5) | (longest_suit <= 3) | ~can_beat("KH 2H"))
    & (largest_set * 2 - 1 != count_of(suit="H") + count_of(value=10))
    & ((count_of("10C AD") == 0) | (longest_route > -1))
)
# Users have stored records like this. It must open in every later release.
STORED = (
    "alpine v2 deal 1 deck AS 2D 3H 3C 4D 6H 7H 9S QH QC moves 9S forecast 0.7 at 0 on AS 2D 3H "
    "that beat(AS 2D 3H) played forecast 1e-05 at 0 via AS 2D 3H on rest that at-least(route)(5) "
    "played forecast 0.25 at 1 on QC QH that "
    "and(and(or(or(below(run)(5/2))(at-most(suit)(3)))(not(beat(KH 2H))))(unequal(minus(times(set"
    ")(2))(1))(plus(of-suit(H))(of-value(10)))))(or(equal(of-cards(AD "
    "10C))(0))(above(route)(-1))) after-undo after-odds end 57244"
)


def forecasting_game():
    game = Game(1, deck=ODDS_HAND)
    game.predict(0.7, ROUTE)
    game.play(ROUTE)
    game.predict(1e-05, REST, longest_route >= 5)
    game.rest()
    game.restart()
    game.odds(REST)
    game.play("9S")
    game.predict(Fraction(1, 4), "QC QH", EVERY_WORD)
    return game


def test_a_forecast_is_settled_by_its_move():
    for cards, happened in ("5C KC 10D", True), ("KC 10D AD", False):
        game = Game(1, deck=f"{ODDS_HAND} 8S {cards}")
        forecast = game.predict(0.7, ROUTE)
        assert (forecast.exact, forecast.happened, game.turn) == (Fraction(10117, 11480), None, 0)
        assert game.forecasts.brier is None
        game.play(ROUTE)
        assert game.forecasts[0].happened is happened is bool(game.legal_routes)
        assert game.forecasts.brier == pytest.approx((0.7 - happened) ** 2)
        assert game.forecasts.exact_brier == pytest.approx((10117 / 11480 - happened) ** 2)


@pytest.mark.parametrize("kind", [Game, AlpineGame])
def test_what_predict_returned_is_scored_by_its_own_game_and_stays_scored(kind):
    game = kind(1, deck=f"{ODDS_HAND} 8S 5C KC 10D")
    forecast = game.predict(0.7, ROUTE)
    kept, twin, unplayed = {forecast}, game.copy(), game.copy()
    twin.play(ROUTE)
    assert forecast.happened is None
    game.play(ROUTE) if kind is Game else Wire(game).play(ROUTE)
    assert (forecast, unplayed.forecasts[0].happened) == (game.forecasts[0], None)
    game.new_game()
    assert (forecast.happened, forecast.brier) == (True, pytest.approx(0.09))
    assert forecast in kept


def test_only_its_own_move_from_its_own_position_settles_a_forecast():
    game = Game(1, deck=ODDS_HAND)
    game.predict(0.5, ROUTE)
    played(["9S", ROUTE], game)
    assert game.forecasts[0].happened is None
    game.restart()
    game.rest()
    game.undo()
    game.predict(0.5, REST, longest_run >= 4)
    assert pickle.loads(pickle.dumps(game)).forecasts[1].happened is None
    game.redo()
    assert [f.happened for f in game.forecasts] == [None, True]


@pytest.mark.parametrize(("pair", "settled"), [("3C 3H", True), ("QC QH", False)])
def test_another_anchor_settles_a_forecast_if_it_draws_as_many(pair, settled):
    game = Game(1, deck=ODDS_HAND)
    game.predict(0.5, pair)
    game.play(pair.split()[::-1])
    opened = Game.from_record(game.record())
    assert (game.forecasts[0].happened is not None) == settled
    assert opened.forecasts == game.forecasts
    assert not opened.predict(0.5, REST, longest_run > 3).after_undo


def test_forecasts_can_be_pooled():
    forecasts = forecasting_game().forecasts
    assert sum([pickle.loads(pickle.dumps(forecasts)), forecasts]).brier == forecasts.brier


def test_a_buttons_name_is_not_mistaken_for_its_trait():
    with pytest.raises(AlpineError, match="predict_mode"):
        AlpineGame().predict = True


def test_undo_erases_nothing_and_is_remembered():
    game = forecasting_game()
    marks = [(f.turn, f.happened is None, f.after_undo, f.after_odds) for f in game.forecasts]
    assert marks == [(0, False, False, False), (1, False, False, False), (1, True, True, True)]
    game.restart()
    with pytest.raises(AlpineError, match=r"already said 70%.*locked"):
        game.predict(0.9, ROUTE)
    game.new_game(5)
    assert game.forecasts == ()
    assert not game.predict(0.5, REST, longest_run >= 4).after_undo
    game.previous_game()
    assert len(game.forecasts) == 3


@pytest.mark.parametrize(
    ("aid", "marks"),
    [
        (lambda game: game.preview(REST), (False, False)),
        (lambda game: game.odds(REST), (False, True)),
        (lambda game: game.odds_table(), (False, True)),
        (lambda game: setattr(game, "show_odds", True), (False, True)),
        (lambda game: setattr(game, "predict_mode", True), (False, False)),
        (lambda game: (game.rest(), game.undo()), (True, False)),
        (lambda game: (game.rest(), game.new_game(SEED)), (True, False)),
        (lambda game: (game.new_game(SEED), game.rest(), game.previous_game()), (True, False)),
        (lambda game: (game.predict(0.1, "2H 3H"), game.new_game(SEED)), (False, True)),
        (lambda game: (game.new_game(1), game.odds(REST), game.previous_game()), (False, False)),
    ],
)
def test_a_game_knows_what_was_used(aid, marks):
    game = AlpineGame(SEED)
    aid(game)
    for each in pickle.loads(pickle.dumps(game.copy())), game:
        forecast = each.predict(0.5, "2H 3H")
        assert (forecast.after_undo, forecast.after_odds) == marks


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((40, ROUTE), "0.4 for 40%"),
        ((float("nan"), ROUTE), "from 0 to 1"),
        ((True, ROUTE), "from 0 to 1"),
        ((0.4, "KC"), "not in your hand"),
        ((0.4, longest_run > 4), "move before the event"),
        ((0.4, REST), "no route to beat"),
        ((0.4, ROUTE, lambda hand: True), "Python function"),
        ((0.4, ROUTE, longest_run), "Compare it"),
        ((0.4, ROUTE, sum([longest_run] * 100) > 1), "too long"),
    ],
)
def test_a_bad_forecast_changes_nothing(arguments, reason):
    game = Game(1, deck=ODDS_HAND)
    before = game.record()
    with pytest.raises(AlpineError, match=reason):
        game.predict(*arguments)
    assert game.record() == before


def test_version_2_is_frozen():
    game = forecasting_game()
    assert game.record() == STORED
    opened = Game.from_record(STORED)
    assert opened.forecasts == game.forecasts
    assert repr(opened.forecasts[2].event) == repr(EVERY_WORD).replace("2.5", "5/2")
    assert [f.exact for f in opened.forecasts] == [f.exact for f in game.forecasts]
    assert opened.predict(0.5, "QH").after_undo
    names = {}
    exec(game.to_python(), names)
    assert names["game"].record() == STORED


@pytest.mark.parametrize("paste", PASTINGS)
def test_a_record_with_forecasts_survives_pasting(paste):
    assert Game.from_record(PASTINGS[paste](STORED)).record() == STORED


@given(st.integers(0, len(STORED)), st.integers(0, 9), st.text("()/-.e019 nota", max_size=3))
def test_an_edit_gives_the_same_forecasts_or_a_record_error(start, length, inserted):
    try:
        game = Game.from_record(STORED[:start] + inserted + STORED[start + length :])
    except RecordError:
        return
    assert game.record() == STORED


@pytest.mark.parametrize(
    "event",
    ["not(" * 400 + "run" + ")" * 400, "above(1/0)(run)", "not(1)", "plus(run)(1)", "a(b))"],
)
def test_a_damaged_event_is_refused(event):
    with pytest.raises(RecordError, match="Forecast 1 is damaged"):
        Game.from_record(STORED.replace(f"beat({ROUTE})", event))


@pytest.mark.parametrize("seed", range(5))
def test_wandering_games_keep_their_forecasts_in_the_record(seed):
    rng, game = random.Random(seed), Game(seed)
    for number, _ in enumerate(random_moves(game, rng, 40)):
        if rng.random() < 0.2 or game.status != "playing":
            game.go_to(rng.randrange(game.turn))
        move = game.legal_routes[0] if game.legal_routes else REST
        if not (game.preview(move).loses or game.preview(move).wins):
            game.predict(rng.random(), move, longest_route + number >= 5 + number)
    assert game.forecasts.played
    assert Game.from_record(game.record()).forecasts == game.forecasts


def test_a_full_record_refuses_a_forecast_and_still_opens():
    game = played(WINNING_MOVES[:20])

    def fill():
        for number in range(1000):
            game.predict(0.5, REST, longest_run >= number)

    with pytest.raises(AlpineError, match="record is full"):
        fill()
    assert len(game.forecasts) > 50
    played(WINNING_MOVES[20:], game).restart()
    assert Game.from_record(game.record()).forecasts == game.forecasts


def test_the_rows_of_joined_games_are_numbered_in_order():
    def numbers(forecasts):
        return [int(row.partition(".")[0]) for row in repr(forecasts).splitlines()[2:-1]]

    game, other = Game(SEED), Game(1, deck=ODDS_HAND)
    other.predict(0.5, ROUTE)
    game.predict(0.5, WINNING_MOVES[0])
    for move in WINNING_MOVES[:2]:
        game.play(move)
    game.predict(0.5, REST, longest_run >= 3)
    assert numbers(game.forecasts) == [1, 3]
    assert numbers(game.forecasts + other.forecasts) == [1, 2, 3]
    assert numbers(other.forecasts + other.forecasts) == [1, 2]


def test_the_table_and_the_calibration_plot():
    forecasts = forecasting_game().forecasts
    frame = forecasts.to_frame()
    assert frame.brier.mean() == pytest.approx(forecasts.brier)
    assert frame.exact_brier.mean() == pytest.approx(forecasts.exact_brier)
    assert "not played" in forecasts._repr_html_()
    ax = (forecasts + forecasts[:1]).plot(Figure().subplots())
    points = ax.collections[0].get_offsets().tolist()
    assert points[:3] == frame[["probability", "exact"]].to_numpy().tolist()
    bins = sorted([f.probability, f.happened] for f in forecasts[:2])
    assert ax.lines[1].get_xydata().tolist() == bins
    with pytest.raises(AlpineError, match="no forecast"):
        Game().forecasts.plot()


def panel(wire):
    return json.loads(wire.state["_odds"])


def test_the_panel_is_off_until_asked_for_and_follows_the_table():
    wire = Wire(AlpineGame(1, deck=ODDS_HAND))
    wire.select(ROUTE)
    assert panel(wire) is None
    assert not any("_odds" in message["state"] for message in wire.received)
    wire.deliver("update", state={"show_odds": True}, buffer_paths=[])
    assert ["_table" in m["state"] for m in wire.received[-2:]] == [True, False]
    odds = panel(wire)["routes"][0]["odds"]
    assert (odds["chance"], len(odds["outs"])) == ("88.1%", 17)
    assert odds["hands"] == "10,117 of the 11,480 ways to draw three cards"
    assert panel(wire)["rest"]["odds"]["hands"] == "12 of the 42 cards you could draw"
    assert panel(wire)["grid"].count("unseen") == 42
    wire.game.show_odds = False
    assert panel(wire) is None


def test_the_panel_is_the_same_whatever_the_hidden_cards():
    games = [AlpineGame(seed, deck=ODDS_HAND, show_odds=True) for seed in (1, 2)]
    for game in games:
        game.select(ROUTE)
    assert games[0].get_state()["_odds"] == games[1].get_state()["_odds"] != "null"


def test_predict_mode_sends_no_odds_before_the_forecast():
    wire = Wire(AlpineGame(1, deck=ODDS_HAND, show_odds=True, predict_mode=True))
    wire.select(ROUTE)
    wire.click("predict", move=ROUTE, percent=101)
    assert "from 0 to 100" in wire.says
    assert "88.1" not in json.dumps(wire.received)
    assert "odds" not in panel(wire)["routes"][0]
    wire.click("predict", move=ROUTE, percent=70)
    assert (panel(wire)["routes"][0]["said"], wire.table["selection"]) == ("70%", ROUTE.split())
    assert panel(wire)["routes"][0]["odds"]["chance"] == "88.1%"
    assert "odds" not in panel(wire)["rest"]
    wire.click("play", cards=ROUTE.split(), box="")
    assert panel(wire)["outcome"]["happened"] is True
    assert not wire.game.forecasts[0].after_odds


def test_a_forecast_from_before_an_undo_names_no_hidden_card():
    wire = Wire(played(WINNING_MOVES[:2], AlpineGame(SEED, predict_mode=True)))
    wire.game.predict(0.5, "3H 4H 5D")
    assert "4H" in wire.table["exports"]["record"]
    wire.game.restart()
    assert "4H" not in json.dumps(wire.state["_table"] + wire.state["_odds"])


@pytest.mark.parametrize("moves", [WINNING_MOVES, [REST] * 10], ids=["won", "lost"])
def test_the_panel_has_something_to_say_at_every_turn(moves):
    wire = Wire(AlpineGame(SEED, show_odds=True))
    for move in moves:
        wire.game.select(() if move in (REST, "rest") else move)
        for prospect in *panel(wire)["routes"], panel(wire)["rest"]:
            assert ("note" in prospect) != ("odds" in prospect)
        wire.game.play(move)
    assert "The game is over" in panel(wire)["routes"][0]["note"]
