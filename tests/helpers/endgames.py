"""House rules of every sort, and late positions under them."""

import random
from functools import cache

from alpine_widget import Game, Position, Rules, strategies
from alpine_widget.engine.turns import spare_cards
from alpine_widget.model.rules import settings_of

from .games import SORTED_DECK, can_win, random_moves
from .manual import code_blocks

HOUSE_RULES = [
    Rules(),
    Rules(milestones="higher"),
    Rules(milestones="longer"),
    Rules(free_rest=True, hand_size=7, goal=4),
    Rules(milestones="longer", free_rest=True, hand_size=4, goal=3),
    Rules(milestones="higher", hand_size=2, goal=6),
    Rules(hand_size=1, goal=10),
    Rules(hand_size=20, goal=2),
]


@cache
def late_positions():
    """Small enough for brute force, with its verdict, and not lost by a mere count of the cards."""
    rng, found = random.Random(6), []
    for seed in range(320):
        game = Game(seed, rules=HOUSE_RULES[seed % len(HOUSE_RULES)])
        while game.status == "playing":
            position = game.position
            if len(game.hand) + len(position.unseen) <= 10:
                if spare_cards(position._state, settings_of(game.rules)) >= 0:
                    found.append((game, can_win(game)))
                break
            if rng.random() < 0.4:
                next(random_moves(game, rng))
            else:
                game.play(strategies.scout(position))
    return found


def example():
    return Position.set_up(hand="4D 6C KS", unseen="AH 10D 10H QC", fatigue=3, previous="5C")


def random_set_up(rng, held, unseen, face_down=0):
    """Under any house rules. Few values or few suits make long routes likely.

    face_down: how many of the unseen cards are never drawn.
    """
    low, suits = rng.randint(1, 8), rng.sample("CDHS", 2)
    pool = rng.choice(
        [
            SORTED_DECK,
            [card for card in SORTED_DECK if low <= card.value < low + 6],
            [card for card in SORTED_DECK if card.suit in suits],
        ]
    )
    cards = rng.sample(list(pool), held + unseen)
    others = [card for card in SORTED_DECK if card not in cards]

    def some_route():
        routes = Position.set_up(rng.sample(others, 5)).legal_routes
        route = rng.choice(routes)
        others[:] = [card for card in others if card not in route]
        return route

    milestones = [some_route()] if rng.random() < 0.6 else []
    rules = Rules(
        milestones=rng.choice(["any", "higher", "longer"]),
        free_rest=rng.random() < 0.3,
        hand_size=rng.choice([1, 2, 3, 10]),
        goal=len(milestones) + rng.choice([1, 1, 2, 3]),
        set_aside=face_down or rng.choice([0, 16]),
        face_down=face_down > 0,
    )
    return Position.set_up(
        cards[:held],
        cards[held:],
        fatigue=rng.choice([unseen - face_down, rng.randint(0, unseen - face_down)]),
        previous=some_route() if rng.random() < 0.7 else None,
        milestones=milestones,
        rules=rules,
    )


def random_set_ups(count, held, unseen, seed=0):
    rng = random.Random(seed)
    return [random_set_up(rng, rng.choice(held), rng.choice(unseen)) for _ in range(count)]


def manuals_strategies(page="looking-ahead.md"):
    """The names that the examples of a page of the students' guide define."""
    names = {"__name__": "__main__"}
    exec("from alpine_widget import *", names)
    for code in code_blocks(f"students/{page}", "python"):
        exec(code, names)
    return names
