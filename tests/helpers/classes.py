"""A small class, for the tests of `load_class`."""

import csv
import io

import openpyxl

from alpine_widget import Game, strategies

NAMES = ["José Núñez", "Zoë O’Brien", "Søren, Jr.", 'Ann "Ace" Lee', "Björk; B", "Ida"]


def finished(seed, strategy=strategies.cautious, **options):
    game = Game(seed, **options)
    game.autoplay(strategy)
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


def read(results):
    return [[game.name, game.record()] for game in results.games]
