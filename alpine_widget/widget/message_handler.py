"""Turns each of the browser's messages into a call on the game or on its session."""

from typing_extensions import assert_never

from ..errors import AlpineError, AmbiguousRouteError, refusal
from ..model.cards import Card, Cards
from ..model.routes import Route, kinds_that_fit
from ..support.checks import whole_number
from .deal_form import typed_rules, typed_seed
from .intents import Message, read_message
from .session import Session


def handle_message(session: Session, content: object) -> None:
    message = read_message(content)
    with session.lock:
        if message and session.revisions.accept(message):
            session.answer(lambda: _act_if_fresh(session, message))


def _act_if_fresh(session: Session, message: Message) -> None:
    revisions = session.revisions
    took_over = message.intent["action"] != "export" and session.move_timer.stop()
    if revisions.is_fresh(message):
        revisions.sender = message.view
        try:
            _act(session, message)
        finally:
            revisions.sender = None
    elif not (took_over or revisions.ran_ahead(message)):  # The second is a double click.
        headline = "The game changed before that click arrived"
        raise refusal(AlpineError, headline, "nothing was done.", ": ")


def _act(session: Session, message: Message) -> None:
    game, intent = session.game, message.intent
    match intent["action"]:
        case "select":
            card = Card(intent["card"])
            if card in game.hand:  # A click just before this one may have played it.
                others = [other for other in session.selection if other is not card]
                session.select([*others, card] if intent["on"] else others)
        case "clear":
            session.select()
        case "play":
            game.play(_route_for_box(Cards(intent["cards"]), intent["box"]))
        case "go_to":
            game.go_to(intent["turn"])
        case "deal":
            game.new_game(typed_seed(intent["seed"]), rules=typed_rules(intent["rules"]))
        case "predict":
            from .odds_panel import panel_question

            percent = whole_number(intent["percent"], "A forecast in percent", 0, 100)
            event = panel_question(game.position, intent["move"]).event
            game.predict(percent / 100, intent["move"], event)
        case "hint" | "solve" | "review" as task:
            session.coach.ask(task)
        case "close_review":
            session.coach.close_review()
        case "export":
            session.display.send_reply(
                {"view": message.view, "record": game.record(), "python": game.to_python()}
            )
        case "rest" | "undo" | "redo" | "restart" | "new_game" | "previous_game" as method:
            getattr(game, method)()
        case unknown:
            assert_never(unknown)


def _route_for_box(cards: Cards, box: str) -> Route:
    if not cards:
        advice = "click cards in your hand, then a play box."
        raise refusal(AlpineError, "Nothing is selected", advice, ": ")
    try:
        return Route(cards, next((kind for kind in kinds_that_fit(cards) if kind == box), None))
    except AmbiguousRouteError:
        advice = "choose the Ascend box or the Descend box."
        raise refusal(AlpineError, f"{cards.symbols} can go either way", advice, ": ") from None
