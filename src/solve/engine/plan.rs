//! Chooses the reductions for a job and works out the memory that it needs, before any table is made.

use super::chart::Chart;
use super::layout::{Layout, Sources};
use super::pacman::Room;
use super::pinned::PinnedGhost;
use super::relation::Relation;
use super::symmetry::{self, Permutation};
use super::teams::{self, Teams};
use super::vectors::row_words;
use super::{Tuning, automorphisms};
use crate::base::{Budget, Limit, words::grouped};
use crate::board::{Lattice, Surface};
use crate::chase::Rules;
use crate::solve::field::Field;

/// The search for a graph's symmetries stops here, so that a refusal still comes at once.
const MAX_EFFORT: u128 = 1 << 25;

#[derive(Debug)]
pub struct Plan {
    pub chart: Chart,
    pub teams: Teams,
    pub generators: Vec<Permutation>,
    /// The torus, if one ghost is pinned and so left out of the teams.
    pub pinned: Option<Lattice>,
    pub layout: Layout,
    /// The tables of the ghosts that have still to move, from one ghost up.
    pub inner: Vec<Layout>,
    /// Whether the threads share each slab, since the slabs are large and may be few.
    pub splits_slabs: bool,
    pub threads: usize,
}

impl Plan {
    /// The plan for at least one ghost on at least one cell, or the refusal that says what it would need.
    pub fn new(
        field: &Field,
        ghosts: usize,
        rules: Rules,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (cells, words) = (field.graph.vertices() as usize, field.words());
        let all_teams = teams::count(cells, ghosts);
        if all_teams > 1 << 62 {
            budget.require(rough_bytes(field.lattice, cells, ghosts))?;
            return Err(too_many_rows());
        }
        let mut plan = match (field.lattice, tuning.symmetry_from.filter(|_| ghosts > 1)) {
            (Some(lattice), Some(_)) => {
                let pinned = Some(lattice).filter(|lattice| lattice.surface().wraps() == (true, true));
                Self::with(field, ghosts, symmetry::of_lattice(lattice), pinned)
            }
            (None, Some(least)) if all_teams >= least as u128 * cells as u128 => {
                let plain = Self::with(field, ghosts, Vec::new(), None);
                let effort = (all_teams * words as u128).clamp(1 << 16, MAX_EFFORT) as usize;
                let symmetric = Self::with(field, ghosts, automorphisms::find(&field.graph, effort), None);
                // A row of the halo costs more to turn than to copy, so a small saving is none.
                if least == 0 || 4 * symmetric.rows() <= 3 * plain.rows() { symmetric } else { plain }
            }
            _ => Self::with(field, ghosts, Vec::new(), None),
        };
        let leads = (0..cells).filter(|&spot| plan.chart.is_lead(spot)).count();
        let slab = (plan.layout.own_rows / leads).saturating_mul(words);
        plan.splits_slabs = plan.layout.ghosts >= 3 && slab / leads.div_ceil(8) >= tuning.split_from;
        let (shared, each) = plan.bytes(field, rules, tuning);
        budget.require(shared + each)?;
        if plan.inner.iter().chain([&plan.layout]).any(|layout| rows(layout) > u32::MAX.into()) {
            return Err(too_many_rows());
        }
        let spare = u128::from(budget.available()).saturating_sub(shared + each);
        plan.threads = (1 + spare / each).min(tuning.threads as u128) as usize;
        Ok(plan)
    }

    fn with(field: &Field, ghosts: usize, generators: Vec<Permutation>, pinned: Option<Lattice>) -> Self {
        let ghosts = ghosts - usize::from(pinned.is_some());
        let chart = Chart::new(&field.graph, &generators);
        let teams = Teams::new(chart.len(), ghosts);
        let layout = Layout::new(&chart, &teams, ghosts, |spot| chart.is_lead(spot));
        let inner = (1..ghosts).map(|ghosts| Layout::new(&chart, &teams, ghosts, |_| true)).collect();
        Self { chart, teams, generators, pinned, layout, inner, splits_slabs: false, threads: 1 }
    }

    /// The inner tables that each thread has for itself, and the one that they share, if any.
    pub fn levels(&self) -> (&[Layout], &[Layout]) {
        self.inner.split_at(self.inner.len() - usize::from(self.splits_slabs))
    }

    fn rows(&self) -> u128 {
        rows(&self.layout) + self.layout.own_rows as u128
    }

    /// The bytes that all threads share, and those that each one needs.
    fn bytes(&self, field: &Field, rules: Rules, tuning: &Tuning) -> (u128, u128) {
        let (cells, words) = (self.chart.len(), field.words());
        let symmetries = match field.lattice {
            Some(lattice) if lattice.surface() == Surface::Cylinder => 2 * lattice.width() as usize,
            Some(_) => 8,
            None => cells,
        };
        let symmetries = symmetries.min((0..cells).filter(|&spot| !self.chart.is_lead(spot)).count());
        // Each is kept with its inverse and as a relation, and leases that grow take an eighth more.
        let symmetry = (8 * cells + Relation::most_bytes(words, cells, tuning)) as u128 * 9 / 8 + 8;
        let row = 8 * words as u128;
        let lists = Sources::bytes(&self.layout, !self.generators.is_empty())
            + self.inner.iter().map(|layout| Sources::bytes(layout, false)).sum::<u128>()
            + self.pinned.map_or(0, |_| PinnedGhost::bytes(&self.layout));
        let (private, common) = self.levels();
        let levels = |layouts: &[Layout]| layouts.iter().map(rows).sum::<u128>() * row;
        let small = symmetries as u128 * symmetry + 9 * cells as u128;
        let shared = self.rows() * row + levels(common) + lists + small;
        (shared, levels(private) + 8 * Room::words(words, rules) as u128)
    }
}

fn rows(layout: &Layout) -> u128 {
    layout.own_rows as u128 + layout.halo_rows as u128
}

fn too_many_rows() -> Limit {
    Limit::Other(format!(
        "this job has more than {} placements, the most that a table holds",
        grouped(u32::MAX)
    ))
}

/// About what the two tables take, for a job so large that even planning it would be slow.
pub fn rough_bytes(lattice: Option<Lattice>, cells: usize, ghosts: usize) -> u128 {
    let rows = match lattice.filter(|_| ghosts > 1) {
        None => teams::count(cells, ghosts),
        Some(lattice) => {
            let mirrors = if lattice.width() == lattice.height() { 8 } else { 4 };
            let (ghosts, images) = match lattice.surface().wraps() {
                (true, true) => (ghosts - 1, mirrors),
                (true, false) => (ghosts, lattice.width().into()),
                _ => (ghosts, mirrors),
            };
            Some(teams::count(cells, ghosts))
                .filter(|&all| all < u128::MAX)
                .map_or(u128::MAX, |all| all / images)
        }
    };
    rows.saturating_mul(2 * 8 * row_words(cells) as u128)
}
