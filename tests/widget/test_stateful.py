"""A table under any options and house rules, driven by clicks and calls in any order.

After every step the table must agree with the game, keep to the protocol, name no hidden card and
show no error, and no move may be lost. Every run ends by playing to the end of the game, and
going back to its start.
"""

import asyncio
import itertools
import json
import os
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings, strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from pydantic import TypeAdapter

from alpine_widget import (
    REST,
    AlpineError,
    AlpineGame,
    Cards,
    Draw,
    Game,
    Rules,
    check_answer,
    experiment,
    hand_in,
    load_class,
    longest_route,
    round_tally,
    saved_games,
    strategies,
)
from alpine_widget.saving.merging import merge_saved_file
from alpine_widget.site.browser.links import link_to, linked_table
from alpine_widget.support import checks
from alpine_widget.widget.shared import kernel as throttle
from alpine_widget.widget.table import practice, protocol
from alpine_widget.widget.table.aids import ALL_AIDS

from ..helpers.disk import failing_disk
from ..helpers.endgames import random_set_up
from ..helpers.games import BUILT_IN, LAST_CARD, LAST_TWO, SORTED_DECK
from ..helpers.wire import Wire, cards_named, everything_in

pytestmark = pytest.mark.slow

SHAPES = {"_table": TypeAdapter(protocol.Snapshot), "_odds": TypeAdapter(protocol.OddsPanel | None)}
FRESH_SEEDS = random.Random()
REPLY = TypeAdapter(protocol.Reply)
OPTIONS = {name: st.from_type(kind) for name, kind in protocol.Options.__annotations__.items()}

seeds = st.integers(0, 2**63 - 1)
house_rules = st.sampled_from([Rules(), LAST_CARD, Rules(), LAST_TWO]) | st.builds(
    Rules,
    milestones=st.sampled_from(["any", "higher", "longer"]),
    free_rest=st.booleans(),
    hand_size=st.integers(1, 20),
    goal=st.integers(1, 10),
    set_aside=st.just(0) | st.integers(0, 31),
    face_down=st.booleans(),
)
set_ups = st.builds(
    random_set_up, st.randoms(use_true_random=True), st.integers(1, 10), st.integers(0, 12)
)
set_decks = st.none() | st.lists(st.sampled_from(SORTED_DECK), unique=True, max_size=14)
players = st.sampled_from([*BUILT_IN, strategies.scout])
aid_sets = st.just(ALL_AIDS) | st.sets(st.sampled_from(ALL_AIDS))
AID_OF_OPTION = {"show_odds": "odds", "predict_mode": "odds", "show_chance": "hints"}
places = st.integers(0, 10**9)
by_click = st.booleans()
playing = precondition(lambda self: self.game.status == "playing")


def runs_of_one_suit(hand):
    """These can be played as an Ascend or as a Descend."""
    suits = [[card for card in hand if card.suit == suit] for suit in "CDHS"]
    slices = [
        cards[i : i + n] for cards in suits for n in (2, 3) for i in range(len(cards) - n + 1)
    ]
    return [run for run in slices if run[-1].value - run[0].value == len(run) - 1]


def saved_result(game):
    """A round or a puzzle is listed as it first ended."""
    timeline = game._timeline
    return timeline.deal.is_practice and timeline.first_ending and timeline.first_ending.status


class SteppedLoop(asyncio.AbstractEventLoop):
    """A kernel's event loop, on which time passes only when the test says so."""

    def __init__(self):
        self.due = []

    def call_later(self, _delay, callback, *arguments):
        self.due.append((callback, arguments))

    def step(self):
        due, self.due = self.due, []
        for callback, arguments in due:
            callback(*arguments)


class AtTheTable(RuleBasedStateMachine):
    @initialize(
        seed=seeds,
        rules=house_rules,
        deck=set_decks,
        options=st.fixed_dictionaries(OPTIONS),
        aids=aid_sets,
        autosave=st.booleans(),
        in_a_kernel=st.booleans(),
    )
    def deal(self, seed, rules, deck, options, aids, autosave, in_a_kernel):
        shutil.rmtree(os.environ["ALPINE_HOME"], ignore_errors=True)
        FRESH_SEEDS.seed(0)
        self.loop = SteppedLoop()
        asyncio._set_running_loop(self.loop if in_a_kernel else None)
        self.game = AlpineGame(
            seed, rules=rules, deck=deck, aids=aids, autosave=autosave, **options
        )
        self.wire = Wire(self.game)
        self.refusal_expected = False
        self.clicked_deal = None
        self.before = self.game._timeline

    def click(self, action, *, refused=False, needs=None, **fields):
        refused = refused or (needs is not None and needs not in self.game.aids)
        self.clicked_deal = self.game._timeline.deal
        self.wire.click(action, **fields)
        self.refusal_expected = refused
        assert self.shows_a_refusal == refused, self.wire.says

    @property
    def shows_a_refusal(self):
        return self.wire.table["remarks"][0]["tone"] == "refused"

    @property
    def aid_to_go_forward(self):
        """The moves ahead in a game that has been solved may be the solver's."""
        return "solver" if "solver" in self.game._timeline.help else None

    def move_at(self, place):
        routes = self.game.legal_routes
        if routes and (place % 8 or not self.game.position.can_rest):
            return routes[:40][place % len(routes[:40])]
        return REST

    def select(self, cards):
        self.click("clear")
        for card in cards:
            self.click("select", card=str(card), on=True)

    def make(self, move, clicked):
        history = self.game.history
        if not clicked:
            self.game.play(move)
        elif move is REST:
            self.click("rest")
        else:
            self.select(move)
            self.click("play", cards=self.wire.table["selection"], box=move.kind)
        self.turn_the_card_if_it_waits()
        assert self.game.history == (*history, move)

    def turn_the_card_if_it_waits(self):
        if (self.wire.table["round"] or {}).get("lastCard"):
            self.the_messages_keep_to_the_protocol()
            self.no_hidden_card_is_named()
            self.click("turn_card", marks=[str(card) for card in self.game.position.unseen[::3]])

    # Moves

    @playing
    @rule(place=places, clicked=by_click)
    def make_a_legal_move(self, place, clicked):
        self.make(self.move_at(place), clicked)

    @playing
    @rule(
        picks=st.lists(places, max_size=4),
        boxes=st.permutations(["ascend", "traverse", "descend", "", "play()"]),
        data=st.data(),
    )
    def every_way_plays_what_the_table_announces(self, picks, boxes, data):
        hand, turn = self.game.hand, self.game.turn
        selections = [list(dict.fromkeys(hand[place % len(hand)] for place in picks))]
        if runs := runs_of_one_suit(hand):
            run = data.draw(st.sampled_from(runs).flatmap(st.permutations))
            selections += [run, run[::-1]]
        for cards, box in itertools.product(selections, boxes):
            self.game.go_to(turn)
            self.play_as_announced(cards, box)

    def play_as_announced(self, cards, box):
        turn = self.game.turn
        self.select(cards)
        table = self.wire.table
        # As the front end chooses: the remark for the box under the pointer, or else the first.
        said = next((each for each in table["remarks"] if each["kind"] == box), table["remarks"][0])
        plan = next((each for each in table["plans"] if each["kind"] == said["kind"]), None)
        if box != "play()":
            self.click("play", cards=table["selection"], box=box, refused=not plan)
            self.turn_the_card_if_it_waits()
        elif plan:
            self.game.play()
        else:
            with pytest.raises(AlpineError):
                self.game.play()
        made = [(move.kind, str(move.anchor), set(move)) for move in self.game.history[turn:]]
        assert made == ([(plan["kind"], plan["anchor"], set(cards))] if plan else [])

    @playing
    @rule(place=places, clicked=by_click)
    def select_a_route(self, place, clicked):
        move = self.move_at(place)
        cards = Cards() if move is REST else move.cards
        (self.select if clicked else self.game.select)(cards)
        assert self.game.selection == cards

    @playing
    @rule(strategy=players, moves=st.none() | st.integers(0, 12), delay=st.sampled_from([0, 1e-6]))
    def autoplay(self, strategy, moves, delay):
        self.game.autoplay(strategy, moves, delay=delay)

    @precondition(lambda self: self.loop.due)
    @rule(steps=st.integers(1, 60))
    def let_time_pass(self, steps):
        for _ in range(steps):
            self.loop.step()
            self.no_error_shows()

    # Going back and forth

    @rule(action=st.sampled_from(["undo", "redo", "restart", "previous_game"]), clicked=by_click)
    def step(self, action, clicked):
        table = self.wire.table
        possible = {
            "undo": table["turn"] > 0,
            "redo": table["turn"] < len(table["moves"]),
            "restart": True,
            "previous_game": table["previousDeal"] is not None,
        }[action]
        if clicked:
            needs = {"undo": "undo", "restart": "undo", "redo": self.aid_to_go_forward}.get(action)
            self.click(action, refused=not possible, needs=needs)
        elif possible:
            getattr(self.game, action)()

    @rule(place=places)
    def click_in_the_move_list(self, place):
        turn = place % (len(self.wire.table["moves"]) + 1)
        needs = "undo" if turn < self.game.turn else self.aid_to_go_forward
        self.click("go_to", turn=turn, needs=None if turn == self.game.turn else needs)
        assert self.refusal_expected or self.game.turn == turn

    @rule(place=places)
    def slide_to_a_turn(self, place):
        turn = self.game.turn = place % (len(self.wire.table["moves"]) + 1)
        assert len(self.game.history) == turn

    @playing
    @rule(place=places)
    def tell_a_story_from_here(self, place):
        card = self.game.hand[place % len(self.game.hand)]
        unseen = self.game.position.unseen
        story = experiment(lambda pick: pick(Draw(count=1, unseen=unseen))[0].value > card.value)
        higher = [each for each in unseen if each.value > card.value]
        assert not unseen or story.probability() * len(unseen) == len(higher)

    @precondition(lambda self: self.wire.table["otherLines"] and "undo" in self.game.aids)
    @rule(place=places)
    def bring_back_another_line(self, place):
        lines = self.game._timeline.other_lines
        self.click("line", place=place % len(lines))
        assert self.game._timeline.line == lines[place % len(lines)]

    @precondition(lambda self: self.wire.table["offer"] and "undo" in self.game.aids)
    @rule()
    def accept_the_offer(self):
        self.click(**self.wire.table["offer"]["intent"])

    @rule(place=places)
    def open_one_of_my_games(self, place):
        listing = REPLY.validate_json(json.dumps(self.wire.ask("my_games")), strict=True)
        if games := listing["games"]:
            game = games[place % len(games)]
            self.click("open", file=game["file"])
            assert game["deal"].startswith(self.wire.table["deal"])
            assert game["status"] == (saved_result(self.game) or self.game._timeline.result)

    @rule(place=places)
    def delete_one_of_my_games(self, place):
        games = [game["file"] for game in self.wire.ask("my_games")["games"] if not game["onTable"]]
        if games:
            file = games[place % len(games)]
            listing = self.wire.ask("my_games", delete=file)
            assert file not in [game["file"] for game in listing["games"]]
            assert file not in [saved.file_name for saved in saved_games()]

    @precondition(lambda self: self.game.status == "playing")
    @rule(place=places)
    def play_through_an_outage(self, place):
        with failing_disk():
            self.make(self.move_at(place), clicked=True)
            self.loop.step()
            assert bool(self.wire.table["notice"]) <= self.game.autosave
        self.click("clear")
        self.loop.step()
        assert not self.wire.table["notice"]

    @precondition(lambda self: saved_games())
    @rule()
    def lose_the_kernel_and_resume(self):
        options = {name: getattr(self.game, name) for name in [*OPTIONS, "aids"]}
        self.game.close()
        self.loop.due.clear()
        record = saved_games()[0].game().record()
        self.game = AlpineGame.resume(**options)
        self.wire = Wire(self.game)
        self.wire.click("shown")
        assert self.game.history == Game.from_record(record).history

    @precondition(lambda self: saved_games())
    @rule()
    def lose_the_saved_games_and_restore_them_twice(self):
        home, before = Path(os.environ["ALPINE_HOME"]), (saved_games(), len(round_tally()))
        files = {path.name: path.read_bytes() for path in home.iterdir()}
        shutil.rmtree(home)
        home.mkdir()
        for name, data in [*files.items()] * 2:
            assert merge_saved_file(name, data) == []
        assert (saved_games(), len(round_tally())) == before

    @rule()
    def copy_a_link(self):
        deal = self.game._timeline.deal
        if link := link_to(deal):
            linked = linked_table(link)
            assert linked.position == self.game._timeline.positions[0]
            linked.close()
        else:
            assert deal.start or deal.top

    @rule(seed=seeds, rules=house_rules, clicked=by_click)
    def deal_again(self, seed, rules, clicked):
        if clicked:
            form = {n: v if isinstance(v, bool) else str(v) for n, v in vars(rules).items()}
            self.click("deal", seed=str(seed), rules=form)
        else:
            self.game.new_game(seed, rules=rules)
        assert self.game.position == Game(seed, rules=rules).position

    @rule(start=st.none() | set_ups)
    def start_at_a_position(self, start):
        if start or self.game.status == "playing":
            start = start or self.game.position
            self.game.new_game(start=start)
            assert self.game.position == start

    @rule(number=st.integers(1, 30), place=places)
    def try_a_puzzle(self, number, place):
        self.click("puzzle", puzzle=number)
        self.check_all()
        self.make(self.move_at(place), clicked=True)
        reply = REPLY.validate_json(json.dumps(self.wire.ask("reveal")), strict=True)
        assert sum(row["chosen"] for row in reply["answer"]["moves"]) == 1

    @rule(moves=st.lists(places, min_size=12, max_size=12), replay=st.booleans())
    def play_a_round(self, moves, replay):
        self.click("round", level="last card")
        while not self.wire.table["round"]["isDecided"]:
            self.check_all()
            place = moves[self.game.turn % 12]
            best = self.game.position.best_play().move
            self.make(best if place % 3 else self.move_at(place), clicked=True)
        self.ask_for_the_verdict(replay)

    @precondition(lambda self: self.wire.table["round"])
    @rule(replay=st.booleans())
    def ask_for_the_verdict(self, replay):
        record = self.game.record()
        reply = REPLY.validate_json(json.dumps(self.wire.ask("verdict")), strict=True)
        is_decided = self.wire.table["round"]["isDecided"]
        assert (bool(reply["comparison"]), self.game.record()) == (is_decided, record)
        if replay:
            self.click("best_line", refused=not is_decided, needs="undo")

    @precondition(lambda self: self.wire.table["round"])
    @rule()
    def go_back_to_a_full_game(self):
        self.click("full_game")
        assert (self.wire.table["round"], self.wire.table["puzzle"]) == (None, None)

    # Options and aids

    @rule(name=st.sampled_from(sorted(OPTIONS)), clicked=by_click, data=st.data())
    def set_an_option(self, name, clicked, data):
        value = data.draw(OPTIONS[name])
        if not clicked:
            setattr(self.game, name, value)
        elif name in AID_OF_OPTION and AID_OF_OPTION[name] not in self.game.aids:
            kept = getattr(self.game, name)
            self.wire.deliver("update", state={name: value})
            self.refusal_expected, value = self.refusal_expected or value != kept, kept
        else:
            self.wire.deliver("update", state={name: value})
        assert getattr(self.game, name) == value

    @rule(aids=aid_sets)
    def set_the_aids(self, aids):
        self.game.aids = aids
        assert set(self.wire.table["aids"]) == set(aids)

    @rule(percent=st.integers(0, 100))
    def lock_a_forecast(self, percent):
        panel = json.loads(self.wire.state["_odds"])
        asked = (
            [each for each in [*panel["routes"], panel["rest"]] if "question" in each]
            if panel
            else []
        )
        for prospect in asked[:1]:
            count = len(self.game.forecasts)
            self.click("predict", move=prospect["move"], percent=percent)
            assert len(self.game.forecasts) == count + 1

    @rule(commands=st.lists(st.sampled_from(["deal", "run", "step", "reveal", "reset"])))
    def try_the_moves_in_the_odds_panel(self, commands):
        panel, before = json.loads(self.wire.state["_odds"]), everything_in(self.game)
        for prospect in [*panel["routes"], panel["rest"]] if panel else []:
            if prospect.get("odds", {}).get("canTry"):
                live = self.wire.ask("try", move=prospect["move"])["live"]
                for command in commands:
                    hands = 10 if command == "deal" else live["dealt"]
                    reply = self.wire.ask("live", command=command, hands=hands)
                    live = REPLY.validate_json(json.dumps(reply), strict=True)["live"]
                assert live["notice"] == ""
        assert everything_in(self.game) == before

    @playing
    @rule(place=places)
    def forecast_from_code(self, place):
        move = self.move_at(place)
        preview = self.game.preview(move)
        if not (preview.wins or preview.loses):
            self.game.predict(0.5, move, longest_route >= 20 + len(self.game.forecasts))

    @rule(task=st.sampled_from(["hint", "solve", "review"]))
    def ask_the_coach(self, task):
        goes_on = self.game._timeline.result if task == "review" else self.game.status
        if task == "review" and (self.game._table["coach"] or {}).get("isLost"):
            goes_on = "lost"
        refused = (task == "review") == (goes_on == "playing")
        self.click(task, refused=refused, needs="solver" if task == "solve" else "hints")

    @rule()
    def stop_the_coach(self):
        self.click("stop")
        assert self.game._table["coach"]["busy"] in (None, "review")

    @precondition(lambda self: (self.wire.table["coach"] or {}).get("review"))
    @rule(place=places)
    def try_again_from_the_review(self, place):
        review = self.wire.table["coach"]["review"]
        turn = place % len(review["moves"])
        self.click("retry", turn=turn, needs="undo")
        assert self.refusal_expected or self.game.turn == turn
        assert self.wire.table["coach"]["review"]["number"] == review["number"]

    @precondition(lambda self: self.wire.table["coach"] and "hints" in self.game.aids)
    @rule(place=places)
    def ask_why(self, place):
        coach = self.wire.table["coach"]
        moves = (coach["review"] or {}).get("moves", [])
        offered = [turn for turn, move in enumerate(moves) if move["hasWhy"]]
        if offered := offered + [-1] * coach["hasWhy"]:
            reply = self.wire.ask("why", turn=offered[place % len(offered)])
            assert (
                len(REPLY.validate_json(json.dumps(reply), strict=True)["comparison"]["lines"]) == 2
            )

    @playing
    @rule(question=st.sampled_from(["chance", "hint", "analyse", "solve"]))
    def ask_from_code(self, question):
        getattr(self.game, question)()

    @rule()
    def hand_the_game_in(self):
        check_answer("1.4", "22/2")
        line = hand_in("Ada", self.game)
        results = load_class([line], roster=["Ada", "Ben"], due={1: "2027-02-01"})
        assert results.students["Ada"].marks["1.4"] == 1
        assert [game.record() for game in results.games] == [self.game.record()]
        copied = load_class([self.game.to_python()])
        assert [game.record() for game in copied.games] == [self.game.record()]

    @rule(action=st.sampled_from(["export", "close_review", "shown", "puzzles", "answer"]))
    def press_a_button_that_changes_nothing(self, action):
        record = self.game.record()
        self.wire.click(action)
        assert self.game.record() == record

    # What always holds

    @invariant()
    def no_error_shows(self):
        table = self.wire.table
        assert table["printed"] == ""
        assert self.refusal_expected or not self.shows_a_refusal, self.wire.says
        assert "could not be worked out" not in json.dumps(table["coach"])

    @invariant()
    def the_table_shows_the_game(self):
        game, table = self.game, self.wire.table
        assert (table["status"], table["turn"]) == (game.status, game.turn)
        assert (table["hand"], table["selection"]) == (list(game.hand), list(game.selection))
        assert (table["deckSize"], table["fatigueSize"]) == (game.deck_size, game.fatigue_size)
        assert (table["exports"] or {"record": game.record()})["record"] == game.record()

    @invariant()
    def the_messages_keep_to_the_protocol(self):
        for name, shape in SHAPES.items():
            shape.validate_json(self.wire.state[name], strict=True, extra="forbid")

    @invariant()
    def no_hidden_card_is_named(self):
        assert not cards_named(self.wire.state) & set(self.game.position.unseen)

    @invariant()
    def a_clicked_game_is_saved_whole(self):
        timeline = self.game._timeline
        if not self.game.autosave:
            assert not saved_games()
        elif timeline.deal is self.clicked_deal and not timeline.is_untouched:
            copies = [each.game() for each in saved_games() if each.seed == self.game.seed]
            assert everything_in(self.game) in map(everything_in, copies)

    @invariant()
    def no_move_is_lost(self):
        before, now = self.before, self.game._timeline
        self.before = now
        if now.deal is before.deal:
            for old in before.line, *before.other_lines:
                assert any(line[: len(old)] == old for line in (now.line, *now.other_lines))

    def check_all(self):
        self.loop.step()
        self.no_error_shows()
        self.the_table_shows_the_game()
        self.the_messages_keep_to_the_protocol()
        self.no_hidden_card_is_named()
        self.no_move_is_lost()

    def teardown(self):
        try:
            if hasattr(self, "wire"):
                self.to_the_end_and_back()
        finally:
            asyncio._set_running_loop(None)

    def to_the_end_and_back(self):
        game = self.game
        game.aids = ALL_AIDS
        self.click("clear")
        while game.status == "playing":
            self.make(strategies.scout(game.position), clicked=game.turn % 2)
            self.check_all()
        assert Game.from_record(game.record()).record() == game.record()
        self.click("review")
        while self.wire.table["coach"]["busy"]:
            self.check_all()
        assert len(self.wire.table["coach"]["review"]["moves"]) == game.turn
        self.ask_why(game.turn)
        if game.turn:
            self.try_again_from_the_review(game.turn - 1)
        while game.turn:
            self.click("undo")
            self.check_all()
        self.a_clicked_game_is_saved_whole()
        game.close()


def test_no_error_ever_shows_on_the_table(monkeypatch):
    Game(0).solve()  # So that no run waits for a compile.
    Game(0).hint(compiled=True)
    # A run must repeat exactly, so a deal with no number asked for comes from a fixed series.
    monkeypatch.setattr(checks, "SystemRandom", lambda: FRESH_SEEDS)
    monkeypatch.setattr(practice, "REPLAY_DELAY", 1e-6)
    monkeypatch.setattr(throttle, "BURST", 10**9)
    run_state_machine_as_test(
        AtTheTable,
        settings=settings(
            max_examples=50,
            stateful_step_count=40,
            phases=[Phase.generate],  # Shrinking a failure takes many minutes.
            suppress_health_check=list(HealthCheck),
        ),
    )
