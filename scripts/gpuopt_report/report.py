"""The tables and notes that the terminal and the page have in common."""

from dataclasses import dataclass

from .baseline import Comparison
from .dependences import Graph
from .model import Function
from .profile import ORIGINAL, Entry, Launch

SUMMARY_HEADER = [
    "kernel",
    "arch",
    "registers",
    "spills (B)",
    "stack (B)",
    "occupancy (%)",
    "applied",
    "refused",
    "variants",
]
TIMES_HEADER = ["plan", "time", "speed-up", "launches", ""]
UNMEASURED = (
    "A '?' means that ptxas did not measure the kernel: ptxas is missing or failed, "
    "or the kernel calls into another object."
)
PROFILE_LIMITS = (
    "Kernels without variants are not in profiles. They, copies and host code may impose "
    "an order that is not shown here."
)
NO_GRAPH = "The profile has no launch order, so there is no dependence graph."


@dataclass
class Report:
    functions: list[Function]
    # Added up over all runs; None without a profile.
    times: list[Entry] | None
    graphs: list[Graph]
    comparison: Comparison | None

    @property
    def kernels(self) -> list[Function]:
        return [function for function in self.functions if function.is_kernel]

    @property
    def lacks_figures(self) -> bool:
        return not all(kernel.before and kernel.after for kernel in self.kernels)

    def times_of(self, kernel: Function) -> list[Entry]:
        return [entry for entry in self.times or [] if entry.launch.is_of(kernel)]

    def why_untimed(self, kernel: Function) -> str:
        for launch in (entry.launch for entry in self.times or []):
            if (launch.name, launch.architecture) == (kernel.name, kernel.architecture):
                return "it has changed since it was measured"
        if not kernel.variants:
            return "kernels without variants are not in profiles"
        return f"the profile has no launch of it on {kernel.architecture}"

    def stray_times(self) -> list[Entry]:
        """Those of kernels that have changed, or are not in the records."""
        kernels = self.kernels
        return [e for e in self.times or [] if not any(map(e.launch.is_of, kernels))]


def summary_row(kernel: Function, arrow: str) -> list[str]:
    def change(figure: str) -> str:
        old, new = (getattr(when, figure, "?") for when in (kernel.before, kernel.after))
        return str(new) if old == new else f"{old} {arrow} {new}"

    variants = len(kernel.variants)
    return [
        kernel.name.short,
        kernel.architecture,
        *map(change, ("registers", "spills", "stack", "occupancy")),
        *map(str, (kernel.count("Passed") - variants, kernel.count("Missed"), variants)),
    ]


def describe_launch(launch: Launch) -> str:
    grid, block = ("x".join(map(str, extents)) for extents in (launch.grid, launch.block))
    loop = "" if launch.iterations is None else f", {launch.iterations} iterations"
    return f"grid {grid}, block {block}{loop}"


def times_rows(entry: Entry) -> list[list[str]]:
    """The fastest plan comes first."""
    original = entry.plans.get(ORIGINAL)
    return [
        [
            plan,
            duration(timing.nanoseconds),
            f"{original.nanoseconds / timing.nanoseconds:.2f}x" if original else "-",
            str(timing.launches),
            "the model's choice" if plan == entry.model else "",
        ]
        for plan, timing in sorted(entry.plans.items(), key=lambda item: item[1].nanoseconds)
    ]


def duration(nanoseconds: float) -> str:
    return f"{nanoseconds / 1e6:.2f} ms" if nanoseconds >= 1e6 else f"{nanoseconds / 1e3:.1f} us"


def describe_graph(graph: Graph) -> list[str]:
    names = [kernel.short for kernel in graph.kernels]
    lines = [f"{names[b]} waits for {names[a]}: {why}" for (a, b), why in graph.edges.items()]
    pairs = [
        f"{names[a]} could run side by side with {', '.join(later)}"
        for a, others in enumerate(graph.beside)
        if (later := [names[b] for b in others if b > a])
    ]
    return lines + (pairs or ["No two of these kernels could run side by side."])
