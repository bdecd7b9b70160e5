"""Turns each of the browser's messages into a call on the game or on its session."""

from functools import partial
from typing import cast, get_args, get_type_hints

from typing_extensions import assert_never

from ...errors import AlpineError, refusal
from ...game.game import change_game, note_aid
from ...game.puzzles import puzzle_position
from ...game.remembering import moves_in_common, on_other_line
from ...model.cards import Card, Cards
from ...model.routes import REST, Move
from ...support.checks import whole_number
from .aids import require_aid
from .deal_form import typed_rules, typed_seed
from .intents import Message, read_message
from .my_games import games_reply
from .protocol import Enquiry
from .selection import announced_route
from .session import Session

_ENQUIRIES = get_args(get_type_hints(Enquiry)["action"])


def handle_message(session: Session, content: object) -> None:
    message = read_message(content)
    with session.lock:
        if not (message and session.revisions.accept(message)):
            return
        if message.intent["action"] in _ENQUIRIES:
            enquiry = cast(Enquiry, message.intent)
            session.answer(lambda: _reply(session, enquiry, message.view), aside=True)
        elif message.intent["action"] in ("try", "live"):
            session.answer(lambda: _try(session, message), aside=True)
        else:
            session.answer(lambda: _act_if_fresh(session, message))


def _reply(session: Session, enquiry: Enquiry, view: int) -> None:
    game, send = session.game, session.display.send_reply
    match enquiry["action"]:
        case "export":
            send({"view": view, "record": game.record(), "python": game.to_python()})
        case "my_games":
            send(games_reply(session.autosave, game._timeline, view))
        case "puzzles":
            from .puzzle_panels import puzzle_grades

            send({"view": view, "grades": puzzle_grades()})
        case "answer":
            from .puzzle_panels import puzzle_answer

            answer = puzzle_answer(game._timeline)
            send({"view": view, "answer": answer})
            if answer:
                note_aid(game, "review")
        case "shown":
            session.look_for_unfinished_game()
        case unknown:
            assert_never(unknown)


def _try(session: Session, message: Message) -> None:
    intent = message.intent
    if intent["action"] == "try":
        from .try_it import dealer_for

        session.dealer = None
        if session.odds_are_open and message.revision == session.revisions.current:
            predicting = session.display.options["predict_mode"]
            timeline = session.game._timeline
            session.dealer = dealer_for(timeline, intent["move"], predicting=predicting)
    elif intent["action"] == "live" and session.dealer:
        session.dealer.obey(intent)
    live = session.dealer.view() if session.dealer else None
    session.display.send_reply({"view": message.view, "live": live})


def _act_if_fresh(session: Session, message: Message) -> None:
    revisions = session.revisions
    took_over = session.move_timer.stop()
    session.note_click()
    if revisions.is_fresh(message):
        revisions.sender = message.view
        try:
            _act(session, message)
        finally:
            revisions.sender = None
    elif not (took_over or revisions.is_double_click(message)):
        headline = "The game changed before that click arrived"
        raise refusal(AlpineError, headline, "nothing was done.", ": ")


def _act(session: Session, message: Message) -> None:
    game, intent = session.game, message.intent
    require = partial(require_aid, session.aids)
    match intent["action"]:
        case "select":
            card = Card(intent["card"])
            if card in game.hand:  # A click just before this one may have played it.
                others = [other for other in session.selection if other is not card]
                session.select([*others, card] if intent["on"] else others)
        case "clear":
            session.select()
        case "play":
            if not intent["cards"]:
                advice = "click cards in your hand, then a play box."
                raise refusal(AlpineError, "Nothing is selected", advice, ": ")
            _play(session, announced_route(game.position, Cards(intent["cards"]), intent["box"]))
        case "rest":
            _play(session, REST)
        case "undo" | "restart" as method:
            require("undo")
            getattr(game, method)()
        case "go_to":
            if intent["turn"] < game.turn:
                require("undo")
            elif intent["turn"] > game.turn:
                _require_no_solvers_line(session)
            game.go_to(intent["turn"])
        case "redo":
            _require_no_solvers_line(session)
            game.redo()
        case "line":
            _bring_back_line(session, intent["place"])
        case "deal":
            game.new_game(typed_seed(intent["seed"]), rules=typed_rules(intent["rules"]))
        case "puzzle":
            game.new_game(start=puzzle_position(intent["puzzle"]))
        case "open":
            session.reopen(session.autosave.find(intent["file"]))
        case "predict":
            if not session.display.options["predict_mode"]:
                require("odds")
            _predict(session, intent["move"], intent["percent"])
        case "hint" | "solve" | "review" as task:
            require("solver" if task == "solve" else "hints")
            session.coach.ask(task)
        case "retry":
            require("undo")
            session.coach.retry(intent["turn"])
        case "close_review":
            session.coach.close_review()
        case "new_game" | "previous_game" as method:
            getattr(game, method)()
        case "export" | "my_games" | "puzzles" | "answer" | "shown" | "try" | "live":
            pass
        case unknown:
            assert_never(unknown)


def _require_no_solvers_line(session: Session) -> None:
    """A game that was solved on another table may have the solver's moves to redo."""
    if "solver" in session.game._timeline.used:
        require_aid(session.aids, "solver")


def _play(session: Session, move: Move) -> None:
    """Playing the move that comes next in the list keeps the rest of the list."""
    game, timeline = session.game, session.game._timeline
    if timeline.line[timeline.turn : timeline.turn + 1] == (move,):
        game.redo()
    else:
        game.play(move)


def _bring_back_line(session: Session, place: int) -> None:
    timeline = session.game._timeline
    if not 0 <= place < len(timeline.other_lines):
        raise AlpineError("This game has no such line of moves.")
    line = timeline.other_lines[place]
    if moves_in_common(line, timeline.history) < timeline.turn:
        require_aid(session.aids, "undo")
    change_game(session.game, lambda timeline: on_other_line(timeline, line))


def _predict(session: Session, move: str, percent: int) -> None:
    from .odds_panel import panel_question

    percent = whole_number(percent, "A forecast in percent", 0, 100)
    event = panel_question(session.game.position, move).event
    session.game.predict(percent / 100, move, event)
