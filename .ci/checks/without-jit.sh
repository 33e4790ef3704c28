#!/usr/bin/env bash
# The engines pass their tests with the interpreter alone, as they run in a browser.
set -euo pipefail

# A folder of its own lets this build run beside the other checks. The interpreter is slow unless it is optimised.
CARGO_TARGET_DIR=target/without-jit cargo test --quiet --locked --lib --no-default-features -- automaton:: jobs::
