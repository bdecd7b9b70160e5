"""Whole games and perft counts that were made by a brute-force reading of the rules."""

import json

import pytest

from alpine_widget import REST, Game, Rules

from ..helpers.tools import ROOT

CASES = json.loads((ROOT / "tests/game/rules_cases.json").read_text())


@pytest.mark.parametrize("case", CASES["games"], ids=lambda case: ", ".join(case["covers"]))
def test_game(case):
    game = Game(deck=case["deck"], rules=Rules(**case["rules"]))
    for step in case["steps"]:
        assert len(game.legal_routes) == step["legal_routes"]
        game.play(step["move"])
        assert str(game.history[-1]) == step["move"]
        assert {
            "hand": str(game.hand),
            "deck_size": game.deck_size,
            "fatigue_size": game.fatigue_size,
            "previous_route": game.previous_route and str(game.previous_route),
            "milestones": [str(route) for route in game.milestones],
            "status": game.status,
        } == step["then"]


def count_sequences(game, counts, depth=0):
    rests = [REST] * game.position.can_rest
    counts[depth] += len(game.legal_routes) + len(rests)
    if depth + 1 < len(counts):
        for move in [*game.legal_routes, *rests]:
            game.play(move)
            count_sequences(game, counts, depth + 1)
            game.undo()
    return counts


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES["perft"], ids=lambda case: str(case["sequences"][-1]))
def test_perft(case):
    assert count_sequences(Game(deck=case["deck"]), [0, 0, 0, 0]) == case["sequences"]
