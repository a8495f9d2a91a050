"""Plots a loop's predicted time and occupancy against its unroll factor."""

import math
from collections.abc import Iterator

from .markup import Markup, svg, tag
from .model import Curve

WIDTH, HEIGHT = 360, 170
LEFT, RIGHT, TOP, BOTTOM = 44, 348, 28, 132


def plot_curve(curve: Curve) -> Markup:
    times = [point.time for point in curve.points]
    shares = [float(point.occupancy) for point in curve.points]
    panels = [
        ("Predicted time (rolled loop = 1)", times, max(1, math.ceil(2 * max(times)) / 2), "time"),
        ("Estimated occupancy without a register cap (%)", shares, 100, "occupancy"),
    ]
    drawn = (svg(WIDTH, HEIGHT, panel[0], shapes(curve, *panel)) for panel in panels)
    return tag("div", drawn, class_="plots")


def shapes(curve: Curve, title: str, values: list[float], top: float, style: str) -> Iterator[str]:
    def height(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / top

    yield tag("text", title, x=LEFT, y=14, class_="title")
    for tick in (0, top / 2, top):
        yield tag("line", x1=LEFT, x2=RIGHT, y1=height(tick), y2=height(tick), class_="grid")
        yield tag("text", f"{tick:g}", x=LEFT - 6, y=height(tick) + 4, text_anchor="end")
    yield tag("text", "unroll factor", x=(LEFT + RIGHT) / 2, y=HEIGHT - 5, text_anchor="middle")

    step = (RIGHT - LEFT) / len(values)
    places = [(LEFT + step * (i + 0.5), height(value)) for i, value in enumerate(values)]
    yield tag("polyline", points=" ".join(f"{x:g},{y:g}" for x, y in places), class_=style)
    for point, value, (x, y) in zip(curve.points, values, places, strict=True):
        chosen = point.factor == curve.chosen
        if chosen:
            yield tag("line", x1=x, x2=x, y1=TOP, y2=BOTTOM, class_="chosen")
        tip = tag("title", f"by {point.factor}: {value:g}" + (" (chosen)" if chosen else ""))
        yield tag("circle", tip, cx=x, cy=y, r=5 if chosen else 3, class_=style)
        weight = "title" if chosen else "tick"
        yield tag(
            "text", str(point.factor), x=x, y=BOTTOM + 16, text_anchor="middle", class_=weight
        )
