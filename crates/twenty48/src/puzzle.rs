//! "Save this board": crowded boards on which exactly one move is sure to keep the game going.

use parlour_core::{Audience, Budget, Difficulty, Direction, Engine, Game, Limit, Puzzle, Seed};

use crate::board::Board;
use crate::engine::Expectimax;
use crate::game::Twenty48;

/// Boards come from games in which one move in this many is random, as people's games have slips.
const SLIP_ONCE_IN: usize = 6;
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
    let (mut rng, mut engine) = (seed.for_start(), Expectimax::default());
    let (glance, mut board) = (Budget::new(Limit::Work(1)), Board::opening(4, &mut rng));
    for _ in 0..MOST_MOVES {
        let is_crowded = board.top_rank() >= LEAST_TOP_RANK && board.empty_cells().count() <= 2;
        if let Some(answer) = is_crowded.then(|| only_saving_move(&board, tiles)).flatten()
            && engine.analyse(&board, &Budget::default()).ok()?.best == Some(answer)
        {
            let options = Twenty48::INFO.defaults(Audience::Script);
            return Some(Puzzle { game: board.into(), options, task: task.into(), answers: vec![answer] });
        }
        let play = match rng.below(SLIP_ONCE_IN) {
            0 => rng.pick(&Twenty48::from(board).legal_moves()).copied(),
            _ => engine.choose(&board, 0, &glance).ok()?,
        };
        board = match play.and_then(|direction| board.slide(direction)) {
            Some(slid) => slid.board.with_random_tile(&mut rng),
            None => Board::opening(4, &mut rng),
        };
    }
    None
}
