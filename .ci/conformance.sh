#!/usr/bin/env bash
# Replays the statements recorded from Spark. Each line of .ci/floors names a suite and the
# percentage of it that must agree. A floor may only rise, and the server must survive.
set -euo pipefail
cd "$(dirname "$0")/.."

shared=../shared
python=${VENV:-.venv}/bin/python
suite_timeout_seconds=600

check_floor_has_not_fallen() {
    local suite=$1 floor=$2 highest
    highest=$(git log --patch --format= -- .ci/floors | sed -n "s/^+$suite //p" | sort -g | tail -1)
    if awk -v floor="$floor" -v highest="$highest" 'BEGIN { exit !(floor < highest + 0) }'; then
        echo "The floor of $suite is $floor, but it has been $highest." >&2
        exit 1
    fi
}

if [[ ! -d $shared/spark-sql ]]; then
    echo "Skipping the conformance suites: $shared/spark-sql does not exist."
    exit 0
fi

for suite in core extended; do
    floor=$(sed -n "s/^$suite //p" .ci/floors)
    check_floor_has_not_fallen "$suite" "$floor"
    echo "Replaying $suite, of which $floor% must agree"
    "$python" -m scripts.with_server timeout "$suite_timeout_seconds" \
        "$python" "$shared/tools/sql_replay.py" '{url}' "$shared/spark-sql/$suite" --min "$floor"
done
