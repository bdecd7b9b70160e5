"""The live dealer as a still picture, for a saved notebook or an export."""

from html import escape

from ...model.cards import BY_NUMBER
from ...pictures.cards import GOLD, INK, face, image, placed
from ...support.wording import shortened
from ..shared.protocol import LiveChart
from .protocol import LastHand, LiveView

_WIDTH, _HEIGHT, _GROUND = 640, 410, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 66, 604, 76, 246  # Of the chart.
_BLUE, _MUTED, _EXACT = "#14609f", "#435a70", "#b34f00"
_CARD = 50


def live_picture(view: LiveView) -> str:
    summary = " ".join(filter(None, [view["figure"], view["detail"]]))
    drawing = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="12" fill="#d5e8f6"/>',
        f'<path d="M0 {_GROUND}H{_WIDTH}V{_HEIGHT - 12}q0 12-12 12H12q-12 0-12-12Z"'
        ' fill="#24486b"/>',
        f'<rect x="14" y="58" width="{_WIDTH - 28}" height="232" rx="9" fill="#fbfdff"/>',
        _text(shortened(view["title"], 56), 16, 26, 16, INK, "start", 650),
        _text(shortened(view["setting"], 48), 16, 46, 12, _MUTED, "start"),
        _text(view["figure"], _WIDTH - 16, 28, 20, _BLUE, "end", 650),
        _text(view["detail"], _WIDTH - 16, 46, 12, _MUTED, "end"),
        _text(view["exact"], _RIGHT, 282, 12, _EXACT, "end", 650),
        *_chart(view["chart"]),
        *(_hand(view["last"]) if view["last"] else []),
    ]
    return image("".join(drawing), _WIDTH, _HEIGHT, f"{view['title']} {summary}".strip())


def _text(
    words: str, x: float, y: float, size: int, ink: str, anchor: str, weight: int = 400
) -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" font-weight="{weight}" fill="{ink}"'
        f' text-anchor="{anchor}">{escape(words)}</text>'
    )


def _x(share: float) -> float:
    return _LEFT + share * (_RIGHT - _LEFT)


def _y(share: float) -> float:
    return _BOTTOM - min(share, 1) * (_BOTTOM - _TOP)


def _chart(chart: LiveChart) -> list[str]:
    parts = [_text(shortened(chart["axis"], 40), _x(0.5), 282, 12, _MUTED, "middle")]
    for tick in chart["up"]:
        y = _y(tick["at"])
        parts.append(f'<path d="M{_LEFT} {y:.1f}H{_RIGHT}" stroke="#7f9cb766"/>')
        parts.append(_text(tick["label"], _LEFT - 6, y + 4, 11, _MUTED, "end"))
    parts += [_text(t["label"], _x(t["at"]), 262, 11, INK, "middle") for t in chart["across"]]
    exact = f'fill="none" stroke="{_EXACT}" stroke-width="2"'
    for place, bar in enumerate(chart["bars"]):
        left, right = (_x((place + edge) / len(chart["bars"])) for edge in (0.12, 0.88))
        outline = f"M{left:.1f} {_BOTTOM}V{_y(bar['height']):.1f}H{right:.1f}V{_BOTTOM}"
        parts.append(f'<path d="{outline}" fill="{_BLUE}" opacity=".8"/>')
        if bar["exact"] is not None:
            parts.append(f'<path d="M{left:.1f} {_y(bar["exact"]):.1f}H{right:.1f}" {exact}/>')
    if line := chart["line"]:
        share, low, high = ([f"{_x(p[0]):.1f},{_y(p[i]):.1f}" for p in line] for i in (1, 2, 3))
        parts.append(
            f'<polygon points="{" ".join(low + high[::-1])}" fill="{_BLUE}" opacity=".2"/>'
        )
        pen = f'fill="none" stroke="{_BLUE}" stroke-width="2"'
        parts.append(f'<polyline points="{" ".join(share)}" {pen}/>')
    if chart["exact"] is not None:
        parts.append(f'<path d="M{_LEFT} {_y(chart["exact"]):.1f}H{_RIGHT}" {exact}/>')
    return parts


def _hand(last: LastHand) -> list[str]:
    step = min(_CARD + 4, (_WIDTH - 32 - _CARD) / max(len(last["cards"]) - 1, 1))
    left = (_WIDTH - _CARD - step * (len(last["cards"]) - 1)) / 2
    caption = shortened(f"{last['label']}: {last['verdict']}", 80)
    parts = [_text(caption, _WIDTH / 2, _GROUND + 19, 13, "#eaf3fb", "middle")]
    ring = f'<rect width="100" height="140" rx="9" fill="none" stroke="{GOLD}" stroke-width="7"/>'
    for place, card in enumerate(last["cards"]):
        counts = place in last["marked"]
        drawing = face(str(BY_NUMBER[card])) + (ring if counts else "")
        parts.append(
            placed(drawing, left + place * step, _GROUND + (27 if counts else 33), _CARD / 100)
        )
    return parts
