#!/bin/bash
# Checks that a Pi can install every dependency without a compiler. Needs Python 3.11 or later and a network.
set -euo pipefail

project=$(dirname "$(dirname "$(readlink -f "$0")")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
    <"$project/pyproject.toml" >"$scratch/requirements.txt"

# Each system's Python and glibc, and the numpy and Pillow that apt gives it.
while read -r system python glibc numpy pillow; do
    platforms=(--platform manylinux2014_aarch64)
    for minor in $(seq 17 "$glibc"); do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
    python3 -m pip download --quiet --only-binary :all: --python-version "$python" "${platforms[@]}" \
        --dest "$scratch/$system" -r "$scratch/requirements.txt" "numpy==$numpy" "pillow==$pillow"
    echo "$system: $(find "$scratch/$system" -name '*.whl' | wc -l) wheels for aarch64 and Python $python"
done <<'SYSTEMS'
Bookworm 3.11 36 1.24.2 9.4.0
Trixie 3.13 41 2.2.4 11.1.0
SYSTEMS
