//! The engine: exact distances from a breadth-first search, kept between calls. It needs no budget.

use std::sync::Arc;

use parlour_core::{
    Analysis, Budget, Candidate, Direction, Engine, Error, Judgement, Number, Options, Result, Scale, Value, refuse,
    text,
};

use crate::{Advice, Distances, Maze, Position};

#[derive(Default)]
pub struct MazeEngine {
    distances: Option<Distances>,
}

impl MazeEngine {
    fn distances(&mut self, position: &Position) -> &mut Distances {
        self.distances.take_if(|known| !Arc::ptr_eq(known.layout(), position.layout()));
        self.distances.get_or_insert_with(|| Distances::new(position.layout().clone()))
    }

    /// Each legal move with the moves to a goal if it is played, best first. Empty if the game is over or hopeless.
    fn ranked(&mut self, position: &Position) -> Vec<(Direction, u64)> {
        let distances = self.distances(position);
        let mut ranked = Vec::new();
        for (direction, next) in position.grid().exits(position.ball()).filter(|_| !position.is_won()) {
            // Passing through the ball's square keeps each question next to the last, and so quick.
            distances.of(position.ball());
            ranked.extend(distances.of(next).map(|distance| (direction, distance + 1)));
        }
        distances.of(position.ball());
        ranked.sort_by_key(|&(_, moves)| moves);
        ranked
    }
}

fn exactly(moves: u64) -> Value {
    Value::exact(Number::Whole(moves.into()))
}

impl Engine<Maze> for MazeEngine {
    /// A step away from the goal wastes two moves, and no step can waste more.
    const SCALE: Scale = Scale {
        inaccuracy: 1.0,
        mistake: 1.0,
        blunder: 2.0,
        estimates_blunder: false,
        cost: |loss| text::counted(loss as u64, "move"),
        graph: "Moves to go",
    };

    type Reason = Advice;
    type Findings = ();

    fn new(_: &Options) -> Self {
        Self::default()
    }

    fn analyse(&mut self, position: &Position, _: &Budget) -> Result<Analysis<Maze>> {
        let ranked = self.ranked(position);
        Ok(Analysis {
            best: ranked.first().map(|&(direction, _)| direction),
            value: ranked.first().map(|&(_, moves)| moves).or(position.is_won().then_some(0)).map(exactly),
            moves: ranked.iter().map(|&(play, moves)| Candidate { play, value: exactly(moves) }).collect(),
            reason: Advice::new(position, &ranked, self.distances(position)),
            findings: (),
        })
    }

    fn choose(&mut self, position: &Position, _: usize, _: &Budget) -> Result<Option<Direction>> {
        Ok(self.distances(position).way_from(position.ball()).next().map(|(direction, _)| direction))
    }

    fn judge(&mut self, position: &Position, played: Direction, _: &Budget) -> Result<Judgement<Maze>> {
        if position.is_won() {
            return Err(Error::game_over());
        }
        if position.grid().step(position.ball(), played).is_none() {
            refuse!("a wall blocks the way {played} from {}", position.ball());
        }
        let ranked = self.ranked(position);
        let Some(&(_, moves)) = ranked.iter().find(|&&(direction, _)| direction == played) else {
            // With no way out, no move is better than another.
            return Ok(Judgement { best: played, loss: 0.0, exact: true, evaluation: 0.0, decision: false });
        };
        let (best, fewest) = ranked[0];
        // Going on along a corridor shows no skill.
        let ways_back = usize::from(position.ball() != position.layout().start());
        Ok(Judgement {
            best: if moves == fewest { played } else { best },
            loss: (moves - fewest) as f64,
            exact: true,
            evaluation: fewest as f64,
            decision: moves > fewest || ranked.len() > 1 + ways_back,
        })
    }
}
