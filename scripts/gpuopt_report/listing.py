"""A function's source, with each decision under its line."""

from collections.abc import Iterator
from pathlib import Path

from .curve_plot import plot_curve
from .hints import with_hints
from .markup import Markup, tag
from .model import Decision, Function, Location
from .sources import Source, find_source

LABELS = {"Passed": "applied", "Missed": "refused"}


def render_listing(function: Function, folders: tuple[Path, ...]) -> Iterator[Markup]:
    places = [function.location]
    places += [place for d in function.decisions for place in (d.location, d.cause)]
    places += [curve.location for curve in function.curves]
    yield from notes(function, None)
    for file in dict.fromkeys(place.file for place in places if place):
        here = sorted({place for place in places if place and place.file == file})
        source = find_source(file, function.records, folders)
        heading = file
        if not source:
            heading += " was not found; name its folder with --source-dir"
        elif source.is_newer:
            heading += " is newer than the records, so lines may have moved"
        body = rows(function, here, source or Source([], False))
        yield tag("div", tag("div", heading, class_="file"), body, class_="listing")


def rows(function: Function, places: list[Location], source: Source) -> Iterator[Markup]:
    shown = {place.line for place in places}
    start = function.location
    whole = source.function(start.line) if start and start in places else range(0)
    shown.update(whole, *(source.around(p.line) for p in places if p.line not in whole))
    causes = {d.cause.line for d in function.decisions if d.cause and d.cause in places}
    for number in sorted(shown):
        if number - 1 not in shown and number != min(shown):
            yield tag("div", tag("span", "⋮"), class_="line")
        code = source.lines[number - 1] if number <= len(source.lines) else ""
        style = "line cause" if number in causes else "line"
        yield tag("div", tag("span", str(number)), tag("code", code), class_=style)
        for place in places:
            if place.line == number:
                yield from notes(function, place)


def notes(function: Function, place: Location | None) -> Iterator[Markup]:
    folded = []
    for decision, hint in with_hints([d for d in function.decisions if d.location == place]):
        if is_minor(decision) and not hint:
            folded.append(note(decision, hint))
        else:
            yield note(decision, hint)
    if folded:
        yield tag("details", tag("summary", f"{len(folded)} more about variants"), folded)
    yield from (plot_curve(curve) for curve in function.curves if curve.location == place)


def is_minor(decision: Decision) -> bool:
    """Most kernels are tried in many variants, and those remarks would bury the source."""
    return decision.name == "InVariant" or decision.text.startswith("no variant '")


def note(decision: Decision, hint: str | None) -> Markup:
    label = LABELS.get(decision.kind, "note")
    advice = [tag("div", tag("b", "You could change: "), hint, class_="hint")] if hint else []
    return tag("div", tag("b", label), " ", decision.text, advice, class_=f"remark {label}")
