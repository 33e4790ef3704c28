//! The order in which the blocks are filled, and the place of each in memory.
//!
//! A component of the graph of classes has a level: 1 more than the highest level that it has an edge to. So the
//! components of one level can be filled at the same time, and a block is needed only until its last reader's level.

use std::ops::Range;

use super::components::{Components, Digraph, FINISHED};
use super::geometry::area;
use super::graph::{Graph, Node};
use super::kernel::{ALIGNMENT, block_length};
use crate::automaton::offsets::Halt;
use crate::base::{Budget, Lease, Limit, Table};

/// A page of memory holds at least this many of the largest blocks.
const BLOCKS_IN_A_PAGE: usize = 8;

/// Only nodes that the initial ones lead to are scheduled.
pub struct Schedule {
    /// For each node, [`FINISHED`] plus twice its level, plus 1 if its component has other nodes. 0 if it has no level.
    entries: Table<u32>,
    /// The nodes that are components by themselves, by level and then by number.
    singles: Table<Node>,
    /// Where each level ends in `singles`. Level 0 is empty.
    ends: Vec<usize>,
    clusters: Clusters,
    _lease: Lease,
}

/// The components of several nodes.
struct Clusters {
    /// Each one's level, and its range in `members`.
    list: Vec<Cluster>,
    members: Vec<Node>,
    lease: Lease,
}

pub type Cluster = (u32, Range<u32>);

struct Levelling<'a> {
    graph: &'a Graph,
    clusters: Clusters,
    highest: u32,
}

impl Digraph for Levelling<'_> {
    #[inline(always)]
    fn each_successor(&self, node: Node, each: impl FnMut(Node)) {
        self.graph.each_target(node, each);
    }

    #[inline(always)]
    fn finish(&mut self, nodes: &[Node], _: bool, greatest: u32) -> Result<u32, Limit> {
        let (level, Clusters { list, members, lease }) = (greatest / 2 + 1, &mut self.clusters);
        self.highest = self.highest.max(level);
        if nodes.len() > 1 {
            let first = members.len();
            lease
                .cover(2 * (list.len() * size_of::<Cluster>() + (first + nodes.len()) * size_of::<Node>()))?;
            members.extend(nodes);
            members[first..].sort_unstable();
            list.push((level, first as u32..members.len() as u32));
        }
        Ok(2 * level + u32::from(nodes.len() > 1))
    }
}

impl Schedule {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self, Limit> {
        let mut entries = Table::zeroed(graph.nodes() as u128, budget)?;
        let clusters = Clusters { list: Vec::new(), members: Vec::new(), lease: budget.lease() };
        let mut levelling = Levelling { graph, clusters, highest: 0 };
        Components::new(budget).search(&mut levelling, graph.classes.count(), &mut entries, budget)?;
        let Levelling { mut clusters, highest, .. } = levelling;
        clusters.list.sort_unstable_by_key(|(level, members)| (*level, members.start));

        // It also covers what `places` keeps for each level.
        let lease = budget.reserve(u128::from(highest) * 8 * size_of::<usize>() as u128)?;
        let alone = || (0..).zip(entries.iter()).filter(|&(_, entry)| entry & (FINISHED | 1) == FINISHED);
        let mut ends = vec![0; highest as usize + 1];
        alone().for_each(|(_, &entry)| ends[level_in(entry) as usize] += 1);
        let total = ends.iter_mut().fold(0, |before, end| before + std::mem::replace(end, before));
        let mut singles = Table::zeroed(total as u128, budget)?;
        let sorted: &mut [Node] = &mut singles;
        for (node, &entry) in alone() {
            let end = &mut ends[level_in(entry) as usize];
            sorted[*end] = node;
            *end += 1;
        }
        Ok(Self { entries, singles, ends, clusters, _lease: lease })
    }

    /// How many nodes have a level.
    pub fn nodes(&self) -> usize {
        self.singles.len() + self.clusters.members.len()
    }

    /// 0 for a node that is not scheduled.
    #[inline(always)]
    pub fn level(&self, node: Node) -> u32 {
        level_in(self.entries[node as usize])
    }

    pub fn levels(&self) -> Range<usize> {
        1..self.ends.len()
    }

    pub fn singles(&self, level: usize) -> &[Node] {
        &self.singles[self.ends[level - 1]..self.ends[level]]
    }

    pub fn clusters(&self, level: usize) -> &[Cluster] {
        let list = &self.clusters.list;
        let [first, end] =
            [level, level + 1].map(|bound| list.partition_point(|cluster| (cluster.0 as usize) < bound));
        &list[first..end]
    }

    /// In increasing order.
    pub fn members(&self, (_, range): &Cluster) -> &[Node] {
        &self.clusters.members[range.start as usize..range.end as usize]
    }

    /// The components of one level.
    pub fn components(&self, level: usize) -> impl Iterator<Item = &[Node]> {
        self.singles(level).chunks(1).chain(self.clusters(level).iter().map(|cluster| self.members(cluster)))
    }

    /// The most states of a component of several nodes.
    pub fn largest_cluster(&self, graph: &Graph) -> u64 {
        let states = |cluster| self.members(cluster).iter().map(|&node| area(graph.rect(node)) as u64).sum();
        self.clusters.list.iter().map(states).max().unwrap_or(0)
    }

    /// Where each node's block begins, and how much memory they all take, both in units of [`ALIGNMENT`] words.
    ///
    /// Unless the blocks are kept, those that are last read at the same level share pages, and their pages are used
    /// again after that level. No two blocks that are needed at the same level overlap.
    pub fn places(&self, graph: &Graph, are_kept: bool, budget: &Budget) -> Result<(Table<u32>, u32), Halt> {
        // Each entry is the level of the node's last reader, until the node is placed.
        let mut table = Table::<u32>::zeroed(graph.nodes() as u128, budget)?;
        let places: &mut [u32] = &mut table;
        if !are_kept {
            for node in (0..graph.nodes() as Node).filter(|&node| self.level(node) > 0) {
                budget.check_time()?;
                let level = self.level(node);
                let mut read = |target: Node| places[target as usize] = places[target as usize].max(level);
                read(node);
                graph.each_target(node, read);
            }
        }
        let units = |cells| (block_length(cells) / ALIGNMENT) as u32;
        let [width, height] = graph.classes.sides.map(|side| side as usize);
        let page = u32::try_from(BLOCKS_IN_A_PAGE as u64 * u64::from(units(width * height)))
            .map_err(|_| Halt::Declined)?;
        // For each last level: its pages, and what is left of the newest.
        let mut owned: Vec<(Vec<u32>, Range<u32>)> = vec![(Vec::new(), 0..0); self.ends.len()];
        let (mut free, mut total) = (Vec::new(), 0_u32);
        for level in self.levels() {
            budget.check_time()?;
            for &node in self.components(level).flatten() {
                let ((pages, room), size) =
                    (&mut owned[places[node as usize] as usize], units(area(graph.rect(node))));
                if room.end - room.start < size {
                    let first = free.pop().unwrap_or(total);
                    total = total.max(first.checked_add(page).ok_or(Halt::Declined)?);
                    pages.push(first);
                    *room = first..first + page;
                }
                places[node as usize] = room.start;
                room.start += size;
            }
            free.extend(std::mem::take(&mut owned[level].0));
        }
        Ok((table, total))
    }
}

#[inline(always)]
fn level_in(entry: u32) -> u32 {
    (entry & !FINISHED) / 2
}
