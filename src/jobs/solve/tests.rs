use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::*;
use crate::base::Limit;

#[test]
fn an_iterator_is_solved_in_order_as_each_board_is_alone_and_goes_on_past_errors() {
    let names: Vec<String> =
        (0..70).flat_map(|size| [format!("cycle:{size}"), format!("grid:{}x2", size % 5)]).collect();
    let (request, budget) = (SolveRequest::default(), Budget::default());
    let attempts: Vec<_> =
        solve_all(names.iter().map(|name| name.parse()), &request, &budget).unwrap().collect();
    assert_eq!(attempts.len(), names.len());
    for ((position, name), attempt) in (0..).zip(&names).zip(attempts) {
        let alone = name.parse().and_then(|board| crate::solve::solve(&board, &request.question(), &budget));
        assert_eq!(
            (attempt.position, attempt.outcome.ok().map(|solved| solved.solution)),
            (position, alone.ok())
        );
    }
}

#[test]
fn an_endless_iterator_is_read_lazily_and_ends_when_the_job_is_cancelled() {
    let (taken, budget) = (AtomicU64::new(0), Budget::default());
    let endless = std::iter::repeat_with(|| {
        taken.fetch_add(1, Relaxed);
        "petersen".parse()
    });
    let mut attempts = solve_all(endless, &SolveRequest::default(), &budget).unwrap();
    assert_eq!(taken.load(Relaxed), 0);
    assert!(attempts.next().unwrap().outcome.is_ok());
    assert_eq!(taken.load(Relaxed), rayon::current_num_threads() as u64);
    budget.cancel();
    let last = attempts.last().unwrap();
    assert!(matches!(last.outcome, Err(Error::Limit(Limit::Cancelled))));
    assert_eq!(last.position + 1, taken.load(Relaxed));
}
