"""Judges the harness's measurements against plain clang's and lays them out."""

from collections.abc import Sequence
from statistics import geometric_mean
from typing import TypedDict

NVCC, NVCC_RESTRICT, CLANG, GPUOPT = "nvcc", "nvcc-restrict", "clang", "gpuopt"
BASELINES = (NVCC, NVCC_RESTRICT, CLANG)


class Energy(TypedDict):
    joules: float
    watts: float


class Measurement(TypedDict):
    microseconds: float
    noise: float
    registers: int
    local_bytes: int
    energy: Energy | str | None  # Why NVML cannot say, or None if it was not asked.
    outcomes: dict[str, str]


class Case(TypedDict):
    case: str
    device: str
    tuned: bool
    builds: dict[str, Measurement]


def differences(case: Case, build: str) -> list[str]:
    """The runs in which a build's outcome is not plain clang's."""
    expected = case["builds"][CLANG]["outcomes"]
    outcomes = case["builds"][build]["outcomes"]
    return [run for run, outcome in outcomes.items() if outcome != expected[run]]


def mismatches(cases: Sequence[Case]) -> list[str]:
    """A message for each gpuopt build of a case that differs from plain clang."""
    return [
        f"{case['case']}, {build}: differs from {CLANG} in {len(runs)} of "
        f"{len(measurement['outcomes'])} runs: {'; '.join(runs[:5])}"
        for case in cases
        for build, measurement in case["builds"].items()
        if build not in BASELINES and (runs := differences(case, build))
    ]


def speedup(case: Case, build: str, over: str) -> float:
    return case["builds"][over]["microseconds"] / case["builds"][build]["microseconds"]


def ratios(builds: Sequence[str]) -> list[tuple[str, str]]:
    """The speed-up columns, as a build and what it is compared with."""
    over_nvcc = [build for build in (NVCC_RESTRICT, CLANG, GPUOPT) if build in builds]
    return [(build, NVCC) for build in over_nvcc if NVCC in builds] + [
        (build, CLANG) for build in builds if build not in BASELINES
    ]


def time_cell(case: Case, build: str) -> str:
    measurement = case["builds"][build]
    mark = " " if not differences(case, build) else "~" if build in BASELINES else "!"
    return f"{measurement['microseconds']:.1f}{mark}r{measurement['registers']:<3}"


def case_row(case: Case, builds: Sequence[str]) -> list[str]:
    noise = max(m["noise"] / m["microseconds"] for m in case["builds"].values())
    return [
        case["case"],
        *(time_cell(case, build) for build in builds),
        *(f"{speedup(case, *pair):.2f}x" for pair in ratios(builds)),
        f"{noise:.1%}",
    ]


def geomean_row(name: str, cases: Sequence[Case], builds: Sequence[str]) -> list[str]:
    means = (geometric_mean(speedup(c, *pair) for c in cases) for pair in ratios(builds))
    return [f"geomean, {name}", *[""] * len(builds), *(f"{mean:.2f}x" for mean in means), ""]


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Aligns the first column to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]


def table(cases: Sequence[Case]) -> str:
    builds = list(cases[0]["builds"])
    rows = [
        ["", *builds, *(build for build, _ in ratios(builds)), ""],
        ["case", *["us regs"] * len(builds), *(f"/{over}" for _, over in ratios(builds)), "noise"],
    ]
    for name, tuned in (("plain", False), ("tuned", True)):
        if group := [case for case in cases if case["tuned"] == tuned]:
            rows += [case_row(case, builds) for case in group]
            rows.append(geomean_row(name, group, builds))
    legend = f"Results differ from plain {CLANG}'s: ~ for nvcc, which may; ! for {GPUOPT}."
    registers = "Registers are the original kernel's, also where a variant of it ran."
    return "\n".join([cases[0]["device"], *columns(rows), legend, registers])
