"""The command line."""

import argparse
import io
import signal
import sys
from pathlib import Path

from .baseline import compare
from .dependences import build_graphs
from .inputs import InputError
from .page import render_page
from .profile import add_up, read_profile
from .records import read_records
from .report import Report
from .terminal import printable, render_text


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="gpuopt-report",
        description="Shows what gpuopt did to each kernel, from the records that clang saves "
        "with -Xarch_device -fsave-optimization-record.",
        epilog="The exit status is 1 after a regression against the baseline, and 2 on bad input.",
    )
    add = parser.add_argument
    add("records", nargs="+", type=Path, help="a file of records, or a folder with *.opt.yaml")
    add("-v", "--verbose", action="store_true", help="also print each decision and hint")
    add("--html", type=Path, metavar="FILE", help="also write a self-contained page")
    add("--profile", type=Path, metavar="FILE", help="add measured times and kernel dependences")
    add(
        "--baseline",
        type=Path,
        metavar="RECORDS",
        action="append",
        help="fail if a kernel gained spills or lost occupancy since these records; repeatable",
    )
    add(
        "--source-dir",
        type=Path,
        metavar="DIR",
        action="append",
        default=[],
        help="look here first for the sources that the page shows; repeatable",
    )
    return parser.parse_intermixed_args()


def run(arguments: argparse.Namespace) -> int:
    for folder in arguments.source_dir:
        if not folder.is_dir():
            raise InputError(f"{folder}: not a folder")
    report = Report(read_records(arguments.records), None, [], None)
    if arguments.profile:
        entries = read_profile(arguments.profile)
        report.times, report.graphs = add_up(entries), build_graphs(entries)
    if arguments.baseline:
        baseline = [function for function in read_records(arguments.baseline) if function.is_kernel]
        report.comparison = compare(report.kernels, baseline)
    if arguments.html:
        page = render_page(report, tuple(arguments.source_dir))
        arguments.html.write_text(page, encoding="utf-8", errors="replace")
    sys.stdout.write(render_text(report, arguments.verbose))
    return 1 if report.comparison and report.comparison.regressions else 0


def main() -> int:
    # Neither a closed pipe nor a terminal without Unicode may look like a regression.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return run(parse_arguments())
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    print(f"gpuopt-report: error: {printable(message)}", file=sys.stderr)
    return 2
