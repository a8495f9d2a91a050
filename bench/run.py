#!/usr/bin/env python3
"""Times every build of the kernels, checks gpuopt against plain clang, and prints a table.

Exits with 1 if a gpuopt build differs from plain clang or a kernel faults, and with 2 if
nothing can run.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from energy_report import energy_table, study_table
from report import BASELINES, CLANG, GPUOPT, NVCC, NVCC_RESTRICT, Case, mismatches, table

FOLDER = Path(__file__).absolute().parent
HARNESS = FOLDER / "harness"
CANNOT_RUN = 2
TIMED_RUNS, TRAINING_RUNS = 9, 45
STUDY_CASES = "/large"


def library(options: argparse.Namespace, build: str) -> Path:
    return FOLDER / ("study" if options.study else "builds") / f"{build}.so"


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}': {error}") from error


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--filter", type=pattern, help="regex for the cases to run: kernel/problem")
    add("--builds", type=pattern, default="", help="regex for the builds to run beside clang")
    add(
        "--repetitions",
        type=int,
        help=f"runs of each case (default: {TIMED_RUNS}, and {TRAINING_RUNS} with --train)",
    )
    add("--no-checks", action="store_true", help="skip overlapping pointers and 1024-thread blocks")
    add("--json", type=Path, help="also write the measurements to this file")
    add("--list", action="store_true", help="print the cases and stop; needs no GPU")
    add(
        "--window",
        type=float,
        default=0.4,
        metavar="SECONDS",
        help="the least time over which each energy is measured (default: %(default)s)",
    )
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--energy", action="store_true", help="also report energy and mean power from NVML")
    mode(
        "--study",
        action="store_true",
        help="print Markdown: time and energy of n-body and Barnes-Hut with each transform off "
        f"(default filter: {STUDY_CASES})",
    )
    mode("--train", metavar="BUILD", help="only launch this build, so that it writes its profile")
    return parser


def parse_options(parser: argparse.ArgumentParser) -> argparse.Namespace:
    options = parser.parse_args()
    if options.filter is None:
        options.filter = pattern(STUDY_CASES if options.study else "")
    if options.repetitions is None:
        options.repetitions = TIMED_RUNS if options.train is None else TRAINING_RUNS
    if options.repetitions < 2:
        parser.error(f"argument --repetitions: {options.repetitions} is less than 2")
    if not 0 < options.window <= 60:
        parser.error(f"argument --window: {options.window} is not above 0 and at most 60")
    if not HARNESS.is_file() or not library(options, CLANG).is_file():
        target = "bench-study" if options.study else "bench"
        parser.error(
            f"build the benchmarks with 'ninja -C build {target}' and run build/bench/run.py"
        )
    if options.train is not None and not library(options, options.train).is_file():
        parser.error(f"argument --train: there is no build named '{options.train}'")
    return options


def list_cases(options: argparse.Namespace) -> list[str]:
    listing = subprocess.run(
        [HARNESS, "--list", library(options, CLANG)], stdout=subprocess.PIPE, text=True, check=False
    )
    if listing.returncode:
        sys.exit(CANNOT_RUN)
    return listing.stdout.split()


def choose_builds(options: argparse.Namespace) -> dict[str, list[str]]:
    """The builds to measure. In the study, each stands for the later ones with the same code."""
    found = {path.stem for path in library(options, CLANG).parent.glob("*.so")}
    standard = [*BASELINES, GPUOPT]
    builds = [build for build in standard if build in found] + sorted(found.difference(standard))
    groups: dict[bytes | str, list[str]] = {}
    for build in builds:
        if build == CLANG or options.builds.search(build):
            code = library(options, build).read_bytes() if options.study else build
            groups.setdefault(code, []).append(build)
    return {first: twins for first, *twins in groups.values()}


def harness_command(options: argparse.Namespace, builds: Iterable[str]) -> list[str]:
    command = [str(HARNESS), str(options.repetitions)]
    if options.energy or options.study:
        command += ["--energy", str(options.window)]
    for build in builds:
        timed_only = options.no_checks or build in (NVCC, NVCC_RESTRICT)
        command += ["--timed" if timed_only else "--checked", str(library(options, build))]
    return command


def train(options: argparse.Namespace, names: list[str]) -> int:
    build = str(library(options, options.train))
    command = [str(HARNESS), "--train", str(options.repetitions), build, *names]
    status = subprocess.run(command, check=False).returncode
    return status if status in (0, CANNOT_RUN) else 1


def measure(command: list[str], names: list[str]) -> tuple[list[Case], list[str]]:
    """Returns the cases that ran, and the names of those that stopped the harness."""
    cases: list[Case] = []
    failed: list[str] = []
    while pending := names[len(cases) + len(failed) :]:
        harness = subprocess.run(command + pending, stdout=subprocess.PIPE, text=True, check=False)
        if harness.returncode == CANNOT_RUN:
            sys.exit(CANNOT_RUN)
        lines = harness.stdout.splitlines()
        cases += map(json.loads, lines)
        failed += pending[len(lines) :][:1]
    return cases, failed


def main() -> int:
    parser = make_parser()
    options = parse_options(parser)
    names = [name for name in list_cases(options) if options.filter.search(name)]
    if not names:
        parser.error(f"argument --filter: no case matches '{options.filter.pattern}'")
    if options.list:
        print("\n".join(names))
        return 0
    if options.train is not None:
        return train(options, names)

    builds = choose_builds(options)
    cases, failed = measure(harness_command(options, builds), names)
    if cases:
        print(study_table(cases, builds) if options.study else table(cases), flush=True)
        if options.energy:
            print(f"\n{energy_table(cases)}", flush=True)
    errors = mismatches(cases) + [f"{name}: did not finish" for name in failed]
    for error in errors:
        print(f"error: {error}", file=sys.stderr)
    if not errors:
        runs = sum(len(case["builds"][CLANG]["outcomes"]) for case in cases)
        print(f"No {GPUOPT} build differs from plain {CLANG} in {runs} runs.")
    if options.json:
        options.json.write_text(json.dumps(cases, indent=1) + "\n")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
