#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. Beside it lies either a
# doorprize program for Linux, or the project's source in a folder called doorprize-source.
set -euo pipefail
cd "$(dirname "$0")"

missing=()
for pair in cc:gcc c++:g++ make:make python3:python3 javac:default-jdk-headless node:nodejs; do
    command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
done
[ -f doorprize ] || command -v curl >/dev/null || missing+=(curl ca-certificates)
if [ "${#missing[@]}" -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "${missing[@]}"
fi

if [ ! -f doorprize ]; then
    if [ ! -d doorprize-source ]; then
        echo "The autograder's zip needs the program doorprize, or the folder doorprize-source." >&2
        exit 1
    fi
    # The distribution's own Rust is too old.
    if ! command -v rustup >/dev/null; then
        curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
        PATH=$HOME/.cargo/bin:$PATH
    fi
    cargo install --locked --path doorprize-source --no-default-features --features check --root built
    mv built/bin/doorprize doorprize
    rm -rf built doorprize-source/target
fi

# A zip may have lost the permission, and a program from a newer Linux had better fail now.
chmod +x doorprize
./doorprize --version
