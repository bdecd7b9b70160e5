"""Questions in words, pictures as files, and what follows a slider."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from ipywidgets import IntSlider, link
from matplotlib.figure import Figure
from scipy import stats

import alpine_widget
from alpine_widget import (
    AlpineError,
    AlpineGame,
    Cards,
    Chain,
    Coins,
    Dice,
    Draw,
    Game,
    Route,
    Urn,
    chart,
    count_of,
    experiment,
    largest_set,
    save_picture,
    strategies,
    total_value,
)

NAMES = {
    name: getattr(alpine_widget, name)
    for name in [
        "can_beat",
        "card_is",
        "count_of",
        "draws_until",
        "largest_set",
        "longest_run",
        "longest_suit",
        "total_value",
        "value_at",
        "larger_of",
    ]
}
FIVE, URN = Draw(count=5), Urn({"red": 3, "blue": 5}, 2)


@pytest.mark.parametrize(
    ("asked_of", "question", "words"),
    [
        (FIVE, "largest_set >= 2", "there are at least two cards of one value"),
        (FIVE, "3 <= longest_suit", "there are at least three cards of one suit"),
        (FIVE, "~(count_of(value=1) >= 1)", "there are no aces"),
        (
            FIVE,
            "(longest_run >= 3) | card_is(2, value=1)",
            "there is a run of at least three values or the second card is an ace",
        ),
        (FIVE, "can_beat('3C 4D')", "the hand can beat 3♣ 4♦"),
        (FIVE, "count_of(suit='H')", "The number of hearts"),
        (FIVE, "larger_of(total_value, 21)", "The larger of the total and 21"),
        (URN, "count_of(value='red') == 1", "there is exactly one red ball"),
        (URN, "value_at(2) != 'red'", "the second ball is not red"),
        (Dice(2), "value_at(1) == value_at(2)", "the first die is the same as the second die"),
        (
            Dice(2),
            "abs(value_at(1) - value_at(2))",
            "The gap between the first die and the second die",
        ),
        (Dice(2), "total_value / 2", "The total divided by 2"),
        (Coins(9), "draws_until(value='heads') <= 3", "the wait for the first head is at most 3"),
    ],
)
def test_the_dealers_title_is_the_question_in_words(asked_of, question, words):
    title = asked_of.live(eval(question, NAMES))._live["title"]
    assert title == (words if words[0].isupper() else f"The chance that {words}")


def test_a_plot_is_labelled_in_words_and_both_take_a_title():
    law = FIVE.distribution(count_of(suit="H"), given=largest_set >= 2)
    ax = law.plot(Figure().subplots())
    assert ax.get_xlabel() == "the number of hearts"
    assert "given that there are at least two cards" in " ".join(ax.get_title("left").split())
    assert law.plot(Figure().subplots(), title="$5 bet").get_title("left") == "$5 bet"
    assert repr(FIVE.live(largest_set >= 2, title="A pair?")).startswith("A pair?\n")


def test_a_law_is_drawn_at_its_own_heights():
    rare = Coins(200, 0.01).distribution(count_of(value="heads"))
    x, y = rare.plot(Figure().subplots(), against=stats.poisson(rare.mean)).lines[0].get_data()
    assert list(y) == pytest.approx(stats.poisson(2).pmf(x))
    # The values are two apart, so a bar holds twice the density.
    evens = Dice(10).distribution(2 * total_value)
    x, y = evens.plot(Figure().subplots(), against=stats.norm(70, 11)).lines[0].get_data()
    assert list(y) == pytest.approx(2 * stats.norm(70, 11).pdf(x))
    for law, reason in (stats.norm, "with its numbers"), (stats.binom(0.5, 12), "their order"):
        with pytest.raises(AlpineError, match=reason):
            rare.plot(Figure().subplots(), against=law)


def dealt(live):
    live.deal(5)
    return live


MARKUP = "<script>&"
WALK = Chain(lambda x, pick: x if x in (0, 4) else x + pick([1, -1]), 2)


@pytest.mark.parametrize(
    "thing",
    [
        lambda: Game(1),
        lambda: Game(1).position,
        lambda: AlpineGame(1),
        lambda: Cards("3C KH"),
        lambda: Route("3C 4D"),
        lambda: FIVE.sample(1)[0],
        lambda: Dice(2).sample(1)[0],
        lambda: URN,
        lambda: Urn([MARKUP]),
        lambda: Urn([MARKUP, "b"]).tree(),
        lambda: WALK,
        lambda: Urn([MARKUP]).distribution(),
        lambda: Dice(3).distribution(total_value),
        lambda: Dice(2).distribution(total_value, largest_set),
        lambda: dealt(FIVE.live(largest_set, title=MARKUP)),
        lambda: dealt(WALK.live()),
        lambda: chart({MARKUP: {MARKUP: 1, "b": 2}}, x=MARKUP, title=MARKUP, level=1),
        lambda: dealt(experiment(lambda pick: pick(Draw(count=1)) and pick([MARKUP])).live()),
    ],
)
def test_a_saved_picture_is_an_svg_that_refers_to_nothing(thing, tmp_path):
    save_picture(thing(), tmp_path / "slides" / "one.svg")
    root = ElementTree.parse(tmp_path / "slides" / "one.svg").getroot()
    tags = {each.tag.partition("}")[2] for each in root.iter()}
    assert tags <= {
        "svg",
        "defs",
        "g",
        "path",
        "rect",
        "circle",
        "text",
        "polyline",
        "polygon",
        "ellipse",
    }
    assert len(tags) > 3
    assert not [name for each in root.iter() for name in each.attrib if "href" in name]
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"


def test_what_cannot_be_saved_is_explained(tmp_path):
    with pytest.raises(AlpineError, match=r"write Cards\("):
        save_picture("3C 4D", tmp_path / "hand.svg")
    with pytest.raises(AlpineError, match=r"end its name with \.svg"):
        save_picture(URN, tmp_path / "urn.png")
    assert not list(tmp_path.iterdir())


def test_a_distribution_draws_itself_without_matplotlib():
    code = (
        "import sys; from alpine_widget import Dice, total_value;"
        "assert '<img' in Dice(9).distribution(total_value)._repr_html_();"
        "assert not {'matplotlib', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_linked_slider_steps_through_a_game_and_follows_it():
    game = AlpineGame(1)
    game.autoplay(strategies.cautious)
    moves, slider = game.history, IntSlider(max=game.turn)
    link((game, "turn"), (slider, "value"))
    assert slider.value == len(moves)
    slider.value = 3
    assert game.history == moves[:3]
    game.undo()
    assert slider.value == 2
    slider.value = len(moves)
    assert game.history == moves
