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
from pathlib import Path

from report import BASELINES, CLANG, GPUOPT, NVCC, NVCC_RESTRICT, Case, mismatches, table

FOLDER = Path(__file__).absolute().parent
HARNESS = FOLDER / "harness"
CANNOT_RUN = 2


def library(build: str) -> Path:
    return FOLDER / "builds" / f"{build}.so"


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}': {error}") from error


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--filter", type=pattern, default="", help="regex for the cases to run: kernel/problem")
    add("--builds", type=pattern, default="", help="regex for the builds to run beside clang")
    add("--repetitions", type=int, default=9, help="samples for each time (default: 9)")
    add("--no-checks", action="store_true", help="skip overlapping pointers and 1024-thread blocks")
    add("--json", type=Path, help="also write the measurements to this file")
    add("--list", action="store_true", help="print the cases and stop; needs no GPU")
    return parser


def list_cases() -> list[str]:
    listing = subprocess.run(
        [HARNESS, "--list", library(CLANG)], stdout=subprocess.PIPE, text=True, check=False
    )
    if listing.returncode:
        sys.exit(CANNOT_RUN)
    return listing.stdout.split()


def harness_command(options: argparse.Namespace) -> list[str]:
    command = [str(HARNESS), str(options.repetitions)]
    standard = [*BASELINES, GPUOPT]
    extra = {path.stem for path in FOLDER.glob("builds/*.so")}.difference(standard)
    for build in standard + sorted(extra):
        if build == CLANG or options.builds.search(build):
            timed_only = options.no_checks or build in (NVCC, NVCC_RESTRICT)
            command += ["--timed" if timed_only else "--checked", str(library(build))]
    return command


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
    options = parser.parse_args()
    if options.repetitions < 2:
        parser.error(f"argument --repetitions: {options.repetitions} is less than 2")
    if not HARNESS.is_file():
        parser.error("build the benchmarks with 'ninja -C build bench' and run build/bench/run.py")
    names = [name for name in list_cases() if options.filter.search(name)]
    if not names:
        parser.error(f"argument --filter: no case matches '{options.filter.pattern}'")
    if options.list:
        print("\n".join(names))
        return 0

    cases, failed = measure(harness_command(options), names)
    if cases:
        print(table(cases), flush=True)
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
