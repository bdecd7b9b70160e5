"""The exercises of lesson 0."""

from .kinds import Exercise, NumberExercise, ProbabilityExercise

_PUT_BACK = "That is for cards that are put back after each draw. Here they are not."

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
}
