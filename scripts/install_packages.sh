#!/usr/bin/env bash
# Installs the Debian packages named in a file, one a line, that are not installed yet.
set -euo pipefail

list=$1
if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Install the equivalents of $list yourself." >&2
    exit 0
fi

mapfile -t missing < <(
    dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' |
        sed -n 's/^installed //p' | sort | comm -13 - <(sort "$list")
)
if ((${#missing[@]} == 0)); then
    exit 0
fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
    as_root=(sudo "${as_root[@]}")
fi

echo "Installing ${missing[*]}"
# One unreachable source fails the update, yet the packages may all come from the others.
"${as_root[@]}" apt-get update -qq || true
"${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}"
