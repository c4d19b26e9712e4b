//! What the tests share: random positions, and plain minimax over every edge, which knows no theorem.

use parlour_core::{Audience, Engine, Game, Options, Rng, Seed};
use parlour_dots::{Dots, DotsEngine, Edge, Position, Size};

pub fn options() -> Options {
    Dots::INFO.defaults(Audience::Script)
}

pub fn game(position: &str) -> Dots {
    Dots::load(position.as_bytes(), &options()).unwrap()
}

pub fn position(written: &str) -> Position {
    *game(written).position()
}

pub fn engine() -> DotsEngine {
    DotsEngine::seeded(&options(), Seed(1))
}

/// A position with up to this many open edges. It comes from careful play, from careless play, or from opening the
/// edges of random walks on a full board, which makes long chains, loops and junctions.
pub fn random_position(most_open: usize, rng: &mut Rng) -> Position {
    let (rows, cols) =
        *rng.pick(&[(1, 5), (2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 2), (4, 4), (5, 5), (12, 12)]).unwrap();
    let size = Size::new(rows, cols).unwrap();
    let (open, style) = (most_open - rng.below(most_open / 2), rng.below(4));
    if style >= 2 || rows == 12 {
        return carved(size, open, style.is_multiple_of(2), rng);
    }
    let mut position = Position::empty(size);
    while position.edges_left() > open {
        let mut edges: Vec<_> = position.open_edges().collect();
        rng.shuffle(&mut edges);
        let care = |edge: &Edge| (style == 0).then(|| (!position.takes_a_box(*edge), !position.is_safe(*edge)));
        position = position.with(edges.into_iter().min_by_key(care).unwrap());
    }
    position
}

fn carved(size: Size, open: usize, is_settled: bool, rng: &mut Rng) -> Position {
    let mut position = size.edges().fold(Position::empty(size), Position::with);
    let corner: Vec<_> = size.boxes().filter(|cell| cell.row < 4 && cell.col < 5).collect();
    let mut at = None;
    while position.edges_left() < open.min(size.edge_count()) {
        let cell = at.unwrap_or_else(|| *rng.pick(&corner).unwrap());
        let side = size.sides(cell)[rng.below(4)];
        if position.is_drawn(side) {
            position = position.without(side);
            let loose_end = size.boxes().find(|&cell| is_settled && position.open_count(cell) == 1);
            at = size.across(cell, side).filter(|&next| position.open_count(next) == 1).or(loose_end);
        }
    }
    position
}

/// The value of every position that can follow one, by the set of edges still open.
pub struct Minimax {
    edges: Vec<Edge>,
    /// For each edge, the open sides of the boxes beside it.
    boxes: Vec<Vec<usize>>,
    values: Vec<i8>,
}

impl Minimax {
    pub fn new(position: &Position) -> Self {
        let edges: Vec<_> = position.open_edges().collect();
        let bit = |edge| 1usize << edges.iter().position(|&open| open == edge).unwrap();
        let sides = |cell| position.open_sides(cell).map(bit).sum();
        let boxes = edges.iter().map(|&edge| position.size().beside(edge).map(sides).collect()).collect();
        let mut minimax = Self { values: vec![0; 1 << edges.len()], edges, boxes };
        for open in 1..minimax.values.len() {
            minimax.values[open] = members(open).map(|index| minimax.after(open, index)).max().unwrap();
        }
        minimax
    }

    fn closed(&self, open: usize, index: usize) -> i8 {
        self.boxes[index].iter().filter(|&&sides| sides & open == 1 << index).count() as i8
    }

    fn after(&self, open: usize, index: usize) -> i8 {
        match (self.closed(open, index), self.values[open ^ 1 << index]) {
            (0, rest) => -rest,
            (closed, rest) => closed + rest,
        }
    }

    fn open(&self, position: &Position) -> usize {
        self.edges.iter().enumerate().filter(|(_, edge)| !position.is_drawn(**edge)).map(|(index, _)| 1 << index).sum()
    }

    pub fn value(&self, position: &Position) -> i32 {
        self.values[self.open(position)].into()
    }

    pub fn value_of(&self, position: &Position, edge: Edge) -> i32 {
        self.after(self.open(position), self.edges.iter().position(|&open| open == edge).unwrap()).into()
    }

    /// Nimstring by its own rules: whoever has to move with no edge left loses, and closing a box means moving again.
    pub fn mover_wins_nimstring(&self, position: &Position) -> bool {
        let mut wins = vec![false; self.values.len()];
        for open in 1..wins.len() {
            wins[open] = members(open).any(|index| wins[open ^ 1 << index] == (self.closed(open, index) > 0));
        }
        wins[self.open(position)]
    }
}

fn members(set: usize) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
