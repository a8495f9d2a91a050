"""Draws a dependence graph in rows, each kernel below those that it waits for."""

from itertools import pairwise
from statistics import fmean

from .dependences import Graph
from .markup import Markup, svg, tag

BOX_WIDTH, BOX_HEIGHT, GAP, ROW_HEIGHT = 190, 32, 20, 76
LABEL_LENGTH = 24
# A row's place for a kernel (k, k), or for the edge (earlier, later) to pass through.
Slot = tuple[int, int]


def plot_graph(graph: Graph) -> Markup:
    depths = [0] * len(graph.kernels)
    for earlier, later in sorted(graph.edges):
        depths[later] = max(depths[later], depths[earlier] + 1)
    routes = {
        (a, b): [(a, a), *[(a, b)] * (depths[b] - depths[a] - 1), (b, b)] for a, b in graph.edges
    }
    rows: list[dict[Slot, list[Slot]]] = [{} for _ in range(max(depths) + 1)]
    for kernel, depth in enumerate(depths):
        rows[depth][kernel, kernel] = []
    for (earlier, _), route in routes.items():
        for depth, (above, slot) in enumerate(pairwise(route), depths[earlier] + 1):
            rows[depth].setdefault(slot, []).append(above)
    width = max(sum(map(width_of, row)) for row in rows)
    centres = place(rows, width)

    shapes = []
    for (a, b), route in routes.items():
        stops = [(centres[d][slot], top_of(d)) for d, slot in enumerate(route, depths[a])]
        shapes += arrow(stops, graph.edges[a, b])
    for kernel, depth in enumerate(depths):
        shapes.append(box(graph, kernel, centres[depth][kernel, kernel], top_of(depth)))
    height = top_of(max(depths)) + BOX_HEIGHT + 2
    return tag("div", svg(width, height, "Dependences between kernels", shapes), class_="scroll")


def width_of(slot: Slot) -> int:
    return BOX_WIDTH + GAP if slot[0] == slot[1] else GAP


def top_of(depth: int) -> int:
    return 2 + depth * ROW_HEIGHT


def place(rows: list[dict[Slot, list[Slot]]], width: int) -> list[dict[Slot, float]]:
    """Orders each row by where its edges come from, so that few of them cross."""
    centres: list[dict[Slot, float]] = []
    for row in rows:
        pull = {slot: fmean([centres[-1][s] for s in above] or [0]) for slot, above in row.items()}
        left = (width - sum(map(width_of, row))) / 2
        centres.append({})
        for slot in sorted(row, key=pull.__getitem__):
            centres[-1][slot] = left + width_of(slot) / 2
            left += width_of(slot)
    return centres


def arrow(stops: list[tuple[float, int]], why: str) -> list[Markup]:
    path = f"M{stops[0][0]:g},{stops[0][1]}"
    for (x, y), (to_x, to_y) in pairwise(stops):
        start, end = y + BOX_HEIGHT, to_y - 8
        middle = (start + end) / 2
        path += f" V{start} C{x:g},{middle:g} {to_x:g},{middle:g} {to_x:g},{end}"
    x, y = stops[-1]
    return [
        tag("path", tag("title", why), d=path, class_="edge"),
        tag("path", d=f"M{x:g},{y} l-4,-8 h8 z", class_="head"),
    ]


def box(graph: Graph, kernel: int, x: float, y: int) -> Markup:
    name = graph.kernels[kernel]
    label = name.short if len(name.short) <= LABEL_LENGTH else "…" + name.short[1 - LABEL_LENGTH :]
    return tag(
        "g",
        tag("title", name.signature),
        tag("rect", x=x - BOX_WIDTH / 2, y=y, width=BOX_WIDTH, height=BOX_HEIGHT, rx=6),
        tag("text", label, x=x, y=y + BOX_HEIGHT / 2 + 4, text_anchor="middle"),
        class_="node free" if graph.beside[kernel] else "node",
    )
