//! Orders the edits that win by how likely each is to be what the author meant.

use std::collections::BTreeSet;

use super::edits::{Edit, replaced};
use super::oddness::oddness;
use super::plays::Sample;
use super::trial::{Trial, Wins, is_own_fault};
use crate::base::Result;
use crate::report::{Caveat, EditKind, ProofAttempt};
use crate::strategy::{Starts, Strategy};

/// How many boards the edits are compared on.
const SAMPLED_BOARDS: usize = 4;

/// What an edit gains for each line that it brings to life.
const REVIVED_LINE: f64 = 1.0;

/// What an edit loses if its chases take e times as long.
const SLOWNESS: f64 = 4.0;

/// How rare the slip is that an edit of this kind undoes.
fn rarity(kind: EditKind) -> f64 {
    use EditKind::*;
    match kind {
        Axis | Piece | Comparison | Sign => 0.0,
        OffByOne | Negation | Connective | Constant | Function => 0.5,
        Variable | Order | Throughout | Flow => 1.0,
        Arithmetic | Insertion => 2.0,
    }
}

/// An edit that wins on every board.
pub struct Survivor {
    pub edit: Edit,
    pub strategy: Strategy,
    pub wins: Wins,
    pub caveats: Vec<Caveat>,
    pub proof: Option<ProofAttempt>,
    /// Lower is likelier.
    cost: f64,
}

/// The unedited strategy's conduct on a few boards, against which the edits are measured.
pub struct Baseline<'a> {
    trial: &'a Trial<'a>,
    /// Each sampled board, with the strategy's starts there unless it is bad input.
    boards: Vec<(usize, Option<Starts>)>,
    effects: BTreeSet<(u32, bool)>,
}

impl<'a> Baseline<'a> {
    /// Samples `failing`, which is a board that the strategy loses on, and boards spread evenly up to the largest.
    pub fn new(trial: &'a Trial<'a>, failing: usize) -> Result<Self> {
        let spread = (1..SAMPLED_BOARDS).map(|part| (trial.boards.len() - 1) * part / (SAMPLED_BOARDS - 1));
        let (mut boards, mut effects) = (Vec::new(), BTreeSet::new());
        for board in spread.chain([failing]).collect::<BTreeSet<_>>() {
            match trial.set_up(&trial.request.strategy, board) {
                Ok((interpreter, starts)) => {
                    effects.extend(Sample::new(&interpreter, &starts).effects);
                    boards.push((board, Some(starts)));
                }
                Err(error) if is_own_fault(&error) => boards.push((board, None)),
                Err(error) => return Err(error),
            }
        }
        Ok(Self { trial, boards, effects })
    }

    /// Measures `edit`, which gives `strategy`.
    pub fn measure(&self, edit: &Edit, strategy: Strategy, wins: Wins) -> Result<Survivor> {
        let (mut samples, mut moves_starts) = (Vec::new(), false);
        for (board, old_starts) in &self.boards {
            let (interpreter, starts) = self.trial.set_up(&strategy, *board)?;
            samples.push(Sample::new(&interpreter, &starts));
            moves_starts |= old_starts.as_ref().is_some_and(|old| *old != starts);
        }
        // Where the strategy was bad input, its starts may be the slip.
        moves_starts &= self.boards.iter().all(|(_, starts)| starts.is_some());

        let source = self.trial.request.strategy.source();
        let line = source[..edit.span.start().into()].matches('\n').count() as u32 + 1;
        let added =
            edit.text.matches('\n').count().saturating_sub(source[edit.span].matches('\n').count()) as u32;
        let as_before = |&(at, moved): &(u32, bool)| (if at > line { at - added } else { at }, moved);
        let effects: BTreeSet<_> = samples.iter().flat_map(|sample| &sample.effects).map(as_before).collect();
        let switches_off =
            !self.effects.is_subset(&effects) || self.makes_a_condition_constant(edit, &samples)?;

        let caveats = [
            (switches_off, Caveat::SwitchesOff),
            (moves_starts, Caveat::MovesStarts),
            (wins.has_false_lemma, Caveat::FalseLemma),
        ];
        let caveats = caveats.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)).collect();
        let rounds: u64 = wins.rounds.iter().copied().map(u64::from).sum();
        let cost = rarity(edit.kind) + oddness(strategy.source()) - REVIVED_LINE * effects.len() as f64
            + SLOWNESS * (rounds as f64).ln_1p();
        Ok(Survivor { edit: edit.clone(), strategy, wins, caveats, proof: None, cost })
    }

    /// Whether `True` or `False`, in place of a condition around the edit, gives the same moves as the edit does.
    fn makes_a_condition_constant(&self, edit: &Edit, samples: &[Sample]) -> Result<bool> {
        let original = &self.trial.request.strategy;
        for (span, truth) in edit.conditions.iter().flat_map(|&span| [(span, "True"), (span, "False")]) {
            let Ok(constant) = Strategy::parse(original.name(), &replaced(original.source(), span, truth))
            else {
                continue;
            };
            let matches = self.boards.iter().zip(samples).all(|((board, _), sample)| {
                self.trial.set_up(&constant, *board).is_ok_and(|(other, _)| sample.is_matched_by(&other))
            });
            self.trial.budget.check_time()?;
            if matches {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Puts the likeliest first. Among equals the order of the text stands.
pub fn sort(survivors: &mut [Survivor]) {
    let worst = |survivor: &Survivor| survivor.caveats.iter().max().copied();
    survivors.sort_by(|a, b| worst(a).cmp(&worst(b)).then(a.cost.total_cmp(&b.cost)));
}
