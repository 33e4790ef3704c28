//! One strategy written three ways. `key=` and a comprehension should cost at most 1.2 times the loop.

use criterion::{Criterion, Throughput};
use ghostcheck::{Board, Budget, Result, Strategy, VerifyOptions, verify};

const LOOP: &str = "
        best, least = ghost.cell, 999
        for cell in neighbours(ghost):
            gap = distance(cell, pacman)
            if gap < least:
                best, least = cell, gap
        ghost.cell = best";

const KEY: &str = "
        ghost.cell = min(neighbours(ghost), key=lambda cell: distance(cell, pacman))";

const COMPREHENSION: &str = "
        scored = [(distance(cell, pacman), cell) for cell in neighbours(ghost)]
        ghost.cell = min(scored, key=lambda pair: pair[0])[1]";

fn main() -> Result<()> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("language");
    let (board, options, budget) =
        ("grid:12x12".parse::<Board>()?, VerifyOptions::default(), Budget::default());
    for (name, step) in [("loop", LOOP), ("key", KEY), ("comprehension", COMPREHENSION)] {
        let source = format!("team = [Ghost(), Ghost()]\ndef move():\n    for ghost in team:{step}");
        let strategy = Strategy::parse(name, &source)?;
        let run = || verify(&strategy, &board, &options, &budget);
        group.throughput(Throughput::Elements(run()?.states.unwrap_or(0)));
        group.bench_function(name, |bencher| bencher.iter(run));
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
