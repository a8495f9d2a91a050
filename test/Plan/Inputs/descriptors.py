"""Prints the strings in the descriptors of the IR or PTX on standard input."""

import re
import sys

for name in re.findall(r"__gpuopt_descriptor_[0-9a-f]+_(\w+)", sys.stdin.read()):
    digits = re.sub("[g-z]", lambda run: "0" * (ord(run[0]) - ord("f")), name)
    digits = re.sub("[G-Z]", lambda run: "f" * (ord(run[0]) - ord("F")), digits)
    for text in re.findall(rb"[ -~]{4,}", bytes.fromhex(digits)):
        print(text.decode())
