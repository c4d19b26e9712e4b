//! Puzzles: positions from no-guess boards in which the easiest safe cell needs a given rule.

use parlour_core::{Audience, Budget, Difficulty, Engine, Game, Puzzle, Result, Seed};

use super::{Reason, Rule};
use crate::{Action, Mines, Solver};

const BOARDS_TRIED: usize = 500;
/// With more answers than this, a click at random would too often be right.
const MOST_ANSWERS: usize = 5;
const FEWEST_OPEN: usize = 20;

pub(crate) fn puzzle(difficulty: Difficulty, seed: Seed) -> Option<Puzzle<Mines>> {
    let mut rng = seed.for_start();
    (0..BOARDS_TRIED).find_map(|_| from_board(difficulty, Seed(rng.bits())).ok().flatten())
}

fn from_board(difficulty: Difficulty, seed: Seed) -> Result<Option<Puzzle<Mines>>> {
    let (width, height, mines, rules) = match difficulty {
        Difficulty::Easy => (9, 9, 14, Rule::Single..=Rule::Single),
        Difficulty::Medium => (12, 9, 22, Rule::Pair..=Rule::Pair),
        Difficulty::Hard => (16, 10, 35, Rule::Group..=Rule::MineCount),
    };
    let options =
        Mines::INFO.defaults(Audience::Player).with("width", width)?.with("height", height)?.with("mines", mines)?;
    let (mut game, mut solver) = (Mines::deal(&options, seed)?, Solver::new(&options));
    loop {
        let analysis = solver.analyse(game.position(), &Budget::default())?;
        if let Reason::Certain { proof, .. } = &analysis.reason
            && rules.contains(&proof.crux().rule)
            && analysis.findings.safe.len() <= MOST_ANSWERS
            && game.position().open_count() >= FEWEST_OPEN
        {
            return Ok(Some(Puzzle {
                game: Mines::resumed(game.position().clone(), game.layout().cloned())?,
                options,
                task: "Open a cell that is certainly safe.".into(),
                answers: analysis.findings.safe.iter().map(|&cell| Action::Open.at(cell)).collect(),
            }));
        }
        let Some(best) = analysis.best else { return Ok(None) };
        game.advance(best, seed, 0)?;
    }
}
