"""Compares a build's kernels with those of an earlier one."""

from dataclasses import dataclass, field
from os.path import commonprefix
from pathlib import PurePath

from .inputs import InputError
from .model import Function


@dataclass
class Comparison:
    compared: int = 0
    regressions: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return f"{len(self.regressions)} regression(s) in {self.compared} kernel(s) compared."


def compare(kernels: list[Function], baseline: list[Function]) -> Comparison:
    result = Comparison()
    current = {kernel.name.signature for kernel in kernels}
    matched = set()
    for new in kernels:
        old = counterpart(new, baseline, current)
        matched.add(id(old))
        if not old:
            result.skipped.append(f"{new.title} is not in the baseline")
        elif not old.after or not new.after:
            build = "the baseline" if new.after else "this build"
            result.skipped.append(f"{new.title} has no figures from ptxas in {build}")
        else:
            result.compared += 1
            was, now = old.after, new.after
            label = f"{new.location}: {new.title}" if new.location else new.title
            if now.spills > was.spills:
                result.regressions.append(f"{label} gained spills: {was.spills} -> {now.spills} B")
            if now.occupancy < was.occupancy:
                result.regressions.append(
                    f"{label} lost occupancy: {was.occupancy}% -> {now.occupancy}%"
                )
    result.skipped += [
        f"{k.title} is only in the baseline" for k in baseline if id(k) not in matched
    ]
    # A check that compares nothing must not pass.
    if not result.compared:
        cause = result.skipped[0] if result.skipped else "there are no kernels"
        raise InputError(f"no kernel can be compared with the baseline: {cause}")
    return result


def counterpart(new: Function, baseline: list[Function], current: set[str]) -> Function | None:
    """The same kernel in the baseline, even if its parameters or its checkout have changed."""

    def likeness(old: Function) -> tuple[bool, int, bool, bool]:
        paths = [PurePath(k.location.file).parts[::-1] if k.location else () for k in (old, new)]
        return (
            old.name.signature == new.name.signature,
            len(commonprefix(paths)),
            old.records.name == new.records.name,
            old.source_hash == new.source_hash,
        )

    candidates = (
        old
        for old in baseline
        if old.architecture == new.architecture
        and (
            old.name.signature == new.name.signature
            or (old.name.signature not in current and old.name.short == new.name.short)
        )
    )
    return max(candidates, key=likeness, default=None)
