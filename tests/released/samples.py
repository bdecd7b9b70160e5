"""One of every kind of value that a release hands to its users, made through its public names."""

import copy
import functools
import inspect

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
        game.play(game.hint(compiled=False))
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
    quick = {"compiled": False}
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


def experiment_values():
    in_order, aces = aw.Draw(count=2, ordered=True), aw.count_of(value=1)
    dice = aw.Draw(count=2, unseen="AS 2S 3S", replace=True)
    return {
        "draw in order": in_order,
        "draw from a small deck": dice,
        "hands in order": in_order.sample(3, seed=1),
        "hand in order": in_order.sample(1, seed=1)[0],
        "hand with repeats": dice.sample(1, seed=2)[0],
        "sample space": dice.outcomes(),
        "sample space with an event": dice.outcomes(aw.total_value >= 4),
        "tree": aw.Draw(count=2).tree(aces == 1),
        "tree with a condition": in_order.tree(aw.card_is(1, value=1), given=aces >= 1),
        "wait": aw.Draw(count=3).distribution(aw.draws_until(value=1)),
        "trials": dice.simulate(aw.total_value, trials=5, seed=1).trials,
    }


def endgame_values():
    start = aw.Position.set_up(hand="4D 6C KS", unseen="AH 10D 10H QC", fatigue=3, previous="5C")
    entries = {"Ada": aw.strategies.cautious, "Ben": aw.strategies.planner, "Cy": id}
    board, shown = aw.tournament(entries, 6, seed=1), start.best_play()
    assert repr(shown) + shown._repr_html_()  # Fills its caches, which are pickled too.
    storm = aw.Game(39, rules=aw.Rules.level("storm"))
    return {
        "set-up position": start.after("6C", drawn="QC"),
        "set-up game": aw.Game(1, start=start),
        "results from a set-up": aw.simulate(aw.strategies.scout, 5, 1, start=start),
        "best play": start.best_play(),
        "best play that was shown": shown,
        "exact chance": aw.Game(1, start=start).chance(),
        "estimated chance": storm.chance(),
        "simulated chance": storm.chance(games=300),
        "simulated hint": storm.hint(games=300),
        "leaderboard": board,
        "standing": board[0],
    }


def pairs_among(n):
    return aw.NumberExercise(n * (n - 1) // 2, "List them.", {n * n: "Order does not matter."})


def homework():
    week = aw.Homework("week3")
    week.question("How many pairs are among {n} cards?", n=range(5, 50))(pairs_among)
    return week


def hand_ins():
    aw.check_answer("1.1", 41), aw.check_answer("1.4", 12)
    first = aw.hand_in("Zoë O'Brien", [*games_of_format_2().values()])
    homework().for_student("Ada Lee").check_answer(1, 10)
    return [first, aw.hand_in("Ada Lee", games_of_format_3()["hints"])]


def course_values():
    lines, quiz = hand_ins(), aw.ForecastQuiz(2024)
    results = aw.load_class(dict(zip(["Zoë", "Ada Lee"], map(str, lines), strict=True)))
    assert repr(results)
    return {
        "hand-in": lines[0],
        "marked class": results,
        "marked student": results.students["Zoë"],
        "number exercise": pairs_among(4),
        "probability exercise": aw.ProbabilityExercise(1 / 13, "Count the aces."),
        "choice exercise": aw.ChoiceExercise("yes", {"no": "Think again."}),
        "function exercise": aw.FunctionExercise(max, [(1, 2)], "Take the larger."),
        "homework": homework(),
        "worksheet": homework().for_student("Ada Lee"),
        "quiz question": quiz.question,
    }


def leave_files():
    """Saved games of every sort, and a quiz."""
    start = aw.Position.set_up(hand="4D 6C KS", unseen="AH 10D 10H QC", fatigue=3, previous="5C")
    deals = [{}, {"rules": aw.Rules(**ODD_RULES)}, {"deck": "AS 2D 3H"}, {"start": start}]
    for seed, deal in enumerate(deals):
        table = aw.AlpineGame(seed, **deal)
        click = {"action": "rest", "view": 1, "number": 1, "revision": 0}
        table.comm.handle_msg(
            {"content": {"data": {"method": "custom", "content": click}}, "buffers": []}
        )
        table.undo()
        table.predict(0.5, aw.REST, aw.longest_run >= 3)
        if seed == 1:
            table.hint(compiled=False)
        played(table, 200 if seed % 2 else 3)
    quiz = aw.ForecastQuiz("Zoë")
    quiz.lock(0.7), quiz.lock(0.25)


def saved_values():
    leave_files()
    return {"saved games": aw.saved_games(), "saved game": aw.saved_games()[0]}


def values():
    groups = game_values, odds_values, simulation_values, coach_values, teaching_values
    groups += experiment_values, endgame_values, course_values, saved_values
    return {name: value for group in (*groups, error_values) for name, value in group().items()}


def functions_and_classes():
    """A pickle names these by their modules, as when a class is a `defaultdict`'s factory."""
    named = {name: getattr(aw, name) for name in dir(aw) if not name.startswith("_")}
    named |= {f"strategies.{name}": getattr(aw.strategies, name) for name in aw.strategies.__all__}
    return {name: v for name, v in named.items() if inspect.isfunction(v) or inspect.isclass(v)}
