"""Checks that each folder of src/ includes only itself and the folders before it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Folders in one entry may not include each other.
ORDER = [
    "base",
    "simd",
    "data",
    "text",
    "functions",
    "plan",
    "eval",
    "sql",
    "storage",
    "formats",
    "catalog",
    "analyzer",
    "optimizer",
    "planner",
    "exec",
    "codegen",
    "session",
    "connect",
    "api",
    "ui cli jni",
]
RANKS = {folder: rank for rank, entry in enumerate(ORDER) for folder in entry.split()}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^/">]+)/')


def violations(root: Path) -> Iterator[str]:
    for path in sorted(root.rglob("*")):
        if not path.is_file() or path.suffix == ".md":
            continue
        folder = path.relative_to(root).parts[0]
        if folder not in RANKS:
            yield f"{path}: {folder} has no place in the folder order"
            continue
        for number, line in enumerate(path.read_text().splitlines(), 1):
            match = INCLUDE.match(line)
            if not match or match[1] == folder:
                continue
            if match[1] == "..":
                yield f"{path}:{number}: name the header from src/, without .."
            elif RANKS.get(match[1], -1) >= RANKS[folder]:
                yield f"{path}:{number}: {folder} may not include {match[1]}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path(sys.argv[1]))) or 0)
