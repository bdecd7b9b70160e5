# The public names. Type checkers read this file, and so does lazy-loader in __init__.py.

from . import strategies
from .coaching.analysis import Analysis, MoveChance
from .coaching.chances import Certainty, Chance, EstimatedChance, SimulatedChance
from .coaching.decisions import ReviewedMove
from .coaching.exact.best_play import BestPlay
from .coaching.hints import Hint
from .coaching.review import Review
from .coaching.solution import Solution
from .errors import (
    AlpineError,
    AlpineWarning,
    AmbiguousRouteError,
    EventError,
    IllegalMoveError,
    InvalidCardError,
    InvalidRouteError,
    NoNextHandError,
    RecordError,
    StrategyError,
    TooManyHandsError,
)
from .forecasts.forecast import Forecast
from .forecasts.scores import Forecasts
from .game.game import Game
from .model.cards import Card, Cards, CardsLike
from .model.legal_routes import LegalRoutes
from .model.position import Position, Status
from .model.previews import MoveResult, Preview
from .model.routes import (
    REST,
    Kind,
    Move,
    MoveLike,
    Rest,
    Route,
)
from .model.rules import Rules
from .odds.card_questions import card_is, count_of, draws_until
from .odds.draw import Draw, opening_hand
from .odds.expressions import Event, HandFunction, Statistic, larger_of, smaller_of
from .odds.hands import Hands
from .odds.measures import (
    can_beat,
    highest_value,
    largest_set,
    longest_route,
    longest_run,
    longest_suit,
    lowest_value,
    total_value,
)
from .odds.odds_table import MoveOdds, OddsTable
from .odds.probability_tree import ProbabilityTree
from .odds.sample_space import SampleSpace
from .odds.working import Working
from .pictures.charts import new_figure
from .saving.listing import SavedGames, saved_games
from .saving.saved_game import SavedGame
from .simulation.comparison import Comparison, Outcomes
from .simulation.player import Strategy
from .simulation.results import Results, Row
from .simulation.simulate import compare, simulate
from .simulation.tournaments.leaderboard import Leaderboard, Standing
from .simulation.tournaments.tournament import tournament
from .stats.distribution import Distribution
from .stats.estimate import Estimate
from .stats.intervals import Difference, Interval
from .stats.joint import JointDistribution
from .stats.numbers import Exact, Probability
from .stats.side_by_side import SideBySide
from .stats.trials import Trials
from .teaching.classroom.loading import load_class
from .teaching.classroom.results import ClassResults
from .teaching.classroom.submissions import (
    Problem,
    Problems,
    Submission,
)
from .teaching.classroom.totals import Student
from .teaching.exercises.checking import check_answer
from .teaching.exercises.homework import Homework, Worksheet
from .teaching.exercises.kinds import (
    ChoiceExercise,
    Exercise,
    FunctionExercise,
    NumberExercise,
    ProbabilityExercise,
)
from .teaching.exercises.verdict import Verdict
from .teaching.hand_ins.hand_in import HandIn, hand_in
from .teaching.lessons.copying import copy_lessons
from .widget.alpine_game import AlpineGame
from .widget.live.live_dealer import LiveDealer
from .widget.quiz.forecast_quiz import ForecastQuiz
from .widget.quiz.questions import QuizQuestion

__version__: str

__all__ = [
    "REST",
    "AlpineError",
    "AlpineGame",
    "AlpineWarning",
    "AmbiguousRouteError",
    "Analysis",
    "BestPlay",
    "Card",
    "Cards",
    "CardsLike",
    "Certainty",
    "Chance",
    "ChoiceExercise",
    "ClassResults",
    "Comparison",
    "Difference",
    "Distribution",
    "Draw",
    "Estimate",
    "EstimatedChance",
    "Event",
    "EventError",
    "Exact",
    "Exercise",
    "Forecast",
    "ForecastQuiz",
    "Forecasts",
    "FunctionExercise",
    "Game",
    "HandFunction",
    "HandIn",
    "Hands",
    "Hint",
    "Homework",
    "IllegalMoveError",
    "Interval",
    "InvalidCardError",
    "InvalidRouteError",
    "JointDistribution",
    "Kind",
    "Leaderboard",
    "LegalRoutes",
    "LiveDealer",
    "Move",
    "MoveChance",
    "MoveLike",
    "MoveOdds",
    "MoveResult",
    "NoNextHandError",
    "NumberExercise",
    "OddsTable",
    "Outcomes",
    "Position",
    "Preview",
    "Probability",
    "ProbabilityExercise",
    "ProbabilityTree",
    "Problem",
    "Problems",
    "QuizQuestion",
    "RecordError",
    "Rest",
    "Results",
    "Review",
    "ReviewedMove",
    "Route",
    "Row",
    "Rules",
    "SampleSpace",
    "SavedGame",
    "SavedGames",
    "SideBySide",
    "SimulatedChance",
    "Solution",
    "Standing",
    "Statistic",
    "Status",
    "Strategy",
    "StrategyError",
    "Student",
    "Submission",
    "TooManyHandsError",
    "Trials",
    "Verdict",
    "Working",
    "Worksheet",
    "can_beat",
    "card_is",
    "check_answer",
    "compare",
    "copy_lessons",
    "count_of",
    "draws_until",
    "hand_in",
    "highest_value",
    "larger_of",
    "largest_set",
    "load_class",
    "longest_route",
    "longest_run",
    "longest_suit",
    "lowest_value",
    "new_figure",
    "opening_hand",
    "saved_games",
    "simulate",
    "smaller_of",
    "strategies",
    "total_value",
    "tournament",
]
