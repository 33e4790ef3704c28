//! The search for a real counterexample: boards in order of their number of cells, and then of their width.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::base::{Budget, Error, Limit};
use crate::board::{Board, Lattice};
use crate::jobs::{VerifyRequest, verify};
use crate::report::{Finding, Lattices, LemmaOutcome, VerifyReport};

/// What setting up one board costs, counted in states.
const BOARD_COST: u64 = 20_000;

/// How many of the boards that are bad input are remembered.
const NAMED: usize = 6;

pub struct Counterexamples {
    request: VerifyRequest,
    lattices: Lattices,
    ghosts: i32,
    /// The cells, width and height of the boards that may come next.
    frontier: BTreeSet<(u64, u32, u32)>,
    /// The smallest board where the strategy fails.
    pub failure: Option<Arc<VerifyReport>>,
    /// The smallest board where each lemma is false.
    pub false_lemmas: BTreeMap<String, Arc<VerifyReport>>,
    /// The lemmas whose condition has arisen on some board.
    pub tested_lemmas: BTreeSet<String>,
    /// A board with an illegal move. Lemmas have no truth value there, so the search has ended.
    pub illegal: Option<String>,
    /// Every board of up to this many cells has been verified, or is bad input.
    pub cells: u64,
    /// How many of those were verified.
    pub boards: u64,
    /// Why the smallest board that is bad input is so.
    pub refusal: Option<Error>,
    /// The first boards that are bad input.
    pub skipped: Vec<String>,
    /// What ended the search for good.
    pub limit: Option<Limit>,
    spent: u64,
    /// How many boards with more than `cells` cells were verified.
    unfinished: u64,
    /// The cells and the states of the last board verified.
    last: (u64, u64),
}

impl Counterexamples {
    pub fn new(request: VerifyRequest, lattices: Lattices, ghosts: usize) -> Self {
        let mut search = Self {
            request,
            lattices,
            ghosts: ghosts.try_into().unwrap_or(i32::MAX),
            frontier: BTreeSet::new(),
            failure: None,
            false_lemmas: BTreeMap::new(),
            tested_lemmas: BTreeSet::new(),
            illegal: None,
            cells: 0,
            boards: 0,
            refusal: None,
            skipped: Vec::new(),
            limit: None,
            spent: 0,
            unfinished: 0,
            last: (1, 1),
        };
        search.expect(lattices.sizes.width.from, lattices.sizes.height.from);
        search
    }

    /// Whether every board has been gone through.
    pub fn is_exhausted(&self) -> bool {
        self.frontier.is_empty() && self.limit.is_none()
    }

    pub fn is_over(&self) -> bool {
        self.frontier.is_empty() || self.limit.is_some() || self.illegal.is_some()
    }

    fn expect(&mut self, width: u32, height: u32) {
        let sizes = self.lattices.sizes;
        if sizes.width.to.is_none_or(|to| width <= to) && sizes.height.to.is_none_or(|to| height <= to) {
            self.frontier.insert((u64::from(width) * u64::from(height), width, height));
        }
    }

    /// Goes on while `is_wanted`, unless the next board would take it past `allowance` states in all.
    pub fn advance(&mut self, allowance: u64, is_wanted: impl Fn(&Self) -> bool, budget: &Budget) {
        while let Some(&(cells, width, height)) =
            self.frontier.first().filter(|_| !self.is_over() && is_wanted(self))
        {
            let growth = (cells as f64 / self.last.0 as f64).powi(self.ghosts.saturating_add(1));
            let expected = (self.last.1 as f64 * growth).max((cells as f64).powi(2));
            self.limit = budget.check_time().err();
            if self.limit.is_some() || self.spent as f64 + expected > allowance as f64 {
                return;
            }
            let board = Lattice::new(self.lattices.surface, width.into(), height.into()).map(Board::from);
            match board.and_then(|board| verify(&self.request, board, budget)) {
                Ok(report) => self.note(report, cells),
                Err(Error::Limit(limit)) => return self.limit = Some(limit),
                Err(refusal) => {
                    self.spent += BOARD_COST / 4;
                    self.last = (cells, 0);
                    self.refusal.get_or_insert(refusal);
                    if self.skipped.len() < NAMED {
                        self.skipped.push(format!("{}:{width}x{height}", self.lattices.surface.name()));
                    }
                }
            }
            self.frontier.pop_first();
            let (wider, higher, squares) =
                (width.saturating_add(1), height.saturating_add(1), self.lattices.sizes.squares);
            self.expect(if squares { wider } else { width }, higher);
            if !squares && height == self.lattices.sizes.height.from {
                self.expect(wider, height);
            }
            if self.frontier.first().is_none_or(|next| next.0 > cells) {
                self.cells = cells;
                self.boards += std::mem::take(&mut self.unfinished);
            }
        }
    }

    fn note(&mut self, report: VerifyReport, cells: u64) {
        let (report, mut wins) = (Arc::new(report), false);
        self.last = (cells, report.states().unwrap_or(0));
        self.spent += BOARD_COST + self.last.1;
        self.unfinished += 1;
        if let Finding::Ghosts(verification) = &report.finding {
            wins = verification.verdict == crate::chase::Verdict::Captures;
            self.illegal =
                (verification.verdict == crate::chase::Verdict::Illegal).then(|| report.board.name().into());
            for lemma in verification.lemmas.iter().flatten() {
                match lemma.outcome {
                    LemmaOutcome::True => drop(self.tested_lemmas.insert(lemma.name.clone())),
                    LemmaOutcome::False(_) => {
                        self.false_lemmas.entry(lemma.name.clone()).or_insert(report.clone());
                    }
                    LemmaOutcome::Vacuous => {}
                }
            }
        }
        if !wins && !report.holds() {
            self.failure.get_or_insert(report);
        }
    }
}
