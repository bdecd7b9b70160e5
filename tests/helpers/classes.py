"""A small class, for the tests of `load_class`."""

import csv
import io
import zipfile
from html.parser import HTMLParser

import openpyxl

from alpine_widget import Game, check_answer, hand_in, strategies
from alpine_widget.teaching.exercises.checked_answers import LATEST

NAMES = ["José Núñez", "Zoë O’Brien", "Søren, Jr.", 'Ann "Ace" Lee', "Björk; B", "Ida"]


def finished(seed, strategy=strategies.cautious, **options):
    return by_hand(Game(seed, **options), strategy)


def by_hand(game, strategy):
    """To its end, as a student might click it."""
    while game.status == "playing":
        game.play(strategy(game.position))
    return game


RECORDS = [finished(seed).record() for seed in range(len(NAMES))]
ANSWERS = [list(pair) for pair in zip(NAMES, RECORDS, strict=True)]
TABLE = [["Name", "Record"], *ANSWERS]


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def line_of(name, answers, games=()):
    """The hand-in of a student with a kernel of their own."""
    LATEST.clear()
    for number, answer in answers.items():
        check_answer(number, answer)
    return hand_in(name, games)


def tags_in(html):
    tags, page = set(), HTMLParser()
    page.handle_starttag = lambda tag, _: tags.add(tag)
    page.feed(html)
    return tags


def read(results):
    return [[game.name, game.record()] for game in results.games]
