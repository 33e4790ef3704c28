//! Which states are reachable. Those with the initial memory all are, since they are starts. Every other node has a
//! row of bits for each row of its rectangle.

use super::geometry::{Motion, Point, Region, plus};
use super::graph::{Edge, FAULT, Graph, Node};
use super::schedule::Schedule;
use crate::automaton::offsets::{Halt, ones};
use crate::base::{Budget, Table};

pub struct Reach {
    /// For each scheduled node that is not initial, where its first row lies in `bits`.
    places: Table<u32>,
    /// Bit x of a row is the state with Pac-Man at x.
    bits: Table<u64>,
    words_in_a_row: usize,
    /// How many reachable states are not starts, counted without any symmetry.
    pub count: u64,
}

impl Reach {
    /// It halts if a turn with a fault is reachable.
    pub fn new(graph: &Graph, schedule: &Schedule, budget: &Budget) -> Result<Self, Halt> {
        let (initial, words_in_a_row) =
            (graph.classes.count(), (graph.classes.sides[0] as usize).div_ceil(64));
        let mut places = Table::zeroed((graph.nodes() - initial) as u128, budget)?;
        let later = || (initial as Node..graph.nodes() as Node).filter(|&node| schedule.level(node) > 0);
        let mut words = 0;
        for node in later() {
            places[node as usize - initial] = u32::try_from(words).map_err(|_| Halt::Declined)?;
            words += graph.rect(node)[1].len() * words_in_a_row;
        }
        let mut reach =
            Self { places, bits: Table::zeroed(words as u128, budget)?, words_in_a_row, count: 0 };
        if words == 0 {
            return Ok(reach);
        }
        for node in 0..initial as Node {
            budget.check_time()?;
            let mut leaves_its_layer = false;
            graph.each_target(node, |target| leaves_its_layer |= !graph.is_initial(target));
            if leaves_its_layer {
                reach.spread(graph, node, |_| {});
            }
        }
        // An edge leads to a lower level or stays in its component, so each component is complete when its turn comes.
        let mut is_stale = Vec::new();
        for members in schedule.levels().rev().flat_map(|level| schedule.components(level)) {
            let members = &members[members.partition_point(|&node| graph.is_initial(node))..];
            is_stale.resize(members.len(), false);
            is_stale.fill(true);
            while is_stale.contains(&true) {
                for (index, &node) in members.iter().enumerate() {
                    budget.check_time()?;
                    if std::mem::take(&mut is_stale[index]) {
                        reach.close(graph, node);
                        reach.spread(graph, node, |grown| {
                            members
                                .binary_search(&grown)
                                .into_iter()
                                .for_each(|index| is_stale[index] = true);
                        });
                    }
                }
            }
            for &node in members {
                reach.tally(graph, node)?;
            }
        }
        Ok(reach)
    }

    /// The word that holds the state of a scheduled node with Pac-Man on this cell.
    #[inline(always)]
    fn word(&self, graph: &Graph, node: Node, [x, y]: Point) -> usize {
        let row = (y - graph.rect(node)[1].first) as usize;
        self.places[node as usize - graph.classes.count()] as usize
            + row * self.words_in_a_row
            + x as usize / 64
    }

    /// Whether the state of a scheduled node with Pac-Man on this cell is reachable.
    #[inline(always)]
    pub fn contains(&self, graph: &Graph, node: Node, point: Point) -> bool {
        graph.is_initial(node) || self.bits[self.word(graph, node, point)] >> (point[0] % 64) & 1 == 1
    }

    /// It tells whether the state is new.
    fn insert(&mut self, graph: &Graph, node: Node, point: Point) -> bool {
        let (word, bit) = (self.word(graph, node, point), 1 << (point[0] % 64));
        let is_new = self.bits[word] & bit == 0;
        self.bits[word] |= bit;
        is_new
    }

    /// Adds the images of a node's states under the symmetries that map the node onto itself.
    fn close(&mut self, graph: &Graph, node: Node) {
        for motion in graph.stabiliser(node).0 {
            self.follow(
                graph,
                node,
                Edge { from: Region::whole(graph.rect(node)), step: [0, 0], target: node, motion },
            );
        }
    }

    /// Adds the successors of a node's states, and calls `grown` on each node that gains some.
    fn spread(&mut self, graph: &Graph, node: Node, mut grown: impl FnMut(Node)) {
        graph.each_edge(node, |edge| {
            if !graph.is_initial(edge.target) && self.follow(graph, node, edge) {
                grown(edge.target);
            }
        });
    }

    /// It tells whether the edge's target gains a state.
    #[inline(always)]
    fn follow(&mut self, graph: &Graph, node: Node, Edge { from, step, target, motion }: Edge) -> bool {
        let sides = graph.classes.sides;
        if self.words_in_a_row > 1 || from.strides[0] > 1 {
            let mut has_grown = false;
            for point in from.points() {
                has_grown |= self.contains(graph, node, point)
                    && self.insert(graph, target, motion.apply(plus(point, step), sides));
            }
            return has_grown;
        }
        let columns = u64::MAX >> (64 - from.rect[0].len()) << from.rect[0].first;
        let source = (!graph.is_initial(node)).then(|| self.word(graph, node, [0, from.rect[1].first]));
        let (first_word, first_row) =
            (self.places[target as usize - graph.classes.count()], graph.rect(target)[1].first);
        let (bits, mut gained): (&mut [u64], _) = (&mut self.bits, 0);
        let reflection = Motion(motion.0 & 3);
        for y in from.coordinates(1) {
            let row =
                source.map_or(columns, |source| bits[source + (y - from.rect[1].first) as usize] & columns);
            let row = row.rotate_left(step[0].rem_euclid(64) as u32);
            let row = if motion.reflects(0) { row.reverse_bits() >> (64 - sides[0]) } else { row };
            let [_, y] = reflection.apply([0, y + step[1]], sides);
            let mut add = |y: i32, row: u64| {
                let word = &mut bits[first_word as usize + (y - first_row) as usize];
                gained |= row & !*word;
                *word |= row;
            };
            if motion.transposes() { ones(row).for_each(|x| add(x as i32, 1 << y)) } else { add(y, row) }
        }
        gained != 0
    }

    /// Counts the states of a complete node, and halts if one has a fault.
    fn tally(&mut self, graph: &Graph, node: Node) -> Result<(), Halt> {
        let rows = graph.rect(node)[1];
        let words = &self.bits[self.word(graph, node, [0, rows.first])..][..rows.len() * self.words_in_a_row];
        let states: u64 = words.iter().map(|word| u64::from(word.count_ones())).sum();
        self.count += states * graph.stabiliser(node).1;
        let mut fails = false;
        graph.each_part(node, |part| {
            fails |= part.links == FAULT
                && states > 0
                && part.region.points().any(|point| self.contains(graph, node, point));
        });
        if fails { Err(Halt::Fault) } else { Ok(()) }
    }
}
