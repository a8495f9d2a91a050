"""Lays out energy beside time: for each case, and as the study of gpuopt's transforms."""

from collections.abc import Mapping, Sequence
from statistics import geometric_mean

from report import CLANG, GPUOPT, Case, Measurement, columns, ratios, speedup

UNKNOWN = "-"
METHOD = "Energy is the whole GPU's, with the kernel launched back to back and so with L2 warm."


def failures(cases: Sequence[Case]) -> list[str]:
    """A line for each reason that NVML had no answer."""
    energies = (m["energy"] for case in cases for m in case["builds"].values())
    reasons = {energy for energy in energies if isinstance(energy, str)}
    return [f"NVML cannot say how much energy was used: {reason}" for reason in sorted(reasons)]


def figures(measurement: Measurement) -> list[str]:
    """Microseconds, millijoules and watts."""
    time, energy = f"{measurement['microseconds']:.1f}", measurement["energy"]
    if not isinstance(energy, dict):
        return [time, UNKNOWN, UNKNOWN]
    return [time, f"{energy['joules'] * 1e3:.2f}", f"{energy['watts']:.0f}"]


def saving(cases: Sequence[Case], build: str, over: str) -> str:
    """How many times less energy a build uses, as a geomean."""
    savings = []
    for case in cases:
        own, other = (case["builds"][name]["energy"] for name in (build, over))
        if not isinstance(own, dict) or not isinstance(other, dict):
            return UNKNOWN
        savings.append(other["joules"] / own["joules"])
    return f"{geometric_mean(savings):.2f}x"


def energy_table(cases: Sequence[Case]) -> str:
    builds = list(cases[0]["builds"])
    pairs = ratios(builds)
    rows = [
        ["", *(cell for build in builds for cell in (build, "", "")), *(b for b, _ in pairs)],
        ["case", *["us", "mJ", "W"] * len(builds), *(f"/{over}" for _, over in pairs)],
    ]
    for case in cases:
        cells = [cell for build in builds for cell in figures(case["builds"][build])]
        rows.append([case["case"], *cells, *(saving([case], *pair) for pair in pairs)])
    rows.append(["geomean", *["", "", ""] * len(builds), *(saving(cases, *p) for p in pairs)])
    legend = "The ratios say how many times less energy a run takes."
    return "\n".join([*columns(rows), METHOD, legend, *failures(cases)])


def study_table(cases: Sequence[Case], twins: Mapping[str, Sequence[str]]) -> str:
    """Markdown, with a row for each build. `twins` has the builds that each one stood for."""
    rows = [
        ["us / mJ / W", *(case["case"] for case in cases), "speed-up", "energy saving"],
        ["---"] * (len(cases) + 3),
    ]
    for build in cases[0]["builds"]:
        cells = [" / ".join(figures(case["builds"][build])) for case in cases]
        faster = geometric_mean(speedup(case, build, CLANG) for case in cases)
        rows.append([build, *cells, f"{faster:.2f}x", saving(cases, build, CLANG)])
    notes = [
        f"{cases[0]['device']}. The ratios are geomeans over plain {CLANG}.",
        f"no-X is {GPUOPT} with `-gpuopt-disable=X`.",
        *(f"The same code as {b}: {', '.join(same)}." for b, same in twins.items() if same),
        METHOD,
        *failures(cases),
    ]
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", *notes])
