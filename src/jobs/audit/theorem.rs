//! Tries a claim about every size.

use super::method::describe;
use super::trials::{picture, verdict};
use crate::base::words::{counted, listed, printable};
use crate::base::{Budget, Error, Limit, Result};
use crate::chase::Rules;
use crate::jobs::{ProveRequest, prove};
use crate::report::audit::{Findings, Setting, Trial};
use crate::report::{Lattices, ProveFinding};
use crate::strategy::{Side, Start, Strategy};

/// What must be proved on some sizes.
pub struct Goal {
    /// Each is a surface, or a range of its sizes, as `prove` takes it.
    sizes: Vec<String>,
    strategy: Strategy,
    start: Start,
    rules: Rules,
    /// A strategy of Pac-Man's against one ghost fewer, and the cop number that the two strategies then prove.
    lower_bound: Option<(Strategy, usize)>,
}

/// What became of one strategy on one range of sizes.
enum Part {
    Proved { sentences: Vec<String>, ghosts: usize },
    Refuted(Findings),
}

impl Goal {
    pub fn new(
        sizes: Vec<String>,
        strategy: Strategy,
        start: Start,
        rules: Rules,
        lower_bound: Option<(Strategy, usize)>,
    ) -> Result<Self> {
        sizes.iter().try_for_each(|sizes| sizes.parse::<Lattices>().map(drop))?;
        if lower_bound
            .as_ref()
            .is_some_and(|(his, _)| (strategy.side(), his.side()) != (Side::Ghosts, Side::Pacman))
        {
            return Err(Error::input(
                "`strategy` must have move(), and `pacman_strategy` must have hide() and flee()",
            ));
        }
        Ok(Self { sizes, strategy, start, rules, lower_bound })
    }

    fn strategies(&self) -> impl Iterator<Item = &Strategy> {
        std::iter::once(&self.strategy).chain(self.lower_bound.as_ref().map(|(strategy, _)| strategy))
    }

    pub fn setting(&self) -> Setting {
        Setting {
            strategies: self.strategies().map(|strategy| strategy.name().into()).collect(),
            boards: self.sizes.clone(),
            starts: (self.strategy.side() == Side::Ghosts).then(|| describe(&self.start)),
            rules: self.rules,
            quantities: self.lower_bound.iter().map(|(_, number)| format!("cop number `{number}`")).collect(),
            ..Setting::default()
        }
    }

    pub fn findings(&self, budget: &Budget) -> Result<Findings> {
        let (mut trials, mut theorem) = (Vec::new(), Vec::new());
        for sizes in &self.sizes {
            for strategy in self.strategies() {
                match (self.prove(strategy, sizes, budget)?, &self.lower_bound) {
                    (Part::Refuted(findings), None) => return Ok(findings),
                    // Another strategy might do better, so this one's failure does not refute the cop number.
                    (Part::Refuted(findings), Some(_)) => {
                        let (name, Trial { name: board, finding, .. }) =
                            (strategy.name(), &findings.trials[0]);
                        let name = printable(name);
                        return Err(Limit::Other(format!("`{name}` fails on {board}: {finding}")).into());
                    }
                    (Part::Proved { sentences, .. }, None) => theorem.extend(sentences),
                    (Part::Proved { ghosts, .. }, Some((_, cop_number))) => {
                        theorem.push(half(strategy, ghosts, *cop_number, sizes)?);
                    }
                }
            }
            trials.push(Trial::new(sizes, true, "proved".into()));
        }
        let is_for_a_range = self.sizes.iter().any(|sizes| sizes.contains(':'));
        Ok(Findings { trials, theorem: Some(theorem), is_for_a_range, ..Findings::default() })
    }

    fn prove(&self, strategy: &Strategy, sizes: &str, budget: &Budget) -> Result<Part> {
        let start = if strategy.side() == Side::Ghosts { self.start.clone() } else { Start::default() };
        let request =
            ProveRequest { start, rules: self.rules, ..ProveRequest::new(strategy.clone(), sizes.parse()?) };
        match prove(&request, budget)?.finding {
            ProveFinding::Proved(proved) => match &proved.left_out {
                Some(sizes) => Err(left_out(&sizes.boards)),
                None => Ok(Part::Proved {
                    sentences: proved.theorem.sentences("`"),
                    ghosts: proved.theorem.ghosts.len(),
                }),
            },
            ProveFinding::Refuted(report) => {
                let (trial, play) = verdict(&report);
                let picture = play.map(|play| picture(&trial, &play, &report.board));
                Ok(Part::Refuted(Findings { trials: vec![trial], picture, ..Findings::default() }))
            }
            ProveFinding::Unknown(unproved) => {
                let neither = Limit::Other(format!("no proof was found: {}", unproved.reason()));
                Err(unproved.limit.unwrap_or(neither).into())
            }
        }
    }
}

/// The sentence for one half of a theorem on the cop number, which a proof of `strategy` with so many ghosts gives.
fn half(strategy: &Strategy, ghosts: usize, cop_number: usize, sizes: &str) -> Result<String> {
    let (name, team) = (printable(strategy.name()), counted(ghosts as u64, "ghost"));
    match strategy.side() {
        Side::Ghosts if ghosts == cop_number => {
            Ok(format!("On `{sizes}`, `{name}` catches Pac-Man with {team}."))
        }
        Side::Pacman if ghosts + 1 == cop_number => {
            Ok(format!("On `{sizes}`, Pac-Man survives with `{name}` against every play of {team}."))
        }
        _ => Err(Error::input(format!(
            "`{name}` has {team}, so it is no half of a proof of cop number {cop_number}"
        ))),
    }
}

/// A proof that leaves out sizes does not show the claim, which is about them too.
fn left_out(boards: &[String]) -> Error {
    let examples = if boards.is_empty() { String::new() } else { format!(", such as {}", listed(boards)) };
    Limit::Other(format!(
        "the proof leaves out the sizes on which the strategy cannot start{examples}. Mend the strategy, or claim \
         only the other sizes, as in surface = \"grid:2..x2..\""
    ))
    .into()
}
