#!/usr/bin/env python3
"""Stands in for the harness, with made-up measurements."""

import json
import os
import sys
from pathlib import Path

TIMES = {"nvcc": 80, "nvcc-restrict": 40, "clang": 100, "gpuopt": 20, "forced": 50, "no-wide": 25}
CASES = ["fast/large", "fast/small", "faults/small", "tuned/small", "wrong/small"]


def energy(microseconds: int, build: str) -> object:
    if "--energy" not in sys.argv:
        return None
    if "NO_NVML" in os.environ:
        return "nvmlInit_v2: Driver Not Loaded"
    watts = 500 if build == "gpuopt" else 200
    return {"joules": watts * microseconds / 1e6, "watts": watts}


def measurement(case: str, build: str, checked: bool) -> dict[str, object]:
    outcomes = {"output": "2" if build == "nvcc" else "1"}
    if checked:
        wrong = case == "wrong/small" and build == "gpuopt"
        outcomes |= {"1024 threads": "1", "Y = X+1, N = 7": "2" if wrong else "1"}
    time = TIMES[build if case == "fast/large" else "clang"]
    return {
        "microseconds": time,
        "noise": 0.5,
        "registers": 32,
        "energy": energy(time, build),
        "outcomes": outcomes,
    }


arguments = sys.argv[1:]
if arguments[0] == "--list":
    print(*CASES, sep="\n")
    sys.exit()
if "NO_GPU" in os.environ:
    sys.exit(2)
if "ECHO" in os.environ:
    print("harness", *arguments, file=sys.stderr)
if arguments[0] == "--train":
    sys.exit(3 if "faults/small" in arguments else 0)
builds = {
    Path(library).stem: flag == "--checked"
    for flag, library in zip(arguments, arguments[1:], strict=False)
    if flag in ("--timed", "--checked")
}
for case in filter(CASES.__contains__, arguments):
    if case == "faults/small":
        sys.exit(3)
    results = {build: measurement(case, build, checked) for build, checked in builds.items()}
    print(json.dumps({"case": case, "device": "GPU", "tuned": "tuned" in case, "builds": results}))
