//! Braiding: opening dead ends into loops.

use parlour_core::{Flow, Observer, Step};

use super::{Carver, Work};

/// Opens each dead end with the given chance. It opens into another dead end only if it has no other wall, so that
/// the share that goes stays close to the share asked for.
pub(super) fn braid(carver: &mut Carver<impl Observer<Work>>, share: f64) -> Flow {
    let open_ways = |carver: &Carver<_>, cell: usize| carver.grid.floor.around(cell, carver.offsets);
    for row in 0..carver.height {
        for col in 0..carver.width {
            let cell = carver.cell(row, col);
            let open = open_ways(carver, cell);
            if !open.is_power_of_two() || carver.rng.fraction() >= share {
                continue;
            }
            let walls = carver.inward_ways(row, col) & !open;
            let is_through = |way: &usize| {
                walls >> way & 1 == 1 && !open_ways(carver, carver.neighbour(cell, *way)).is_power_of_two()
            };
            let preferred = (0..4).filter(is_through).fold(0, |ways, way| ways | 1 << way);
            if walls != 0 {
                let way = carver.pick(if preferred == 0 { walls } else { preferred });
                let next = carver.neighbour(cell, way);
                carver.grid.floor.set(cell.midpoint(next));
                carver.report(|grid| Step::Visit(Work::Loop(grid.square(cell), grid.square(next))))?;
            }
        }
    }
    Ok(())
}
