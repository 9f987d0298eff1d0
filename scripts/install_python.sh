#!/usr/bin/env bash
# Makes a Python environment and installs a file of pinned packages in it, unless that is done.
set -euo pipefail

environment=$1
pins=$2
installed=$environment/$(basename "$pins")

if cmp --silent "$pins" "$installed"; then
    exit 0
fi

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Vonk's build needs Python 3.11 or later, and python3 is $(python3 --version)." >&2
    exit 1
fi

echo "Installing $pins in $environment"
python3 -m venv "$environment"
"$environment/bin/python" -m pip install --quiet --requirement "$pins"
cp "$pins" "$installed"
