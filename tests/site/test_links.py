"""Links to the Play page, and which game that page opens."""

import json
from random import Random

import pytest

from alpine_widget import AlpineError, AlpineGame, Game, Rules
from alpine_widget.model.rules import LEVELS
from alpine_widget.site.browser.links import link_to, linked_table
from alpine_widget.site.browser.play import open_table

from ..helpers.calibration import odd_rules
from ..helpers.games import SEED


def deal_of(game):
    return game._timeline.deal


@pytest.mark.parametrize(
    ("query", "game", "link"),
    [
        ("?deal=48213", Game(48213), "deal=48213"),
        ("?Deal=%2048213&fbclid=x", Game(48213), "deal=48213"),
        (f"deal={2**63 - 1}", Game(2**63 - 1), f"deal={2**63 - 1}"),
        ("?level=Last%20Card&deal=4", Game(4, rules=LEVELS["last card"]), "deal=4&level=last+card"),
        ("?deal=0&level=3", Game(0, rules=LEVELS["icy"]), "deal=0&level=icy"),
        (
            "?deal=5&level=icy&hand-size=6&face_down=yes",
            Game(5, rules=Rules(milestones="longer", hand_size=6, face_down=True)),
            None,
        ),
    ],
)
def test_a_link_deals_what_it_names(query, game, link):
    table = linked_table(query)
    assert (table.seed, table.rules, table.hand) == (game.seed, game.rules, game.hand)
    assert link in (None, link_to(deal_of(table)))


def test_a_level_alone_deals_new_cards_and_a_puzzle_is_itself():
    assert linked_table("?level=storm").rules == LEVELS["storm"]
    rounds = [linked_table("?level=last+card") for _ in range(3)]
    assert len({each.seed for each in rounds}) > 1
    assert all(0 < each.best_play().chance < 1 for each in rounds)
    puzzle = linked_table("?puzzle=3")
    assert (puzzle.position, link_to(deal_of(puzzle))) == (
        AlpineGame.puzzle(3).position,
        "puzzle=3",
    )
    assert linked_table("?utm_source=mail") is None
    assert link_to(deal_of(Game(1, deck="AS 2S"))) is None
    assert link_to(deal_of(Game(start=Game(1).position))) is None


def test_a_copied_link_gives_the_same_deal_under_any_rules():
    rng = Random(30)
    for rules in *LEVELS.values(), *(odd_rules(rng) for _ in range(50)):
        deal = deal_of(Game(rng.randrange(2**63), rules=rules))
        assert deal_of(linked_table(link_to(deal))) == deal


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("deal=48,213", "The deal must be a whole number"),
        ("deal=", "The deal must be a whole number"),
        ("deal=yes", "The deal must be a whole number"),
        ("deal=" + "9" * 5000, "The deal must be a whole number"),
        ("deal=1&deal=2", "gives deal twice"),
        ("puzzle=31", "from 1 to 30"),
        ("puzzle=3&deal=1", "leave out deal"),
        ("level=icey", "There is no level 'icey'"),
        ("level=6", "from 1 to 5"),
        ("hand_size=99", "hand_size must be"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_link_says_why(query, cause):
    with pytest.raises(AlpineError, match=cause):
        linked_table(query)


class Page:
    def __init__(self, query="", file=None):
        self.messages = []
        request = json.dumps({"query": query, "file": file, "options": {"size": "large"}})
        self._send = open_table(request, lambda text: self.messages.append(json.loads(text)))
        self.first = json.loads(self.messages[0]["state"]["_table"])

    def rest(self):
        intent = {"action": "rest", "view": 1, "number": 1, "queued": False}
        intent["revision"] = self.first["revision"]
        self._send(json.dumps({"method": "custom", "content": intent}))
        return self.messages[-1]["file"]


def test_a_reload_or_a_bare_link_goes_on_and_a_deals_link_starts_afresh():
    game, puzzle = Page(f"?deal={SEED}").rest(), Page("?puzzle=3").rest()
    pages = Page(), Page(f"deal={SEED}", game), Page("puzzle=3", puzzle), Page(f"?deal={SEED}")
    name = f"deal {SEED}"
    opened = [(page.first["deal"], page.first["turn"]) for page in pages]
    assert opened == [(name, 1), (name, 1), ("puzzle 3", 1), (name, 0)]
    assert Page("deal=7", "game-000000000000.json").first["deal"] == "deal 7"
    wrong = Page("?deal=x")
    assert (wrong.first["turn"], wrong.messages[0]["refusal"][:12]) == (0, "That link do")
