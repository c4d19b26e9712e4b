//! "Save this board": crowded boards on which exactly one move is sure to keep the game going.

use parlour_core::{Audience, Budget, Difficulty, Direction, Engine, Game, Puzzle, Seed};

use crate::board::Board;
use crate::casual::casual_boards;
use crate::engine::Expectimax;
use crate::game::Twenty48;

const SLIP_ONCE_IN: usize = 3;
const MOST_MOVES: usize = 200_000;
const LEAST_TOP_RANK: u8 = 7;
/// Every wrong move ends the game at least this often.
const LEAST_PENALTY: f64 = 0.05;

/// The move that is sure to survive `tiles` new tiles, if there is just one, and no shorter look shows it.
fn only_saving_move(board: &Board, tiles: usize) -> Option<Direction> {
    let sure = |tiles| board.slides().filter(move |(_, slid)| slid.board.risk_of_end(tiles) < LEAST_PENALTY);
    let [(answer, slid)] = sure(tiles).collect::<Vec<_>>()[..] else { return None };
    let others_fail = sure(tiles - 1).count() > 1;
    (others_fail && slid.board.risk_of_end(tiles) == 0.0).then_some(answer)
}

pub fn generate(difficulty: Difficulty, seed: Seed) -> Option<Puzzle<Twenty48>> {
    let (tiles, task) = match difficulty {
        Difficulty::Easy => (1, "Save this board: only one move is sure to leave another move."),
        Difficulty::Medium => (2, "Save this board: only one move makes sure of two more moves."),
        Difficulty::Hard => (4, "Save this board: only one move makes sure of four more moves."),
    };
    let mut engine = Expectimax::default();
    let boards = casual_boards(4, SLIP_ONCE_IN, seed.for_start()).take(MOST_MOVES);
    boards.filter(|board| board.top_rank() >= LEAST_TOP_RANK && board.empty_cells().count() <= 1).find_map(|board| {
        let answer = only_saving_move(&board, tiles)?;
        let options = Twenty48::INFO.defaults(Audience::Script);
        let engine_agrees = engine.analyse(&board, &Budget::default()).ok()?.best == Some(answer);
        engine_agrees.then(|| Puzzle { game: board.into(), options, task: task.into(), answers: vec![answer] })
    })
}
