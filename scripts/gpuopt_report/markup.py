"""HTML and SVG elements. Whatever is not itself an element is escaped."""

from collections.abc import Iterable
from html import escape

# A line of the file ends after these.
BLOCKS = {"div", "h1", "h2", "h3", "li", "p", "svg", "tr"}


class Markup(str):
    """Text that is already HTML."""


def tag(name: str, /, *children: str | Iterable[str], **attributes: str | float) -> Markup:
    """In attributes, class_ stands for class, and text_anchor for text-anchor."""
    opening = name
    for key, value in attributes.items():
        shown = escape(value) if isinstance(value, str) else f"{value:g}"
        opening += f' {key.strip("_").replace("_", "-")}="{shown}"'
    parts = (p for child in children for p in ([child] if isinstance(child, str) else child))
    inside = "".join(part if isinstance(part, Markup) else escape(part) for part in parts)
    return Markup(f"<{opening}>{inside}</{name}>" + ("\n" if name in BLOCKS else ""))


def table(header: list[str], rows: Iterable[Iterable[str]], style: str = "figures") -> Markup:
    head = tag("tr", (tag("th", cell) for cell in header))
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag("div", tag("table", head, body, class_=style), class_="scroll")


def svg(width: float, height: float, label: str, shapes: Iterable[str]) -> Markup:
    box = f"0 0 {width:g} {height:g}"
    return tag("svg", shapes, width=width, height=height, viewBox=box, role="img", aria_label=label)
