//! What stood in the way of a proof, in terms that a person can act on.

use std::collections::BTreeMap;

use super::conditions::Describer;
use super::example;
use super::graph::Graph;
use super::partition::Partition;
use super::subgraph::EdgeName;
use crate::base::words::listed;
use crate::certificate::proof::{Remark, Stop, Stride};
use crate::report::{Leg, Obstacle};

/// How many regions are searched for a real play that goes wrong.
const SAMPLES: usize = 16;

/// An obstacle as the search meets it. Regions are nodes of the tree, which later cuts do not rename.
#[derive(Debug, Clone, PartialEq)]
pub struct Blockage {
    kind: Kind,
    /// The regions where it shows.
    regions: Vec<usize>,
    /// An operation whose result was guessed at in a reached region.
    guess: Option<Remark>,
}

#[derive(Debug, Clone, PartialEq)]
enum Kind {
    Fault(Stop),
    /// Each region of one cycle, with the index of Pac-Man's route.
    Cycle(Vec<(usize, usize)>),
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Unsupported(what) => Self::Construct { what: what.text, line: what.line },
            Stop::Limit(limit) => Self::Limit(limit),
            Stop::Illegal(_) | Stop::Rejected(_) => Self::Rejected(stop.to_string()),
        }
    }
}

impl From<Stop> for Blockage {
    fn from(stop: Stop) -> Self {
        Self { kind: Kind::Fault(stop), regions: Vec::new(), guess: None }
    }
}

impl Blockage {
    fn new(kind: Kind, regions: Vec<usize>, graph: &Graph) -> Self {
        let guess = regions.iter().chain(&graph.reached).find_map(|&region| graph.from(region).guess.clone());
        Self { kind, regions, guess }
    }

    /// Each of the regions `faulty` has a fault. One that the evaluator cannot follow is blamed first.
    pub fn fault(graph: &Graph, mut faulty: Vec<usize>) -> Option<Self> {
        faulty.sort_by_key(|&region| matches!(graph.from(region).fault, Some(Stop::Illegal(_))));
        Some(Self::new(Kind::Fault(graph.from(*faulty.first()?).fault.clone()?), faulty, graph))
    }

    /// `stuck` holds the edges of a strongly connected component.
    pub fn cycle(graph: &Graph, stuck: &[EdgeName]) -> Self {
        let edge = |&(region, index): &EdgeName| &graph.from(region).edges[index];
        // A loop on which nothing falls tells more than one that only fails together with others.
        let idle = stuck
            .iter()
            .find(|name| edge(name).target == name.0 && edge(name).rises.iter().all(|&rise| rise >= 0));
        let mut onward: BTreeMap<usize, _> =
            stuck.iter().rev().chain(idle).map(|name| (name.0, edge(name))).collect();
        let (mut at, mut legs) = (idle.unwrap_or(&stuck[0]).0, Vec::new());
        let regions = [at].into_iter().chain(onward.keys().copied().filter(|&region| region != at)).collect();
        while let Some(edge) = onward.remove(&at) {
            legs.push((at, edge.reply));
            at = edge.target;
        }
        legs.drain(..legs.iter().position(|leg| leg.0 == at).unwrap_or(0));
        Self::new(Kind::Cycle(legs), regions, graph)
    }

    /// A real play that goes wrong if one is found, else the construct that was guessed at, else the regions.
    pub fn explained(&self, partition: &Partition) -> Result<Obstacle, Stop> {
        for &region in self.regions.iter().step_by(self.regions.len().div_ceil(SAMPLES).max(1)) {
            if let Some(example) = example::from_region(partition, region)? {
                return Ok(Obstacle::Example(example));
            }
        }
        let mut describer = Describer::new(partition)?;
        Ok(match (&self.kind, &self.guess) {
            (Kind::Fault(Stop::Illegal(_)) | Kind::Cycle(_), Some(guess)) => {
                Stop::Unsupported(guess.clone().into()).into()
            }
            (Kind::Fault(Stop::Illegal(why)), None) => Obstacle::Fault {
                why: why.to_string(),
                region: self.regions.first().map_or(Ok(Vec::new()), |&region| describer.region(region))?,
            },
            (Kind::Fault(stop), _) => stop.clone().into(),
            (Kind::Cycle(legs), None) => {
                let leg = |&(region, route): &(usize, usize)| {
                    Ok(Leg {
                        region: describer.region(region)?,
                        pacman: route_in_words(&partition.model.routes[route]),
                    })
                };
                Obstacle::Cycle {
                    regions: self.regions.len(),
                    cycle: legs.iter().map(leg).collect::<Result<_, Stop>>()?,
                }
            }
        })
    }
}

/// Pac-Man's move, as a verb and what follows it.
fn route_in_words(route: &[Stride]) -> String {
    let ways: Vec<&str> = route
        .iter()
        .map(|&(axis, by)| [["left", "right"], ["up", "down"]][axis][usize::from(by > 0)])
        .collect();
    if ways.is_empty() { "stays".into() } else { format!("goes {}", listed(&ways)) }
}
