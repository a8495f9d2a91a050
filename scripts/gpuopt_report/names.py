"""Readable names for symbols."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass

DEMANGLERS = ("llvm-cxxfilt-22", "llvm-cxxfilt", "c++filt")
# With -fgpu-rdc, clang adds a hash of the path and the options to a static kernel's symbol.
UNIT_SUFFIX = re.compile(r"__(intern|static|anon)__[0-9a-f]+$")


@dataclass(frozen=True)
class Name:
    symbol: str
    signature: str

    @property
    def short(self) -> str:
        """The signature without its result and parameters."""
        depth = 0
        for at in reversed(range(len(self.signature))):
            depth += {")": 1, "(": -1}.get(self.signature[at], 0)
            if depth == 0:
                end = at if self.signature.endswith(")") else None
                return self.signature[:end].removeprefix("void ")
        return self.signature


def demangle(symbols: Iterable[str]) -> dict[str, Name]:
    """Without a demangler that works, each symbol stands for itself."""
    unique = sorted(set(symbols))
    signatures = [UNIT_SUFFIX.sub("", symbol) for symbol in unique]
    for program in filter(None, map(shutil.which, DEMANGLERS)):
        done = subprocess.run(
            [program],
            input="".join(f"{signature}\n" for signature in signatures),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        lines = done.stdout.splitlines()
        if done.returncode == 0 and len(lines) == len(unique):
            signatures = lines
            break
    return {s: Name(s, signature) for s, signature in zip(unique, signatures, strict=True)}
