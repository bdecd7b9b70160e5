"""`Clicks`: turns each of the browser's messages into a call on the game, or on its view."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast, get_args, get_type_hints

from typing_extensions import assert_never

from ...errors import AlpineError, refusal
from ...game.game import Game
from ...game.puzzles import puzzle_position
from ...game.timeline import Timeline, moves_in_common
from ...model.cards import Card, Cards
from ...model.routes import REST, Move
from ...model.rules import HOUSE_RULES, NumberRule, Rules, round_name
from ...saving.autosave import Autosave
from ...support.checks import MAX_SEED, whole_number
from .aids import require_aid
from .move_timer import MoveTimer
from .practice import Practice
from .protocol import Enquiry, GamesIntent, Intent, Reply, TableAid
from .revisions import Message, read_message
from .views.my_games import Chosen, games_reply, offer_to_continue
from .views.snapshot import announced_route
from .views.view import View

if TYPE_CHECKING:
    from ..live.dealer import Dealer
    from .coach_worker import CoachWorker

_ENQUIRIES = get_args(get_type_hints(Enquiry)["action"])


class Clicks:
    """The timer and the coach make their calls as a click does, but later."""

    def __init__(self, game: Game, view: View, autosave: Autosave, chosen: Chosen) -> None:
        self._game, self._view, self._autosave, self._chosen = game, view, autosave, chosen
        self.timer = MoveTimer(view)
        self.practice = Practice(game, view, autosave)
        self._coach: CoachWorker | None = None
        self._dealer: Dealer | None = None  # Of "try it". It lasts until the game changes.
        self._dealt_at = 0

    @property
    def coach(self) -> CoachWorker | None:
        """None until it is needed, since the coach takes time to import."""
        return self._woken_coach() if self._view.widget.show_chance else self._coach

    def _woken_coach(self) -> CoachWorker:
        from .coach_worker import CoachWorker

        self._coach = self._coach or CoachWorker(self._game, self._view)
        return self._coach

    def receive(self, content: object) -> None:
        message, view = read_message(content), self._view
        with view.lock:
            if not (message and view.revisions.accept(message)):
                return
            action = message.intent["action"]
            with view.answering(aside=action in (*_ENQUIRIES, "try", "live", "why", "my_games")):
                if action in _ENQUIRIES:
                    self._reply(cast(Enquiry, message.intent), message.view)
                elif action in ("try", "live"):
                    self._try(message)
                elif message.intent["action"] == "my_games":
                    self._list_games(message.intent, message.view)
                elif message.intent["action"] == "why":
                    self._why(message.intent["turn"], message.view)
                else:
                    self._act_if_fresh(message)

    def _reply(self, enquiry: Enquiry, sender: int) -> None:
        game, timeline = self._game, self._game._timeline
        match enquiry["action"]:
            case "export":
                self._send({"view": sender, "record": game.record(), "python": game.to_python()})
            case "puzzles":
                from .views.puzzle_panels import puzzles_reply

                self._send(puzzles_reply(self.practice.progress.read().solved, sender))
            case "answer" | "reveal" as action:
                from .views.puzzle_panels import puzzle_answer

                may_try_again = action == "answer" and "undo" in self._view.aids
                answer = puzzle_answer(timeline, may_try_again=may_try_again)
                self._send({"view": sender, "answer": answer})
                if answer and answer["moves"]:
                    game._note_help("review")
            case "verdict":
                self._send({"view": sender, "comparison": self.practice.verdict()})
            case "shown":
                if not timeline.shelved:
                    self._offer_to_continue(self._chosen)
            case unknown:
                assert_never(unknown)

    def _list_games(self, intent: GamesIntent, sender: int) -> None:
        autosave, timeline, problems = self._autosave, self._game._timeline, []
        if (name := intent.get("delete")) and name != autosave.file_of(timeline):
            try:
                autosave.delete(name)
            except AlpineError as error:
                problems.append(str(error))
            if self._view.offer and self._view.offer["intent"].get("file") == name:
                self._view.offer = None
        practised = self.practice.progress.read()
        reply = games_reply(autosave, timeline, practised, intent.get("page", 0), sender)
        reply["problems"][:0] = problems
        self._send(reply)

    def _why(self, turn: int, sender: int) -> None:
        from .views.comparisons import about_why

        why = self._coach.why(turn) if self._coach and "hints" in self._view.aids else None
        self._send({"view": sender, "comparison": about_why(why) if why else None})

    def _try(self, message: Message) -> None:
        intent, view, revision = message.intent, self._view, self._view.revisions.current
        if intent["action"] == "try" or self._dealt_at != revision:
            self._dealer, self._dealt_at = None, revision
        if intent["action"] == "try" and view.odds_are_open and message.revision == revision:
            from .views.odds_panel import dealer_for

            timeline, predicting = self._game._timeline, view.widget.predict_mode
            self._dealer = dealer_for(timeline, intent["move"], predicting=predicting)
        elif intent["action"] == "live" and self._dealer:
            self._dealer.obey(intent)
        self._send({"view": message.view, "live": self._dealer.view() if self._dealer else None})

    def _send(self, reply: Reply) -> None:
        self._view.widget.send(reply)

    def _act_if_fresh(self, message: Message) -> None:
        revisions = self._view.revisions
        took_over = self.timer.stop()
        self._autosave.adopt(self._game._timeline)
        self._view.game_saved()
        if revisions.is_fresh(message):
            revisions.sender = message.view
            try:
                self._act(message.intent)
            finally:
                revisions.sender = None
        elif not (took_over or revisions.is_double_click(message)):
            headline = "The game changed before that click arrived"
            raise refusal(headline, "nothing was done.")

    def _act(self, intent: Intent) -> None:
        game, view, require = self._game, self._view, self._require
        waiting, view.waiting = view.waiting, None
        match intent["action"]:
            case "select":
                card = Card(intent["card"])
                if card in game.hand:  # A click just before this one may have played it.
                    others = [other for other in view.selection if other is not card]
                    view.select([*others, card] if intent["on"] else others)
            case "clear":
                view.select()
            case "play":
                if not intent["cards"]:
                    advice = "click cards in your hand, then a play box."
                    raise refusal("Nothing is selected", advice)
                self._propose(announced_route(game.position, Cards(intent["cards"]), intent["box"]))
            case "rest":
                self._propose(REST)
            case "turn_card":
                if waiting is None:
                    raise refusal("No move is waiting", "play a route, or rest.")
                self.practice.mark(waiting, Cards(intent["marks"]))
                self._play(waiting)
            case "undo" | "restart" as method:
                require("undo")
                getattr(game, method)()
            case "go_to":
                if intent["turn"] < game.turn:
                    require("undo")
                elif intent["turn"] > game.turn:
                    self._require_no_solvers_line()
                game.go_to(intent["turn"])
            case "redo":
                self._require_no_solvers_line()
                game.redo()
            case "line":
                self._bring_back_line(intent["place"])
            case "deal":
                self._deal(_typed_seed(intent["seed"]), _typed_rules(intent["rules"]))
            case "new_game":
                self._deal(None, game._timeline.usual_rules)
            case "round":
                self.practice.next_round(intent["level"])
            case "best_line":
                require("undo")
                self.practice.replay_best_line(self.timer)
            case "full_game":
                game._change(Timeline.at_full_game)
                self._offer_to_continue("nothing")
                view.redraw()
            case "puzzle":
                game.new_game(start=puzzle_position(intent["puzzle"]))
            case "open":
                saved = self._autosave.find(intent["file"])
                game._change(lambda current: self._autosave.reopen(saved, current))
            case "predict":
                if not view.widget.predict_mode:
                    require("odds")
                self._predict(intent["move"], intent["percent"])
            case "hint" | "solve" | "review" as task:
                require("solver" if task == "solve" else "hints")
                self._woken_coach().ask(task)
            case "retry":
                require("undo")
                self._woken_coach().retry(intent["turn"])
            case "stop":
                self._woken_coach().stop()
            case "close_review":
                self._woken_coach().close_review()
            case "previous_game":
                game.previous_game()
            case "export" | "puzzles" | "answer" | "reveal" | "verdict" | "shown":
                pass
            case "try" | "live" | "why" | "my_games":
                pass
            case unknown:
                assert_never(unknown)

    def _require(self, aid: TableAid) -> None:
        require_aid(self._view.aids, aid)

    def _require_no_solvers_line(self) -> None:
        """A game that was solved on another table may have the solver's moves to redo."""
        if "solver" in self._game._timeline.help:
            self._require("solver")

    def _deal(self, seed: int | None, rules: Rules) -> None:
        if seed is None and (level := round_name(rules)):
            self.practice.next_round(level)
        else:
            self._game.new_game(seed, rules=rules)

    def _offer_to_continue(self, chosen: Chosen) -> None:
        timeline = self._game._timeline
        if timeline.is_untouched and self._autosave.store.uses_disk:
            self._view.offer = offer_to_continue(timeline.deal, chosen)

    def _propose(self, move: Move) -> None:
        if self.practice.is_last_draw(move):
            self._view.waiting = move
        else:
            self._play(move)

    def _play(self, move: Move) -> None:
        """Playing the move that comes next in the list keeps the rest of the list."""
        timeline = self._game._timeline
        if timeline.line[timeline.turn : timeline.turn + 1] == (move,):
            self._game.redo()
        else:
            self._game.play(move)

    def _bring_back_line(self, place: int) -> None:
        timeline = self._game._timeline
        if not 0 <= place < len(timeline.other_lines):
            raise AlpineError("This game has no such line of moves.")
        line = timeline.other_lines[place]
        if moves_in_common(line, timeline.history) < timeline.turn:
            self._require("undo")
        self._game._change(lambda timeline: timeline.on_other_line(line))

    def _predict(self, move: str, percent: int) -> None:
        from .views.odds_panel import panel_question

        percent = whole_number(percent, "A forecast in percent", 0, 100)
        self._game.predict(percent / 100, move, panel_question(self._game.position, move).event)


def _typed_seed(text: str) -> int | None:
    return _typed_number(text, "The deal number", 0, MAX_SEED) if text.strip() else None


def _typed_rules(form: Mapping[str, object]) -> Rules:
    values: dict[str, Any] = {name: form.get(name) for name in HOUSE_RULES}
    for name, rule in HOUSE_RULES.items():
        if isinstance(rule, NumberRule):
            values[name] = _typed_number(values[name], rule.subject, rule.low, rule.high)
    return Rules(**values)


def _typed_number(text: object, subject: str, low: int, high: int) -> int:
    digits = text.strip() if isinstance(text, str) else ""
    readable = digits.isdecimal() and len(digits) <= 30
    return whole_number(int(digits) if readable else text, subject, low, high)
