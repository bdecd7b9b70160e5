"""Strategies that go to other processes, which would be slow to import a test module."""

import random

from alpine_widget import REST, strategies


def mine(position):
    return min(position.legal_routes, key=lambda r: (not r.clears, r.draws), default=REST)


def with_rng(position, rng):
    return rng.choice(position.legal_routes[:3] or [REST])


def with_the_module(position):
    return random.choice(position.legal_routes[:3] or [REST])


def with_a_built_in(position):
    return strategies.random(position)


def fussy(position):
    if position.milestones and str(position.hand).startswith("AD AH"):
        raise KeyError("two aces")
    return mine(position)
