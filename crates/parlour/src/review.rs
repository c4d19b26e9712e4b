//! Judges every move of a game, on all cores.

use parlour_core::{Budget, Engine, Game, Judgement, Result, Score, Session, Verdict, in_parallel};

/// The engine's opinion of one move.
pub struct Reviewed<G: Game> {
    pub judgement: Judgement<G>,
    pub verdict: Verdict,
    /// For the graph. With two sides it is the first one's final lead, so that it does not flip with the turn.
    pub evaluation: f64,
    /// Whether the move counts towards accuracy: a decision, and a person's unless nobody else played.
    pub counts: bool,
}

/// Reports each move by its index as soon as it is judged, until the budget is cancelled.
pub fn judge_all<G: Game>(
    session: &Session<G>,
    budget: &Budget,
    threads: usize,
    report: impl Fn(usize, Reviewed<G>) + Sync,
) -> Result<()> {
    let lane = |first: usize| -> Result<()> {
        let mut engine = G::Engine::seeded(session.options(), session.seed());
        let mut game = session.start().clone();
        for (index, turn) in session.turns().iter().enumerate() {
            if index % threads == first {
                let reviewed = judge(&mut engine, &game, turn.play, budget)?;
                if budget.cancel.is_cancelled() {
                    break;
                }
                report(index, reviewed);
            }
            game.play(turn.play, turn.deal.as_ref())?;
        }
        Ok(())
    };
    in_parallel(0..threads, lane).into_iter().collect()
}

pub fn judge<G: Game>(engine: &mut G::Engine, game: &G, played: G::Move, budget: &Budget) -> Result<Reviewed<G>> {
    let judgement = engine.judge(game.position(), played, budget)?;
    let side = game.side();
    let evaluation = match game.score() {
        Some(Score::Sides([first, second])) => {
            first as f64 - second as f64 + if side == 0 { judgement.evaluation } else { -judgement.evaluation }
        }
        _ => judgement.evaluation,
    };
    let counts = judgement.decision && (!game.is_computer(side) || game.is_computer(1 - side));
    Ok(Reviewed { verdict: G::Engine::SCALE.verdict(judgement.loss, judgement.exact), judgement, evaluation, counts })
}

pub fn accuracy<'a, G: Game>(moves: impl IntoIterator<Item = &'a Reviewed<G>>) -> f64 {
    G::Engine::SCALE
        .accuracy(moves.into_iter().filter(|reviewed| reviewed.counts).map(|reviewed| reviewed.judgement.loss))
}

impl<G: Game> Reviewed<G> {
    pub fn is_error(&self) -> bool {
        self.verdict >= Verdict::Inaccuracy
    }

    /// `left is a mistake: it cost 3 moves, and up is better.`
    pub fn sentence(&self, position: &G::Position, played: G::Move) -> String {
        let (name, Judgement { best, loss, exact, .. }) = (G::move_name(position, played), &self.judgement);
        let estimate = if *exact { "" } else { " (estimated)" };
        let called = match self.verdict {
            Verdict::Best if !self.judgement.decision => return format!("{name} needed no judgement."),
            Verdict::Best => return format!("{name} is best{estimate}."),
            Verdict::Good => "good",
            Verdict::Inaccuracy => "an inaccuracy",
            Verdict::Mistake => "a mistake",
            Verdict::Blunder => "a blunder",
        };
        let (cost, best) = ((G::Engine::SCALE.cost)(*loss), G::move_name(position, *best));
        format!("{name} is {called}: it cost {cost}{estimate}; {best} is better.")
    }
}
