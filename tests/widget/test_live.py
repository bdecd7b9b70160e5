"""The live dealer and the table's "try it", by clicks and calls."""

import json
import re
import subprocess
import sys
from base64 import b64decode
from collections import Counter
from xml.etree import ElementTree

import pytest
from pydantic import TypeAdapter

from alpine_widget import (
    AlpineError,
    AlpineGame,
    Draw,
    Game,
    Statistic,
    can_beat,
    card_is,
    count_of,
    draws_until,
    largest_set,
    longest_run,
    total_value,
)
from alpine_widget.odds.experiments import dealing
from alpine_widget.widget.live import dealer, protocol
from alpine_widget.widget.shared import kernel as throttle

from ..helpers.games import HAND, SORTED_DECK
from ..helpers.wire import Wire

VIEW = TypeAdapter(protocol.LiveView)
FIVE, PAIR = Draw(count=5), largest_set >= 2


@pytest.fixture(autouse=True)
def unthrottled(monkeypatch):
    monkeypatch.setattr(throttle, "BURST", 10**9)


class LiveWire(Wire):
    @property
    def shown(self):
        return VIEW.validate_json(self.state["_live"], strict=True, extra="forbid")

    def press(self, command, hands=0):
        self.deliver("custom", content={"action": "live", "command": command, "hands": hands})
        return self.shown


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize("given", [None, card_is(1, colour="red")], ids=["all", "given"])
def test_clicks_and_calls_deal_the_hands_of_one_simulation(ordered, replace, given):
    draw = Draw("9C", 3, unseen="AS 2H 3H 4D 5C 6C", ordered=ordered, replace=replace)
    live = draw.live(total_value, seed=3, given=given)
    wire = LiveWire(live)
    wire.press("deal", 10)
    live.deal(25)
    view = wire.press("deal", 100)
    simulated = draw.simulate(total_value, trials=135, seed=3, given=given)
    assert list(live.distribution.trials) == list(simulated.trials)
    assert (live.dealt, view["dealt"]) == (135, 135)
    assert sorted(live.hand) == sorted(draw.sample(135, seed=3)[-1])
    assert Counter(SORTED_DECK[place] for place in view["last"]["cards"]) == Counter(live.hand)
    assert live.exact == draw.distribution(total_value, given=given)
    tallest = view["chart"]["up"][-1]["label"]
    for bar in view["chart"]["bars"]:
        share = bar["height"] * float(tallest[:-1]) / 100
        assert share == pytest.approx(float(simulated[int(bar["label"])]), abs=1e-4)


def test_the_line_and_its_band_are_the_estimates_so_far():
    live = FIVE.live(PAIR, seed=1, level=0.9)
    line = LiveWire(live).press("deal", 100)["chart"]["line"]
    for across, *heights in line:
        so_far = FIVE.estimate(PAIR, trials=round(100**across), seed=1, level=0.9)
        assert heights == pytest.approx([so_far.value, so_far.low, so_far.high], abs=1e-4)
    assert (line[0][0], line[-1][0], live.estimate.level) == (0, 1, 0.9)


@pytest.mark.parametrize(("question", "answer"), [(PAIR, "49.29%"), (count_of(suit="H"), "1.25")])
def test_the_exact_answer_reaches_the_browser_only_when_asked_for(question, answer):
    live = FIVE.live(question, seed=1)
    wire = LiveWire(live)
    hidden = wire.press("deal", 10)
    assert live.exact
    assert answer not in json.dumps(wire.received) + repr(live)
    assert answer in wire.press("reveal")["exact"]
    live.hide()
    assert wire.shown == hidden


@pytest.mark.parametrize(
    ("question", "marked"),
    [
        (count_of(suit="H"), lambda hand: [c for c in hand if c.suit == "H"]),
        (draws_until(suit="H") <= 3, lambda hand: [c for c in hand if c.suit == "H"][:1]),
        (card_is(2, value=1), lambda hand: [hand[1]]),
        (lambda hand: True, lambda hand: []),
    ],
)
def test_the_cards_that_count_are_marked(question, marked):
    live = Draw(count=5, ordered=True).live(question, seed=1)
    wire = LiveWire(live)
    for _ in range(20):
        last = wire.press("deal", 1)["last"]
        assert [SORTED_DECK[last["cards"][at]] for at in last["marked"]] == marked(live.hand)


def test_the_marked_cards_of_a_run_make_that_run():
    wire = LiveWire(Draw(count=10).live(longest_run, seed=1))
    for _ in range(20):
        last = wire.press("deal", 1)["last"]
        cards = [SORTED_DECK[last["cards"][at]] for at in last["marked"]]
        assert len(cards) == longest_run(cards) == int(last["verdict"])


def test_a_run_is_paced_by_the_page_and_pauses_at_ten_thousand():
    live = FIVE.live(PAIR, seed=1)
    wire = LiveWire(live)
    assert wire.press("step")["dealt"] == 0
    live.run()
    assert [wire.press("step", 0)["dealt"] for _ in range(2)] == [1, 1]  # As from two views.
    while wire.shown["running"]:
        wire.press("step", live.dealt)
    assert live.estimate == FIVE.estimate(PAIR, trials=10_000, seed=1)
    wire.press("run")
    live.stop()
    assert wire.press("step", 10_000)["dealt"] == 10_000
    assert (wire.press("reset")["dealt"], live.hand) == (0, None)


def test_the_limit_is_said_by_click_and_by_call(monkeypatch):
    for module in dealing, dealer:
        monkeypatch.setattr(module, "MAX_DEALT", 150)
    live = FIVE.live(PAIR)
    wire = LiveWire(live)
    views = [wire.press("deal", 100) for _ in range(3)]
    assert [view["dealt"] for view in views] == [100, 150, 150]
    assert "limit" in views[-1]["notice"]
    with pytest.raises(AlpineError, match="Start again"):
        live.deal()


def test_a_users_failing_function_shows_its_error_and_spoils_no_trial():
    failures = [ZeroDivisionError("no good")]

    def sometimes(hand):
        if failures:
            raise failures.pop()
        return PAIR(hand)

    live = FIVE.live(sometimes, seed=1)
    wire = LiveWire(live)
    assert "no good" in wire.press("deal", 10)["notice"]
    assert wire.press("deal", 10)["notice"] == ""
    assert live.estimate == FIVE.estimate(PAIR, trials=10, seed=1)


def test_a_question_too_large_to_count_can_still_be_watched():
    wire = LiveWire(Draw(count=10).live(lambda hand: len(set(hand)), seed=1))
    wire.press("deal", 10)
    view = wire.press("reveal")
    assert (view["exact"], view["dealt"]) == ("", 10)
    assert "too many hands" in view["notice"]


@pytest.mark.parametrize(
    "statistic",
    [
        draws_until(value=1),
        total_value / 7,
        total_value**3,
        Statistic(lambda hand: f"<i>{min(hand)}", "<b>&"),
        Statistic(lambda hand: (longest_run(hand), largest_set(hand))),
        Statistic(lambda hand: 1e-9 * total_value(hand)),
    ],
    ids=range(6),
)
def test_any_values_make_a_chart_and_a_still_picture(statistic):
    live = Draw(count=2).live(statistic, seed=1)
    wire = LiveWire(live)
    for command, hands in ("reveal", 0), ("deal", 1), ("deal", 1_000):
        view = wire.press(command, hands)
        html = live._repr_html_()
        drawing = ElementTree.fromstring(b64decode(re.search(r'base64,([^"]*)', html)[1]))
        assert view["title"] in drawing.itertext()
        assert "<b>" not in html
    chart = view["chart"]
    top = float(chart["up"][-1]["label"][:-1]) / 100
    assert len(chart["bars"]) <= 61
    for part in "height", "exact":
        assert top * sum(bar[part] for bar in chart["bars"]) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    "content", [None, {}, {"action": "live", "command": "deal", "hands": "9"}, {"action": "rest"}]
)
def test_a_malformed_message_changes_nothing(content):
    wire = LiveWire(FIVE.live(PAIR))
    wire.deliver("custom", content=content)
    wire.deliver("update", state={"_live": "{}", "dealt": 5})
    assert (wire.game.dealt, wire.shown["dealt"]) == (0, 0)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: FIVE.live(PAIR).estimate, "deal"),
        (lambda: FIVE.live(PAIR).deal(0), "from 1"),
        (lambda: FIVE.live(card_is(6, value=1)), "6"),
        (lambda: FIVE.live(PAIR, trials=9), "seed, given"),
    ],
)
def test_a_mistake_names_the_fix(mistake, advice):
    with pytest.raises((AlpineError, TypeError), match=advice):
        mistake()


@pytest.mark.slow
def test_it_needs_no_plotting_package():
    code = (
        "import sys, alpine_widget as aw; live = aw.Draw(count=3).live(aw.total_value);"
        "live.deal(9); live.reveal(); live._repr_html_(); aw.Draw(count=1).tree()._repr_html_();"
        "print({'matplotlib', 'pandas', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


# Try it


def test_trying_a_move_deals_from_the_unseen_cards_and_leaves_the_game_alone():
    game = AlpineGame(1, deck=HAND, show_odds=True)
    wire, record, hand = Wire(game), game.record(), game.hand
    game.select("3H 4D 5H")
    draw, drawn = game.odds("3H 4D 5H"), set()
    assert wire.ask("try", move="3H 4D 5H")["live"]["dealt"] == 0
    for _ in range(200):
        last = wire.ask("live", command="deal", hands=1)["live"]["last"]
        cards = [SORTED_DECK[place] for place in last["cards"]]
        assert (cards[:7], len(cards)) == (list(draw.keep), 10)
        drawn |= set(cards[7:])
    assert len(drawn) > 30
    assert drawn <= set(draw.unseen)
    exact = wire.ask("live", command="reveal", hands=0)["live"]["exact"]
    assert exact == f"exact: {draw.probability(can_beat('3H 4D 5H')):.2%}"
    assert (game.record(), game.hand, str(game.selection)) == (record, hand, "3H 4D 5H")
    assert game.play().drawn == Game(1, deck=HAND).play("3H 4D 5H").drawn
    assert wire.ask("live", command="deal", hands=1)["live"] is None


def test_trying_gives_away_no_odds_that_the_table_hides():
    for options in {}, {"aids": ["undo"]}, {"predict_mode": True}:
        wire = Wire(AlpineGame(1, deck=HAND, **options))
        assert wire.ask("try", move="3H 4D 5H")["live"] is None
    wire.game.predict(0.5, "3H 4D 5H")
    assert wire.ask("try", move="3H 4D 5H")["live"]
    assert wire.ask("try", move="rest")["live"] is None


def test_an_observer_hears_of_the_estimate_and_no_name_is_ignored():
    live, heard = Draw(count=2).live(count_of(colour="red") == 2, seed=1), []
    live.observe(lambda change: heard.append((change.name, change.new)), ["estimate", "running"])
    live.deal(100)
    estimate = live.estimate
    live.run(), live.reset()
    assert heard == [
        ("estimate", estimate),
        ("running", True),
        ("estimate", None),
        ("running", False),
    ]
    with pytest.raises(AlpineError, match="Observe 'dealt' or 'estimate'"):
        live.observe(print, "distribution")
