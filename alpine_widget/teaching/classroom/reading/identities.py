"""Decides which rows are one student's, and gives each student a name that no other has."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ....support.checks import quoted
from ....support.wording import abridged, capitalised
from ...names import are_different, are_unrelated, name_key, plain_words
from .rows import Whence

_CROWD = 3  # An email or id that so many different names give is nobody's own.


class Sender(NamedTuple):
    """What one row says of who sent it."""

    whence: Whence
    name: str
    ids: dict[int, str]  # By column.
    codes: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()  # The hand-in's, and the file's.

    @property
    def row(self) -> int:
        return self.whence.row


@dataclass(eq=False)
class Person:
    name: str = ""
    ids: dict[int, str] = field(default_factory=dict)
    senders: list[Sender] = field(default_factory=list)
    own_names: tuple[str, ...] = ()  # Those under which they may take a homework.

    @property
    def id(self) -> str:
        ids = self.ids.values() or filter(None, self.senders[0].codes if self.senders else ())
        return ", ".join(dict.fromkeys(ids))

    @property
    def remarks(self) -> list[str]:
        named = [each for each in self.senders if each.name]
        return [
            f"{capitalised(str(each.whence))} has the same email or id, but the name"
            f" {quoted(each.name)}. If that is someone else, give id_column=."
            for each in named
            if are_different(each.name, named[0].name)
        ]

    def contradicts(self, sender: Sender) -> bool:
        return any(name_key(self.ids.get(c, id)) != name_key(id) for c, id in sender.ids.items())


def identify(senders: Sequence[Sender]) -> tuple[list[Person], list[str]]:
    """The students in the order of their first rows, and notes on whatever is in doubt."""
    senders = _with_codes_judged(senders)
    crowded = _crowded_ids(senders)
    senders = [
        each._replace(ids={c: id for c, id in each.ids.items() if name_key(id) not in crowded})
        for each in senders
    ]
    people, torn = _by_ids([each for each in senders if each.ids])
    people += _by_names([each for each in senders if not each.ids])
    for person in people:
        person.senders.sort(key=lambda each: each.row)
        person.name = next((each.name for each in person.senders if each.name), "")
        person.own_names = person.name, *person.ids.values(), *person.senders[0].codes
    people.sort(key=lambda person: person.senders[0].row)
    doubts = {
        "Several different names share these emails or ids, so they were ignored": map(
            quoted, crowded
        ),
        "These rows share one email or id but differ in another, so they were kept apart": torn,
        "These rows were joined by name alone": map(_rows, filter(_rests_on_names, people)),
        "These students have the same name, and were kept apart": make_names_unique(people),
    }
    return people, [
        f"{doubt}: {abridged(found)}. If that is wrong, give id_column=."
        for doubt, cases in doubts.items()
        if (found := list(cases))
    ]


def _with_codes_judged(senders: Sequence[Sender]) -> Sequence[Sender]:
    """A code that comes again under one name is an id. One that strangers share is not."""
    ids, kept = [], []
    for place in range(len(senders[0].codes) if senders else 0):
        names = defaultdict(list)
        for each in senders:
            if each.codes[place] and each.name:
                names[each.codes[place]].append(each.name)
        shared = [group for group in names.values() if len(group) > 1]
        mixed = sum(any(are_unrelated(group[0], name) for name in group) for group in shared)
        if not shared:
            kept.append(place)
        elif 2 * mixed <= len(shared):
            ids.append(place)
    # These ids have no column here, so they are numbered below 0.
    return [
        each._replace(
            ids=each.ids | {-1 - place: each.codes[place] for place in ids if each.codes[place]},
            codes=tuple(each.codes[place] for place in kept),
        )
        for each in senders
    ]


def _crowded_ids(senders: Sequence[Sender]) -> list[str]:
    names: dict[str, list[str]] = defaultdict(list)
    for each in senders:
        for id in map(name_key, each.ids.values()):
            if each.name and all(are_different(each.name, name) for name in names[id][:_CROWD]):
                names[id].append(each.name)
    return [id for id, different in names.items() if len(different) >= _CROWD]


def _by_ids(senders: Sequence[Sender]) -> tuple[list[Person], list[str]]:
    people, torn = [], []
    owners: dict[object, Person] = {}
    # A row with both an email and an id goes first, to join those that have only one of them.
    for sender in sorted(senders, key=lambda each: -len(each.ids)):
        ids = [(column, name_key(id)) for column, id in sender.ids.items()]
        sharing = [owners[key] for key in (tuple(ids), *ids) if key in owners]
        person = next((each for each in sharing if not each.contradicts(sender)), None)
        if person is None:
            people.append(person := Person())
            torn += [f"{other.senders[0].row} and {sender.row}" for other in sharing[:1]]
        person.ids = sender.ids | person.ids
        person.senders.append(sender)
        for key in tuple(ids), *ids:
            owners.setdefault(key, person)
    return people, torn


def _by_names(senders: Sequence[Sender]) -> list[Person]:
    """They never join a student who has an id, since they may be a namesake's."""
    people: dict[object, Person] = defaultdict(Person)
    for sender in senders:
        people[
            (name_key(sender.name), sender.codes) if sender.name else sender.whence
        ].senders.append(sender)
    return list(people.values())


def across_files(files: Sequence[Sequence[Person]]) -> tuple[list[Person], list[str]]:
    """Joins the students of several files: by an email or id, or by a name that only one has."""
    people: list[Person] = []
    by_id, by_name, on_names = dict[str, Person](), defaultdict[str, list[Person]](list), []
    for number, file in enumerate(files):
        here = Counter(spelling_of(each.own_names[0]) for each in file)
        for each in file:
            key, ids = spelling_of(each.own_names[0]), list(map(name_key, each.ids.values()))
            earlier = [p for p in by_name[key] if not _have_other_ids(p, each)] if key else []
            known = [
                by_id[id]
                for id in ids
                if id in by_id
                and by_id[id].senders[-1].whence.source != each.senders[0].whence.source
            ]
            if not known and len(by_name[key]) == len(earlier) == here[key] == 1:
                known = earlier
                on_names.append(quoted(earlier[0].name))
            person = known[0] if known else Person(each.own_names[0])
            if not known:
                people.append(person)
                by_name[key].append(person)
            person.name = person.name or each.own_names[0]
            person.ids |= {1_000 * number + column: id for column, id in each.ids.items()}
            person.senders += each.senders
            person.own_names += each.own_names
            by_id |= {id: person for id in ids if id not in by_id}
    doubts = {
        "These students' files were joined by name alone": list(dict.fromkeys(on_names)),
        "These students have the same name, and were kept apart": make_names_unique(people),
    }
    return people, [
        f"{doubt}: {abridged(found)}. To be sure, give roster=."
        for doubt, found in doubts.items()
        if found
    ]


def spelling_of(name: str) -> str:
    """What "Zoë O'Neil" and 'ONEIL, Zoe' share."""
    return " ".join(sorted(plain_words(re.sub("['’`]", "", name))))


def _have_other_ids(first: Person, second: Person) -> bool:
    """An email is not compared with a number."""
    one, other = ({"@" in id for id in each.ids.values()} for each in (first, second))
    return bool(one & other)


def make_names_unique(people: Sequence[Person]) -> list[str]:
    """It returns the names that were shared."""
    for person in people:
        person.name = person.name or next(iter(person.ids.values()), _row_name(person))
    counts = Counter(name_key(person.name) for person in people)
    shared = {name_key(p.name): quoted(p.name) for p in people if counts[name_key(p.name)] > 1}
    taken = set(counts)
    for person in people:
        if name_key(person.name) in shared:
            person.name += f" ({next(iter(person.ids.values()), person.id or _row_name(person))})"
            while name_key(person.name) in taken:
                person.name += f" ({_row_name(person)})"
            taken.add(name_key(person.name))
    return list(shared.values())


def _row_name(person: Person) -> str:
    return str(person.senders[0].whence)


def _rests_on_names(person: Person) -> bool:
    return len(person.senders) > 1 and not all(each.ids for each in person.senders)


def _rows(person: Person) -> str:
    return f"{quoted(person.name)} ({abridged([str(each.row) for each in person.senders], 4)})"
