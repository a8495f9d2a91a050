"""The report as one HTML page that needs nothing else."""

from collections.abc import Iterator
from pathlib import Path

from . import report as text
from .baseline import Comparison
from .graph_plot import plot_graph
from .listing import render_listing
from .markup import Markup, table, tag
from .model import Function
from .profile import Entry
from .report import Report
from .style import STYLE

HEAD = f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>gpuopt report</title>
<style>{STYLE}</style>
"""


def render_page(report: Report, folders: tuple[Path, ...]) -> str:
    sections = (
        tag("section", describe(function, report, folders), id=f"f{index}")
        for index, function in enumerate(report.functions)
    )
    return HEAD + tag("body", overview(report), sections, stray_times(report)) + "</html>\n"


def aside(words: str) -> Markup:
    return tag("p", words, class_="aside")


def overview(report: Report) -> Iterator[Markup]:
    yield tag("h1", "gpuopt report")
    yield aside(
        "Figures are before → after gpuopt, for each kernel under its own name. Occupancy is what "
        "the registers allow; gpuopt trades it for loads in flight where it predicts a gain."
    )
    rows = []
    for index, function in enumerate(report.functions):
        if function.is_kernel:
            name, *cells = text.summary_row(function, "→")
            rows.append([tag("a", name, href=f"#f{index}"), *cells])
    yield table(text.SUMMARY_HEADER, rows)
    if report.lacks_figures:
        yield aside(text.UNMEASURED)
    if report.comparison:
        yield from baseline(report.comparison)
    if report.times is not None:
        yield from dependences(report)


def stray_times(report: Report) -> Iterator[Markup]:
    if stray := report.stray_times():
        yield tag("h2", "Times of kernels that have changed, or are not in the records")
        for entry in stray:
            yield from times(entry, f"{entry.launch.name.short}: ")


def baseline(comparison: Comparison) -> Iterator[Markup]:
    yield tag("h2", "Against the baseline")
    yield tag("p", comparison.verdict)
    yield tag(
        "ul",
        (tag("li", line, class_="regression") for line in comparison.regressions),
        (tag("li", f"Not compared: {line}") for line in comparison.skipped),
    )


def dependences(report: Report) -> Iterator[Markup]:
    yield tag("h2", "Dependences between kernels")
    if not report.graphs:
        yield aside(text.NO_GRAPH)
        return
    yield aside(
        "An arrow points to the kernel that must wait. A kernel with a thick green border could "
        f"run side by side with another. {text.PROFILE_LIMITS}"
    )
    for graph in report.graphs:
        yield tag("h3", f"Process {graph.process}")
        yield plot_graph(graph)
        yield tag("ul", (tag("li", line) for line in text.describe_graph(graph)))


def describe(function: Function, report: Report, folders: tuple[Path, ...]) -> Iterator[Markup]:
    yield tag("h2", function.title)
    yield tag("p", tag("code", function.name.signature), class_="aside")
    if not function.is_kernel:
        yield aside("A device function that was not inlined into its kernels.")
        yield from render_listing(function, folders)
        return
    yield table(text.SUMMARY_HEADER[2:], [text.summary_row(function, "→")[2:]])
    yield from render_listing(function, folders)

    yield tag("h3", "Reads and writes")
    if function.footprint:
        yield table(["argument", "what one launch does"], sorted(function.footprint), "footprint")
    else:
        yield aside("It touches no global memory.")

    if report.times is not None:
        yield tag("h3", "Measured times")
        entries = report.times_of(function)
        if not entries:
            yield aside(f"Not measured: {report.why_untimed(function)}.")
        for entry in entries:
            yield from times(entry)


def times(entry: Entry, prefix: str = "") -> Iterator[Markup]:
    yield tag("p", prefix + text.describe_launch(entry.launch))
    yield table(text.TIMES_HEADER, text.times_rows(entry))
