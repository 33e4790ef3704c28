//! A proof as a reader follows it, and what stood in the way of one. Conditions and quantities are Python expressions
//! over the strategy's own names.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::base::Limit;

/// A condition: comparisons joined by `and`, and then by `or`. The default always holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Condition(Vec<Vec<String>>);

impl Default for Condition {
    fn default() -> Self {
        Self(vec![Vec::new()])
    }
}

impl Condition {
    pub(crate) fn any_of(mut alternatives: Vec<Vec<String>>) -> Self {
        alternatives.sort();
        alternatives.dedup();
        if alternatives.iter().any(Vec::is_empty) { Self::default() } else { Self(alternatives) }
    }

    /// Whether it has no comparison, and always holds.
    pub fn is_trivial(&self) -> bool {
        *self == Self::default()
    }

    /// The comparisons that all its alternatives share, and what is left of each. The rest is empty if there is one.
    pub(crate) fn factored(&self) -> (Vec<String>, Vec<String>) {
        let mut shared = self.0.first().cloned().unwrap_or_else(|| vec!["False".into()]);
        shared.retain(|test| self.0.iter().all(|alternative| alternative.contains(test)));
        let rest = |tests: &Vec<String>| {
            tests.iter().filter(|test| !shared.contains(test)).cloned().collect::<Vec<_>>().join(" and ")
        };
        let rests: Vec<String> = self.0.iter().map(rest).collect();
        (shared, if rests.iter().any(String::is_empty) { Vec::new() } else { rests })
    }

    /// Expressions that all hold just where it does.
    pub fn conjuncts(&self) -> Vec<String> {
        let (shared, rests) = self.factored();
        shared.into_iter().chain((!rests.is_empty()).then(|| format!("({})", rests.join(" or ")))).collect()
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match self.factored() {
            (shared, rests) if shared.is_empty() && rests.is_empty() => "True".into(),
            (shared, rests) if shared.is_empty() => rests.join(" or "),
            _ => self.conjuncts().join(" and "),
        })
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The argument of a proof. It speaks of positions with the ghosts to move.
///
/// For the ghosts' strategy it leaves out those where their move catches Pac-Man. For Pac-Man's strategy, the
/// invariant also includes that every ghost is two or more steps from him, and there are no phases.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// Holds at every start, and after every round from a position where it holds. Every move from there is legal.
    pub invariant: Condition,
    /// A position is in the first phase whose condition it meets. No round leads to an earlier phase.
    pub phases: Vec<Phase>,
}

/// A set of positions, and why no play stays in it for ever.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phase {
    /// Tells its positions from those of the phases after it.
    pub condition: Condition,
    /// With the first correction that applies, this is the [quantity](Self::quantity).
    pub measure: Option<String>,
    /// What is added to the measure, and where.
    pub corrections: Vec<Correction>,
    /// The most positions in a row that a play has in this phase with one value of the quantity. `None` if there are
    /// phases `within`.
    pub rounds: Option<u64>,
    /// The phases that a play goes through while the quantity stays the same.
    pub within: Vec<Phase>,
    /// How many regions of the checked proof it holds.
    pub regions: usize,
}

/// A constant that is added to a measure.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Correction {
    /// The constant.
    pub add: i64,
    /// Where it is added, unless an earlier correction is.
    pub condition: Condition,
}

impl Phase {
    /// An integer that no round within the phase increases, unless that round lowers the quantity of a phase around it.
    pub fn quantity(&self) -> Option<String> {
        let cases: String =
            self.corrections.iter().map(|it| format!("{} if {} else ", it.add, it.condition)).collect();
        self.measure
            .as_ref()
            .map(|measure| if cases.is_empty() { measure.clone() } else { format!("{measure} + ({cases}0)") })
    }
}

impl Serialize for Phase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Phase", 5)?;
        fields.serialize_field("conditions", &self.condition.conjuncts())?;
        fields.serialize_field("quantity", &self.quantity().unwrap_or_else(|| "0".into()))?;
        fields.serialize_field("rounds", &self.rounds)?;
        fields.serialize_field("regions", &self.regions)?;
        fields.serialize_field("within", &self.within)?;
        fields.end()
    }
}

/// Why no proof was found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The strategy or the rules use something that a proof cannot follow.
    Construct {
        /// The construct, such as "a product of two variables".
        what: String,
        /// Its line in the strategy.
        line: Option<u32>,
    },
    /// From a real position, a play never ends or comes to an illegal move.
    Example(Example),
    /// A step has a fault in a region that could not be shown to be out of reach.
    Fault {
        /// The fault, as a clause.
        why: String,
        /// The conditions that define the region.
        region: Vec<String>,
    },
    /// No quantity falls among some regions that plays may go round in.
    Cycle {
        /// How many regions those are.
        regions: usize,
        /// One way round them, which need not be a real play.
        cycle: Vec<Leg>,
    },
    /// The work allowed ran out before the strategy's own cases were listed.
    TooManyCases,
    /// The time-out or the memory budget came first.
    Limit(Limit),
    /// Why the checker did not accept the proof that was found.
    Rejected(String),
}

/// One round of a cycle of regions.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Leg {
    /// The conditions that define the region.
    pub region: Vec<String>,
    /// Pac-Man's answer to the ghosts' move, such as "goes left".
    pub pacman: String,
}

/// A play that the interpreter has gone through, from a position that may be out of reach.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The board's name.
    pub board: String,
    /// Each ghost's name and first cell.
    pub ghosts: Vec<(String, (i64, i64))>,
    /// The memory at first.
    pub memory: serde_json::Map<String, serde_json::Value>,
    /// Whether the first position is a start. The strategy then fails on this board, which need not be the smallest.
    pub is_start: bool,
    /// Pac-Man's cell before each turn of the ghosts.
    pub pacman: Vec<(i64, i64)>,
    /// The turn, from 0, whose position he can bring back after the last one.
    pub loop_start: Option<usize>,
    /// Why the last turn is illegal, if there is no loop.
    pub fault: Option<String>,
}
