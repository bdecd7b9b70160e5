"""The coach's search takes short cuts that change no answer."""

from alpine_widget import Game, Rules, strategies
from alpine_widget.coaching.coach import plain_kernels
from alpine_widget.engine import lines
from alpine_widget.model.rules import settings_of


def test_the_endings_that_are_passed_over_could_not_have_been_the_best(monkeypatch):
    worths, passed_over = lines._worths, []

    def compared(*arguments):
        some, every = (worths(*arguments[:-1], of_all) for of_all in (False, True))
        assert (max(some), some.index(max(some))) == (max(every), every.index(max(every)))
        passed_over.append(some.count(0) - every.count(0))
        return some

    monkeypatch.setattr(lines, "_worths", compared)
    for rules in Rules(), Rules("higher", free_rest=True):
        game = Game(1, rules=rules)
        while game.status == "playing":
            known = game.position._state, game.position._unseen, settings_of(rules)
            lines.best_line(*known, plain_kernels().network, 3_000, 0)
            game.play(strategies.scout(game.position))
    assert sum(passed_over) > 100
