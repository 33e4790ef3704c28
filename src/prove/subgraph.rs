//! Parts of the abstract graph, and their strongly connected components.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::graph::Graph;

/// An edge of the graph: its region, and its place among that region's edges.
pub type EdgeName = (usize, usize);

/// An edge of a subgraph, between two places in its list of regions.
#[derive(Debug, Clone, Copy)]
pub struct Link<'a> {
    pub from: usize,
    pub to: usize,
    pub rises: &'a [i16],
    pub name: EdgeName,
}

/// Some regions, and some of the edges between them.
#[derive(Debug, Clone, Default)]
pub struct Subgraph<'a> {
    pub regions: Vec<usize>,
    pub links: Vec<Link<'a>>,
}

/// The strongly connected component of each vertex. No edge leads to a higher number.
pub fn components(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<_> = (0..vertices).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(edges.map(|(from, to)| (nodes[from], nodes[to])));
    let mut numbers = vec![0; vertices];
    for (number, members) in kosaraju_scc(&graph).into_iter().enumerate() {
        members.into_iter().for_each(|member| numbers[member.index()] = number);
    }
    numbers
}

impl<'a> Subgraph<'a> {
    /// The reached regions that `keeps` accepts, with all the edges between them.
    pub fn of(graph: &'a Graph, keeps: impl Fn(usize) -> bool) -> Self {
        let regions: Vec<usize> = graph.reached.iter().copied().filter(|&region| keeps(region)).collect();
        let mut places = vec![None; graph.reached.iter().max().map_or(0, |last| last + 1)];
        regions.iter().enumerate().for_each(|(place, &region)| places[region] = Some(place));
        let mut links = Vec::new();
        for (from, &region) in regions.iter().enumerate() {
            for (index, edge) in graph.from(region).edges.iter().enumerate() {
                links.extend(places[edge.target].map(|to| Link {
                    from,
                    to,
                    rises: &edge.rises,
                    name: (region, index),
                }));
            }
        }
        Self { regions, links }
    }

    /// The same regions, with only the links at these places.
    pub fn with_links(&self, kept: &[usize]) -> Self {
        Self { regions: self.regions.clone(), links: kept.iter().map(|&index| self.links[index]).collect() }
    }

    /// See [`components`].
    pub fn component_numbers(&self) -> Vec<usize> {
        components(self.regions.len(), self.links.iter().map(|link| (link.from, link.to)))
    }

    /// One subgraph for each number, where `numbers` has one for each region. Each keeps the order of its regions.
    pub fn parts(&self, numbers: &[usize]) -> Vec<Self> {
        let mut parts = vec![Self::default(); numbers.iter().max().map_or(0, |last| last + 1)];
        let mut places = Vec::new();
        for (&region, &number) in self.regions.iter().zip(numbers) {
            places.push(parts[number].regions.len());
            parts[number].regions.push(region);
        }
        for link in self.links.iter().filter(|link| numbers[link.from] == numbers[link.to]) {
            parts[numbers[link.from]].links.push(Link {
                from: places[link.from],
                to: places[link.to],
                ..*link
            });
        }
        parts
    }

    /// For each of the components with these `numbers`, the most links between components on a path from it.
    pub fn heights(&self, numbers: &[usize]) -> Vec<i64> {
        let mut crossings: Vec<_> =
            self.links.iter().map(|link| (numbers[link.from], numbers[link.to])).collect();
        crossings.sort_unstable();
        let mut heights = vec![0; self.regions.len()];
        for (from, to) in crossings.into_iter().filter(|(from, to)| from != to) {
            heights[from] = heights[from].max(heights[to] + 1);
        }
        heights
    }

    /// The most regions on a path, or `None` if there is a cycle.
    pub fn longest_path(&self) -> Option<u64> {
        let numbers = self.component_numbers();
        let is_acyclic = self.links.iter().all(|link| numbers[link.from] != numbers[link.to]);
        is_acyclic.then(|| 1 + self.heights(&numbers).into_iter().max().unwrap_or(0) as u64)
    }
}
