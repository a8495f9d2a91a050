"""Reads clang's saved optimisation records."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from .inputs import InputError, read_text
from .model import Curve, Decision, Function, Location, Prediction, Resources
from .names import Name, demangle

# A base loader leaves every scalar a string, so a hash such as 12e4 or a kernel "no" survives.
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
START = re.compile(r"^--- !(?=[A-Z])", re.MULTILINE)
OURS = re.compile(r"^Pass: +['\"]?gpuopt['\"]? *$", re.MULTILINE)
NO_RECORDS = (
    "Compile with -O2 or -O3, -fpass-plugin=libgpuopt.so and -Xarch_device "
    "-fsave-optimization-record. Without -Xarch_device, '-c -o FILE' makes the host's records "
    "overwrite the device's."
)


@dataclass
class Record:
    where: str
    symbol: str
    decision: Decision
    arguments: list[tuple[str, str]]

    def values(self, key: str) -> list[str]:
        return [value for name, value in self.arguments if name == key]


def read_records(paths: Sequence[Path]) -> list[Function]:
    """The functions in the given files, and in the *.opt.yaml files under the given folders."""
    files = dict.fromkeys(file for path in paths for file in find_files(path))
    records = {file: list(parse_file(file)) for file in files}
    names = demangle(record.symbol for found in records.values() for record in found)
    by_symbol: dict[str, list[Function]] = {}
    for file, found in records.items():
        for function in gather(file, found, names):
            # A template is compiled again in each file that uses it.
            alike = by_symbol.setdefault(function.name.symbol, [])
            if function not in alike:
                alike.append(function)
    if not by_symbol:
        raise InputError(f"no records of gpuopt in {', '.join(map(str, paths))}. {NO_RECORDS}")
    return sorted(
        (function for alike in by_symbol.values() for function in alike),
        key=lambda f: (not f.is_kernel, f.location or Location("", 0, 0), f.title),
    )


def find_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*.opt.yaml") if file.is_file())
    if not files:
        raise InputError(f"{path}: this folder has no *.opt.yaml files. {NO_RECORDS}")
    return files


def parse_file(path: Path) -> Iterator[Record]:
    # Most records are other passes', so only gpuopt's go to the parser.
    head, *documents = START.split(text := read_text(path))
    if text.startswith("RMRK"):
        raise InputError(f"{path}: bitstream records; use -fsave-optimization-record=yaml")
    if not documents and head.strip():
        raise InputError(f"{path}: not a file of optimisation records in YAML")
    if documents and not text.rstrip().endswith("\n..."):
        raise InputError(f"{path}: the last record is cut short; did the compilation finish?")
    line = 1 + head.count("\n")
    for document in documents:
        if OURS.search(document):
            yield parse_record(f"{path}:{line}", document)
        line += document.count("\n")


def parse_record(where: str, document: str) -> Record:
    kind, _, body = document.partition("\n")
    try:
        fields = yaml.load(body, LOADER)
        items = fields.get("Args", [])
        arguments = [(k, str(v)) for item in items for k, v in item.items() if k != "DebugLoc"]
        cause = next((location_in(item) for item in items if "Cause" in item), None)
        text = "".join(value for _, value in arguments)
        decision = Decision(kind.strip(), str(fields["Name"]), text, location_in(fields), cause)
        return Record(where, str(fields["Function"]), decision, arguments)
    except yaml.YAMLError as error:
        raise InputError(f"{where}: invalid YAML: {getattr(error, 'problem', error)}") from error
    except (KeyError, ValueError, TypeError, AttributeError) as error:
        raise malformed(where, error) from error


def malformed(where: str, error: Exception) -> InputError:
    cause = f"it has no {error}" if isinstance(error, KeyError) else error
    return InputError(f"{where}: malformed record: {cause}")


def location_in(fields: dict[str, Any]) -> Location | None:
    place = fields.get("DebugLoc")
    if not place or int(place["Line"]) < 1:
        return None
    return Location(str(place["File"]), int(place["Line"]), int(place["Column"]))


def gather(file: Path, records: list[Record], names: dict[str, Name]) -> Iterator[Function]:
    """A kernel's records end with its summary. What has none is a device function."""
    pending: dict[str, Function] = {}
    for record in records:
        function = pending.setdefault(record.symbol, Function(names[record.symbol], file))
        try:
            add(record, function)
        except (KeyError, ValueError) as error:
            raise malformed(record.where, error) from error
        if function.is_kernel:
            yield pending.pop(record.symbol)
    yield from pending.values()


def add(record: Record, function: Function) -> None:
    decision, named = record.decision, dict(record.arguments)
    if decision.name == "Kernel":
        function.is_kernel = True
        function.location = decision.location
        function.architecture, function.source_hash = named["Architecture"], named["Source"]
        function.before, function.after = resources(named, "Before"), resources(named, "After")
    elif decision.name == "Footprint":
        argument, _, effect = named["Region"].partition(": ")
        function.footprint.append((argument, effect))
    elif decision.name == "Curve":
        function.curves.append(Curve(decision.location, predictions(record)))
    else:
        function.decisions.append(decision)
        if decision.name == "Variant":
            function.variants.append(named["Plan"])
        # A loop's decision follows its curve.
        factor = re.match(r"by (\d+)", named.get("Plan", ""))
        curve = function.curves[-1] if function.curves else None
        if decision.name == "Unrolled" and factor and curve and curve.location == decision.location:
            curve.chosen = curve.chosen or int(factor[1])


def resources(named: dict[str, str], when: str) -> Resources | None:
    if f"Registers{when}" not in named:
        return None
    keys = ("Registers", "Spills", "Stack", "Occupancy")
    return Resources(*(int(named[key + when]) for key in keys))


def predictions(record: Record) -> list[Prediction]:
    rows = zip(*map(record.values, ("Factor", "Time", "Occupancy")), strict=True)
    points = [Prediction(int(factor), float(time), int(share)) for factor, time, share in rows]
    if not points or not all(math.isfinite(point.time) for point in points):
        raise ValueError("a curve needs finite times")
    return points
