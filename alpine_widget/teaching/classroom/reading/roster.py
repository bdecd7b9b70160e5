"""`Roster`: the class list, which says who is who. It guesses nothing."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.wording import abridged
from ...names import are_unrelated, name_key
from .answer_columns import AnswerColumns
from .headings import ColumnChoice, Table, is_about_another
from .identities import Person, Sender, make_names_unique, spelling_of
from .name_columns import WhoColumns
from .roster_files import read_roster
from .rows import Whence


class Roster:
    def __init__(self, source: Any, encoding: str | None, known_as: Any) -> None:
        self.layout, entries = read_roster(source, encoding)
        self.people: list[Person] = []
        self._by_id: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        for row, name, spellings, ids in entries:
            sender = Sender(Whence(0, row, "the roster"), name, {})
            person = Person(name, dict(enumerate(ids)), [sender], (name, *spellings, *ids))
            self.people.append(person)
            self._by_name[spelling_of(name)].append(person)
            for id in set(map(_id_key, ids)):
                self._by_id[id].append(person)
        make_names_unique(self.people)
        if not isinstance(known_as, Mapping | None):
            raise AlpineError("known_as is a dict, like {'Ada L.': 'al7@example.org'}.")
        self._known_as = {name_key(str(k)): self._one(str(v)) for k, v in (known_as or {}).items()}

    def _one(self, text: str) -> Person:
        found = self._with_id(text) or self._by_name.get(spelling_of(text), [])
        if len(found) != 1:
            raise AlpineError(
                f"In known_as, {quoted(text)} must be the name, email or id of one student on the"
                f" roster, and it fits {len(found)}."
            )
        return found[0]

    def _with_id(self, text: str) -> list[Person]:
        """Canvas gives the login, which is often the start of the email."""
        key = _id_key(text)
        return self._by_id.get(key) or self._by_id.get(key.partition("@")[0], [])

    def _with_name(self, text: str) -> list[Person]:
        return (text and self._by_name.get(spelling_of(text))) or self._with_id(text)

    def columns_in(
        self, table: Table, answers: AnswerColumns, who: WhoColumns, told: tuple[ColumnChoice, ...]
    ) -> WhoColumns:
        """The columns whose cells are on the roster, where the headings found no such."""
        rows = table.body[:200]
        others = [
            c
            for c in range(table.width)
            if c not in answers.read and not is_about_another(table.words(c))
        ]

        def names_in(columns: Sequence[int]) -> int:
            names = map(WhoColumns(columns).name_in, rows)
            return sum(bool(name) and spelling_of(name) in self._by_name for name in names)

        def ids_in(column: int) -> int:
            """A small number may be a mark, or the form's count of its rows."""
            cells = [row.cell(column).strip() for row in rows]
            return sum(bool(self._with_id(c)) and not re.fullmatch(r"\d{0,3}", c) for c in cells)

        if told[0] is None:
            choices = [who.names, *([c] for c in others), *([c, c + 1] for c in others)]
            if 2 * names_in(best := max(choices, key=names_in)) >= len(rows):
                who = who._replace(names=best, is_guess=False, notes=())
        is_open = told[1] is None and others and not any(map(ids_in, who.ids))
        if is_open and 2 * ids_in(column := max(others, key=ids_in)) >= len(rows):
            who = who._replace(ids=[column, *who.ids])
        return who

    def match(self, senders: Sequence[Sender]) -> Iterable[Person | str]:
        """For the rows of one file: whose each is, or else why that cannot be told."""
        known = Counter(c for each in senders for c, id in each.ids.items() if self._with_id(id))
        has_emails = any("@" in id for id in self._by_id)
        for each in senders:
            # The roster can judge an id only if it has ids of that kind.
            ids = [id for c, id in each.ids.items() if known[c] or (has_emails and "@" in id)]
            yield self._whose(each, ids)

    def _whose(self, sender: Sender, ids: Sequence[str]) -> Person | str:
        for text in *sender.ids.values(), sender.name:
            if name_key(text) in self._known_as:
                return self._known_as[name_key(text)]
        named = self._with_name(sender.name)
        found = list(dict.fromkeys(person for id in ids for person in self._with_id(id)))
        names = [name for name in (sender.name, *sender.other_names) if name and "@" not in name]
        if names and not named and not any(_id_key(id) in self._by_id for id in ids):
            # Only the start of an email fits, and a stranger's may do that.
            found = [p for p in found if not all(are_unrelated(n, p.name) for n in names)]
        if ids and not found and not (named and not any(each.ids for each in named)):
            return f"{quoted(ids[0])} is not on the roster. {_fix(ids[0])}"
        if found and named and not set(found) & set(named):
            found += named
        elif len(found) != 1:
            found = [each for each in found if each in named] or found or named
            for others in map(self._with_name, sender.other_names) if len(found) != 1 else ():
                found = [each for each in others if not found or each in found] or found
                if len(found) == 1:
                    break
        if len(found) == 1:
            return found[0]
        if found:
            fitting = abridged([quoted(each.name) for each in found], 4)
            return f"This could be from {fitting}. Put the right id in its row or its file's name."
        return (
            f"{quoted(sender.name)} is not on the roster. {_fix(sender.name)}"
            if sender.name
            else ("This has no name, email or id. Put one in its row or its file's name.")
        )


def _id_key(id: str) -> str:
    """A spreadsheet drops the zeros before a number."""
    key = name_key(id).lstrip("'")
    return key.lstrip("0") if key.isdigit() else key


def _fix(text: str) -> str:
    return f"If you know who it is, give known_as={{{quoted(text)}: their id}}."
