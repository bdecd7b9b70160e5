"""House rules of every sort, and late positions under them."""

import random
from functools import cache

from alpine_widget import Game, Rules, strategies
from alpine_widget.engine.turns import spare_cards
from alpine_widget.model import bridge

from .games import can_win, random_moves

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
                if spare_cards(bridge.state_of(position), bridge.settings_of(game.rules)) >= 0:
                    found.append((game, can_win(game)))
                break
            if rng.random() < 0.4:
                next(random_moves(game, rng))
            else:
                game.play(strategies.scout(position))
    return found
