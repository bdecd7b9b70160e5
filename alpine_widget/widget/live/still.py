"""The dealer as a still picture, for a saved notebook or a slide."""

from textwrap import wrap

from ...model.cards import BY_NUMBER
from ...pictures.cards import BLUE, GOLD, INK, MUTED, Picture, face, lettered, placed
from ...pictures.plain_charts import EXACT_INK, chart_picture
from ...support.wording import shortened
from .protocol import LastHand, LiveView

_WIDTH, _HEIGHT, _GROUND = 640, 410, 300
_CARD = 50


def still_of(view: LiveView, outcome: Picture | None) -> Picture:
    """`outcome` is the picture of the last one, unless that is a hand of cards."""
    summary, last = " ".join(filter(None, [view["figure"], view["detail"]])), view["last"]
    title = wrap(shortened(view["title"], 140), 72) if len(view["title"]) > 58 else [view["title"]]
    size = 16 if title == [view["title"]] and len(view["title"]) <= 58 else 13
    drawing = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="12" fill="#d5e8f6"/>',
        f'<path d="M0 {_GROUND}H{_WIDTH}V{_HEIGHT - 12}q0 12-12 12H12q-12 0-12-12Z"'
        ' fill="#24486b"/>',
        f'<rect x="14" y="58" width="{_WIDTH - 28}" height="232" rx="9" fill="#fbfdff"/>',
        *(
            lettered(line, 16, 33 - 7 * len(title[:2]) + 14 * row, "start", size, INK, 650)
            for row, line in enumerate(title[:2])
        ),
        lettered(shortened(view["setting"], 48), 16, 48, "start", 12, MUTED, 400),
        lettered(view["figure"], _WIDTH - 16, 28, "end", 20, BLUE, 650),
        lettered(view["detail"], _WIDTH - 16, 48, "end", 12, MUTED, 400),
        lettered(view["exact"], _WIDTH - 36, 282, "end", 12, EXACT_INK, 650),
        placed(chart_picture(view["chart"], _WIDTH - 36, 225).drawing, 20, 62, 1),
    ]
    if last:
        caption = shortened(f"{last['label']}: {last['verdict']}", 80)
        drawing.append(lettered(caption, _WIDTH / 2, _GROUND + 19, "middle", 13, "#eaf3fb", 400))
        drawing += _cards(last)
    if outcome:
        scale = min(1.3, (_WIDTH - 32) / outcome.width, 76 / outcome.height)
        drawing.append(placed(outcome.drawing, (_WIDTH - scale * outcome.width) / 2, 328, scale))
    return Picture("".join(drawing), _WIDTH, _HEIGHT, f"{view['title']} {summary}".strip())


def _cards(last: LastHand) -> list[str]:
    step = min(_CARD + 4, (_WIDTH - 32 - _CARD) / max(len(last["cards"]) - 1, 1))
    left, parts = (_WIDTH - _CARD - step * (len(last["cards"]) - 1)) / 2, []
    ring = f'<rect width="100" height="140" rx="9" fill="none" stroke="{GOLD}" stroke-width="7"/>'
    for place, card in enumerate(last["cards"]):
        counts = place in last["marked"]
        drawing = face(str(BY_NUMBER[card])) + (ring if counts else "")
        parts.append(
            placed(drawing, left + place * step, _GROUND + (27 if counts else 33), _CARD / 100)
        )
    return parts
