"""Positions of every sort, with the coach's figure for each and a truth to hold it against."""

import random
from contextlib import suppress
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from alpine_widget import Chance, Game, Position, Rules, TooManyHandsError, strategies
from alpine_widget.coaching import coach
from alpine_widget.coaching.judges import Judge, remembered
from alpine_widget.engine import evaluation, features
from alpine_widget.engine.playouts import LOSS
from alpine_widget.model import finishing
from alpine_widget.model.rules import CLIMBS, settings_of

from .endgames import random_set_up
from .games import random_moves
from .truth import compiled_kernels, truth_after

WEAK = strategies.cautious, strategies.planner, strategies.greedy, strategies.scout
SORTS = "weak players", "the coach", "odd house rules", "set-up positions"
FACE_DOWN = "cards face down"


class Check(NamedTuple):
    position: Position
    estimate: Chance
    unchecked: float  # The figure of the network alone.
    truth: float
    spare: float | None = None
    noise: float = 0.0


def forget_plans():
    remembered.cache_clear()
    coach._exact_judge.cache_clear()
    for module in evaluation, features, finishing:
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def odd_rules(rng):
    hand_size = rng.randint(1, 20)
    goal = rng.randint(1, min(10, 51 // hand_size))
    aside = rng.randint(0, min(40, 51 - hand_size * goal))
    milestones = rng.choice(["any", "higher", "longer"])
    return Rules(milestones, rng.random() < 0.3, hand_size, goal, aside)


def rules_of(group, rng):
    """Of a level, of odd house rules, or with cards face down."""
    if group in CLIMBS:
        return CLIMBS[group]
    if group != FACE_DOWN:
        return odd_rules(rng)
    level = replace(rng.choice(list(CLIMBS.values())), set_aside=rng.randint(8, 20))
    return replace(rng.choice([level, odd_rules(rng)]), face_down=True)


def positions_of_a_game(sort, rng):
    if sort == "set-up positions":
        return [random_set_up(rng, rng.randint(2, 12), rng.randint(3, 12))]
    rules = rules_of(rng.choice(list(CLIMBS)) if sort in SORTS[:2] else sort, rng)
    return positions_under(rules, sort == "the coach", rng)


def positions_under(rules, is_coached, rng):
    game, positions = Game(rng.randrange(10**9), rules=rules), []
    player = strategies.coach if is_coached else rng.choice(WEAK)
    while game.status == "playing":
        positions.append(game.position)
        if player in WEAK and rng.random() < 0.05:
            next(random_moves(game, rng))
        else:
            game.play(player(game.position))
    return positions


def network_alone(position):
    judge = Judge(position._unseen, settings_of(position.rules), compiled_kernels())
    return judge.plan(position._state, 0).chance.value


def coached_after(position, move, games):
    """The share of games that the compiled coach wins after a move."""
    kernels, settings = compiled_kernels(), settings_of(position.rules)
    known = position._state, move._code, position._unseen, settings, kernels.network
    return fmean(spare != LOSS for spare in kernels.play_out(*known, 1, 0, games))


def doubtful_positions(sort, seed, doubt):
    """Each with its `game.chance()`, which is further than `doubt` from both certainties."""
    rng = random.Random(f"{sort} {seed}")
    while True:
        position = rng.choice(positions_of_a_game(sort, rng))
        if doubt / 2 < network_alone(position) < 1 - doubt / 2:
            chance = coach.Coach.checked(compiled=True).chance(position)
            if doubt < chance.value < 1 - doubt:
                yield position, chance


def against_playouts(sort, seed, games, *, doubt):
    """The first of those whose chance is an estimate."""
    found = doubtful_positions(sort, seed, doubt)
    return played_out(next(p for p, chance in found if chance.basis == "estimated"), seed, games)


def played_out(position, seed, games, *, with_spare=True):
    """`game.chance()`, and what becomes of so many games in which the coach plays on."""
    line, chance, _ = coach.Coach.checked(compiled=True).plan(position)
    if chance.basis == "exact":  # The tests hold these against brute force.
        return Check(position, chance, network_alone(position), chance.value)
    last = position
    for move in line[:-1]:
        last = last.after(last._move(move))
    truth = truth_after(last, line[-1], seed, games, with_spare=with_spare)
    return Check(position, chance, network_alone(position), truth.chance, truth.spare, truth.noise)


def against_best_play(seed):
    """`game.chance()` in an endgame that the network alone puts between 2% and 98%."""
    rng = random.Random(seed)
    while True:
        positions = positions_of_a_game(rng.choice(SORTS), rng)
        if small := [p for p in positions if len(p.unseen) <= 7 and len(p.hand) <= 10]:
            position = rng.choice(small)
            if 0.02 < (unchecked := network_alone(position)) < 0.98:
                with suppress(TooManyHandsError):
                    truth = float(position.best_play().chance)
                    chance = Game(start=position).chance(compiled=True)
                    return Check(position, chance, unchecked, truth)


def in_doubt(checks):
    return [check for check in checks if 0.05 <= check.truth <= 0.95]


def mean_error(checks):
    return fmean(abs(check.estimate.value - check.truth) for check in checks)


def coverage(checks, level):
    estimated = [check for check in checks if check.estimate.basis == "estimated"]
    return fmean(check.truth in check.estimate.at_level(level) for check in estimated)
