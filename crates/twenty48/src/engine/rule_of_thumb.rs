//! The estimate for boards other than 4x4: few tiles, in lines that rise or fall steadily, are safe.

use parlour_core::Direction;

use super::model::Model;
use crate::board::{Board, Rank};
use crate::network::{Choice, Choices};
use crate::slide::Slid;

/// What a tile costs, and what two equal tiles that can merge win back, in cubed ranks of disorder.
const TILE_COST: f32 = 40.0;
const PAIR_CREDIT: f32 = 25.0;
/// The cost for each cell at which the risk is one half.
const EVEN_ODDS_COST: f32 = 2000.0;

fn risk(board: &Board) -> f32 {
    let (ranks, mut disorder, mut pairs) = (board.ranks(), 0, 0);
    for direction in [Direction::Left, Direction::Up] {
        for line in board.lines(direction) {
            let (mut rise, mut fall, mut last_weight, mut last_tile) = (0, 0, None, 0);
            for rank in line.map(|cell| ranks[cell]) {
                let weight = i32::from(rank).pow(3);
                let step = weight - last_weight.replace(weight).unwrap_or(weight);
                (rise, fall) = (rise + step.max(0), fall - step.min(0));
                if rank != 0 {
                    pairs += i32::from(rank == last_tile);
                    last_tile = rank;
                }
            }
            disorder += rise.min(fall);
        }
    }
    let tiles = (ranks.len() - board.empty_count()) as f32;
    let cost = disorder as f32 + TILE_COST * tiles - PAIR_CREDIT * (pairs as f32).min(tiles);
    cost / (cost + EVEN_ODDS_COST * ranks.len() as f32)
}

impl Model for Board {
    const WORK: u64 = 10;

    type Scratch = ();

    fn after(_: &Board, direction: Direction, slid: &Slid) -> Choice<Self> {
        Choice { direction, board: slid.board, toll: 0.0, risk: 0.0 }
    }

    fn spawns(self, rank: Rank) -> impl Iterator<Item = Self> {
        (0..self.ranks().len()).filter(move |&cell| self.ranks()[cell] == 0).map(move |cell| self.with(cell, rank))
    }

    fn empty_count(self) -> usize {
        self.empty_cells().count()
    }

    fn choices(self, (): &mut ()) -> Choices<Self> {
        self.slides()
            .map(|(direction, slid)| Choice { risk: risk(&slid.board), ..Self::after(&self, direction, &slid) })
            .collect()
    }

    fn key(self) -> u64 {
        let word = |cells: &[Rank]| cells.iter().fold(0u64, |word, &rank| word << 8 | u64::from(rank));
        self.ranks().chunks(8).fold(0, |key, cells| super::memo::scramble(key ^ word(cells)))
    }
}
