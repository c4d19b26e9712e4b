//! Choosing a move where the solver cannot reach the end: by Nimstring where that can be solved, and by sampled games.

use parlour_core::{Meter, Rng};

use super::Method;
use super::effort::Effort;
use super::survey::{Choice, Survey};
use crate::solver::{Graph, Nimstring, Outcome};

/// With more safe edges than this, sampled games are too near to chance to do more than break ties.
const FEW_SAFE_EDGES: usize = 6;
const MOST_SAMPLES: u32 = 48;
/// The usual budget hardly ever solves Nimstring on a part with more moves than this.
const LARGEST_PART: usize = 27;
/// A tie is broken by less than half a box either way.
const TIE_BREAK: f64 = 0.4;

/// What the sampled games from one graph came to.
#[derive(Clone, Copy, Default)]
struct Samples {
    lead: f64,
    wins: f64,
    control: f64,
}

impl Survey {
    /// Estimates every move, and puts the best first.
    pub fn forecast(&mut self, nimstring: Option<&mut Nimstring>, effort: &Effort, rng: &mut Rng) {
        let graphs: Vec<_> = self.choices.iter().map(|choice| choice.outcome.graph()).collect();
        self.method = Method::Sampling;
        if let Some(nimstring) = nimstring {
            self.fight_for_control(nimstring, &graphs, effort);
        }
        let safe_edges = self.root.rest.safe_edges().len();
        let mut meter = effort.sampling();
        let samples = sample(&graphs, if safe_edges == 0 { 1 } else { MOST_SAMPLES }, rng, &mut meter);
        self.work += meter.spent();
        let usual_control = samples.iter().map(|mean| mean.control).sum::<f64>() / samples.len() as f64;
        for (choice, mean) in self.choices.iter_mut().zip(samples) {
            let sign = choice.rest_gets_control.map(|gets_it| if gets_it { 1.0 } else { -1.0 });
            choice.rest_estimate = match sign {
                _ if safe_edges > FEW_SAFE_EDGES => sign.unwrap_or(0.0) * usual_control + TIE_BREAK * mean.wins,
                Some(sign) => sign * mean.control,
                None => mean.lead,
            };
        }
        self.promote_best_estimate();
    }

    fn fight_for_control(&mut self, nimstring: &mut Nimstring, graphs: &[Graph], effort: &Effort) {
        let graph = self.root.graph();
        let mut meter = effort.nimstring(Nimstring::largest_part(&graph) <= LARGEST_PART);
        if nimstring.mover_gets_control(&graph, &mut meter).is_ok() {
            let verdicts: Result<Vec<_>, _> =
                graphs.iter().map(|graph| nimstring.mover_gets_control(graph, &mut meter)).collect();
            for (choice, verdict) in self.choices.iter_mut().zip(verdicts.into_iter().flatten()) {
                (choice.rest_gets_control, self.method) = (Some(verdict), Method::Nimstring);
            }
        }
        self.work += meter.spent();
    }

    /// A move that is proved to hold the balance, or to do as well as the book's, goes before any estimate.
    fn promote_best_estimate(&mut self) {
        let first_best = |worth: &dyn Fn(&Choice) -> f64| {
            let sensible = self.choices.iter().enumerate().filter(|(_, choice)| self.is_sensible(choice));
            sensible
                .map(|(index, choice)| (index, worth(choice)))
                .reduce(|best, next| if next.1 > best.1 { next } else { best })
        };
        let Some((likeliest, estimate)) = first_best(&Choice::estimate) else { return };
        let balance = estimate.min(self.root.lead(0.0));
        match first_best(&|choice| choice.outcome.bounds().low.into()) {
            Some((surest, low)) if (self.is_in_book || low + 1.0 >= balance) && self.is_proved(surest) => {
                self.method = Method::Search;
                self.promote(surest);
            }
            _ => self.promote(likeliest),
        }
    }

    /// Whether a move's lower bound comes from a search, and not only from the number of boxes left.
    fn is_proved(&self, index: usize) -> bool {
        let Choice { edge, outcome, .. } = &self.choices[index];
        outcome.bounds().low > Outcome::of_move(&self.position, *edge).bounds().low
    }

    /// With boxes on offer, one of two moves is best: to go on taking, or to decline at the right moment.
    fn is_sensible(&self, choice: &Choice) -> bool {
        let declines =
            self.offer.handout.as_ref().is_some_and(|handout| handout.after == 0 && handout.edge == choice.edge);
        declines || self.offer.edges.first().is_none_or(|&edge| edge == choice.edge)
    }
}

/// The means of as many rounds of one game from each graph as the budget allows, and of at least one.
fn sample(graphs: &[Graph], most_rounds: u32, rng: &mut Rng, meter: &mut Meter) -> Vec<Samples> {
    let (mut sums, mut rounds) = (vec![Samples::default(); graphs.len()], 0);
    while rounds == 0 || (rounds < most_rounds && !meter.is_exhausted()) {
        for (graph, sum) in graphs.iter().zip(&mut sums) {
            let playout = graph.play_out(rng);
            sum.lead += f64::from(playout.lead);
            sum.wins += f64::from(playout.lead.signum());
            sum.control += f64::from(playout.control);
            meter.spend(playout.work);
        }
        rounds += 1;
    }
    let mean = |sum: f64| sum / f64::from(rounds);
    sums.iter().map(|sum| Samples { lead: mean(sum.lead), wins: mean(sum.wins), control: mean(sum.control) }).collect()
}
