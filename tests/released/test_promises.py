"""What earlier releases stored still opens, and programs written against them still run.

If one of these fails, mend the package and never the fixture.
"""

import base64
import inspect
import json
import pickle
import pickletools

import pytest

import alpine_widget as aw

from . import describing, samples
from .freeze import DATA

POSITIONAL = "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"


def fixtures(kind):
    return [
        pytest.param(name, entry, id=f"{path.stem}: {name}")
        for path in sorted(DATA.glob(f"{kind}-*.json"))
        for name, entry in json.loads(path.read_text(encoding="utf-8")).items()
    ]


def opened(entry):
    return pickle.loads(base64.b64decode(entry["pickle"]))


def released(name):
    return opened(next(each.values[1] for each in fixtures("pickles") if each.values[0] == name))


@pytest.mark.parametrize(("name", "facts"), fixtures("records"))
def test_a_record_opens_whole_and_is_written_the_same(name, facts):
    game = aw.Game.from_record(facts["(record)"])
    assert describing.shortfalls(facts, describing.facts(game)) == []


def test_there_are_records_of_every_format():
    openings = {each.values[1]["(record)"][:9] for each in fixtures("records")}
    assert openings == {"alpine v1", "alpine v2", "alpine v3", "alpine v4"}


@pytest.mark.parametrize(("name", "entry"), fixtures("pickles"))
def test_a_pickle_opens_whole(name, entry):
    value = opened(entry)
    if "is" in entry:
        assert value is samples.functions_and_classes()[name]
        return
    again = pickle.loads(pickle.dumps(value))
    for each in value, again:
        assert describing.shortfalls(entry["facts"], describing.facts(each)) == []
        assert repr(each) + (getattr(each, "_repr_html_", str)() or "")


def test_what_was_pickled_can_still_be_used():
    game = released("game with moves to redo")
    assert (game.redo().move, game.assistance) == (game.history[-1], ("hints", "solver"))
    position = released("position")
    assert position == released("game").position
    results = released("results from a position")
    assert results == aw.simulate(aw.strategies.scout, 12, 1, start=position, compiled=False)
    with pytest.raises(aw.AlpineError, match="Simulate again with seed=1"):
        results.mean("cards_to_spare")
    assert aw.Game(1, start=position).position.after(aw.REST).set_aside == ()
    assert aw.AlpineGame(1, rules=released("rules")).rules.set_aside == 0
    assert results.replay(3).turn == results[3].turns
    assert released("draw").probability(aw.longest_run >= 4) == released("probability")
    assert aw.Game(samples.SEED).play(released("hint")).move == released("hint").move
    assert released("class results").without("duplicate").to_frame().games.tolist() == [1]
    for name in "distribution", "joint distribution", "comparison", "review", "forecasts":
        assert len(released(name).to_frame()) > 1


def test_the_pickles_name_every_module_that_a_release_could():
    texts = {
        argument
        for each in fixtures("pickles")
        for _, argument, _ in pickletools.genops(base64.b64decode(each.values[1]["pickle"]))
    }
    assert len([t for t in texts if isinstance(t, str) and t.startswith("alpine_widget.")]) >= 36


def accepts_every_call(old, new):
    """Whether a function with the `new` parameters takes all that one with the `old` did."""
    by_name = {parameter[0]: parameter for parameter in new}
    old_names = [name for name, _, _ in old]
    for place, (name, kind, default) in enumerate(old):
        if name not in by_name or default not in (None, by_name[name][2]):
            return False
        if by_name[name][1] not in (kind, "POSITIONAL_OR_KEYWORD"):
            return False
        if kind in POSITIONAL and new.index(by_name[name]) != place:
            return False
    added = [parameter for parameter in new if parameter[0] not in old_names]
    return all(default is not None or kind.startswith("VAR_") for _, kind, default in added)


@pytest.mark.parametrize(
    ("function", "accepted"),
    [
        (lambda a, b=1, *, c=2, d=3: 0, True),
        (lambda a=0, b=1, c=2: 0, True),
        (lambda a, b=1, *, c=2, d: 0, False),
        (lambda a, d=0, b=1, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, b=5, *, c=2: 0, False),
        (lambda x, b=1, *, c=2: 0, False),
    ],
)
def test_the_comparison_of_signatures(function, accepted):
    old = describing.parameters(lambda a, b=1, *, c=2: 0)
    assert accepts_every_call(old, describing.parameters(function)) is accepted


@pytest.mark.parametrize(("name", "members"), fixtures("names"))
def test_a_public_name_keeps_its_members_and_signatures(name, members):
    present = describing.interface(name)
    if inspect.isclass(kind := getattr(aw, name, None)):
        present["()"] = describing.constructor(kind)
    assert set(members) <= set(present)
    changed = [
        member
        for member, old in members.items()
        if old is not None and not accepts_every_call(old, present[member])
    ]
    assert changed == []
