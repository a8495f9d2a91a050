"""The report as plain text."""

from collections.abc import Iterator

from . import report as text
from .hints import with_hints
from .model import Function
from .profile import Entry
from .report import Report

NAME_WIDTH = 60


def render_text(report: Report, verbose: bool) -> str:
    return "".join(printable(line.rstrip()) + "\n" for line in lines(report, verbose))


def printable(line: str) -> str:
    """A name must not be able to send commands to the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def lines(report: Report, verbose: bool) -> Iterator[str]:
    rows = [text.summary_row(kernel, "->") for kernel in report.kernels]
    yield from table([text.SUMMARY_HEADER, *([shorten(row[0]), *row[1:]] for row in rows)])
    if report.lacks_figures:
        yield from ("", text.UNMEASURED)
    if verbose:
        for function in report.functions:
            yield from decisions(function)
    if report.times is not None:
        yield from measurements(report)
    if report.comparison:
        yield from ("", f"Against the baseline: {report.comparison.verdict}")
        yield from (f"  regression: {line}" for line in report.comparison.regressions)
        yield from (f"  not compared: {line}" for line in report.comparison.skipped)


def shorten(name: str) -> str:
    """Instances of a template differ at the end."""
    half = NAME_WIDTH // 2
    return name if len(name) <= NAME_WIDTH else f"{name[: half - 3]}...{name[-half:]}"


def table(rows: list[list[str]], indent: str = "") -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        cells = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        yield indent + "  ".join([first.ljust(widths[0]), *cells])


def decisions(function: Function) -> Iterator[str]:
    yield from ("", function.title)
    for decision, hint in with_hints(function.decisions):
        yield (
            f"  {decision.location}: {decision.text}" if decision.location else f"  {decision.text}"
        )
        if hint:
            yield f"    hint: {hint}"
    yield from (f"  {argument}: {effect}" for argument, effect in sorted(function.footprint))


def measurements(report: Report) -> Iterator[str]:
    for kernel in report.kernels:
        for entry in report.times_of(kernel):
            yield from times(kernel.title, entry)
    for entry in report.stray_times():
        yield from times(f"{entry.launch.name.short} (changed, or not in the records)", entry)
    if untimed := [kernel for kernel in report.kernels if not report.times_of(kernel)]:
        yield from ("", "Not measured:")
        yield from (f"  {kernel.title}: {report.why_untimed(kernel)}" for kernel in untimed)
    for graph in report.graphs:
        yield from ("", f"Dependences in process {graph.process}:")
        yield from (f"  {line}" for line in text.describe_graph(graph))
    yield from ("", text.PROFILE_LIMITS if report.graphs else text.NO_GRAPH)


def times(title: str, entry: Entry) -> Iterator[str]:
    yield from ("", f"{title}: {text.describe_launch(entry.launch)}")
    yield from table([text.TIMES_HEADER, *text.times_rows(entry)], "  ")
