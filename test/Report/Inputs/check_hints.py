"""Fails if a hint's key has a name or words that are nowhere in the plugin's sources."""

import sys
from pathlib import Path

from gpuopt_report.hints import HINTS

sources = "".join(path.read_text("utf-8") for path in Path(sys.argv[1]).rglob("*.cpp"))
keys = [(key, "") if isinstance(key, str) else key for key in HINTS]
stale = [
    (name, words) for name, words in keys if f'"{name}"' not in sources or words not in sources
]
sys.exit(f"stale hints: {stale}" if stale else 0)
