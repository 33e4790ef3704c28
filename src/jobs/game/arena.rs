//! Games on a graph in PGSolver's format.

use crate::base::{Budget, Error, Input, Limit, Result, words};
use crate::games::Player;
use crate::games::graph::objective::Objective;
use crate::games::graph::pgsolver::{self, ArenaFile};
use crate::games::graph::product::{self, Product};
use crate::games::graph::verify::{Refutation, verify};
use crate::games::graph::{self, Graph, Regions, Vertex};
use crate::report::Header;
use crate::report::game::Winner;
use crate::report::game::arena::{
    ArenaFinding, ArenaReport, ArenaSolution, Condition, Ending, GraphVertex, LosingPlay, ProductState,
    Strategies, StrategyCheck, StrategyVerdict,
};

/// Offsets in a file take 32 bits, even after decoding has tripled its length.
const MAX_FILE: u64 = 1 << 30;

/// A drawing of more vertices than this is unreadable.
const MAX_DRAWN: usize = 2000;

/// About the bytes that a state of a product takes in a report and in its JSON. An arena's own vertices need no more
/// than the solver's tables, which are freed by then.
const PRODUCT_STATE_BYTES: u128 = 96;

/// An arena, its winning condition, and what to do with it.
#[derive(Debug, Clone)]
pub struct ArenaRequest {
    /// The arena, in PGSolver's format.
    pub file: Input,
    /// What player 0 must achieve.
    pub condition: Condition,
    /// The id of the vertex where the play begins. The default is the file's, or the lowest id.
    pub start: Option<u32>,
    /// Whether to verify the strategies that are found.
    pub verify: bool,
    /// A `paritysol` file whose strategies are verified, instead of solving the game.
    pub check_solution: Option<Input>,
    /// Whether the report must be fit to draw. That limits the game to 2,000 vertices.
    pub for_drawing: bool,
    /// Whether the report keeps the edges of a regular condition's product, so that the product can be written.
    pub keep_product: bool,
}

impl ArenaRequest {
    /// Solves the max-parity game in `file`.
    pub fn new(file: impl Into<Input>) -> Self {
        Self {
            file: file.into(),
            condition: Condition::MaxParity,
            start: None,
            verify: false,
            check_solution: None,
            for_drawing: false,
            keep_product: false,
        }
    }

    /// The header of its report.
    pub fn header(&self) -> Header {
        Header::named(self.file.name())
    }
}

/// Solves a game on a graph, or checks a claimed solution.
///
/// ```
/// use ghostcheck::jobs::game::{ArenaRequest, arena};
/// use ghostcheck::{Budget, Input};
///
/// let file = Input::in_memory("three.pg", "0 1 0 1,2; 1 2 1 0; 2 3 1 2;");
/// let report = arena(&ArenaRequest::new(file), &Budget::default())?;
/// assert_eq!(report.solution().unwrap().winners, [0, 0, 1]);
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn arena(request: &ArenaRequest, budget: &Budget) -> Result<ArenaReport> {
    let (file, notes) = load(request, budget)?;
    let objective = match &request.condition {
        Condition::MaxParity | Condition::Regex { .. } => Objective::MaxParity,
        Condition::MinParity => Objective::MinParity,
        Condition::Reach(set) => Objective::Reach(file.select(set)?),
        Condition::Avoid(set) => Objective::Avoid(file.select(set)?),
        Condition::Buchi(set) => Objective::Buchi(file.select(set)?),
    };
    let reduced = objective.reduce(&file.graph, budget)?;
    let product = match &request.condition {
        Condition::Regex { pattern, prefix } => Some(product::build(&file, pattern, *prefix, budget)?),
        _ => None,
    };
    let reduction = Reduction {
        file: &file,
        graph: product.as_ref().map(|product| &product.graph).or(reduced.as_ref()).unwrap_or(&file.graph),
        product: product.as_ref(),
        reaching_player: if product.is_some() { Some(Player::First) } else { objective.reaching_player() },
    };
    let finding = reduction.run(request, budget)?;
    Ok(ArenaReport {
        header: request.header(),
        objective: request.condition.clone(),
        vertices: file.graph.len(),
        finding,
        notes,
        edges: file.graph.edge_count(),
        names: file.names,
    })
}

/// Reads the arena, and returns it with the notes for the report.
fn load(request: &ArenaRequest, budget: &Budget) -> Result<(ArenaFile, Vec<String>)> {
    let (name, mut notes) = (request.file.shown(), Vec::new());
    let (text, _lease) = request.file.large_text(MAX_FILE, budget)?;
    let mut file = pgsolver::read_arena(&text, &name, budget)?;
    if let Some((promised, highest)) = file.excessive_header.zip(file.names.ids.last()) {
        notes.push(format!(
            "the header of {name} says {promised}, but its ids stop at {highest}: is it cut short?"
        ));
    }
    if let Some(id) = request.start {
        file.start =
            file.names.vertex(id).ok_or_else(|| Error::input(format!("{name} has no vertex {id}")))?;
    }
    if let Condition::Regex { prefix, .. } = request.condition {
        if file.names.labels.is_empty() {
            return Err(Error::input(format!("--regex reads the vertices' labels, and {name} has none")));
        }
        if !prefix && !file.graph.vertices().any(|vertex| product::is_end(&file.graph, vertex)) {
            notes.push(
                "no play ends, so player 0 cannot win; with --prefix a play need only begin with a match"
                    .into(),
            );
        }
    }
    Ok((file, notes))
}

/// An arena with the max-parity game that its winning condition reduces to.
struct Reduction<'a> {
    file: &'a ArenaFile,
    /// The game to solve. Its first vertices are the arena's own.
    graph: &'a Graph,
    product: Option<&'a Product>,
    /// The player who must reach a goal, if the condition is of that kind.
    reaching_player: Option<Player>,
}

impl Reduction<'_> {
    fn run(&self, request: &ArenaRequest, budget: &Budget) -> Result<ArenaFinding> {
        let size = self.graph.len();
        if request.for_drawing && size > MAX_DRAWN {
            let (size, most) = (words::grouped(size as u64), words::grouped(MAX_DRAWN as u64));
            return Err(
                Limit::Other(format!("--dot draws up to {most} vertices, and this game has {size}")).into()
            );
        }
        let keeps_graph = request.for_drawing || (request.keep_product && self.product.is_some());
        let graph_bytes = size as u128 * 80 + self.graph.edge_count() as u128 * 4;
        let product_bytes = self.product.map_or(0, |_| size as u128 * PRODUCT_STATE_BYTES);
        budget.require(product_bytes + if keeps_graph { graph_bytes } else { 0 })?;

        if let Some(input) = &request.check_solution {
            let claims = {
                let (text, _lease) = input.large_text(MAX_FILE, budget)?;
                pgsolver::read_solution(&text, &input.shown(), self.file, budget)?
            };
            let claims = self.product.map(|product| product.lift(&claims)).unwrap_or(claims);
            return Ok(ArenaFinding::Checked(self.check(&claims, verify(self.graph, &claims, budget)?)));
        }
        let regions = graph::solve(self.graph, budget)?;
        if request.verify
            && let Some(refutation) = verify(self.graph, &regions, budget)?
        {
            return Ok(ArenaFinding::Checked(self.check(&regions, Some(refutation))));
        }
        let mut solution = self.solution(&regions);
        solution.verdict = request.verify.then_some(StrategyVerdict::Valid);
        if keeps_graph {
            solution.graph =
                self.graph.vertices().map(|at| self.vertex(at, &regions, &request.condition)).collect();
        }
        Ok(ArenaFinding::Solved(Box::new(solution)))
    }

    /// The arena's vertex that a vertex of the solved game stands for.
    fn original(&self, vertex: Vertex) -> usize {
        self.product.map_or(vertex, |product| product.pairs[vertex as usize].0) as usize
    }

    fn id(&self, vertex: Vertex) -> u32 {
        self.file.names.ids[self.original(vertex)]
    }

    fn ids(&self, vertices: Vec<Vertex>) -> Vec<u32> {
        vertices.into_iter().map(|vertex| self.id(vertex)).collect()
    }

    /// The moves in which the winner forces the end. With a goal, only the distance to the goal counts.
    fn distance(&self, regions: &Regions, vertex: Vertex) -> Option<u32> {
        let counts =
            self.reaching_player.is_none() || self.reaching_player == regions.winner[vertex as usize];
        regions.distance(vertex).filter(|_| counts)
    }

    fn solution(&self, regions: &Regions) -> ArenaSolution {
        let ArenaFile { graph: arena, names, start, .. } = self.file;
        let winner = |vertex: Vertex| u8::from(regions.winner[vertex as usize] == Some(Player::Second));
        let choice = |vertex| regions.winning_choice(self.graph, vertex);
        let mut winning_moves = self.graph.successors(*start).to_vec();
        winning_moves.retain(|&next| winner(next) == self.graph.owner[*start as usize] as u8);
        winning_moves.sort_unstable();
        winning_moves.dedup();
        let state = |(at, &(_, memory)): (Vertex, &(Vertex, u32))| ProductState {
            id: self.id(at),
            memory,
            winner: winner(at),
            next: choice(at),
        };
        let plies = self.distance(regions, *start);
        ArenaSolution {
            edges: arena.edge_count(),
            start: self.id(*start),
            winner: Winner::first_if(winner(*start) == 0),
            winning_moves: self.ids(winning_moves),
            plies,
            play: plies.and_then(|_| regions.forced_play(*start)).map(|play| self.ids(play)),
            winners: arena.vertices().map(winner).collect(),
            ids: names.has_gaps().then(|| names.ids.clone()),
            strategies: match self.product {
                Some(product) => Strategies::Product((0..).zip(&product.pairs).map(state).collect()),
                None if names.has_gaps() => {
                    Strategies::Positional(arena.vertices().map(|at| Some(self.id(choice(at)?))).collect())
                }
                None => Strategies::Positional(arena.vertices().map(choice).collect()),
            },
            one_player: self.reaching_player.map(|player| !self.graph.has_choices(player.opponent())),
            distances: self
                .reaching_player
                .map(|_| arena.vertices().map(|at| self.distance(regions, at)).collect()),
            verdict: None,
            graph: Vec::new(),
        }
    }

    fn vertex(&self, vertex: Vertex, regions: &Regions, condition: &Condition) -> GraphVertex {
        // A reduction turns the order of min-parity round, and removes the moves from a goal.
        let priorities = if *condition == Condition::MinParity { &self.file.graph } else { self.graph };
        let edges = if self.product.is_some() { self.graph } else { &self.file.graph };
        GraphVertex {
            owner: self.file.graph.owner[self.original(vertex)] as u8,
            solved_owner: self.graph.owner[vertex as usize] as u8,
            priority: priorities.priority[vertex as usize],
            successors: edges.successors(vertex).to_vec(),
            winning_move: regions.winning_choice(self.graph, vertex),
            distance: self.reaching_player.and(self.distance(regions, vertex)),
        }
    }

    fn check(&self, claims: &Regions, refutation: Option<Refutation>) -> StrategyCheck {
        let winners =
            claims.winner[..self.file.graph.len()].iter().map(|winner| winner.map(|winner| winner as u8));
        StrategyCheck {
            vertices_claimed: claims.winner.iter().flatten().count(),
            verdict: if refutation.is_some() { StrategyVerdict::Refuted } else { StrategyVerdict::Valid },
            winners: refutation.is_none().then(|| winners.collect()),
            counterexample: refutation.map(|Refutation { player, play, ending }| LosingPlay {
                player: player as u8,
                play: self.ids(play),
                ending: if let Ending::Illegal { to } = ending {
                    Ending::Illegal { to: self.id(to) }
                } else {
                    ending
                },
            }),
        }
    }
}
