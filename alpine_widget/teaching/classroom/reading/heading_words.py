"""What the words of a heading say about its column."""

from __future__ import annotations

import re
from enum import IntEnum

from ...names import plain_words

_FULL = "name|nom|nombre|nome|naam|navn|namn"
_GIVEN = "first ?name|given name|forename|vorname|prenom|voornaam|fornavn|fornamn"
_FAMILY = "last ?name|surname|family name|nachname|nom de famille|apellidos?|cognome|sobrenome"
_PERSON = "student|pupil|learner|player|participant|etudiant|eleve|estudiante|alumno|schuler"
_LABEL = "e ?mail|user ?name|login|courriel|correo|(student )?id( number)?"
_NOT_A_STUDENT = "course|class|quiz|file|team|group|teacher|strategy|form|partner"


class Rank(IntEnum):
    """How surely a heading is that of the students' names."""

    NONE, LABEL, MENTION, NAME = range(4)


def words_of(heading: str) -> str:
    """Without the number that a form adds to a repeated heading, or puts before a question."""
    return " ".join(re.sub(r"\d+", "", " ".join(plain_words(heading))).split())


def rank_of(words: str) -> Rank:
    if is_about_another(words):
        return Rank.NONE
    own = rf"(what (is|s) )?((your|full|{_PERSON})( s)? )*"
    if re.fullmatch(rf"{own}({_FULL}|{_GIVEN}|{_FAMILY}|{_PERSON})", words):
        return Rank.NAME
    if re.search(rf"\b({_LABEL})\b", words):
        return Rank.LABEL
    return Rank.MENTION if re.search(rf"\b({_FULL})\b", words) else Rank.NONE


def is_about_another(words: str) -> bool:
    """As in "your partner's name", "name of your tutor" and "course id"."""
    unbracketed = re.split(r"\b(?:as|so|for|in|on)\b", words)[0]
    owners = re.findall(r"\b(\w+) s \w|\bname of (?:your |the )?(\w+)", unbracketed)
    others = [o for pair in owners for o in pair if o and not re.fullmatch(f"what|{_PERSON}", o)]
    return bool(others or re.search(rf"\b({_NOT_A_STUDENT})\b", unbracketed))


def is_about_the_response(words: str) -> bool:
    """Such a number differs between two rows of one student."""
    return re.search(r"\b(respon|submission|attempt|deal|seed)", words) is not None


def is_whole_name(words: str) -> bool:
    return re.fullmatch(rf"(your )?({_FULL})( s)?", words) is not None


def is_given_name(words: str) -> bool:
    return _asks_for(_GIVEN, _FAMILY, words)


def is_family_name(words: str) -> bool:
    return _asks_for(_FAMILY, _GIVEN, words)


def ends_in_name(words: str) -> bool:
    """Many languages make the heading of either name by putting something before 'name'."""
    return re.fullmatch(rf"\w+({_FULL})", words) is not None and rank_of(words) != Rank.LABEL


def is_own_id(words: str) -> bool:
    """Whether it can be nothing but the student's own email, login or number."""
    own = rf"(what (is|s) )?((your|{_PERSON})( s)? ?)*"
    labelled = rf"{own}({_LABEL})( address)?|{own}({_PERSON}) ?(number|no)"
    return re.fullmatch(labelled, words) is not None


def mentions_id(words: str) -> bool:
    return rank_of(words) == Rank.LABEL or (words.endswith("id") and not is_about_another(words))


def _asks_for(part: str, other_part: str, words: str) -> bool:
    if re.fullmatch(part, f"{words} name"):  # 'First' and 'Last' alone.
        return True
    is_both = re.search(rf"\b({other_part}|and)\b", words)
    return bool(re.search(rf"\b({part})\b", words)) and not is_both and not is_about_another(words)
