//! Cuts a rectangle of columns into the tiles that the paged store keeps together.

use super::Key;
use crate::base::{Budget, Lease, Limit};

/// Columns in a tile.
pub(super) const TILE: u32 = 25;

/// Each column's tile, and its place there.
pub struct Tiling {
    places: Vec<(u32, u8)>,
    /// The column in each place of each tile.
    columns: Vec<u32>,
    _lease: Lease,
}

impl Tiling {
    /// For `columns` columns, of which column `c` lies at `point(c)` in a rectangle of this `size`.
    pub fn new(
        columns: u32,
        size: (u32, u32),
        point: impl Fn(u32) -> (u32, u32),
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let high = if size.0 < 5 { TILE / size.0.max(1) } else { size.1.clamp(1, 5) };
        let wide = TILE / high;
        let across = size.0.div_ceil(wide);
        let tile_places = u128::from(across) * u128::from(size.1.div_ceil(high)) * u128::from(TILE);
        let lease = budget.reserve(8 * u128::from(columns) + 4 * tile_places)?;
        let mut by_place = vec![0; tile_places as usize];
        let places = (0..columns).map(|column| {
            budget.check_time()?;
            let (x, y) = point(column);
            let (tile, place) = (y / high * across + x / wide, y % high * wide + x % wide);
            by_place[tile as usize * TILE as usize + place as usize] = column;
            Ok((tile, place as u8))
        });
        Ok(Self { places: places.collect::<Result<_, Limit>>()?, columns: by_place, _lease: lease })
    }

    /// The key of a state's page: `row - shear * column`, and the column's tile.
    #[inline(always)]
    pub fn page_of(&self, key: Key, shear: u64) -> (u64, u32) {
        (key.row.wrapping_sub(shear.wrapping_mul(key.column.into())), self.places[key.column as usize].0)
    }

    #[inline(always)]
    pub(super) fn place_of(&self, key: Key) -> usize {
        self.places[key.column as usize].1.into()
    }

    /// The state in one place of a page.
    pub(super) fn key(&self, (row, tile): (u64, u32), place: usize, shear: u64) -> Key {
        let column = self.columns[tile as usize * TILE as usize + place];
        Key { row: row.wrapping_add(shear.wrapping_mul(column.into())), column }
    }
}
