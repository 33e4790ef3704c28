//! Finds weighted sums of measures that no cycle of a subgraph raises, and that some cycles or all of them lower.
//!
//! The linear program has one unknown for each weight, and one constraint for each cycle met so far; a longest-path
//! search then either confirms its answer, in integers, or meets one more cycle.

use std::collections::VecDeque;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::graph::UNBOUNDED;
use super::partition::Partition;
use super::subgraph::{Link, Subgraph, components};
use crate::certificate::proof::{Linear, Stop};

const MAX_CYCLES: usize = 300;

/// The greatest denominator tried when the weights are turned into integers.
const MAX_DENOMINATOR: i64 = 240;

/// The greatest weight that may pay for costs, which keeps their sums far within 64 bits.
const MAX_PAYING_WEIGHT: f64 = 1e8;

/// The sum of the rises along a closed walk, for each usable signed measure.
type Cycle = Vec<i64>;

/// Weights under which `weighted sum + potential[region]` never rises.
pub struct Weighting {
    /// One for each entry of an edge's rises. None is negative.
    pub weights: Vec<i64>,
    pub potential: Vec<i64>,
    /// The links on which the sum may stay as it is.
    pub level: Vec<usize>,
}

struct Search<'a> {
    regions: usize,
    links: &'a [Link<'a>],
    /// The signed measures whose rise is bounded on every link.
    usable: Vec<usize>,
}

impl Weighting {
    /// The weight of each measure.
    pub fn net(&self) -> Vec<i64> {
        self.weights.chunks(2).map(|pair| pair[0] - pair[1]).collect()
    }

    /// The most that the weighted sum, without the potential, rises on `link`.
    pub fn rise(&self, link: &Link) -> i64 {
        let mut terms = self.weights.iter().zip(link.rises).filter(|term| *term.0 != 0);
        terms
            .try_fold(0, |sum, (weight, &rise)| (rise != UNBOUNDED).then(|| sum + weight * i64::from(rise)))
            .unwrap_or(i64::MAX)
    }

    /// The weighted sum plus the potential, in each region of `graph`.
    pub fn values(&self, partition: &Partition, graph: &Subgraph) -> Result<Vec<Linear>, Stop> {
        let net = self.net();
        let value = |(&region, &potential): (&usize, &i64)| {
            let mut terms = partition.values(region)?.iter().zip(&net);
            terms.try_fold(Linear::from(potential), |sum, (value, &weight)| {
                sum.plus(weight, value.as_ref().unwrap_or(&Linear::default()))
            })
        };
        graph.regions.iter().zip(&self.potential).map(value).collect()
    }
}

/// Like [`find`], for a sum that needs no potential: no single link raises it. `graph` need not be connected.
pub fn uncorrected(partition: &Partition, graph: &Subgraph) -> Result<Option<Weighting>, Stop> {
    let loops = graph.links.iter().map(|link| Link { from: 0, to: 0, ..*link });
    find(partition, &Subgraph { regions: vec![0], links: loops.collect() })
}

/// Small weights under which the sum, with the potential, falls on each link by at least its entry in `costs`.
pub fn paying(partition: &Partition, graph: &Subgraph, costs: &[i64]) -> Result<Option<Weighting>, Stop> {
    let search = Search::new(partition, graph);
    let (mut weights, mut cycles) = (vec![0; search.usable.len()], Vec::new());
    while cycles.len() < MAX_CYCLES {
        partition.budget.check_time().map_err(Stop::Limit)?;
        let shortfalls: Vec<i64> =
            search.rises(&weights).iter().zip(costs).map(|(rise, cost)| rise + cost).collect();
        match search.potential(&shortfalls) {
            Ok(potential) => {
                return Ok(Some(Weighting {
                    weights: search.spread(partition, weights),
                    potential,
                    level: Vec::new(),
                }));
            }
            Err(unpaid) => cycles.push((search.sum(&unpaid), unpaid.iter().map(|&index| costs[index]).sum())),
        }
        let Some(better) = solve_paying(&cycles, &search.usable) else { break };
        weights = better;
    }
    Ok(None)
}

/// `graph` is strongly connected. `None` if no weights lower any of its cycles.
pub fn find(partition: &Partition, graph: &Subgraph) -> Result<Option<Weighting>, Stop> {
    let (search, links) = (Search::new(partition, graph), &graph.links);
    let mut cycles = search.spanning_cycles(&(0..links.len()).collect::<Vec<_>>());
    let mut best = None;
    while cycles.len() < MAX_CYCLES {
        partition.budget.check_time().map_err(Stop::Limit)?;
        partition.spend(100 + links.len() as u64 / 4);
        let Some(weights) = solve(&cycles, &search.usable) else { break };
        let costs = search.rises(&weights);
        let more = match search.potential(&costs) {
            Err(rising) => vec![search.sum(&rising)],
            Ok(potential) => {
                let is_level = |&index: &usize| {
                    costs[index] + potential[links[index].to] == potential[links[index].from]
                };
                let level: Vec<usize> = (0..links.len()).filter(is_level).collect();
                if level.len() == links.len() {
                    break;
                }
                // Lowering every cycle that can be lowered keeps the rank short, and so the bound's degree low.
                let more = search.spanning_cycles(&level);
                best = Some(Weighting { weights: search.spread(partition, weights), potential, level });
                more
            }
        };
        let known = cycles.len();
        for cycle in more {
            if !cycles.contains(&cycle) {
                cycles.push(cycle);
            }
        }
        if cycles.len() == known {
            break;
        }
    }
    Ok(best)
}

/// Earlier measures read better, and so do positive weights, so they cost a little less.
fn price(slot: usize) -> f64 {
    1.0 + slot as f64 / 256.0 + (slot % 2) as f64 / 4.0
}

fn rise(weights: &[i64], cycle: &Cycle) -> i64 {
    weights.iter().zip(cycle).map(|(weight, rise)| weight * rise).sum()
}

/// `values` in the same proportions, rounded, with `greatest` in the place of the greatest.
fn scaled(values: &[f64], greatest: i64) -> Vec<i64> {
    let factor = greatest as f64 / values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    values.iter().map(|value| (value * factor).round().max(0.0) as i64).collect()
}

/// Small natural weights that lower each of `cycles` by at least its cost.
fn solve_paying(cycles: &[(Cycle, i64)], usable: &[usize]) -> Option<Vec<i64>> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let weights: Vec<_> =
        usable.iter().map(|&slot| problem.add_var(price(slot), (0.0, MAX_PAYING_WEIGHT))).collect();
    for (cycle, cost) in cycles {
        let terms: Vec<_> = weights
            .iter()
            .zip(cycle)
            .filter(|term| *term.1 != 0)
            .map(|(&weight, &rise)| (weight, rise as f64))
            .collect();
        if terms.is_empty() {
            return None;
        }
        problem.add_constraint(terms, ComparisonOp::Le, -*cost as f64);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let values: Vec<f64> = weights.iter().map(|&weight| solution.var_value(weight)).collect();
    let least = values.iter().copied().fold(0.0, f64::max).round() as i64;
    let mut candidates = (least..=least + MAX_DENOMINATOR).map(|greatest| scaled(&values, greatest));
    candidates.find(|weights| cycles.iter().all(|(cycle, cost)| rise(weights, cycle) + cost <= 0))
}

/// Small natural weights that raise none of `cycles` and lower as many as can be, if that is one or more.
fn solve(cycles: &[Cycle], usable: &[usize]) -> Option<Vec<i64>> {
    if cycles.iter().flatten().all(|&rise| rise >= 0) {
        return None;
    }
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let weights: Vec<_> = usable.iter().map(|&slot| problem.add_var(price(slot), (0.0, 1000.0))).collect();
    for cycle in cycles {
        let fall = problem.add_var(-1000.0, (0.0, 1.0));
        let terms = weights
            .iter()
            .zip(cycle)
            .filter(|term| *term.1 != 0)
            .map(|(&weight, &rise)| (weight, rise as f64));
        problem.add_constraint(terms.chain([(fall, 1.0)]), ComparisonOp::Le, 0.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let values: Vec<f64> = weights.iter().map(|&weight| solution.var_value(weight)).collect();
    values.iter().find(|&&value| value > 1e-7)?;
    let is_lowered = |cycle: &Cycle| {
        values.iter().zip(cycle).map(|(value, &rise)| value * rise as f64).sum::<f64>() < -0.5
    };
    (1..=MAX_DENOMINATOR)
        .map(|greatest| scaled(&values, greatest))
        .find(|weights| cycles.iter().all(|cycle| rise(weights, cycle) <= -i64::from(is_lowered(cycle))))
}

impl<'a> Search<'a> {
    fn new(partition: &Partition, graph: &'a Subgraph<'a>) -> Self {
        let is_bounded = |&slot: &usize| graph.links.iter().all(|link| link.rises[slot] != UNBOUNDED);
        Self {
            regions: graph.regions.len(),
            links: &graph.links,
            usable: (0..2 * partition.measures.len()).filter(is_bounded).collect(),
        }
    }

    /// The most that each link raises the sum with these weights of the usable measures.
    fn rises(&self, weights: &[i64]) -> Vec<i64> {
        let rise = |link: &Link| {
            self.usable.iter().zip(weights).map(|(&slot, weight)| weight * i64::from(link.rises[slot])).sum()
        };
        self.links.iter().map(rise).collect()
    }

    /// Weights for all the signed measures, from those of the usable ones.
    fn spread(&self, partition: &Partition, weights: Vec<i64>) -> Vec<i64> {
        let mut spread = vec![0; 2 * partition.measures.len()];
        self.usable.iter().zip(weights).for_each(|(&slot, weight)| spread[slot] = weight);
        spread
    }

    fn sum(&self, walk: &[usize]) -> Cycle {
        let total = |slot: usize| walk.iter().map(|&index| i64::from(self.links[index].rises[slot])).sum();
        self.usable.iter().map(|&slot| total(slot)).collect()
    }

    /// The cost of the dearest path from each region, or the links of a cycle whose cost is positive.
    fn potential(&self, costs: &[i64]) -> Result<Vec<i64>, Vec<usize>> {
        let mut potential = vec![0; self.regions];
        let mut onward: Vec<Option<usize>> = vec![None; self.regions];
        loop {
            let mut changed = false;
            for (index, link) in self.links.iter().enumerate() {
                if costs[index] + potential[link.to] > potential[link.from] {
                    potential[link.from] = costs[index] + potential[link.to];
                    onward[link.from] = Some(index);
                    changed = true;
                }
            }
            if !changed {
                return Ok(potential);
            }
            if let Some(cycle) = self.cycle_among(&onward) {
                return Err(cycle);
            }
        }
    }

    /// The shortest cycle, where each region has at most one link onward.
    fn cycle_among(&self, onward: &[Option<usize>]) -> Option<Vec<usize>> {
        let mut met_from = vec![usize::MAX; self.regions];
        let cycles = (0..self.regions).filter_map(|first| {
            let mut at = first;
            while met_from[at] == usize::MAX {
                met_from[at] = first;
                at = self.links[onward[at]?].to;
            }
            let next = |&index: &usize| onward[self.links[index].to].filter(|_| self.links[index].to != at);
            (met_from[at] == first).then(|| std::iter::successors(onward[at], next).collect::<Vec<_>>())
        });
        cycles.min_by_key(Vec::len)
    }

    /// Closed walks within the `chosen` links, whose sums span those of all their cycles.
    fn spanning_cycles(&self, chosen: &[usize]) -> Vec<Cycle> {
        let ends = |&index: &usize| (self.links[index].from, self.links[index].to);
        let component = components(self.regions, chosen.iter().map(ends));
        let inner: Vec<usize> = chosen
            .iter()
            .copied()
            .filter(|index| component[ends(index).0] == component[ends(index).1])
            .collect();
        let [out, back] = [false, true].map(|reversed| self.sums_from_roots(&inner, &component, reversed));
        let (mut seen, mut span, mut cycles) =
            (std::collections::HashSet::new(), Span::default(), Vec::new());
        let mut cycle = Cycle::new();
        for link in inner.iter().map(|&index| &self.links[index]) {
            let parts = self.usable.iter().zip(&out[link.from]).zip(&back[link.to]);
            cycle.clear();
            cycle.extend(parts.map(|((&slot, out), back)| out + i64::from(link.rises[slot]) + back));
            if !seen.contains(&cycle) && seen.insert(cycle.clone()) && span.grows_by(&cycle) {
                cycles.push(cycle.clone());
            }
        }
        cycles
    }

    /// For each region, the sum along a shortest path from its component's first region, or to it if `reversed`.
    fn sums_from_roots(&self, inner: &[usize], component: &[usize], reversed: bool) -> Vec<Cycle> {
        let mut leaving = vec![Vec::new(); self.regions];
        for link in inner.iter().map(|&index| &self.links[index]) {
            let (from, to) = if reversed { (link.to, link.from) } else { (link.from, link.to) };
            leaving[from].push((to, link.rises));
        }
        let mut sums: Vec<Option<Cycle>> = vec![None; self.regions];
        let mut is_rooted = vec![false; self.regions];
        let mut queue: VecDeque<usize> = (0..self.regions)
            .filter(|&region| !std::mem::replace(&mut is_rooted[component[region]], true))
            .collect();
        while let Some(region) = queue.pop_front() {
            let here = sums[region].get_or_insert_with(|| vec![0; self.usable.len()]).clone();
            for &(to, rises) in &leaving[region] {
                if sums[to].is_none() {
                    sums[to] = Some(
                        self.usable
                            .iter()
                            .zip(&here)
                            .map(|(&slot, sum)| sum + i64::from(rises[slot]))
                            .collect(),
                    );
                    queue.push_back(to);
                }
            }
        }
        sums.into_iter().map(Option::unwrap_or_default).collect()
    }
}

/// An orthonormal basis. Rounding can only make the search miss a cycle, and so lengthen a rank.
#[derive(Default)]
struct Span(Vec<Vec<f64>>);

impl Span {
    /// Adds `cycle`, and says whether it lay outside the span.
    fn grows_by(&mut self, cycle: &Cycle) -> bool {
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut rest: Vec<f64> = cycle.iter().map(|&rise| rise as f64).collect();
        for unit in &self.0 {
            let along = dot(unit, &rest);
            rest.iter_mut().zip(unit).for_each(|(entry, unit)| *entry -= along * unit);
        }
        let length = dot(&rest, &rest).sqrt();
        if length > 1e-6 {
            self.0.push(rest.iter().map(|entry| entry / length).collect());
        }
        length > 1e-6
    }
}
