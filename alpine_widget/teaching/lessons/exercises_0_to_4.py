"""The exercises of lessons 0 to 4, on probability."""

from collections.abc import Mapping
from math import comb, sqrt

from ..exercises.kinds import (
    ChoiceExercise,
    Exercise,
    FunctionExercise,
    NumberExercise,
    ProbabilityExercise,
)

_HANDS = comb(52, 10)
_NO_ACE = comb(48, 10) / _HANDS
_TWO_ACES = 1 - _NO_ACE - 4 * comb(48, 9) / _HANDS
_GIVEN_AN_ACE, _GIVEN_THE_ACE = _TWO_ACES / (1 - _NO_ACE), 1 - comb(48, 9) / comb(51, 9)
# Opening hands with a run of five, with five of a suit, and with both.
_RUNS, _SUITS, _BOTH = 3_681_392_352, 3_585_287_134, 932_201_982

_PUT_BACK = "That is for cards that are put back after each draw. Here they are not."


def _moment(chances: Mapping[int, float], power: int) -> float:
    return sum(value**power * chance for value, chance in chances.items())


def _variance(chances: Mapping[int, float]) -> float:
    return _moment(chances, 2) - _moment(chances, 1) ** 2


EXERCISES: dict[str, Exercise] = {
    "0.1": NumberExercise(
        4 * 3 * 2,
        "How many cards can come first? After each, how many can come second, and then third?",
        {
            4**3: _PUT_BACK,
            4 * 3: "That is for two cards. Each of those outcomes goes on with a third.",
            4: "That ignores the order. The same cards in another order are another outcome.",
            4 + 3 + 2: "Each first card can be followed by every second card, so do not add.",
        },
    ),
    "0.2": ProbabilityExercise(
        (6 + 3 - 1) / 12,
        "Go down the list of twelve outcomes, and tick each one for which either part is true.",
        {
            (6 + 3) / 12: "One outcome is in both events, and you have counted it twice.",
            1 / 12: "That is the chance that both are true. For 'or', one of them is enough.",
            (6 + 3 - 2) / 12: "In probability, 'or' includes an outcome in which both are true.",
            (8 + 4 - 2) / 16: (
                "Are you putting the first card back, or multiplying to get the overlap? Count the"
                " outcomes in which both are true."
            ),
        },
    ),
    "0.3": ProbabilityExercise(
        3 / 5 * 2 / 4 + 2 / 5 * 3 / 4,
        "Multiply along each path that has a spade and a heart, and add those paths.",
        {
            3 / 5 * 2 / 4: "That is one path. The two suits can also come in the other order.",
            2 * 3 / 5 * 2 / 5: _PUT_BACK,
            3 / 5 * 2 / 5: "One card fewer is left for the second draw, and there are two paths.",
            2 / 4: "Two of the four paths will do, but the paths are not equally likely.",
            1 / 3: "No spade, one spade and two spades are not equally likely.",
        },
    ),
    "0.4": ProbabilityExercise(
        1 - (3 / 4) ** 3,
        "Find the chance of the complement first: all three draws miss the ace.",
        {
            3 / 4: (
                "That would be right if no card were put back. Here the ace can come twice, so"
                " adding the three draws' chances counts some outcomes more than once."
            ),
            (1 / 4) ** 3: "That is the chance of the ace every time. Once is enough.",
            1 - (1 / 4) ** 3: "The complement of 'at least once' is 'never', and not 'every time'.",
            1 - (3 / 4) ** 2: "That is for two draws. There are three.",
        },
    ),
    "1.1": ProbabilityExercise(
        _NO_ACE,
        "How many cards are not aces, and in how many ways can a whole hand be chosen from them?",
        {(48 / 52) ** 10: _PUT_BACK, 48 / 52: "That is for one card. The hand has ten."},
    ),
    "1.2": ProbabilityExercise(
        comb(13, 5) * comb(13, 3) * comb(26, 2) / _HANDS,
        "Choose the hearts, then the spades, then the rest, and multiply.",
        {
            comb(13, 5) * comb(13, 3) / _HANDS: "You have chosen eight cards. A hand has ten.",
            **dict.fromkeys(
                [comb(13, 5) * comb(13, 3) * comb(pool, 2) / _HANDS for pool in (44, 39, 36, 34)],
                "Your last two cards could be hearts or spades, and 'exactly' forbids that.",
            ),
        },
    ),
    "1.3": NumberExercise(
        13 * comb(48, 6) - comb(13, 2) * comb(44, 2),
        "Count the hands with all four of one named value. Then ask which hands a sum over the"
        " values counts twice. Give a whole number of hands, not a probability.",
        {
            comb(48, 6): "That is for one named value. Any of the thirteen will do.",
            13 * comb(48, 6): "Some hands are in your count twice. Which?",
            13 * comb(48, 6) + comb(13, 2) * comb(44, 2): "The overlap is now in three times.",
            13 * comb(48, 6) - 13 * 12 * comb(44, 2): (
                "You took the overlap away twice: fives and nines is the same as nines and fives."
            ),
        },
    ),
    "1.4": NumberExercise(
        11,
        "Print both chances for each size from 5 up, and read off where the order changes.",
        {17: "From there five of a suit is certain. It is the likelier well before that."},
    ),
    "2.1": FunctionExercise(
        lambda N, K, n, k: comb(K, k) * comb(N - K, n - k) / comb(N, n),
        [(42, 4, 3, 1), (52, 13, 10, 5), (10, 3, 4, 0), (20, 2, 5, 3)],
        "Choose the outs, then choose the rest of the draw from the cards that are not outs.",
        {
            lambda N, K, n, k: comb(n, k) * (K / N) ** k * (1 - K / N) ** (n - k): _PUT_BACK,
            lambda N, K, n, k: comb(K, k) / comb(N, n): "You chose the outs, but not the rest.",
            lambda N, K, n, k: comb(K, k) * comb(N - K, n - k): (
                "That is a number of draws. A probability is a share of all the draws."
            ),
        },
    ),
    "2.2": ProbabilityExercise(
        1 - comb(24, 4) / comb(30, 4),
        "'At least one' is easiest through its opposite.",
        {
            4 * 6 / 30: "Adding the four cards' chances counts a draw with two outs twice.",
            1 - (24 / 30) ** 4: _PUT_BACK,
            1 - comb(21, 4) / comb(27, 4): "That puts every out in the deck. Do you know that?",
            6 * comb(24, 3) / comb(30, 4): "That is exactly one out. Two or more will also do.",
        },
    ),
    "2.3": ProbabilityExercise(
        1 - comb(36, 3) / comb(39, 3),
        "How many cards are unseen now, and how many of them are fives?",
        {
            1 - comb(38, 3) / comb(42, 3): "That was before you saw the cards. Seeing matters.",
            1 - comb(35, 3) / comb(39, 3): "Fewer cards are unseen, but so are fewer outs.",
            1 - comb(39, 3) / comb(42, 3): "Fewer outs are unseen, but so are fewer cards.",
            1 - comb(38, 3) / comb(41, 3): "You can draw none of the three cards that you saw.",
        },
    ),
    "2.4": ProbabilityExercise(
        4 / 39,
        "Every unseen card is equally likely to be in any hidden place. Which are unseen now?",
        {
            4 / 42: "That was before the draw. The card has not moved, but you know more.",
            4 / 52: "That was before you saw any card.",
            4 / 38: "The fatigue card is itself one of the unseen.",
        },
    ),
    "3.1": ProbabilityExercise(
        (_RUNS - _BOTH) / (_HANDS - _SUITS),
        "Write P(run) as a weighted average of the two conditional chances, and solve.",
        {
            1 - _BOTH / _SUITS: "That negates the event. It is the condition that is negated here.",
            (_RUNS - _BOTH) / _HANDS: "That is 'a run and no long suit', among all hands.",
            _RUNS / _HANDS: "That ignores the condition, and the two are not independent.",
        },
    ),
    "3.2": FunctionExercise(
        lambda p, yes, no: p * yes / (p * yes + (1 - p) * no),
        [(0.24, 0.11, 0.27), (0.01, 0.9, 0.05), (0.5, 0.3, 0.3)],
        "The evidence can come with the hypothesis or without it. What share comes with it?",
        {
            lambda p, yes, no: yes / (yes + no): "You have not used the prior.",
            lambda p, yes, no: (
                p * yes
            ): "That is the chance of both. Now condition on the evidence.",
            lambda p, yes, no: p * yes / no: "Divide by the whole chance of the evidence.",
        },
    ),
    "3.3": ProbabilityExercise(
        _GIVEN_AN_ACE,
        "Among the hands with at least one ace, what share have at least two?",
        {
            _TWO_ACES: "That is among all hands. You know that this one has an ace.",
            _GIVEN_THE_ACE: "That sets one particular ace aside, but you were not told which.",
        },
    ),
    "3.4": ProbabilityExercise(
        _GIVEN_THE_ACE,
        "Set the ace of spades aside. What are the other nine cards drawn from?",
        {
            _GIVEN_AN_ACE: "It seems that the suit cannot matter, but fewer hands fit. Count them.",
            _TWO_ACES: "That is among all hands. You know that this one has the ace of spades.",
        },
    ),
    "4.1": FunctionExercise(
        _variance,
        [({0: 0.5, 1: 0.5},), ({2: 0.2, 3: 0.5, 7: 0.3},), ({4: 1.0},)],
        "Find the mean first. Then weight each squared distance from it by its chance.",
        {
            lambda chances: _moment(chances, 2): "That measures from 0, and not from the mean.",
            lambda chances: sqrt(_variance(chances)): "That is the standard deviation.",
        },
    ),
    "4.2": ChoiceExercise(
        "8H",
        {
            "8D": "It draws the fewest, but does it reach the goal? Find its chance.",
            "8C": "It does reach the goal, but is there one that does so with a smaller draw?",
        },
    ),
    "4.3": NumberExercise(
        13 * (1 - _NO_ACE),
        "Use one indicator for each value. What is the chance that the hand holds that value?",
        {
            13 * _NO_ACE: "That is the number of values that are missing.",
            13 * (1 - (48 / 52) ** 10): _PUT_BACK,
            10: "That counts a value once for each of its cards.",
        },
    ),
    "4.4": NumberExercise(
        10 * (1 / 4) * (3 / 4) * 42 / 51,
        "There are ten variances, and a covariance for each ordered pair of different cards.",
        {
            10 * (1 / 4) * (3 / 4): "That leaves out the covariances, as if cards were put back.",
            10 * (3 / 16) + 45 * (12 / 204 - 1 / 16): "Each pair of cards counts in both orders.",
            sqrt(10 * (3 / 16) * 42 / 51): "That is the standard deviation.",
            10 / 4: "That is the mean.",
        },
    ),
}
