"""The widget's Python side: traits, observers, and its life."""

import asyncio
import contextlib
import copy
import gc
import pickle
import sys
import threading
import time
import weakref

import anywidget
import ipywidgets
import pytest
import traitlets

from alpine_widget import AlpineError, AlpineGame, Game, IllegalMoveError, Rules

from ..helpers.games import HAND, SEED, WINNING_MOVES, played
from ..helpers.wire import Wire


def test_it_is_a_widget_and_a_game():
    game = AlpineGame.from_record(played(WINNING_MOVES).record())
    assert isinstance(game, anywidget.AnyWidget)
    assert isinstance(game, Game)
    assert ipywidgets.VBox([game]).children == (game,)
    assert (game.get_state("status"), game.get_state("turn")) == ({"status": "won"}, {"turn": 24})


def test_observers_and_links_follow_every_change():
    game, slider, seen = AlpineGame(SEED), ipywidgets.IntSlider(), []
    ipywidgets.dlink((game, "turn"), (slider, "value"))
    game.observe(lambda change: seen.append((change.old, change.new, game.turn)), "status")
    played(WINNING_MOVES, game).undo()
    assert seen == [("playing", "won", 24), ("won", "playing", 23)]
    assert slider.value == 23


def test_the_position_can_be_observed_where_the_turn_stays_the_same():
    game, hands = AlpineGame(), []
    game.observe(lambda change: hands.append(change.new.hand), "position")
    game.new_game(SEED)
    assert hands == [Game(SEED).hand]
    with pytest.raises(AlpineError, match="Observe 'position'"):
        game.observe(print, "hand")


@pytest.mark.parametrize("name", ["status", "position"])
def test_the_game_cannot_be_set_through_a_trait(name):
    with pytest.raises(traitlets.TraitError, match="read-only"):
        setattr(AlpineGame(), name, 1)


def test_setting_the_turn_makes_no_move():
    with pytest.raises(AlpineError, match="The turn must be a whole number from 0 to 0"):
        AlpineGame().turn = 1


def test_the_selection_is_shared_both_ways():
    game, seen = AlpineGame(deck=HAND), []
    wire = Wire(game)
    game.observe(lambda change: seen.append(str(change.new)), "selection")
    game.selection = ["9h"]
    assert wire.state["selection"] == ["9H"]
    wire.select("9C")
    wire.deliver("update", state={"selection": ["9S", "9C"]})
    with pytest.raises(IllegalMoveError, match="Q♥ is not in your hand"):
        game.select("QH")
    assert str(game.play().move) == "9S 9C"
    assert seen == ["9H", "9H 9C", "9S 9C", ""]
    with pytest.raises(AlpineError, match="Nothing is selected"):
        game.play()


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="no argument 'sead'"):
        AlpineGame(sead=7)
    with pytest.raises(traitlets.TraitError, match="projector"):
        AlpineGame(size="huge")
    with pytest.raises(AlpineError, match="A seed"):
        AlpineGame(-1)


def test_a_failing_observer_raises_in_a_script_and_the_rest_goes_on():
    game, statuses = AlpineGame(deck="AS", rules=Rules(hand_size=1, goal=1)), []
    wire = Wire(game)
    game.observe(lambda _: 1 / 0, "turn")
    game.observe(lambda change: statuses.append(change.new), "status")
    with pytest.raises(ZeroDivisionError):
        game.play("AS")
    assert [game.status, wire.table["status"], *statuses] == ["won"] * 3


def test_what_an_observer_prints_or_raises_on_a_click_is_shown(capsys):
    def watcher(change):
        print("turn", change.new)
        game.play("nonsense")

    game = AlpineGame()
    wire = Wire(game)
    game.observe(watcher, "turn")
    wire.click("rest")
    assert game.turn == wire.table["turn"] == 1
    assert wire.table["printed"].startswith("turn 1\nError in watcher()")
    assert "Cannot read 'NONSENSE'" in wire.table["printed"]
    assert capsys.readouterr().out == ""  # A host would show it a second time.


def test_an_observer_may_move():
    game, turns = AlpineGame(), []
    wire = Wire(game)
    game.observe(lambda change: turns.append(change.new) or game.turn > 2 or game.rest(), "turn")
    wire.click("rest")
    assert (turns, wire.table["turn"]) == ([1, 2, 3], 3)


def test_an_interrupt_while_sending_does_not_leave_the_table_behind():
    game = AlpineGame()
    wire = Wire(game)
    send = game.comm.send

    def interrupted(**_):
        game.comm.send = send
        raise KeyboardInterrupt

    game.comm.send = interrupted
    with pytest.raises(KeyboardInterrupt):
        game.rest()
    assert game.turn == wire.table["turn"] == 1


def test_a_burst_is_coalesced_and_its_last_state_is_sent(monkeypatch):
    async def cell():
        with monkeypatch.context() as frozen:
            frozen.setattr(time, "monotonic", lambda now=time.monotonic(): now)  # noqa: B008
            for _ in range(1000):
                game.rest()
                game.undo()
            game.rest()
        await asyncio.sleep(0.2)

    game = AlpineGame()
    wire = Wire(game)
    asyncio.run(cell())
    assert len(wire.received) < 200
    assert wire.table["revision"] == 2001


@pytest.mark.slow
def test_clicks_from_another_thread_are_never_lost_or_doubled():
    game, changes = AlpineGame(SEED), []
    wire = Wire(game)
    game.observe(lambda change: changes.append(change.new - change.old), "turn")
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)

    def clicking():
        for action in ["rest", "undo"] * 150:
            wire.click(action)

    thread = threading.Thread(target=clicking)
    thread.start()
    try:
        for step in [game.rest, game.undo] * 150:
            with contextlib.suppress(AlpineError):
                step()
            time.sleep(1e-4)
    finally:
        thread.join()
        sys.setswitchinterval(interval)
    assert set(changes) == {1, -1}
    assert len(changes) == wire.table["revision"]
    assert Game.from_record(game.record()).position == game.position


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, pickle.dumps])
def test_copying_a_widget_points_to_what_works(clone):
    game = AlpineGame()
    with pytest.raises(TypeError, match=r"game\.copy\(\)"):
        clone(game)
    assert pickle.loads(pickle.dumps(game.copy())).hand == game.hand


def test_a_closed_game_can_be_scripted_and_is_freed():
    game = AlpineGame()
    references = weakref.ref(game), weakref.ref(game.layout)
    game.rest()
    game.close()
    game.rest()
    assert game.turn == 2
    del game
    gc.collect()
    assert [reference() for reference in references] == [None, None]
