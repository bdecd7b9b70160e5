"""Reads a chart's values back from its SVG, by the labels on its axes, as a student would."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest


def drawn_in(page):
    return [Drawn(b64decode(each)) for each in re.findall(r'svg\+xml;base64,([^"]*)', page)]


def near(points, error=0.01):
    return [pytest.approx(point, abs=error) for point in points]


def _numbers(text):
    return [float(each) for each in re.findall(r"-?[\d.]+", text)]


def _read(ticks, pixel):
    """Under words, the places count from 0."""
    labels = [re.sub("[,%]", "", label).replace("−", "-") for label in ticks]
    try:
        first, last = float(labels[0]), float(labels[-1])
    except ValueError:
        first, last = 0, len(labels) - 1
    start, *_, end = ticks.values()
    return first + (pixel - start) / (end - start) * (last - first)


class Drawn:
    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.words = [each.text for each in root.findall(".//{*}text")]
        body = root.find("{*}g")
        self.layers = body.findall("{*}g[@fill]")
        self.up, self.across, self._levels = {}, {}, []
        for each, after in zip(body, [*body[1:], None], strict=True):
            if each.get("stroke-dasharray"):
                self._levels.append(_numbers(each.get("d"))[1])
            elif "H" in (path := each.get("d", "")):
                self.up[after.text] = _numbers(path)[1]
            elif path:
                self.across["".join(after.itertext())] = _numbers(path)[0]

    def _point(self, x, *ys):
        return _read(self.across, x), *(_read(self.up, y) for y in ys)

    def _steps(self, layer, pattern):
        paths = "".join(each.get("d") for each in self.layers[layer].findall("{*}path"))
        return map(_numbers, re.findall(pattern, paths))

    def line(self, layer):
        return [self._point(*each) for each in self._steps(layer, r"[ML][\d. ]+")]

    def strokes(self, layer):
        return len([*self._steps(layer, "M")])

    def dots(self, layer):
        circles = self.layers[layer].findall("{*}circle")
        return [self._point(float(each.get("cx")), float(each.get("cy"))) for each in circles]

    def intervals(self, layer):
        return [self._point(*each) for each in self._steps(layer, r"M[\d. ]+V[\d.]+")]

    def bars(self, layer):
        """The left, the right, the foot and the head of each."""
        return [
            (_read(self.across, left), *self._point(right, foot, head))
            for left, foot, head, right, _ in self._steps(layer, "M.*?z")
        ]

    @property
    def levels(self):
        return [_read(self.up, y) for y in self._levels]
