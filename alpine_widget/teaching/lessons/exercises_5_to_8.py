"""The exercises of lessons 5 to 8, on inference."""

from collections.abc import Sequence
from math import comb, sqrt
from statistics import fmean

from ..exercises.kinds import Exercise, FunctionExercise, NumberExercise, ProbabilityExercise
from ..exercises.strategy_exercise import StrategyExercise

Payoffs = Sequence[Sequence[int]]


def _blind(table: Payoffs) -> float:
    return max(map(fmean, zip(*table, strict=True)))


def _seeing(table: Payoffs) -> float:
    return fmean(map(max, table))


def _errors(said: Sequence[float], happened: Sequence[int], power: int) -> list[float]:
    return [abs(q - y) ** power for q, y in zip(said, happened, strict=True)]


_NOT_MEAN = "That is the spread of a single game. The question is about the mean of n."

EXERCISES: dict[str, Exercise] = {
    "5.1": FunctionExercise(
        lambda p, n: sqrt(p * (1 - p) / n),
        [(0.3, 100), (0.5, 400), (0.002, 5_000)],
        "Start from the variance of one game, which is won (1) or lost (0).",
        {
            lambda p, n: p * (1 - p) / n: "That is the variance.",
            lambda p, n: sqrt(p * (1 - p)): _NOT_MEAN,
            lambda p, n: sqrt(n * p * (1 - p)): "That is for the number of wins, not their share.",
            lambda p, n: sqrt(p * (1 - p)) / n: "Your n is outside the square root.",
        },
    ),
    "5.2": NumberExercise(
        1.96**2 / 4 / 0.01**2,
        "Set the margin to 0.01, and solve for n. Which p makes the margin largest?",
        {
            10_000: "A fair rule of thumb, but it rounds 1.96 up to 2.",
            2_500: "That makes one standard error a point. The margin is more than one.",
            4 * 1.96**2 / 4 / 0.01**2: "That makes the whole interval one point wide.",
            1.96 / 2 / 0.01: "That is the square root of n.",
        },
        tolerance=1.2e-4,  # One game either way, for rounding up or down and for an exact z.
    ),
    "5.3": ProbabilityExercise(
        (1 - 0.0024) ** 800,
        "For which number of wins is Wald's standard error zero?",
        {(1 - 0.24) ** 800: "0.24% is not 0.24.", 800 * 0.0024: "That is the mean number of wins."},
    ),
    "5.4": ProbabilityExercise(
        1 - 0.05 ** (1 / 20),
        "Solve (1 - p) ** n = 0.05 for p, with no approximation.",
        {
            3 / 20: "That is the rule of three, which is rough for so few deals.",
            1 - 0.95 ** (1 / 20): "The unbroken record should have a chance of 0.05, not 0.95.",
        },
    ),
    "6.1": StrategyExercise(),
    "6.2": FunctionExercise(
        lambda b, c, n: sqrt(((b + c) / n - ((b - c) / n) ** 2) / n),
        [(30, 10, 200), (5, 5, 1_000), (0, 40, 100)],
        "Find the mean of D and the mean of its square. The variance follows from those two.",
        {
            lambda b, c, n: (
                sqrt(b + c) / n
            ): "That takes the mean of D to be 0. Subtract its square.",
            lambda b, c, n: sqrt((b + c) / n - ((b - c) / n) ** 2): _NOT_MEAN,
            lambda b, c, n: ((b + c) / n - ((b - c) / n) ** 2) / n: "That is the variance.",
        },
    ),
    "6.3": ProbabilityExercise(
        2 * sum(comb(12, heads) for heads in range(4)) / 2**12,
        "Toss a fair coin once for each deal on which they differ. Which splits are as uneven?",
        {
            sum(comb(12, heads) for heads in range(4)) / 2**12: "That is one of the two tails.",
            comb(12, 3) / 2**12: "That is this very split. More uneven ones count too.",
            2 * comb(12, 3) / 2**12: "That has both sides, but not the more uneven splits.",
        },
    ),
    "6.4": ProbabilityExercise(
        1 - 0.95**20,
        "What is the chance of no false alarm at all?",
        {1: "Adding the chances gives the mean number of alarms.", 0.05: "That is for one test."},
    ),
    "7.1": FunctionExercise(
        lambda table: _seeing(table) - _blind(table),
        [([[1, 0], [0, 1]],), ([[1, 0], [1, 1], [0, 0]],), ([[1, 0, 0], [0, 1, 1], [0, 1, 0]],)],
        "One player picks the best of each row. The other must pick one column for all rows.",
        {
            _seeing: "That is what the player who sees wins. How much of it is due to seeing?",
            _blind: "That is what the player who cannot see wins.",
            lambda table: _blind(table) - _seeing(table): "Seeing can never hurt. Check the sign.",
        },
    ),
    "7.2": ProbabilityExercise(
        10 / 16,
        "Of all the students who lose, what share played the ten?",
        {
            10 / 24: "That is the chance of losing, given the ten. The question is the other way.",
            1 / 2: "That was before you knew of the loss.",
            10 / 48: "That is the chance of playing the ten and losing. You know that they lost.",
        },
    ),
    "7.3": ProbabilityExercise(
        0.75,
        "The chance once the move is chosen is the mean of the chances after the draw.",
        {
            0.85: "That was before the move. This move need not have been the coach's.",
            0.65: "The two results of the draw are not equally likely.",
        },
    ),
    "8.1": FunctionExercise(
        lambda said, happened: fmean(_errors(said, happened, 2)),
        [([0.9, 0.2], [1, 1]), ([0.5, 0.5, 0.1], [0, 1, 0])],
        "Square each forecast's distance from its outcome, and take the mean.",
        {
            lambda said, happened: sum(_errors(said, happened, 2)): "That is a sum, not a mean.",
            lambda said, happened: fmean(_errors(said, happened, 1)): "Square the distances.",
        },
    ),
    "8.2": NumberExercise(
        0.6 * 0.1**2 + 0.4 * 0.9**2,
        "There are two outcomes. Weight the score of each by its true chance.",
        {
            0.3**2: "That is the price of being wrong. Even the true chance scores above 0.",
            0.6 * 0.4: "That is what saying the true chance would score.",
        },
    ),
    "8.3": NumberExercise(
        1,
        "Write the expected score as a function of q, and plot it from 0 to 1.",
        {0.7: "That would be best under the Brier score. Is this score as fair?"},
    ),
    "8.4": NumberExercise(
        0.25 - 0.1 * 0.9,
        "Find each forecaster's expected score on either kind of question, and subtract.",
        {
            0: "Both are calibrated, but are they equally useful?",
            0.1 * 0.9: "That is the second forecaster's score. How far is it below the first's?",
            0.25: "That is the first forecaster's score. How far is it above the second's?",
        },
    ),
}
