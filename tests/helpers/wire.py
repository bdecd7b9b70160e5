"""A stand-in for one browser view, talking to a widget through its comm."""

import itertools
import json
import re

from alpine_widget import Cards

from .games import SORTED_DECK

_view_ids = itertools.count(1)


class Wire:
    def __init__(self, game):
        self.game = game
        self.view = next(_view_ids)
        self.numbers = itertools.count(1)
        self.received = []
        self.state = game.get_state()
        others = game.comm.send

        def send(data, **kwargs):
            data = json.loads(json.dumps(data))
            self.received.append(data)
            self.state.update(data.get("state", {}))
            others(data=data, **kwargs)

        game.comm.send = send

    @property
    def table(self):
        return json.loads(self.state["_table"])

    @property
    def says(self):
        return " | ".join(f"{r['headline']}. {r['detail']}" for r in self.table["remarks"])

    def deliver(self, method, **data):
        self.game.comm.handle_msg({"content": {"data": {"method": method, **data}}, "buffers": []})

    def message(self, action, **fields):
        envelope = {"view": self.view, "number": next(self.numbers)}
        return {"action": action, "revision": self.table["revision"], **envelope, **fields}

    def click(self, action, **fields):
        self.deliver("custom", content=self.message(action, **fields))

    def make(self, moves):
        """Each move by clicks."""
        for move in moves:
            self.click("rest") if str(move) == "rest" else self.play(str(move))
            if (self.table["round"] or {}).get("lastCard"):
                self.click("turn_card", marks=[])
        return self

    def ask(self, action, **fields):
        self.click(action, **fields)
        return next(data["content"] for data in reversed(self.received) if "content" in data)

    def accept_offer(self):
        self.click(**self.table["offer"]["intent"])

    def select(self, cards):
        for card in cards.split():
            self.click("select", card=card, on=True)

    def play(self, cards, box=""):
        self.select(cards)
        self.click("play", cards=self.table["selection"], box=box)


def cards_named(state):
    text = json.dumps(
        {k: v for k, v in state.items() if k not in ("_esm", "_css", "layout")}, ensure_ascii=False
    )
    named = re.findall(r"\b(?:10|[2-9AJQK])(?:[CDHS]\b|[♣♦♥♠])", text)
    return {Cards(card)[0] for card in named} | {card for card in SORTED_DECK if card.name in text}


def everything_in(game):
    """All that a saved game must bring back."""
    timeline = game._timeline
    return timeline._replace(shelved=(), clicked_lines=()), game.record()
