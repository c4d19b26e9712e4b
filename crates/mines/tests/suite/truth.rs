//! Slow and plain answers, which share no code with the solver.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use parlour_core::Cell;
use parlour_mines::{Position, Shape, Tile};

pub type Placement = BTreeSet<Cell>;

pub fn numbers(position: &Position) -> Vec<(Cell, u8)> {
    let number = |cell| if let Tile::Open(number) = position.tile(cell) { Some((cell, number)) } else { None };
    position.shape().cells().filter_map(number).collect()
}

pub fn covered(position: &Position) -> Vec<Cell> {
    position.shape().cells().filter(|&cell| position.tile(cell).is_covered()).collect()
}

/// Every way to put mines on `cells` that meets these numbers, with `given` as mines too.
pub fn placements(
    shape: Shape,
    numbers: &[(Cell, u8)],
    cells: &[Cell],
    given: &[Cell],
    total: Option<usize>,
) -> Vec<Placement> {
    let mut partial: Vec<Placement> = vec![given.iter().copied().collect()];
    for (index, &cell) in cells.iter().enumerate() {
        let later = &cells[index + 1..];
        let near: Vec<_> = numbers.iter().filter(|(at, _)| shape.neighbours(cell).any(|near| near == *at)).collect();
        let may_fit = |mines: &Placement| {
            let meets = |&&(at, number): &&(Cell, u8)| {
                let found = shape.neighbours(at).filter(|near| mines.contains(near)).count();
                (found..=found + shape.neighbours(at).filter(|near| later.contains(near)).count())
                    .contains(&number.into())
            };
            total.is_none_or(|total| (mines.len()..=mines.len() + later.len()).contains(&total))
                && near.iter().all(meets)
        };
        let with_mine = |mines: &Placement| mines.iter().copied().chain([cell]).collect();
        partial = partial.into_iter().flat_map(|mines| [with_mine(&mines), mines]).filter(may_fit).collect();
    }
    partial.retain(|mines| numbers.iter().all(|&(at, number)| shown(shape, mines, at) == usize::from(number)));
    partial
}

pub fn layouts(position: &Position) -> Vec<Placement> {
    placements(position.shape(), &numbers(position), &covered(position), &[], Some(position.mines()))
}

pub fn shown(shape: Shape, mines: &Placement, cell: Cell) -> usize {
    shape.neighbours(cell).filter(|near| mines.contains(near)).count()
}

pub fn risk(layouts: &[Placement], cell: Cell) -> f64 {
    layouts.iter().filter(|mines| mines.contains(&cell)).count() as f64 / layouts.len() as f64
}

/// For each cell, how many layouts are won by opening it and playing perfectly.
pub fn wins(shape: Shape, cells: Vec<Cell>, layouts: &[Placement]) -> BTreeMap<Cell, usize> {
    let mut search = Search { shape, cells: cells.clone(), layouts, known: HashMap::new() };
    let all: Vec<usize> = (0..layouts.len()).collect();
    cells
        .into_iter()
        .map(|cell| (cell, search.split(&all, cell).into_iter().map(|part| search.best(part)).sum()))
        .collect()
}

struct Search<'a> {
    shape: Shape,
    cells: Vec<Cell>,
    layouts: &'a [Placement],
    known: HashMap<Vec<usize>, usize>,
}

impl Search<'_> {
    fn split(&self, set: &[usize], cell: Cell) -> Vec<Vec<usize>> {
        let mut parts: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &index in set.iter().filter(|&&index| !self.layouts[index].contains(&cell)) {
            parts.entry(shown(self.shape, &self.layouts[index], cell)).or_default().push(index);
        }
        parts.into_values().collect()
    }

    fn best(&mut self, set: Vec<usize>) -> usize {
        if let Some(&wins) = self.known.get(&set) {
            return wins;
        }
        let mut wins = 1;
        for cell in self.cells.clone() {
            let parts = self.split(&set, cell);
            if parts.first() != Some(&set) {
                wins = wins.max(parts.into_iter().map(|part| self.best(part)).sum());
            }
        }
        self.known.insert(set, wins);
        wins
    }
}
