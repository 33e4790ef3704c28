//! Winning conditions given as a regular expression: the product of an arena with the expression's automaton.
//!
//! A play spells the labels of its vertices, one after the other. The product is a reachability game, and the
//! automaton's state is the memory that a winning strategy may need.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::pgsolver::ArenaFile;
use super::{Graph, Regions, Vertex};
use crate::base::{Budget, Error, Limit, Result, words};
use crate::games::Player;
use crate::games::numbering::Numbering;

/// The most memory that an expression's automaton may take.
const AUTOMATON_BYTES: usize = 16 << 20;

#[derive(Debug)]
pub struct Product {
    /// Its first vertices are those of the arena, each with the memory of a play that begins there.
    pub graph: Graph,
    /// The arena's vertex and the memory that each vertex stands for.
    pub pairs: Vec<(Vertex, u32)>,
}

impl Product {
    /// The same claims, with moves that ignore the memory.
    pub fn lift(&self, claims: &Regions) -> Regions {
        let mut lifted = Regions::undecided(self.graph.len());
        lifted.winner[..claims.winner.len()].copy_from_slice(&claims.winner);
        for (at, &(vertex, _)) in (0..).zip(&self.pairs) {
            if let Some(wanted) = claims.choice(vertex) {
                let found =
                    self.graph.successors(at).iter().find(|&&next| self.pairs[next as usize].0 == wanted);
                // An illegal move keeps its target, so that the verifier refutes it in the product too.
                lifted.choice[at as usize] = found.copied().unwrap_or(wanted);
            }
        }
        lifted
    }
}

/// Whether a play ends at `vertex`. Many tools allow no dead end, so a lone loop counts as one.
pub fn is_end(graph: &Graph, vertex: Vertex) -> bool {
    graph.successors(vertex).iter().all(|&next| next == vertex)
}

/// Player 0 wins a play that ends having spelled a word of `pattern`, or, with `prefix`, as soon as it has spelled one.
pub fn build(arena: &ArenaFile, pattern: &str, prefix: bool, budget: &Budget) -> Result<Product> {
    let automaton = compile(pattern)?;
    let begin = automaton.start_state(&start::Config::new().anchored(Anchored::Yes));
    let begin = begin.map_err(|error| Error::input(format!("cannot use the regular expression: {error}")))?;
    let enter = |state, vertex| {
        (
            vertex,
            arena.names.label(vertex).bytes().fold(state, |state, byte| automaton.next_state(state, byte)),
        )
    };
    let mut pairs = Numbering::new(budget);
    for vertex in arena.graph.vertices() {
        pairs.number(enter(begin, vertex))?;
    }
    let (mut graph, mut successors) = (Graph::new(budget), Vec::new());
    while let Some(&(vertex, state)) = pairs.get(graph.len()) {
        budget.check_time()?;
        let matches = automaton.is_match_state(automaton.next_eoi_state(state));
        // A lone loop goes on spelling its label, which may complete a prefix.
        let is_over = match prefix {
            true => matches || arena.graph.successors(vertex).is_empty(),
            false => is_end(&arena.graph, vertex),
        };
        if is_over {
            graph.push(Player::first_if(!matches), u32::from(!matches), &[])?;
            continue;
        }
        successors.clear();
        for &next in arena.graph.successors(vertex) {
            successors.push(pairs.number(enter(state, next))?);
        }
        graph.push(arena.graph.owner[vertex as usize], 1, &successors)?;
    }
    let mut memories = Numbering::new(budget);
    let pairs = pairs.iter().map(|&(vertex, state)| Ok((vertex, memories.number(state)?)));
    Ok(Product { graph, pairs: pairs.collect::<Result<_, Limit>>()? })
}

fn compile(pattern: &str) -> Result<dense::DFA<Vec<u32>>> {
    let limit = Some(AUTOMATON_BYTES);
    let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored);
    let mut builder = dense::Builder::new();
    builder.configure(config.dfa_size_limit(limit).determinize_size_limit(limit));
    builder.thompson(thompson::Config::new().nfa_size_limit(limit));
    if let Err(error) = syntax::parse(pattern) {
        let why: Vec<String> = error.to_string().lines().skip(1).map(words::printable).collect();
        return Err(Error::input(format!("cannot read the regular expression:\n{}", why.join("\n"))));
    }
    builder.build(pattern).map_err(|_| {
        let most = words::bytes(AUTOMATON_BYTES as u128);
        Limit::Other(format!("the regular expression has no automaton within {most}")).into()
    })
}
