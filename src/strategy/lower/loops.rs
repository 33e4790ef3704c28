//! Loops. Each is unrolled, with its body written once for each pass, or rolled into a `Repeat`.
//!
//! Unrolling needs a bound on the passes. Rolling needs types that stay the same from pass to pass, so no list may
//! keep growing. A short loop is unrolled and a long one rolled, and either way is tried where the other fails.

use std::collections::{BTreeMap, HashMap};

use super::flow::Mark;
use super::value::{ONE, Value, ZERO};
use super::{Flow, Lowerer, MAX_STATEMENTS, Phase, Stop, reached};
use crate::base::words::grouped;
use crate::strategy::Bounds;
use crate::strategy::ir::{Atom, Binary, MAX_ITERATIONS, Op, Step, Var};

/// The most passes of an unrolled loop.
const MAX_PASSES: i64 = 20_000;

/// A loop that would unroll into more statements than this is rolled if it can be.
const UNROLLED_STATEMENTS: usize = 3000;

/// Stands for a variable that is yet to be chosen. A *template* is a value with such holes.
const HOLE: Atom = Atom::Var(Var(u32::MAX));

/// Writes the pass with this number, counted from 0.
pub type Pass<'p, 'a> = dyn Fn(&mut Lowerer<'a>, Atom) -> Flow<()> + 'p;

/// What has been learnt of each loop, by its path. It keeps the work on nested loops from multiplying.
#[derive(Default)]
pub struct Loops {
    is_rolled: HashMap<u64, bool>,
    /// For a loop and the place that made a slot, the number that the loop keeps in that slot.
    carried: HashMap<(u64, u64), Value>,
    /// How many rolled loops are being written.
    pub open: usize,
}

impl<'a> Lowerer<'a> {
    /// Writes a loop of `count` passes. Rolling it would add `overhead` statements to each.
    pub(super) fn counted_loop(&mut self, count: Atom, overhead: usize, pass: &Pass<'_, 'a>) -> Flow<()> {
        if let Atom::Const(passes @ ..=1) = count {
            return if passes == 1 { pass(self, ZERO) } else { Ok(()) };
        }
        let (mark, plan) = (self.mark(), self.loops.is_rolled.get(&self.path).copied());
        let most = self.estimate(count).high.min(i64::MAX.into()) as i64;
        let can_unroll = most <= MAX_PASSES;
        if let (Atom::Const(passes), None) = (count, plan) {
            let (work, most_work) = (self.work, if self.phase == Phase::Setup { 1_000_000 } else { 200_000 });
            for done in 1..=passes {
                pass(self, Atom::Const(done - 1))?;
                let each =
                    [self.statements - mark.statements, self.work - work].map(|spent| spent / done as usize);
                let [statements, work] = each.map(|each| each.saturating_mul(passes as usize));
                if done == passes {
                    return Ok(());
                } else if statements > UNROLLED_STATEMENTS && each[0] > overhead
                    || work > most_work && overhead == 0
                {
                    break;
                }
            }
            self.go_back(&mark);
        }
        if plan != Some(false) || !can_unroll {
            let outcome = self.rolled(count, &mark, pass);
            let is_done = self.has_succeeded(&mark, &outcome) || !can_unroll;
            self.loops.is_rolled.insert(self.path, is_done);
            if is_done {
                return outcome;
            }
            self.go_back(&mark);
        }
        self.section(|this, end| {
            for number in 0..=most.max(0) {
                let goes_on = this.binary(Binary::Less, Atom::Const(number), count);
                this.leave_if(goes_on, false, end, Value::None)?;
                if number < most {
                    pass(this, Atom::Const(number))?;
                }
            }
            this.give_up(format!("a loop that builds a list runs more than {most} times"))
        })
    }

    /// Writes a loop that only a jump can end.
    pub(super) fn open_loop(&mut self, pass: &Pass<'_, 'a>) -> Flow<()> {
        let mark = self.mark();
        if self.loops.is_rolled.get(&self.path) != Some(&false) {
            let outcome = self.rolled(Atom::Const(MAX_ITERATIONS as i64 + 1), &mark, pass);
            if self.has_succeeded(&mark, &outcome) {
                outcome?;
                return self.give_up(format!(
                    "its loops run more than {} times in one call",
                    grouped(MAX_ITERATIONS)
                ));
            }
            self.loops.is_rolled.insert(self.path, false);
            self.go_back(&mark);
        }
        // Passes that a run-time test may end get enough room to visit each cell of a small board.
        let most = self.topology.board().map_or(0, |board| board.cells() + 1).clamp(16, 128);
        let (mut passes, mut uncertain) = (0, 0);
        while passes < MAX_PASSES
            && uncertain < most
            && self.statements < MAX_STATEMENTS / 2
            && self.refusals == mark.refusals
        {
            let jumps = self.pending_jumps();
            pass(self, Atom::Const(passes))?;
            (passes, uncertain) = (passes + 1, uncertain + u32::from(self.pending_jumps() > jumps));
        }
        self.give_up(format!(
            "a loop that builds a list runs {} times, which is its limit here",
            grouped(passes as u64)
        ))
    }

    fn has_succeeded(&self, mark: &Mark, outcome: &Flow<()>) -> bool {
        matches!(outcome, Err(Stop::Exhausted(_)))
            || self.refusals == mark.refusals && !matches!(outcome, Err(Stop::Refused(_)))
    }

    /// Writes the body again and again, until the types at its start cover those at its end.
    fn rolled(&mut self, count: Atom, mark: &Mark, pass: &Pass<'_, 'a>) -> Flow<()> {
        let key = |this: &Self, slot: u32| (this.path, this.slots[slot as usize].1);
        let mut templates = mark.state.slots.clone();
        for (&slot, template) in &mut templates {
            if let Some(number) = self.loops.carried.get(&key(self, slot)).cloned() {
                *template = self.widen(template, &number)?;
            }
        }
        let capacity =
            |templates: &BTreeMap<u32, Value>| templates.values().map(Value::capacity).sum::<usize>();
        let mut growths = 0;
        for _ in 0..50 {
            self.loops.open += 1;
            let outcome = self.try_templates(count, &templates, pass);
            self.loops.open -= 1;
            let Some(wider) = outcome?.filter(|_| self.refusals == mark.refusals) else { return Ok(()) };
            for (&slot, template) in wider.iter().filter(|(slot, template)| templates[*slot] != **template) {
                let number =
                    template.alternatives().iter().find(|one| matches!(one, Value::Int(..) | Value::Bool(_)));
                if let Some(number) = number {
                    self.loops.carried.insert(key(self, slot), number.map(&mut |_| HOLE));
                }
            }
            growths += usize::from(capacity(&wider) > capacity(&templates));
            templates = wider;
            self.go_back(mark);
            if growths > 5 {
                break;
            }
        }
        let hint = match self.topology.board() {
            Some(_) => "give the loop a bound, as in `for step in range(width + height)`",
            None => {
                "`prove` needs lengths that do not depend on the board's size; `verify` takes one board at a time"
            }
        };
        self.refuse("this loop builds something whose length has no known bound", hint)
    }

    /// The template that covers both.
    fn widen(&mut self, a: &Value, b: &Value) -> Flow<Value> {
        self.merge(&[(0, a), (1, b)], &mut |_, _| HOLE)
    }

    /// Writes the loop if `templates` cover the start of every pass. Otherwise gives wider ones.
    fn try_templates(
        &mut self,
        count: Atom,
        templates: &BTreeMap<u32, Value>,
        pass: &Pass<'_, 'a>,
    ) -> Flow<Option<BTreeMap<u32, Value>>> {
        let (first_var, first_slot) = (self.estimates.len() as u32, self.slots.len() as u32);
        let mut entry = BTreeMap::new();
        for (&slot, template) in templates {
            if *template != self.state.slots[&slot] {
                self.spend(template.weight())?;
                let start = template.map(&mut |atom| {
                    if atom == HOLE { Atom::Var(self.fresh_within(Bounds::ANY)) } else { atom }
                });
                entry.extend(self.state.slots.insert(slot, start).map(|before| (slot, before)));
            }
        }
        let carried = first_var..self.estimates.len() as u32;
        let start = self.state.clone();
        let first: HashMap<Var, Atom> = self.copies(&start.slots, &entry, &carried)?.into_iter().collect();
        carried.clone().for_each(|var| self.set(Var(var), first.get(&Var(var)).copied().unwrap_or(ZERO)));
        let counter = self.fresh();
        self.set(counter, ZERO);

        let (body, outcome) = self.aside(|this| {
            let number = this.fresh();
            this.set(number, Atom::Var(counter));
            this.estimates[number.index()] =
                Some(Bounds { low: 0, high: (this.estimate(count).high - 1).max(0) });
            pass(this, Atom::Var(number))?;
            let (mut wider, mut last) = (templates.clone(), BTreeMap::new());
            for (slot, template) in &mut wider {
                let Some(end) = this.state.slots.get(slot).filter(|end| **end != start.slots[slot]).cloned()
                else {
                    continue;
                };
                let end = this.detached(&end, &|_, slot| slot >= first_slot, 0)?;
                let hollow = end.map(&mut |atom| {
                    if matches!(atom, Atom::Var(var) if var.0 >= first_var) { HOLE } else { atom }
                });
                *template = this.widen(template, &hollow)?;
                last.insert(*slot, end);
            }
            if wider != *templates {
                return Ok(Some(wider));
            }
            // One carried variable may be the source of another, so all are read before any is written.
            let mut copies = this.copies(&start.slots, &last, &carried)?;
            for (_, source) in &mut copies {
                if let Atom::Var(var) = *source
                    && carried.contains(&var.0)
                {
                    *source = this.snapshot(var);
                }
            }
            copies.into_iter().for_each(|(var, source)| this.set(var, source));
            this.emit(Step::Set(counter, Op::Binary(Binary::Add, Atom::Var(counter), ONE)));
            Ok(None)
        });
        let wider = reached(outcome)?.flatten();
        self.emit(Step::Repeat(count, body));
        self.state = start;
        Ok(wider)
    }

    /// What each of the `carried` variables must get, so that the slots hold `sources` when a pass starts.
    fn copies(
        &mut self,
        start: &BTreeMap<u32, Value>,
        sources: &BTreeMap<u32, Value>,
        carried: &std::ops::Range<u32>,
    ) -> Flow<Vec<(Var, Atom)>> {
        let mut copies = Vec::new();
        for (slot, source) in sources {
            self.merge(&[(0, &start[slot]), (1, source)], &mut |_, atoms| {
                if let [(0, Atom::Var(var)), (1, atom)] = *atoms
                    && carried.contains(&var.0)
                {
                    copies.push((var, atom));
                }
                atoms[0].1
            })?;
        }
        Ok(copies)
    }
}
