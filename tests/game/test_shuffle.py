import hashlib
import itertools
import random
import re
from collections import Counter

import numpy as np
import pytest

from alpine_widget import AlpineError, Cards, Game
from alpine_widget.engine import shuffle
from alpine_widget.game.deal import Deal

from ..helpers.games import SORTED_DECK
from ..helpers.tools import ROOT


def deck(seed, top=None):
    return Deal.checked(seed, None, top).deck()


def written(seed):
    return " ".join(str(SORTED_DECK[number]) for number in deck(seed))


def test_deals_are_frozen():
    """Users have stored seeds. If this fails, mend the shuffle and never these values."""
    assert written(0).startswith("3C 3D 4D QS 3S 8D 2S QC 10C 8S JD 6H")
    assert written(48213).startswith("2H 3H 9S 8H 5D 7H AC KC 5C 6C 9C 4H")
    assert written(2**63 - 1).startswith("JS 3S QC 3C 5S 2S 8H 2H 9H 2C 10S KD")
    everything = "\n".join(written(seed) for seed in [*range(1000), 2**32, 2**63 - 1])
    digest = hashlib.sha256(everything.encode()).hexdigest()
    assert digest == "0791c1a9a9015804c470d4911d35f76c881d2df647aef7862c2939717eb4e8e2"


def test_the_documented_shuffle_is_the_shuffle():
    page = (ROOT / "docs/reference/formats.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(def deal\(.*?)```", page, re.DOTALL)[1], names)
    for seed in [*range(50), 2**32 - 1, 2**32, 2**63 - 1]:
        assert " ".join(names["deal"](seed)) == written(seed)


def assert_uniform(counts, cells, freedom):
    """Pearson's statistic lies within four standard deviations of its mean."""
    expected = counts.total() / cells
    statistic = sum((n - expected) ** 2 / expected for n in counts.values())
    statistic += (cells - len(counts)) * expected
    assert abs(statistic - freedom) < 4 * (2 * freedom) ** 0.5


@pytest.mark.slow
def test_every_card_is_equally_likely_in_every_place():
    counts = Counter(pair for seed in range(10_000) for pair in enumerate(deck(seed)))
    assert_uniform(counts, 52 * 52, 52 * 51)


def test_every_order_of_five_cards_is_equally_likely():
    def order(seed):
        cards = list(range(5))
        shuffle.shuffle(cards, seed)
        return tuple(cards)

    assert_uniform(Counter(map(order, range(24_000))), 120, 119)


@pytest.mark.parametrize("step", [1, 2**32])
def test_neighbouring_seeds_are_unrelated(step):
    tops = [shuffle.next_below(shuffle.seeded(n * step), 52)[0] for n in range(30_000)]
    assert_uniform(Counter(itertools.pairwise(tops)), 52 * 52, 52 * 52 - 1)


def test_the_uneven_top_of_the_range_is_rejected():
    # Plain remainders would put half of these in the lowest third.
    thirds = Counter(shuffle.next_below(shuffle.seeded(n), 3 << 30)[0] >> 30 for n in range(3000))
    assert 900 < thirds[0] < 1100


def test_set_cards_go_on_top_of_the_seeds_order():
    top = [card._number for card in Cards("AS 2D 3H")]
    assert list(deck(7, "AS 2D 3H")) == top + [n for n in deck(7) if n not in top]


def test_fresh_seeds_are_short_and_leave_the_random_module_alone():
    seeds = set()
    for _ in range(20):
        random.seed(1)
        state = random.getstate()
        seeds.add(Game().seed)
        assert random.getstate() == state
    assert len(seeds) > 15
    assert {len(str(seed)) for seed in seeds} == {6}


@pytest.mark.parametrize("seed", [np.int64(7), np.uint8(7), np.int32(7)])
def test_numpy_integers_are_seeds(seed):
    game = Game(seed)
    assert type(game.seed) is int
    assert game.hand == Game(7).hand


@pytest.mark.parametrize(
    "seed", [-1, 2**63, 10**5000, 7.0, True, np.array([1, 2])], ids=lambda s: type(s).__name__
)
def test_bad_seeds(seed):
    with pytest.raises(AlpineError, match="A seed must be a whole number from 0 to"):
        Game(seed)


def test_text_as_a_seed_points_to_what_takes_text():
    with pytest.raises(AlpineError, match=r"not the text '7'. Use int\(\).*from_record"):
        Game("7")
