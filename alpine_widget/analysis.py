"""The public names that playing does not need. They are imported when one is first used."""

from .classroom.loading import load_class
from .classroom.results import ClassResults
from .coaching.hints import Hint
from .coaching.ranking import Analysis
from .coaching.review import Review
from .coaching.solution import Solution
from .exercises.checking import check_answer
from .forecasts.forecast import Forecast
from .forecasts.scores import Forecasts
from .odds.distribution import Distribution
from .odds.draw import Draw, opening_hand
from .odds.estimate import Estimate
from .odds.expressions import Event, Statistic
from .odds.joint import JointDistribution
from .odds.measures import can_beat, count_of, largest_set, longest_route, longest_run, longest_suit
from .odds.numbers import Probability
from .simulation.comparison import Comparison
from .simulation.results import Results
from .simulation.simulate import compare, simulate
