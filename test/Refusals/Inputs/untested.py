"""Prints the refusals in the project's lib/ that no FileCheck line in its test/ checks.

A line checks a refusal if it has the first clause of its message, or the whole message where
two begin alike. A message that is computed elsewhere is checked as "Name: NAME" in a saved
record. Refusals with the same message need a line each.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

STRING = r'"(?:[^"\\]|\\.)*"'
INDEXED = r'"\w+"\['
CALL = re.compile(r"(?<!::)\brefuse\(")
TOKEN = re.compile(STRING + r"|[(),]")
CHECK = re.compile(r"^\s*(?://|;)?\s*(?!RUN:|DEFINE:|[\w-]+-NOT:)[A-Z][A-Z0-9-]+: .*", re.M)
HOLE = "\0"


class Refusal(NamedTuple):
    file: str
    name: str
    message: str


def arguments(source: str, start: int) -> Iterator[str]:
    depth = 0
    for token in TOKEN.finditer(source, start):
        if depth == 0 and token[0] in (",", ")"):
            yield source[start : token.start()]
            start = token.end()
        depth += (token[0] == "(") - (token[0] == ")")
        if depth < 0:
            return


def text_of(expression: str) -> str:
    """The string literals, with a hole for whatever stands between them."""
    joined = re.sub(r'"\s+"', "", expression)
    literals = [string[1:-1] for string in re.findall(STRING, re.sub(INDEXED, "", joined))]
    return re.sub(r"\{\d[^}]*\}", HOLE, HOLE.join(literals))


def find_refusals(root: Path) -> Iterator[Refusal]:
    for path in sorted((root / "lib").rglob("*.cpp")):
        source = path.read_text()
        for call in CALL.finditer(source):
            name, message, *_ = arguments(source, call.end())
            yield Refusal(str(path.relative_to(root)), text_of(name), text_of(message))


def pattern_for(refusal: Refusal, messages: set[str]) -> str:
    if not refusal.message:
        return rf"Name: +{refusal.name}\b"
    clause = refusal.message.split(",")[0].rstrip(HOLE)
    shared = sum(message.startswith(clause) for message in messages) > 1
    text = refusal.message if shared else clause
    return ": " + ".*".join(map(re.escape, text.split(HOLE)))


def main(root: Path) -> None:
    tests = [path for path in (root / "test").rglob("*") if path.suffix in (".cu", ".ll", ".test")]
    checks = [line for path in tests for line in CHECK.findall(path.read_text(errors="replace"))]
    refusals = list(find_refusals(root))
    messages = {refusal.message for refusal in refusals}
    needed: Counter[str] = Counter()
    for refusal in refusals:
        pattern = pattern_for(refusal, messages)
        needed[pattern] += 1
        if sum(bool(re.search(pattern, line)) for line in checks) < needed[pattern]:
            message = refusal.message.replace(HOLE, "...")
            print(f'untested: {refusal.name} in {refusal.file}, "{message}"')
    print(f"found {len(refusals)} refusals")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
