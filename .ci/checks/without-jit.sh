#!/usr/bin/env bash
# The engines pass their tests with the interpreter alone, as they run in a browser.
set -euo pipefail

# Optimising the crate once more would take longer than these tests do without it.
cargo test --quiet --locked --lib --no-default-features --config profile.dev.package.ghostcheck.opt-level=0 \
    -- automaton:: jobs:: compile::
