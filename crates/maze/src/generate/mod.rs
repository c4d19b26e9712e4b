//! The generators. Each is written once, and reports its steps to an observer.

mod braid;
mod carver;
mod division;
mod growing;
mod kruskal;
mod random_walks;
mod rows;

use parlour_core::{Cell, Flow, Observer, Result, Seed, Silent, refuse};

use self::carver::Carver;
use crate::{Grid, Layout, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generator {
    Backtracker,
    Kruskal,
    Prim,
    Wilson,
    AldousBroder,
    Eller,
    HuntAndKill,
    Division,
    Sidewinder,
    BinaryTree,
}

impl Generator {
    pub const ALL: [Self; 10] = [
        Self::Backtracker,
        Self::Kruskal,
        Self::Prim,
        Self::Wilson,
        Self::AldousBroder,
        Self::Eller,
        Self::HuntAndKill,
        Self::Division,
        Self::Sidewinder,
        Self::BinaryTree,
    ];
    pub const NAMES: &'static [&'static str] = &[
        "backtracker",
        "kruskal",
        "prim",
        "wilson",
        "aldous-broder",
        "eller",
        "hunt-and-kill",
        "recursive-division",
        "sidewinder",
        "binary-tree",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What a generator's step acts on. Everything is given in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A cell that joins or leaves the stack, the frontier, the walk or the run. A visit only moves to it.
    Cell(Cell),
    /// A cell that is carved with no passage to it.
    Origin(Cell),
    /// Two cells, and the wall between them: carved by a visit, and left standing by a pop.
    Passage(Cell, Cell),
    /// A dead end, and the cell that it is opened into to make a loop.
    Loop(Cell, Cell),
    /// The corners of a room: cleared by a visit, and divided by a call.
    Room(Cell, Cell),
    /// The ends of a new wall, and the door in it.
    Wall(Cell, Cell, Cell),
}

/// A maze to generate.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// In cells, as are the height, the start and the goal.
    pub width: u32,
    pub height: u32,
    pub generator: Generator,
    /// The share of dead ends to open into loops.
    pub braid: f64,
    pub no_exit: bool,
    /// The top left cell, if none.
    pub start: Option<Cell>,
    /// The bottom right cell, if none.
    pub goal: Option<Cell>,
}

impl Plan {
    /// A perfect maze, from corner to corner.
    pub fn new(width: u32, height: u32, generator: Generator) -> Self {
        Self { width, height, generator, braid: 0.0, no_exit: false, start: None, goal: None }
    }

    pub fn generate(&self, seed: Seed) -> Result<Layout> {
        let mut grid = self.solid()?;
        self.carve(&mut grid, seed, &mut Silent).expect("a silent observer stops nothing");
        self.finish(grid)
    }

    /// The grid before anything is carved.
    pub fn solid(&self) -> Result<Grid> {
        if u64::from(self.width) * u64::from(self.height) < 2 {
            refuse!("a maze needs at least 2 cells, one for the start and one for the goal");
        }
        Grid::solid(2 * self.height as usize + 1, 2 * self.width as usize + 1)
    }

    /// Carves a grid from [`Self::solid`].
    pub fn carve(&self, grid: &mut Grid, seed: Seed, observer: &mut impl Observer<Work>) -> Flow {
        let carver = &mut Carver::new(grid, seed.for_start(), observer);
        match self.generator {
            Generator::Backtracker => growing::backtracker(carver),
            Generator::Kruskal => kruskal::kruskal(carver),
            Generator::Prim => growing::prim(carver),
            Generator::Wilson => random_walks::wilson(carver),
            Generator::AldousBroder => random_walks::aldous_broder(carver),
            Generator::Eller => rows::eller(carver),
            Generator::HuntAndKill => growing::hunt_and_kill(carver),
            Generator::Division => division::divide(carver),
            Generator::Sidewinder => rows::sidewinder(carver),
            Generator::BinaryTree => rows::binary_tree(carver),
        }?;
        if self.braid > 0.0 { braid::braid(carver, self.braid) } else { Ok(()) }
    }

    fn finish(&self, mut grid: Grid) -> Result<Layout> {
        let start = Unit::Cell.locate(&grid, self.start.unwrap_or_default(), "start")?;
        let goal = Unit::Cell.locate(&grid, self.goal.unwrap_or(Cell::new(self.height - 1, self.width - 1)), "goal")?;
        if start == goal {
            refuse!("the start and the goal must be different cells");
        }
        if self.no_exit {
            for (_, door) in grid.exits(goal).collect::<Vec<_>>() {
                grid.set_floor(door, false);
            }
        }
        Layout::new(grid, start, vec![goal], Unit::Square)
    }
}
