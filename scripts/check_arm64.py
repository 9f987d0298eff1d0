"""Compiles each C file of src/ for arm64, with the options it has in the given build folder."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMPILER = "aarch64-linux-gnu-gcc"
# Nothing is linked, so the libraries' headers can be the host's.
HOST_HEADERS = ["-idirafter", "/usr/include", "-idirafter", "/usr/include/x86_64-linux-gnu"]
OPTIONS = [*HOST_HEADERS, "-O0", "-g0", "-o", os.devnull]


def compiles(entry: dict[str, str]) -> bool:
    words = [word for word in shlex.split(entry["command"]) if not word.startswith("-march=")]
    output = words.index("-o")
    command = [COMPILER, *words[1:output], *words[output + 2 :], *OPTIONS]
    return subprocess.call(command, cwd=entry["directory"]) == 0


def main() -> int:
    sources = {str(path.resolve()) for path in Path("src").rglob("*.c")}
    database = json.loads((Path(sys.argv[1]) / "compile_commands.json").read_text())
    entries = [entry for entry in database if entry["file"] in sources]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        compiled = sum(pool.map(compiles, entries))
    print(f"{compiled} of {len(sources)} files compile for arm64")
    return 0 if compiled == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
