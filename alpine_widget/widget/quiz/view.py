"""What the quiz shows. An answer is made from a played game, so none exists before its lock."""

from statistics import fmean

from ...forecasts.scores import Forecasts
from ...game.game import Game
from ...pictures.plain_charts import LiveChart
from ...stats.numbers import percent
from ...support.wording import counted, numbered, shortened
from ...teaching.quiz import ASKED, Quiz, QuizQuestion
from .protocol import QuizAnswer, QuizHand, QuizSummary, QuizView

_RULE = (
    "More cards beat fewer. With as many cards, Ascend beats Traverse beats Descend, and then the"
    " higher anchor wins."
)
_ABOUT_SCORES = "A lower score is better. Over a few forecasts, luck plays a large part."
_MOST_LABELS = 10


def quiz_view(quiz: Quiz) -> QuizView:
    number, forecasts = quiz.revealed or quiz.waiting, quiz.forecasts
    return {
        "name": f"quiz {shortened(quiz.name, 24)}",
        "progress": f"question {number} of {quiz.length}" if number else "finished",
        "locked": len(forecasts),
        "length": quiz.length,
        "footnote": _footnote(forecasts) if number else _ABOUT_SCORES,
        "hand": _hand(quiz.question(number), quiz.games.get(number)) if number else None,
        "summary": None if number else _summary(forecasts),
        "notice": quiz.notice,
    }


def _footnote(forecasts: Forecasts) -> str:
    if not forecasts:
        return "Set the slider and lock your forecast. Then the cards turn over."
    return f"Brier score so far: {forecasts.brier:.3f}"


def _hand(question: QuizQuestion, game: Game | None) -> QuizHand:
    route = question.route
    return {
        "number": question.number,
        "title": f"You play {route.label}",
        "rule": _RULE,
        "route": [*map(str, route)],
        "kept": [*map(str, question.kept)],
        "draws": question.draws,
        "unseen": len(question.position.unseen),
        "asked": ASKED,
        "answer": _answer(question, game) if game else None,
    }


def _answer(question: QuizQuestion, game: Game) -> QuizAnswer:
    forecast = game.forecasts[0]
    best = game.legal_routes[-1] if forecast.happened else None
    return {
        "happened": best is not None,
        "headline": "It happened." if best else "It did not happen.",
        "detail": f"{best.label} beats it." if best else "No route in your new hand beats it.",
        "said": forecast.probability,
        "exact": round(float(forecast.exact), 4),
        "figures": [
            ("you said, marked" if forecast._marks else "you said", forecast._said),
            ("exact chance", percent(forecast.exact, 1)),
            ("Brier score", f"{forecast.brier:.3f}"),
        ],
        "drawn": [str(card) for card in game.hand if card not in question.kept],
        "beating": [*map(str, best or ())],
    }


def _summary(forecasts: Forecasts) -> QuizSummary:
    gap = round(100 * fmean(abs(each.probability - float(each.exact)) for each in forecasts))
    return {
        "headline": f"You have locked {counted(len(forecasts), 'forecast')}.",
        "detail": f"On average you were {numbered(gap, 'percentage point')} from the exact chance.",
        "figures": [
            ("your Brier score", f"{forecasts.brier:.3f}"),
            ("the exact odds", f"{forecasts.exact_brier:.3f}"),
            ("always saying 50%", "0.250"),
        ],
        "chart": _chart(forecasts),
    }


def _chart(forecasts: Forecasts) -> LiveChart:
    count = len(forecasts)
    every = 1 if count <= _MOST_LABELS else 5 if count <= 5 * _MOST_LABELS else 10
    return {
        "across": [
            {"at": (n - 0.5) / count, "label": str(n)} for n in range(every, count + 1, every)
        ],
        "up": [{"at": step / 4, "label": f"{25 * step}%"} for step in range(5)],
        "axis": "question",
        "key": "you said",
        "bars": [
            {
                "label": str(number),
                "figure": each._said,
                "height": each.probability,
                "exact": round(float(each.exact), 4),
                "exactFigure": percent(each.exact, 1),
            }
            for number, each in enumerate(forecasts, 1)
        ],
        "line": [],
        "exact": None,
    }
