//! Reasoning by cases: the facts assumed so far, and a walk through every way that a run's tests can come out.

use super::values::Symbol;
use super::{Linear, Stop};
use crate::base::Budget;

/// How many statements take about as long as one test.
pub const TEST_COST: u64 = 8;

/// The most work in one obligation, over all its cases.
const MAX_STEPS: u64 = 20_000_000 * TEST_COST;

/// The most splits spent on showing that one case holds no integer point.
const MAX_CUTS: u32 = 40;

/// Says which cases may be left out.
pub trait Oracle {
    /// The value that `test` has wherever all the `facts` hold, if that is known. `None` is always a safe answer.
    fn settle(&mut self, facts: &[Linear], test: &Linear) -> Result<Option<bool>, Stop>;

    /// A test that a fractional solution of the `facts` meets on neither side. Splitting on any test is sound.
    fn cut(&mut self, facts: &[Linear]) -> Option<Linear>;

    /// A guess at the least value of `value` where the `facts` hold. Whoever relies on it tests it first.
    fn floor(&mut self, facts: &[Linear], value: &Linear) -> Option<i64>;
}

/// What is done in each case of a walk with its result, or with its fault.
pub type Then<'a, O, T> = &'a mut dyn FnMut(&mut Cases<O>, Result<T, Stop>) -> Result<(), Stop>;

/// How a test came out in the current case.
#[derive(Debug, Clone, Copy)]
enum Choice {
    /// One fact settles it.
    Evident(bool),
    /// The oracle settled it.
    Shown(bool),
    /// It can go either way. The true side is walked first.
    Assumed(bool),
    /// It can go either way, and nothing was assumed.
    Open,
}

/// The choices of the current case. A run repeats them, and adds to them once it is past their end.
#[derive(Debug, Default)]
struct Trail {
    choices: Vec<Choice>,
    next: usize,
}

/// One obligation, part of the way through one of its cases.
pub struct Cases<O> {
    pub oracle: O,
    /// Each is at least 0.
    pub facts: Vec<Linear>,
    /// The places in `facts` of the tests that could have gone the other way.
    pub assumed: Vec<usize>,
    pub symbols: Vec<Symbol>,
    pub steps: u64,
    trail: Trail,
    budget: Budget,
}

impl<O: Oracle> Cases<O> {
    pub fn new(oracle: O, budget: &Budget) -> Self {
        let (facts, assumed, symbols) = Default::default();
        Self { oracle, facts, assumed, symbols, steps: 0, trail: Trail::default(), budget: budget.clone() }
    }

    /// Runs `body` once for each way that its tests can come out. It must ask the same questions whenever it gets
    /// the same answers. It may fail in a case that is shown to hold no integer point.
    pub fn each(&mut self, mut body: impl FnMut(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        let outer = std::mem::take(&mut self.trail);
        let (facts, assumed, symbols) = (self.facts.len(), self.assumed.len(), self.symbols.len());
        loop {
            let outcome = match body(self) {
                Err(stop) if !matches!(stop, Stop::Limit(_)) && self.is_empty() => Ok(()),
                outcome => outcome,
            };
            // After a failure too, so that an outer walk never takes an inner case for its own.
            self.facts.truncate(facts);
            self.assumed.truncate(assumed);
            self.symbols.truncate(symbols);
            let choices = &mut self.trail.choices;
            let last = choices.iter().rposition(|choice| matches!(choice, Choice::Assumed(true)));
            let Some(last) = last.filter(|_| outcome.is_ok()) else {
                self.trail = outer;
                return outcome;
            };
            choices.truncate(last);
            choices.push(Choice::Assumed(false));
            self.trail.next = 0;
        }
    }

    /// Whether `test` is at least 0 in this case. Only inside [`Self::each`].
    pub fn holds(&mut self, test: Linear) -> Result<bool, Stop> {
        Ok(self.decide(test, Choice::Assumed(true))? == Some(true))
    }

    /// Whether `test` is known to be at least 0, without a split into cases.
    pub fn surely(&mut self, test: Linear) -> Result<bool, Stop> {
        Ok(self.decide(test, Choice::Open)? == Some(true))
    }

    /// Like [`Self::surely`], but it leaves no trace, so a rerun need not ask the same.
    pub fn implies(&mut self, test: Linear) -> Result<bool, Stop> {
        self.step(TEST_COST)?;
        Ok(self.oracle.settle(&self.facts, &test.tightened())? == Some(true))
    }

    /// Whether the facts are shown to have no solution in integers.
    pub fn is_empty(&mut self) -> bool {
        self.is_empty_within(&mut { MAX_CUTS })
    }

    fn is_empty_within(&mut self, cuts: &mut u32) -> bool {
        let Some(test) = self.oracle.cut(&self.facts).filter(|_| *cuts > 0) else {
            return self.oracle.settle(&self.facts, &(-1).into()) == Ok(Some(true));
        };
        *cuts -= 1;
        let Ok(negation) = test.negation() else { return false };
        [test, negation].into_iter().all(|side| {
            self.facts.push(side);
            let is_empty = self.is_empty_within(cuts);
            self.facts.pop();
            is_empty
        })
    }

    /// Counts work, in units of one statement.
    pub fn step(&mut self, cost: u64) -> Result<(), Stop> {
        self.steps += cost;
        if self.steps > MAX_STEPS {
            return Err(Stop::unsupported("a turn with too many cases to go through"));
        }
        self.budget.check_time().map_err(Stop::Limit)
    }

    fn decide(&mut self, test: Linear, unsettled: Choice) -> Result<Option<bool>, Stop> {
        if let Some(value) = test.as_constant() {
            return Ok(Some(value >= 0));
        }
        self.step(TEST_COST)?;
        let test = test.tightened();
        if self.trail.next == self.trail.choices.len() {
            let negation = test.negation()?;
            let evident = |fact: &Linear| {
                if fact.implies(&test) { Some(true) } else { fact.implies(&negation).then_some(false) }
            };
            let choice = match self.facts.iter().find_map(evident) {
                Some(value) => Choice::Evident(value),
                None => self.oracle.settle(&self.facts, &test)?.map_or(unsettled, Choice::Shown),
            };
            self.trail.choices.push(choice);
        }
        self.trail.next += 1;
        let value = match self.trail.choices[self.trail.next - 1] {
            Choice::Open => return Ok(None),
            Choice::Evident(value) => return Ok(Some(value)),
            Choice::Shown(value) => value,
            Choice::Assumed(value) => {
                self.assumed.push(self.facts.len());
                value
            }
        };
        self.facts.push(if value { test } else { test.negation()? });
        Ok(Some(value))
    }
}
