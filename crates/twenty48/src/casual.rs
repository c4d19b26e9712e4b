//! Boards such as people reach, for puzzles, calibration and tests.

use parlour_core::{Budget, Engine, Game, Limit, Rng};

use crate::board::Board;
use crate::engine::Expectimax;
use crate::game::Twenty48;

/// Every board of one game after another, the last stuck one included. The engine plays them at a glance, but for
/// one move in `slip_once_in`, which is random.
pub fn casual_boards(size: usize, slip_once_in: usize, mut rng: Rng) -> impl Iterator<Item = Board> {
    let (mut engine, glance) = (Expectimax::default(), Budget::new(Limit::Work(1)));
    std::iter::successors(Some(Board::opening(size, &mut rng)), move |board| {
        let play = match rng.below(slip_once_in) {
            0 => rng.pick(&Twenty48::from(*board).legal_moves()).copied(),
            _ => engine.choose(board, 0, &glance).ok()?,
        };
        Some(match play.and_then(|direction| board.slide(direction)) {
            Some(slid) => slid.board.with_random_tile(&mut rng),
            None => Board::opening(size, &mut rng),
        })
    })
}
