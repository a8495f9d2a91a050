"""Reads the measured times that a program built with -gpuopt-profile-generate writes."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .inputs import InputError
from .model import Function
from .names import Name, demangle

VERSION = 1
ORIGINAL = "original"
# The same as the plugin's.
MAX_MEBIBYTES = 64
MAX_DEPTH = 16
# Both bounds are included.
Range = tuple[int, int]
ANYWHERE: Range = (0, 2**53 - 1)


@dataclass(frozen=True)
class Timing:
    launches: int
    nanoseconds: float

    def __add__(self, other: "Timing") -> "Timing":
        launches = self.launches + other.launches
        total = self.launches * self.nanoseconds + other.launches * other.nanoseconds
        return Timing(launches, total / launches)


@dataclass(frozen=True)
class Launch:
    """A kind of launch."""

    name: Name
    source_hash: str
    architecture: str
    grid: tuple[int, ...]
    block: tuple[int, ...]
    iterations: int | None

    def is_of(self, kernel: Function) -> bool:
        ours = (self.name, self.source_hash, self.architecture)
        return ours == (kernel.name, kernel.source_hash, kernel.architecture)


@dataclass(frozen=True)
class Entry:
    launch: Launch
    model: str
    plans: dict[str, Timing]
    process: int | None
    started: int | None
    reads: list[Range]
    writes: list[Range]


def read_within_limit(path: Path) -> str:
    limit = MAX_MEBIBYTES << 20
    if path.stat().st_size <= limit:
        # A pipe's size shows only as it is read.
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) <= limit:
            return data.decode("utf-8-sig", errors="replace")
    raise InputError(f"{path}: the profile is larger than the limit of {MAX_MEBIBYTES} MiB")


def check_depth(text: str, path: Path) -> None:
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    depth = 0
    for token in re.finditer(r'"[^"]*"?|([\[{])|([\]}])', unescaped):
        depth += bool(token[1]) - bool(token[2])
        if depth < 0:
            return  # The parser stops here too.
        if depth > MAX_DEPTH:
            raise InputError(
                f"{path}: the profile is nested deeper than the limit of {MAX_DEPTH} levels"
            )


def read_profile(path: Path) -> list[Entry]:
    text = read_within_limit(path)
    check_depth(text, path)
    try:
        top = json.loads(text)
    except ValueError as error:
        raise InputError(f"{path}: invalid JSON: {error}") from error
    at = f"{path}: profile"
    expect(isinstance(top, dict), at, "an object")
    expect(top.get("version") == VERSION, f"{at}.version", f"{VERSION}, which this release reads")
    items = top.get("measurements")
    at += ".measurements"
    expect(isinstance(items, list), at, "an array")
    for index, item in enumerate(items):
        expect(isinstance(item, dict), f"{at}[{index}]", "an object")
        string(item.get("kernel"), f"{at}[{index}].kernel")
    names = demangle(item["kernel"] for item in items)
    return [entry(item, names[item["kernel"]], f"{at}[{i}]") for i, item in enumerate(items)]


def add_up(entries: list[Entry]) -> list[Entry]:
    """One entry for each kind of launch, with the times of all runs weighted by their launches."""
    sums: dict[Launch, Entry] = {}
    for new in entries:
        plans = dict(sums[new.launch].plans) if new.launch in sums else {}
        for plan, timing in new.plans.items():
            plans[plan] = plans[plan] + timing if plan in plans else timing
        sums[new.launch] = replace(new, plans=plans)
    return [total for total in sums.values() if total.plans]


def expect(holds: bool, at: str, wanted: str) -> None:
    if not holds:
        raise InputError(f"{at}: expected {wanted}")


def string(value: Any, at: str) -> str:
    expect(isinstance(value, str), at, "a string")
    return str(value)


def whole(value: Any, at: str, least: int = 0) -> int:
    expect(type(value) is int and least <= value < 2**63, at, f"a whole number from {least}")
    return int(value)


def extents(value: Any, at: str) -> tuple[int, ...]:
    expect(isinstance(value, list) and len(value) == 3, at, "three extents")
    return tuple(whole(extent, at, 1) for extent in value)


def ranges(value: Any, at: str) -> list[Range]:
    if value is None:
        return [ANYWHERE]
    pairs = isinstance(value, list) and all(isinstance(r, list) and len(r) == 2 for r in value)
    expect(pairs, at, "pairs of addresses")
    expect(all(type(bound) is int for pair in value for bound in pair), at, "whole addresses")
    return [(low, high) for low, high in value if low <= high]


def timing(value: Any, at: str) -> Timing:
    expect(isinstance(value, dict), at, "an object")
    time = value.get("nanoseconds")
    expect(type(time) in (int, float) and 0 < time < 2**63, f"{at}.nanoseconds", "a positive time")
    return Timing(whole(value.get("launches"), f"{at}.launches", 1), time)


def entry(item: dict[str, Any], name: Name, at: str) -> Entry:
    def optional(key: str) -> int | None:
        return whole(item[key], f"{at}.{key}") if key in item else None

    expect(isinstance(item.get("plans"), dict), f"{at}.plans", "an object")
    return Entry(
        Launch(
            name,
            string(item.get("source"), f"{at}.source"),
            string(item.get("architecture"), f"{at}.architecture"),
            extents(item.get("grid"), f"{at}.grid"),
            extents(item.get("block"), f"{at}.block"),
            optional("iterations"),
        ),
        string(item.get("model", ""), f"{at}.model"),
        {plan: timing(value, f"{at}.plans.{plan}") for plan, value in item["plans"].items()},
        optional("process"),
        optional("started"),
        ranges(item.get("reads"), f"{at}.reads"),
        ranges(item.get("writes"), f"{at}.writes"),
    )
