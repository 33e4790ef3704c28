//! The strategy's turn as a decision tree, without the tests that do not change its result.
//!
//! A strategy that looks through `neighbours` tests every wall, yet usually takes the same step beside a wall as in
//! the open. Regions that followed all its tests would multiply by nine for each such ghost.

use super::Simplex;
use crate::certificate::proof::{Linear, Oracle, State, Stop};

/// What the strategy's turn does throughout a region.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Turn {
    /// It has this one result. See [`Model::turn`](crate::certificate::proof::Model::turn).
    Gives(Option<State>),
    /// It is illegal, or cannot be followed.
    Fails,
    /// Its result depends on something that no region can test.
    Varies,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Decision {
    Leaf(Turn),
    /// The test, what follows where it holds, and what follows where it does not.
    Fork(Linear, Box<[Decision; 2]>),
}

/// The paths through a turn, as a trie of the tests that they assume. The root comes first.
#[derive(Default)]
pub struct Paths(Vec<PathNode>);

#[derive(Default)]
struct PathNode {
    /// Each side of the next test that some path takes, and the node that follows.
    sides: Vec<(Linear, usize)>,
    turn: Option<Turn>,
}

impl Paths {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn insert<'a>(&mut self, assumed: impl Iterator<Item = &'a Linear>, turn: Turn) {
        if self.0.is_empty() {
            self.0.push(PathNode::default());
        }
        let mut node = 0;
        for fact in assumed {
            node = self.0[node].sides.iter().find(|side| side.0 == *fact).map(|side| side.1).unwrap_or_else(
                || {
                    let next = self.0.len();
                    self.0[node].sides.push((fact.clone(), next));
                    self.0.push(PathNode::default());
                    next
                },
            );
        }
        self.0[node].turn = Some(turn);
    }

    /// A small tree that gives the same turns where `facts` hold. It tests only the symbols below `dimension`.
    pub fn reduced(&self, facts: &[Linear], dimension: usize) -> Result<Decision, Stop> {
        if self.0.is_empty() {
            return Ok(Decision::Leaf(Turn::Gives(None)));
        }
        Reduction { paths: self, facts: facts.to_vec(), dimension, simplex: Simplex::default() }.below(0)
    }
}

struct Reduction<'a> {
    paths: &'a Paths,
    facts: Vec<Linear>,
    dimension: usize,
    simplex: Simplex,
}

impl Reduction<'_> {
    fn below(&mut self, node: usize) -> Result<Decision, Stop> {
        let PathNode { sides, turn } = &self.paths.0[node];
        let [(test, yes), (negation, no)] = &sides[..] else {
            return sides
                .first()
                .map_or(Ok(Decision::Leaf(turn.clone().unwrap_or(Turn::Varies))), |side| self.below(side.1));
        };
        if !test.is_below(self.dimension) {
            let [yes, no] = [self.below(*yes)?, self.below(*no)?];
            let is_idle = self.agree(&yes, &no)?;
            let larger = std::cmp::max_by_key(no, yes, Decision::leaves);
            return Ok(if is_idle { larger } else { larger.varying() });
        }
        let yes = self.supposing(test, |it| it.below(*yes))?;
        let no = self.supposing(negation, |it| it.below(*no))?;
        Ok(if self.supposing(negation, |it| it.agree(&no, &yes))? {
            yes
        } else if self.supposing(test, |it| it.agree(&yes, &no))? {
            no
        } else {
            Decision::Fork(test.clone(), Box::new([yes, no]))
        })
    }

    fn supposing<T>(&mut self, fact: &Linear, body: impl FnOnce(&mut Self) -> T) -> T {
        self.facts.push(fact.clone());
        let result = body(self);
        self.facts.pop();
        result
    }

    /// Whether the two trees give the same turn wherever the facts hold.
    fn agree(&mut self, one: &Decision, other: &Decision) -> Result<bool, Stop> {
        match (one, other) {
            (Decision::Leaf(one), Decision::Leaf(other)) => Ok(one == other && *one != Turn::Varies),
            (Decision::Fork(test, sides), rest) | (rest, Decision::Fork(test, sides)) => {
                if let Some(value) = self.simplex.settle(&self.facts, test)? {
                    return self.agree(&sides[usize::from(!value)], rest);
                }
                Ok(self.supposing(test, |it| it.agree(&sides[0], rest))?
                    && self.supposing(&test.negation()?, |it| it.agree(&sides[1], rest))?)
            }
        }
    }
}

impl Decision {
    fn leaves(&self) -> usize {
        match self {
            Self::Leaf(_) => 1,
            Self::Fork(_, sides) => sides.iter().map(Self::leaves).sum(),
        }
    }

    /// The same tests, with nothing known of the turn in any leaf.
    fn varying(self) -> Self {
        match self {
            Self::Leaf(_) => Self::Leaf(Turn::Varies),
            Self::Fork(test, sides) => Self::Fork(test, Box::new(sides.map(Self::varying))),
        }
    }
}
