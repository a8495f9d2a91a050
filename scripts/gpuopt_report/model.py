"""What the records say about a build."""

from dataclasses import dataclass, field
from pathlib import Path

from .names import Name


@dataclass(frozen=True, order=True)
class Location:
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" + (f":{self.column}" if self.column else "")


@dataclass(frozen=True)
class Resources:
    registers: int
    spills: int
    stack: int
    occupancy: int


@dataclass(frozen=True)
class Prediction:
    factor: int
    time: float
    occupancy: int


@dataclass
class Curve:
    location: Location | None
    points: list[Prediction]
    chosen: int | None = None


@dataclass(frozen=True)
class Decision:
    kind: str  # Passed, Missed or Analysis
    name: str
    text: str
    location: Location | None
    cause: Location | None = None


@dataclass
class Function:
    """A kernel on one architecture, or a device function that was not inlined."""

    name: Name
    records: Path = field(compare=False)
    is_kernel: bool = False
    architecture: str = ""
    source_hash: str = ""
    location: Location | None = None
    before: Resources | None = None
    after: Resources | None = None
    decisions: list[Decision] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)
    # Pairs of an argument and what the kernel does with it.
    footprint: list[tuple[str, str]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.name.short + (f" ({self.architecture})" if self.architecture else "")

    def count(self, kind: str) -> int:
        return sum(decision.kind == kind for decision in self.decisions)
