//! Finds a potential that falls in every round, and so bounds the rounds of a play far better than the ranks do.
//!
//! A component is given one linear quantity if one falls on all its cycles. Otherwise it has inner components, where
//! plays go round while its quantity stays level. Each of those gets a potential first, and entering one is then a
//! cost, a polynomial in the sides. For each product of sides, one more linear quantity pays that part of the costs.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::graph::Graph;
use super::partition::Partition;
use super::subgraph::{EdgeName, Subgraph};
use super::weights;
use crate::certificate::proof::{Deadline, Linear, Potential, Stop};

/// What one round costs. Weights are integers, so this lets them be halves, thirds and quarters of a round.
const UNIT: i64 = 12;

/// The deepest nesting of components, which is the greatest degree of a bound.
const MAX_DEPTH: usize = 8;

/// The side of the square board on which bounds are compared.
const TYPICAL_SIDE: f64 = 16.0;

/// Potentials that are never negative, and that fall by [`UNIT`] on every link of a subgraph.
#[derive(Default)]
struct Timing {
    potentials: BTreeMap<usize, Potential>,
    /// No potential exceeds this, whose coefficients are constants.
    most: Potential,
}

/// A bound on rounds with its evidence.
pub struct Timed {
    pub deadline: Deadline,
    /// For each reached region.
    pub potentials: BTreeMap<usize, Potential>,
}

impl Timed {
    /// The bound's value on a board of typical size.
    pub fn typical(&self) -> f64 {
        typical(&self.deadline.most)
    }
}

/// The edges of each component where no linear quantity falls on every cycle.
pub fn slow_components(partition: &Partition, graph: &Graph) -> Result<Vec<Vec<EdgeName>>, Stop> {
    let (whole, mut slow) = (Subgraph::of(graph, |_| true), Vec::new());
    for part in whole.parts(&whole.component_numbers()).iter().filter(|part| !part.links.is_empty()) {
        if weights::paying(partition, part, &vec![UNIT; part.links.len()])?.is_none() {
            slow.push(part.links.iter().map(|link| link.name).collect());
        }
    }
    Ok(slow)
}

/// `None` if some quantity has no bound linear in the sides.
pub fn find(partition: &Partition, graph: &Graph) -> Result<Option<Timed>, Stop> {
    let live = Subgraph::of(graph, |region| !partition.is_final(region));
    let Some(Timing { mut potentials, mut most }) = timing(partition, &live, 0)? else { return Ok(None) };
    // The last round starts in a final region, and the one before it leads there.
    for potential in potentials.values_mut().chain([&mut most]) {
        potential.add("", 2, &UNIT.into())?;
        potential.0.retain(|_, coefficient| *coefficient != Linear::default());
    }
    for &region in &graph.reached {
        potentials.entry(region).or_insert_with(|| UNIT.into());
    }
    Ok(Some(Timed { deadline: Deadline { unit: UNIT, most: rounded(most) }, potentials }))
}

fn typical(polynomial: &Potential) -> f64 {
    polynomial.0.iter().map(|(sides, it)| it.constant as f64 * TYPICAL_SIDE.powi(sides.len() as i32)).sum()
}

/// `most` with its coefficients raised to whole rounds, or to the simplest fractions that cost a tenth at most.
fn rounded(most: Potential) -> Potential {
    let raised = |step: i64| {
        let terms = most
            .0
            .iter()
            .map(|(sides, it)| (sides.clone(), (num_integer::div_ceil(it.constant, step) * step).into()));
        Potential(terms.collect())
    };
    let simpler =
        [12, 6, 4, 3, 2].into_iter().map(raised).find(|raised| typical(raised) <= 1.1 * typical(&most));
    simpler.unwrap_or(most)
}

fn timing(partition: &Partition, graph: &Subgraph, depth: usize) -> Result<Option<Timing>, Stop> {
    let linear = composed(partition, graph, &[])?;
    let level = match depth {
        0 => graph.clone(),
        _ if linear.is_some() || depth == MAX_DEPTH => return Ok(linear),
        _ => match weights::find(partition, graph)? {
            Some(found) => graph.with_links(&found.level),
            None => return Ok(None),
        },
    };
    let components =
        level.parts(&level.component_numbers()).into_par_iter().filter(|part| !part.links.is_empty());
    let inner: Vec<_> = components
        .map(|part| Ok(timing(partition, &part, depth + 1)?.map(|timing| (part, timing))))
        .collect();
    let Some(inner) = inner.into_iter().collect::<Result<Option<Vec<_>>, Stop>>()? else { return Ok(linear) };
    let both = linear.into_iter().chain(composed(partition, graph, &inner)?);
    Ok(both.min_by(|a, b| typical(&a.most).total_cmp(&typical(&b.most))))
}

/// Adds to the potentials of the `inner` components what pays for every other link of `graph`.
fn composed(
    partition: &Partition,
    graph: &Subgraph,
    inner: &[(Subgraph, Timing)],
) -> Result<Option<Timing>, Stop> {
    let (mut total, mut entry_costs, mut paid) = (Timing::default(), BTreeMap::new(), BTreeSet::new());
    let mut products = BTreeSet::from([""]);
    for (component, timing) in inner {
        total.potentials.extend(timing.potentials.clone());
        entry_costs.extend(component.regions.iter().map(|&region| (region, &timing.most)));
        paid.extend(component.links.iter().map(|link| link.name));
        products.extend(timing.most.0.keys().map(String::as_str));
    }
    for sides in products {
        let entry_cost = |place: usize| {
            entry_costs
                .get(&graph.regions[place])
                .and_then(|most| most.0.get(sides))
                .map_or(0, |it| it.constant)
        };
        let round_cost = if sides.is_empty() { UNIT } else { 0 };
        let costs = graph
            .links
            .iter()
            .map(|link| if paid.contains(&link.name) { 0 } else { round_cost + entry_cost(link.to) });
        let Some(found) = weights::paying(partition, graph, &costs.collect::<Vec<_>>())? else {
            return Ok(None);
        };
        let values = found.values(partition, graph)?;
        let negated = values.iter().map(|value| value.times(-1)).collect::<Result<Vec<_>, _>>()?;
        let Some(lift) = ceiling(partition, &graph.regions, &negated)? else { return Ok(None) };
        let mut with_entry = Vec::new();
        for (place, (value, &region)) in values.iter().zip(&graph.regions).enumerate() {
            let value = value.plus(1, &lift)?;
            total.potentials.entry(region).or_default().add(sides, 1, &value)?;
            with_entry.push(value.shifted(entry_cost(place))?);
        }
        let Some(most) = ceiling(partition, &graph.regions, &with_entry)? else { return Ok(None) };
        // It must not be negative on boards too small for any of these regions.
        let most = most.shifted((-most.constant - most.coefficient(0) - most.coefficient(1)).max(0))?;
        for (side, coefficient) in
            [("", most.constant), ("w", most.coefficient(0)), ("h", most.coefficient(1))]
        {
            if coefficient != 0 {
                total.most.add(&format!("{sides}{side}"), 1, &coefficient.into())?;
            }
        }
    }
    Ok(Some(total))
}

/// A small expression in the sides that each of `values` does not exceed in its region.
fn ceiling(partition: &Partition, regions: &[usize], values: &[Linear]) -> Result<Option<Linear>, Stop> {
    let (constants, varying): (Vec<_>, Vec<_>) =
        regions.iter().zip(values).partition(|(_, value)| value.as_constant().is_some());
    let mut varying = varying
        .into_iter()
        .map(|(&region, value)| Ok((partition.cases(region)?, value)))
        .collect::<Result<Vec<_>, Stop>>()?;
    let [width, height] = [0, 1].map(Linear::symbol);
    let both = width.plus(1, &height)?;
    let mut slope = Linear::default();
    // The slopes come from the directions in which a region has no end: along each side alone, and then along both.
    for (growing, fixed) in [(&width, Some(&height)), (&height, Some(&width)), (&both, None)] {
        let mut steepest = 0;
        for (cases, value) in &mut varying {
            let without_constant = |linear: &Linear| linear.minus(&linear.constant.into());
            let mut cone = cases.facts.iter().map(without_constant).collect::<Result<Vec<_>, _>>()?;
            cone.push(Linear::from(1).minus(growing)?);
            cone.extend(fixed.map(|side| side.times(-1)).transpose()?);
            let Some(rise) = cases.oracle.ceiling(&cone, &without_constant(&value.minus(&slope)?)?) else {
                return Ok(None);
            };
            steepest = steepest.max(rise);
        }
        slope.add(steepest, growing)?;
    }
    // The sides are at least 1, and no slope is negative.
    let least = slope.coefficient(0) + slope.coefficient(1);
    let mut most = constants.iter().map(|(_, value)| value.constant - least).max();
    for (cases, value) in &mut varying {
        let Some(rest) = cases.oracle.ceiling(&cases.facts, &value.minus(&slope)?) else { return Ok(None) };
        most = most.max(Some(rest));
    }
    slope.shifted(most.unwrap_or(0)).map(Some)
}
