"""Finds the source files that records name, and the lines worth showing."""

import re
from dataclasses import dataclass
from functools import cache
from os.path import isfile
from pathlib import Path

from .inputs import read_text

CONTEXT = 2
LONGEST_SIGNATURE, LONGEST_BODY = 20, 150
COMMENTS_AND_LITERALS = re.compile(r"""//.*|/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])'""")


def code_of(line: str) -> str:
    return COMMENTS_AND_LITERALS.sub("", line).rstrip()


@dataclass
class Source:
    lines: list[str]
    is_newer: bool

    def around(self, line: int) -> range:
        return range(max(1, line - CONTEXT), min(len(self.lines), line + CONTEXT) + 1)

    def function(self, brace: int) -> range:
        """The function whose body opens at a line, as far as counting braces can tell."""
        first = brace
        for line in reversed(self.lines[: brace - 1][-LONGEST_SIGNATURE:]):
            if not code_of(line) or code_of(line).endswith(("{", "}", ";")):
                break
            first -= 1
        depth, last = 0, brace - 1
        for line in self.lines[last : last + LONGEST_BODY]:
            last += 1
            code = code_of(line)
            depth += code.count("{") - code.count("}")
            if depth <= 0 and code.endswith(("}", ";")):
                break
        return range(first, last + 1)


@cache
def find_source(name: str, records: Path, folders: tuple[Path, ...]) -> Source | None:
    # Records give a path from the compiler's working folder or from one above it, but not which.
    path = Path(name)
    guesses = [folder.joinpath(*path.parts[n:]) for folder in folders for n in tails(path)]
    guesses += [f / path for f in (*records.resolve().parents, Path.cwd(), *Path.cwd().parents)]
    for guess in filter(isfile, guesses):
        try:
            lines = read_text(guess).removesuffix("\n").split("\n")
        except OSError:
            continue
        return Source(lines, guess.stat().st_mtime > records.stat().st_mtime)
    return None


def tails(path: Path) -> range:
    """How many leading parts may be dropped, where the sources have moved."""
    return range(path.is_absolute(), len(path.parts))
