//! Laying the mines around the first cell.

use parlour_core::{Cell, Result, Seed};

use crate::{Layout, Settings, Start};

impl Settings {
    /// The board that this seed deals when `first` is opened first.
    pub fn lay_mines(self, first: Cell, seed: Seed) -> Result<Layout> {
        let first = self.shape.spot(self.shape.check(first)?);
        let around = self.shape.around(first);
        let is_free = |spot: &_| *spot != first && (self.start == Start::Safe || !around.contains(spot));
        let mut free: Vec<_> = self.shape.spots().filter(is_free).collect();
        let mut layout = Layout::empty(self.shape);
        layout.scatter(self.mines, &mut free, &mut seed.for_start());
        Ok(layout)
    }
}
