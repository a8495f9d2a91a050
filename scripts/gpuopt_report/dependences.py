"""The order that memory imposes on the kernels of one process."""

from dataclasses import dataclass, field
from itertools import combinations

from .names import Name
from .profile import ANYWHERE, Entry, Launch, Range


@dataclass
class Graph:
    process: int = field(compare=False)
    # In the order of their first launches; the other members use indices into this.
    kernels: list[Name]
    # (earlier, later) and why, without the edges that others imply.
    edges: dict[tuple[int, int], str]
    # For each kernel, those with no path to or from it.
    beside: list[list[int]]


def build_graphs(entries: list[Entry]) -> list[Graph]:
    """One graph for each run, but only the first of those that are alike."""
    graphs: list[Graph] = []
    for process, run in split_runs(entries):
        if (graph := build_graph(process, run)) not in graphs:
            graphs.append(graph)
    return graphs


def split_runs(entries: list[Entry]) -> list[tuple[int, list[Entry]]]:
    runs: list[tuple[int, dict[Launch, Entry]]] = []
    latest: dict[int, dict[Launch, Entry]] = {}
    for entry in entries:
        if entry.process is None or entry.started is None:
            continue
        # Containers reuse process numbers, but a run lists each kind of launch only once.
        if entry.process not in latest or entry.launch in latest[entry.process]:
            latest[entry.process] = {}
            runs.append((entry.process, latest[entry.process]))
        latest[entry.process][entry.launch] = entry
    return [(process, list(run.values())) for process, run in runs]


def build_graph(process: int, run: list[Entry]) -> Graph:
    touched: dict[Name, tuple[set[Range], set[Range]]] = {}
    for entry in sorted(run, key=lambda entry: entry.started or 0):
        reads, writes = touched.setdefault(entry.launch.name, (set(), set()))
        reads.update(entry.reads)
        writes.update(entry.writes)

    memory = list(touched.values())
    edges = {}
    ancestors: list[set[int]] = [set() for _ in memory]
    for later, known in enumerate(ancestors):
        for earlier in reversed(range(later)):
            if earlier not in known and (why := conflict(*memory[earlier], *memory[later])):
                edges[earlier, later] = why
                known |= {earlier} | ancestors[earlier]

    beside: list[list[int]] = [[] for _ in memory]
    for earlier, later in combinations(range(len(memory)), 2):
        if earlier not in ancestors[later]:
            beside[earlier].append(later)
            beside[later].append(earlier)
    return Graph(process, list(touched), edges, beside)


def conflict(
    read: set[Range], written: set[Range], reads: set[Range], writes: set[Range]
) -> str | None:
    """Why a kernel that reads and writes must wait for one that has read and written."""
    cases = {
        "reads what it wrote": (written, reads),
        "updates what it wrote": (written, writes),
        "overwrites what it read": (read, writes),
    }
    for why, (first, second) in cases.items():
        if overlap(first - {ANYWHERE}, second - {ANYWHERE}):
            return why
    return "may touch the same memory" if any(overlap(*pair) for pair in cases.values()) else None


def overlap(first: set[Range], second: set[Range]) -> bool:
    return any(a[0] <= b[1] and b[0] <= a[1] for a in first for b in second)
