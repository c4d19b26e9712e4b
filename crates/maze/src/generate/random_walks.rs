//! The generators that give every maze the same chance, by random walks: Wilson's and Aldous-Broder.

use parlour_core::{Flow, Observer, Rng, Step};

use super::{Carver, Work};

/// What a byte of the [`Field`] holds, besides the way by which a walk last left the cell.
const IN_MAZE: u8 = 4;
const OUTSIDE: u8 = 5;

/// A byte for each cell, with a border.
struct Field {
    cells: Vec<u8>,
    stride: usize,
    offsets: [isize; 4],
}

impl Field {
    fn new(width: usize, height: usize) -> Self {
        // An odd number of cache lines spreads the rows over the whole cache.
        let stride = ((width + 1).div_ceil(64) | 1) * 64;
        let mut cells = vec![OUTSIDE; (height + 2) * stride];
        cells.chunks_mut(stride).skip(1).take(height).for_each(|row| row[..width].fill(0));
        Self { cells, stride, offsets: [1, -1, -(stride as isize), stride as isize] }
    }

    fn place(&self, row: usize, col: usize) -> usize {
        (row + 1) * self.stride + col
    }

    #[inline(always)]
    fn next(&self, place: usize, way: usize) -> usize {
        place.wrapping_add_signed(self.offsets[way & 3])
    }

    #[inline(always)]
    fn cell(&self, carver: &Carver<impl Observer<Work>>, place: usize) -> usize {
        carver.cell(place / self.stride - 1, place % self.stride)
    }
}

/// Random ways, 31 from each draw.
struct Dice(u64);

impl Dice {
    const EMPTY: Self = Self(1);

    #[inline(always)]
    fn way(&mut self, rng: &mut Rng) -> usize {
        if self.0 == Self::EMPTY.0 {
            self.0 = rng.bits() >> 2 | 1 << 62;
        }
        let way = self.0 as usize & 3;
        self.0 >>= 2;
        way
    }
}

/// From each cell, walks at random until it meets the maze, and carves that walk without its loops. A cell keeps only
/// the last way out of it, which erases the loops at no cost.
pub(super) fn wilson<O: Observer<Work>>(carver: &mut Carver<O>) -> Flow {
    let mut field = Field::new(carver.width, carver.height);
    let mut dice = Dice::EMPTY;
    // Any first cell gives the same mazes, and the middle one is the soonest found.
    let middle = field.place(carver.height / 2, carver.width / 2);
    field.cells[middle] = IN_MAZE;
    carver.begin(field.cell(carver, middle))?;
    for row in 0..carver.height {
        for col in 0..carver.width {
            let origin = field.place(row, col);
            if field.cells[origin] == IN_MAZE {
                continue;
            }
            let mut place = origin;
            loop {
                if O::WATCHING {
                    carver.report_cell(Step::Push, field.cell(carver, place))?;
                }
                let way = dice.way(&mut carver.rng);
                field.cells[place] = way as u8;
                let next = field.next(place, way);
                match field.cells[next] {
                    ..IN_MAZE => place = next,
                    IN_MAZE => break,
                    _ => {}
                }
            }
            let (mut place, mut cell) = (origin, carver.cell(row, col));
            while let way @ ..IN_MAZE = std::mem::replace(&mut field.cells[place], IN_MAZE) {
                carver.grid.floor.set(cell);
                carver.open_if(cell, way.into(), true)?;
                (place, cell) = (field.next(place, way.into()), carver.neighbour(cell, way.into()));
            }
        }
    }
    Ok(())
}

/// Walks at random, and carves the way into each cell that it enters for the first time.
pub(super) fn aldous_broder<O: Observer<Work>>(carver: &mut Carver<O>) -> Flow {
    let mut field = Field::new(carver.width, carver.height);
    let mut dice = Dice::EMPTY;
    let mut place = field.place(carver.height / 2, carver.width / 2);
    field.cells[place] = IN_MAZE;
    carver.begin(field.cell(carver, place))?;
    let mut left = carver.width * carver.height - 1;
    while left > 0 {
        let way = dice.way(&mut carver.rng);
        let next = field.next(place, way);
        match field.cells[next] {
            IN_MAZE if O::WATCHING => carver.report_cell(Step::Visit, field.cell(carver, next))?,
            IN_MAZE => {}
            OUTSIDE => continue,
            _ => {
                field.cells[next] = IN_MAZE;
                carver.carve(field.cell(carver, place), way)?;
                left -= 1;
            }
        }
        place = next;
    }
    Ok(())
}
