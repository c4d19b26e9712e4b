//! The engine: analysis, judgement and the computer's moves.

pub mod book;
mod effort;
mod forecast;
mod levels;
mod puzzle;
mod reason;
mod solution;
mod survey;

use parlour_core::{Analysis, Budget, Engine, Judgement, Number, Options, Result, Rng, Scale, Value, text};
use serde::Serialize;

use self::effort::Effort;
pub(crate) use self::puzzle::puzzle;
pub use self::reason::{Claim, Reason};
use self::survey::Survey;
use crate::rules::players;
use crate::solver::{Nimstring, Prover};
use crate::{ChainCount, Dots, Edge, Level, Offer, Position};

/// The engine's table grows no larger than this.
const TABLE_BYTES: usize = 128 << 20;

pub struct DotsEngine {
    levels: [Level; 2],
    rng: Rng,
    tables: Option<Tables>,
}

struct Tables {
    prover: Prover,
    nimstring: Nimstring,
}

/// What decided the best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// A proof, made now or kept in the book.
    Search,
    Nimstring,
    Sampling,
}

#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    #[serde(flatten)]
    pub chains: ChainCount,
    pub method: Method,
    /// The best move and, where the value is exact, the first few that follow it with best play.
    pub line: Vec<String>,
    pub work: u64,
}

impl Findings {
    fn new(position: &Position, method: Method, line: &[Edge], work: u64) -> Self {
        let line = line.iter().map(|&edge| position.size().edge_name(edge)).collect();
        Self { chains: ChainCount::of(position), method, line, work }
    }
}

impl DotsEngine {
    /// Finds the best move as master does.
    fn survey(&mut self, position: &Position, effort: &Effort) -> Result<(Survey, &mut Tables)> {
        let tables = match self.tables.take() {
            Some(tables) => tables,
            None => Tables { prover: Prover::new(TABLE_BYTES)?, nimstring: Nimstring::new() },
        };
        let tables = self.tables.insert(tables);
        tables.prover.set_threads(effort.threads());
        let mut survey = Survey::new(position, &mut self.rng);
        survey.search(&mut tables.prover, effort);
        if !survey.is_solved {
            survey.forecast(Some(&mut tables.nimstring), effort, &mut self.rng);
        }
        Ok((survey, tables))
    }

    fn master(&mut self, position: &Position, budget: &Budget) -> Result<Option<Edge>> {
        match Offer::of(position).free_edge() {
            Some(edge) => Ok(Some(edge)),
            None => Ok(self.survey(position, &Effort::for_move(budget))?.0.best().map(|choice| choice.edge)),
        }
    }
}

impl Engine<Dots> for DotsEngine {
    const SCALE: Scale = Scale {
        inaccuracy: 2.0,
        mistake: 4.0,
        blunder: 6.0,
        estimates_blunder: false,
        cost: |loss| format!("{} of lead", text::counted(loss.round(), "box")),
        graph: "First side's lead",
    };

    type Reason = Reason;
    type Findings = Findings;

    fn new(options: &Options) -> Self {
        Self { levels: players(options).map(|level| level.unwrap_or(Level::Master)), rng: Rng::new(0), tables: None }
    }

    fn new_game(&mut self, variety: Rng) {
        (self.rng, self.tables) = (variety, None);
    }

    fn analyse(&mut self, position: &Position, budget: &Budget) -> Result<Analysis<Dots>> {
        let effort = Effort::for_move(budget);
        let (mut survey, Tables { prover, .. }) = self.survey(position, &effort)?;
        let mut line: Vec<_> = survey.best().map(|choice| choice.edge).into_iter().collect();
        if survey.is_solved {
            let mut meter = effort.follow_up();
            survey.value_moves(prover, |_| true, &mut meter);
            survey.extend_line(prover, &mut line, &mut meter);
            survey.work += meter.spent();
        }
        let moves = survey.candidates();
        Ok(Analysis {
            best: line.first().copied(),
            value: Some(moves.first().map_or(Value::exact(Number::Whole(0)), |best| best.value)),
            moves,
            reason: Reason::of(&survey),
            findings: Findings::new(position, survey.method, &line, survey.work),
        })
    }

    fn choose(&mut self, position: &Position, side: usize, budget: &Budget) -> Result<Option<Edge>> {
        Ok(match self.levels[side] {
            Level::Easy => levels::easy(position, &mut self.rng),
            Level::Medium => levels::medium(position, &mut self.rng),
            Level::Hard => levels::hard(position, budget, &mut self.rng),
            Level::Master => self.master(position, budget)?,
        })
    }

    fn judge(&mut self, position: &Position, played: Edge, budget: &Budget) -> Result<Judgement<Dots>> {
        position.check_move(played)?;
        let effort = Effort::for_judgement(budget);
        let (mut survey, Tables { prover, .. }) = self.survey(position, &effort)?;
        if survey.is_solved {
            survey.value_moves(prover, |edge| edge == played, &mut effort.follow_up());
        }
        let moves = survey.candidates();
        let (best, own) = (moves[0], moves.iter().find(|candidate| candidate.play == played).unwrap_or(&moves[0]));
        let evaluation = best.value.number.to_f64();
        // What sampling finds short of a whole box is noise.
        let loss = (evaluation - own.value.number.to_f64()).trunc();
        let is_forced =
            position.edges_left() == 1 || (position.takes_a_box(played) && Offer::of(position).free_edge().is_some());
        Ok(Judgement {
            best: if loss == 0.0 { played } else { best.play },
            loss,
            exact: best.value.is_exact() && own.value.is_exact(),
            evaluation,
            decision: loss > 0.0 || !is_forced,
        })
    }
}
