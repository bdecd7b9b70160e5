"""One of every kind of value that a release hands to its users, made through its public names."""

import copy
import functools

import alpine_widget as aw

SEED = 48213
ODD_RULES = {"milestones": "higher", "free_rest": True, "hand_size": 7, "goal": 2}


def played(game, moves=200):
    """With the lowest of the routes that draw fewest, which every release can work out."""
    for _ in range(moves):
        if game.status != "playing":
            break
        routes = game.legal_routes[:50]
        game.play(min(routes, key=lambda route: game.preview(route).draws, default=aw.REST))
    return game


def games_of_format_1():
    return {
        "not begun": aw.Game(0),
        "largest seed": played(aw.Game(2**63 - 1), 5),
        "whole game": played(aw.Game(SEED)),
        "house rules": played(aw.Game(7, rules=aw.Rules(**ODD_RULES))),
        "longer": played(aw.Game(8, rules=aw.Rules(milestones="longer"))),
        "set deck": played(aw.Game(9, deck="AS 2D 3H 10C"), 9),
    }


def with_forecasts():
    game = aw.Game(1, deck="AS 2D 3H 3C 4D 6H 7H 9S QH QC")
    game.predict(0.7, "AS 2D 3H")
    game.play("AS 2D 3H")
    game.predict(0.25, aw.REST, (aw.longest_run >= 4) | ~(aw.count_of(suit="H") < 3))
    game.rest()
    game.predict(1e-05, "9S", aw.count_of("5C 9H") + aw.count_of(value=5) / 2 == aw.largest_set)
    game.undo()
    game.odds(aw.REST)
    game.predict(1, aw.REST, (aw.longest_route - aw.longest_suit > 0) & aw.can_beat("KC KD"))
    return game


def games_of_format_2():
    return {"forecasts": with_forecasts(), "forecasts, finished": played(with_forecasts())}


def games_of_format_3():
    hinted, solved, both = aw.Game(3), aw.Game(4, rules=aw.Rules(**ODD_RULES)), with_forecasts()
    for game in hinted, both:
        game.play(game.hint(effort=5, compiled=False))
    for game in solved, both:
        game.solve(limit=100, compiled=False)
    return {"hints": hinted, "solver": played(solved), "everything": both}


def games_of_format_4():
    start = aw.Position.set_up(hand="4D 6C KS", unseen="AH 10D 10H QC", fatigue=3, previous="5C")
    forecasting = aw.Game(SEED)
    forecasting.predict(0.4, aw.REST, abs(aw.total_value - 70) <= aw.count_of(colour="red"))
    return {
        "set up": played(aw.Game(1, start=start), 1),
        "set aside": played(aw.Game(2, rules=aw.Rules(set_aside=12))),
        "new statistics": played(forecasting, 2),
    }


def raised(call, *arguments):
    try:
        call(*arguments)
    except aw.AlpineError as error:
        return error
    raise AssertionError(f"{call} raised nothing.")


def game_values():
    game, undone = played(aw.Game(SEED), 2), games_of_format_3()["everything"]
    undone.undo()
    routes = game.legal_routes
    assert len(routes)  # Fills its caches, which are pickled too.
    return {
        "card": aw.Card("10H"),
        "cards": aw.Cards("KS 2C 10H"),
        "route": aw.Route("5H 4H 3H"),
        "rest": aw.REST,
        "rules": aw.Rules(**ODD_RULES),
        "game": game,
        "game with moves to redo": undone,
        "position": game.position,
        "won position": played(aw.Game(1, rules=aw.Rules(hand_size=1))).position,
        "legal routes": routes,
        "slice of legal routes": routes[::2],
        "preview": game.preview(aw.REST),
        "move result": aw.Game(SEED).play("2H 3H"),
        "forecast": undone.forecasts[0],
        "forecasts": undone.forecasts,
    }


def odds_values():
    draw, hearts = aw.Draw(keep="3C 4D", count=3, seen="AS 2D"), aw.count_of(suit="H")
    table = aw.Game(SEED).odds_table()[:4]
    return {
        "draw": draw,
        "statistic": aw.longest_run * 2 + hearts,
        "event": (aw.longest_suit >= 3) & ~aw.can_beat("9C 9H"),
        "probability": draw.probability(aw.longest_run >= 4),
        "exact number": draw.distribution(hearts).mean,
        "distribution": draw.distribution(aw.longest_route),
        "simulated distribution": draw.simulate(hearts, trials=50, seed=1),
        "joint distribution": draw.distribution(hearts, aw.largest_set),
        "estimate": draw.estimate(hearts >= 1, 50, seed=1, level=0.9),
        "side by side": draw.side_by_side(hearts, 50, seed=1),
        "hands": draw.sample(3, seed=1),
        "working": draw.working(hearts >= 1),
        "odds table": table,
        "row of an odds table": table[0],
    }


def simulation_values():
    generators = []
    aw.Game(1).autoplay(lambda position, rng: generators.append(rng) or aw.REST, moves=1)
    run = functools.partial(aw.simulate, games=12, seed=1, compiled=False)
    results = run(aw.strategies.cautious, rules=aw.Rules(**ODD_RULES))
    both = aw.compare(aw.strategies.planner, aw.strategies.random, 12, seed=1, compiled=False)
    assert sum(both.table) == 12
    return {
        "results": results,
        "results from a position": run(aw.strategies.scout, start=played(aw.Game(SEED), 2)),
        "row of results": results[3],
        "interval": results.mean("turns"),
        "comparison": both,
        "two-by-two table": both.table,
        "difference": both.difference,
        "rng": copy.copy(generators[0]),
    }


def coach_values():
    quick = {"effort": 20, "compiled": False}
    ending = aw.Game(deck="AC 5D 6S", seed=1, rules=aw.Rules(hand_size=3, goal=1))
    analysis, certain = aw.Game(SEED).analyse(**quick), ending.hint(**quick)
    while ending.status == "playing":
        ending.rest()
    review = ending.review(**quick)
    assert review.mistakes
    return {
        "hint": aw.Game(SEED).hint(**quick),
        "certain hint": certain,
        "certainty": certain.chance,
        "analysis": analysis,
        "row of an analysis": analysis[0],
        "review": review,
        "row of a review": review.mistakes[0],
        "solution": aw.Game(SEED).solve(compiled=False),
    }


def teaching_values():
    records = [game.record() for game in games_of_format_2().values()]
    results = aw.load_class({"Zoë": records, "Li": records[1], "Sam": records[0][:40]})
    assert repr(results)
    return {
        "class results": results,
        "student": results.students["Zoë"],
        "submission": results.games[1],
        "problems": results.problems,
        "problem": results.problems[0],
        "verdict": aw.check_answer("1.1", 41),
    }


def error_values():
    last_card = aw.Game(1, deck="AS", rules=aw.Rules(hand_size=1, goal=1))
    errors = [
        raised(aw.Game, -1),
        raised(aw.Card, "11H"),
        raised(aw.Route, "3C 9H"),
        raised(aw.Route, "3H 5H 4H"),
        raised(aw.Game(SEED).play, "KS"),
        raised(aw.Game.from_record, "alpine v1 deal 1"),
        raised(bool, aw.longest_run >= 3),
        raised(aw.opening_hand().probability, lambda hand: True),
        raised(last_card.odds, "AS"),
        raised(aw.simulate, lambda position: "KS", 1, 1),
    ]
    return {type(error).__name__: error for error in errors}


def values():
    groups = game_values, odds_values, simulation_values, coach_values, teaching_values
    return {name: value for group in (*groups, error_values) for name, value in group().items()}


def functions_and_classes():
    """A pickle names these by their modules, as when a class is a `defaultdict`'s factory."""
    named = {name: getattr(aw, name) for name in aw.__all__}
    named |= {f"strategies.{name}": getattr(aw.strategies, name) for name in aw.strategies.__all__}
    return {name: value for name, value in named.items() if hasattr(value, "__qualname__")}
