//! Why the best move is best: a claim that can be checked on the board, and the boxes that it rests on.

use std::fmt;

use parlour_core::{Cell, text};

use super::survey::{Choice, Survey};
use crate::solver::Outcome;
use crate::{Bounds, ChainCount, Edge, Offer, Position};

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub claim: Claim,
    /// The boxes on offer, the boxes given away, or those beside a safe edge.
    pub boxes: Vec<Cell>,
    /// The mover's lead in what is left, where it is proved. Otherwise what the claim says of worth is an estimate.
    pub lead: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    GameOver,
    /// A solve was stopped with only this proved.
    Unfinished(Bounds),
    /// Take all that is on offer. `handout` boxes could be declined, or none.
    TakeAll {
        handout: usize,
    },
    /// Take all but `handout` boxes and give those away. The opponent's next move offers at least `next_gift`.
    DoubleDeal {
        handout: usize,
        next_gift: usize,
    },
    /// The edge is no third side. Where all safe edges are valued, `worse` of them do worse.
    Safe {
        worse: Option<[usize; 2]>,
        long_chains: usize,
        wants_odd: bool,
    },
    /// After this edge the opponent can be made to open the first long chain or loop.
    WinsControl {
        given: usize,
    },
    /// Give boxes away although a safe edge is left; `needed` if every safe edge is proved to do worse.
    Sacrifice {
        needed: bool,
    },
    /// No safe edge is left. `fewest` is the least that any edge gives away.
    Open {
        fewest: usize,
        handout: usize,
    },
}

impl Reason {
    pub(super) fn of(survey: &Survey) -> Self {
        let lead = survey.is_solved.then(|| survey.root.bounds().low);
        let Some(best) = survey.best() else { return Self { claim: Claim::GameOver, boxes: Vec::new(), lead } };
        let (position, given) = (&survey.position, Offer::of(&survey.position.with(best.edge)).boxes);
        let (claim, boxes) = if !survey.offer.boxes.is_empty() {
            (taking(survey, best), survey.offer.boxes.clone())
        } else if given.is_empty() {
            (moving(survey, best), position.size().beside(best.edge).collect())
        } else {
            (moving(survey, best), given)
        };
        Self { claim, boxes, lead }
    }

    /// The boxes that show where to look: both boxes beside a safe edge would give it away.
    pub fn focus(&self) -> &[Cell] {
        let is_safe = matches!(self.claim, Claim::Safe { .. } | Claim::WinsControl { given: 0 });
        if is_safe { &self.boxes[..1] } else { &self.boxes }
    }
}

/// The claim where boxes are on offer.
fn taking(survey: &Survey, best: &Choice) -> Claim {
    let (rest, gift) = (&survey.root.rest, survey.root.gift);
    let handout = usize::from(gift.handout);
    let rest_lead = if survey.is_solved { survey.root.known.high.into() } else { best.rest_estimate };
    if handout == 0 || (!best.outcome.is_given && rest_lead >= -f64::from(gift.handout)) {
        return Claim::TakeAll { handout };
    }
    Claim::DoubleDeal { handout, next_gift: fewest_given(rest) }
}

/// The claim where none are.
fn moving(survey: &Survey, best: &Choice) -> Claim {
    let (position, given) = (&survey.position, usize::from(best.outcome.given()));
    let safe: Vec<_> = survey.choices.iter().filter(|choice| position.is_safe(choice.edge)).collect();
    let lead = survey.root.bounds().low;
    let verdicts = safe.iter().map(|choice| choice.outcome.bounds().reaches(lead).filter(|_| survey.is_solved));
    let worse = verdicts.collect::<Option<Vec<_>>>().map(|all| all.iter().filter(|reaches| !**reaches).count());
    if best.rest_gets_control == Some(false) && best.outcome.gift.handout == 0 {
        Claim::WinsControl { given }
    } else if given == 0 {
        let ChainCount { long_chains, mover_wants_odd: wants_odd, .. } = ChainCount::of(position);
        Claim::Safe { worse: worse.map(|worse| [worse, safe.len()]), long_chains, wants_odd }
    } else if safe.is_empty() {
        Claim::Open { fewest: fewest_given(position), handout: best.outcome.gift.handout.into() }
    } else {
        Claim::Sacrifice { needed: worse == Some(safe.len()) }
    }
}

fn fewest_given(position: &Position) -> usize {
    let given = |edge: Edge| Outcome::of_move(position, edge).given().into();
    position.open_edges().map(given).min().unwrap_or(0)
}

fn boxes(count: usize) -> String {
    text::counted(count, "box")
}

fn in_words(handout: usize) -> &'static str {
    if handout == 2 { "two" } else { "four" }
}

impl Reason {
    fn sentence(&self) -> String {
        let count = self.boxes.len();
        let (lit, is_proved) = (boxes(count), self.lead.is_some());
        match self.claim {
            Claim::GameOver => "The game is over.".to_owned(),
            Claim::Unfinished(bounds) => format!("The search was stopped early: the lead is {bounds}."),
            Claim::TakeAll { .. } if count == 1 => "Take the box on offer: no double-deal is possible here.".to_owned(),
            Claim::TakeAll { handout: 0 } => format!("Take the {lit} on offer: no double-deal is possible here."),
            Claim::TakeAll { handout } => {
                let verdict = if is_proved { "gains nothing" } else { "does not seem to pay" };
                match in_words(handout) {
                    kept if count > handout => format!("Take all {lit}: giving back {kept} to keep control {verdict}."),
                    kept => format!("Take these {kept}: giving them away to keep control {verdict}."),
                }
            }
            Claim::DoubleDeal { handout, next_gift } => {
                let deal = match in_words(handout) {
                    kept if count > handout => format!("Take all but {kept}, then give those away"),
                    kept => format!("Give these {kept} away"),
                };
                match next_gift {
                    0 => format!("{deal}: your opponent takes them and must move next."),
                    _ => format!("{deal}: your opponent must then offer you at least {}.", boxes(next_gift)),
                }
            }
            Claim::Safe { worse: Some([worse, safe]), .. } if worse > 0 => {
                let verb = if worse == 1 { "does" } else { "do" };
                format!("This edge gives no box a third side; {worse} of the {safe} safe edges {verb} worse.")
            }
            Claim::Safe { long_chains, wants_odd, .. } => {
                let (chains, parity) =
                    (text::counted(long_chains, "long chain"), if wants_odd { "odd" } else { "even" });
                format!("This edge gives no box a third side. So far: {chains}; you want an {parity} number.")
            }
            Claim::WinsControl { given } => {
                let deed = if given == 0 { "Draw this safe edge".to_owned() } else { format!("Give away {lit}") };
                format!("{deed} to win control: you can then make your opponent open any long chain or loop first.")
            }
            Claim::Sacrifice { needed: true } => format!("Give away {lit} now: every safe edge does worse."),
            Claim::Sacrifice { needed: false } => {
                let verdict = if is_proved { "none does better" } else { "none seems to do better" };
                format!("Give away {lit} now: safe edges are left, but {verdict}.")
            }
            Claim::Open { fewest, handout } => {
                let remark = match (count, handout) {
                    (2, 0) => ", cut in the middle so that they cannot be declined".to_owned(),
                    (_, 4) => ": keeping control in a loop costs your opponent four".to_owned(),
                    _ if count == fewest => ", the fewest that you can".to_owned(),
                    _ if is_proved => format!(": giving only {fewest} does no better"),
                    _ => format!(": giving only {fewest} seems no better"),
                };
                format!("No safe edge is left. Give away {lit}{remark}.")
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence())?;
        match self.lead.filter(|_| self.claim != Claim::GameOver) {
            Some(0) => write!(f, " Best play splits the rest evenly."),
            Some(lead @ 1..) => write!(f, " Best play wins the rest by {lead}."),
            Some(lead) => write!(f, " Best play loses the rest by {}.", -lead),
            None => Ok(()),
        }
    }
}

impl parlour_core::Reason for Reason {
    fn pointer(&self) -> String {
        match self.claim {
            Claim::GameOver | Claim::Unfinished(_) => return self.sentence(),
            Claim::TakeAll { handout: 0 } => "Look at the lit boxes: they are on offer.",
            Claim::TakeAll { .. } | Claim::DoubleDeal { .. } => {
                "The lit boxes are on offer. Who has to move once they are gone, and do you want to?"
            }
            Claim::Safe { .. } | Claim::WinsControl { given: 0 } => "Look at the open sides of the lit box.",
            Claim::Sacrifice { .. } | Claim::WinsControl { .. } => {
                "Think about what giving away the lit boxes would change."
            }
            Claim::Open { .. } => "Every edge gives something away. Look at the lit boxes.",
        }
        .to_owned()
    }
}
