//! The levels below master.

use parlour_core::{Budget, Rng};

use super::effort::Effort;
use super::survey::Survey;
use crate::solver::Outcome;
use crate::{Edge, Offer, Position};

/// How often easy notices a box that it can take, and how often it takes care not to draw a third side.
const EASY_TAKES: f64 = 0.85;
const EASY_TAKES_CARE: f64 = 0.6;
/// Hard starts to count who will run out of safe edges when this few are left.
const HARD_COUNTS_FROM: usize = 6;

/// Usually takes a box, and often draws a third side.
pub fn easy(position: &Position, rng: &mut Rng) -> Option<Edge> {
    let (takes, takes_care) = (rng.fraction() < EASY_TAKES, rng.fraction() < EASY_TAKES_CARE);
    least(position, rng, |edge| (!(takes && position.takes_a_box(edge)), takes_care && !position.is_safe(edge)))
}

/// Takes every box, avoids third sides, and gives away as little as it can.
pub fn medium(position: &Position, rng: &mut Rng) -> Option<Edge> {
    let offer = Offer::of(position);
    let given = |edge| if position.is_safe(edge) { 0 } else { Outcome::of_move(position, edge).given() };
    offer.edges.first().copied().or_else(|| least(position, rng, given))
}

/// Plays as medium does until the safe edges run short, then counts out the chains, and double-deals where it pays.
pub fn hard(position: &Position, budget: &Budget, rng: &mut Rng) -> Option<Edge> {
    let offer = Offer::of(position);
    if offer.free_edge().is_some() || offer.rest.safe_edges().len() > HARD_COUNTS_FROM {
        return medium(position, rng);
    }
    let mut survey = Survey::new(position, rng);
    survey.forecast(None, &Effort::for_move(budget), rng);
    survey.best().map(|choice| choice.edge)
}

/// Any of the open edges that cost least.
fn least<Cost: Ord>(position: &Position, rng: &mut Rng, cost: impl Fn(Edge) -> Cost) -> Option<Edge> {
    let mut edges: Vec<_> = position.open_edges().collect();
    rng.shuffle(&mut edges);
    edges.into_iter().min_by_key(|&edge| cost(edge))
}
