//! Why a move is best: a claim that can be checked on the board, and the cells that it rests on.

use std::fmt;

use parlour_core::text::percent;
use parlour_core::{Direction, text};

use crate::board::{Board, Rank, face};
use crate::engine::Findings;

/// Merging or moving a smaller tile explains nothing.
const NOTABLE_RANK: Rank = 4;

/// What is true of the best move. A `rival` is another legal move, which the engine ranks lower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    GameOver,
    OnlyMove,
    /// After the rival, the new tile ends the game with this chance. After the best move it cannot.
    AvoidsEnd {
        rival: Direction,
        chance: f64,
    },
    /// The best move brings the largest tile into a corner.
    TakesCorner {
        tile: u64,
    },
    /// The rival takes the largest tile out of its corner, and the best move does not.
    HoldsCorner {
        rival: Direction,
        tile: u64,
    },
    /// The largest merge of the best move is of two such tiles.
    Merges {
        tile: u64,
    },
    /// The best move puts two such tiles side by side, and none were before.
    LinesUp {
        tile: u64,
    },
    /// The rival shifts this tile. The best move shifts none as large.
    HoldsTile {
        rival: Direction,
        tile: u64,
    },
    /// No move leaves more empty cells, and some move leaves fewer.
    MakesRoom {
        empty: usize,
    },
    /// Nothing on the board tells it: the search does.
    Searched {
        depth: u32,
    },
}

/// The engine's estimates of reaching the goal, after the best move and after the claim's rival.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub goal: u64,
    pub best: f64,
    pub rival: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub claim: Claim,
    /// Indices into the board before the move.
    pub cells: Vec<usize>,
    pub odds: Option<Odds>,
}

/// A move, the board that it leaves, and where each tile goes.
struct Play {
    direction: Direction,
    after: Board,
    goes_to: Vec<usize>,
}

impl Play {
    fn new(board: &Board, direction: Direction) -> Option<Self> {
        let mut goes_to: Vec<usize> = (0..board.ranks().len()).collect();
        let after = board.slide_reporting(direction, |travel| goes_to[travel.from] = travel.to)?.board;
        Some(Self { direction, after, goes_to })
    }
}

fn is_cornered(board: &Board) -> bool {
    let (size, ranks) = (board.size(), board.ranks());
    [0, size - 1, size * (size - 1), size * size - 1].iter().any(|&corner| ranks[corner] == board.top_rank())
}

fn are_neighbours(board: &Board, one: usize, other: usize) -> bool {
    let (one, other) = (board.cell(one), board.cell(other));
    one.row.abs_diff(other.row) + one.col.abs_diff(other.col) == 1
}

/// The most telling claim that is true. `rivals` are the other moves, best first.
fn find_claim(board: &Board, best: &Play, rivals: &[Play], depth: u32) -> (Claim, Vec<usize>) {
    let ranks = board.ranks();
    let mut tiles: Vec<usize> = (0..ranks.len()).filter(|&cell| ranks[cell] >= NOTABLE_RANK).collect();
    tiles.sort_by_key(|&cell| std::cmp::Reverse(ranks[cell]));
    let largest: Vec<usize> = (0..ranks.len()).filter(|&cell| ranks[cell] == board.top_rank()).collect();
    let pairs = || {
        let pairs = tiles.iter().flat_map(|&one| tiles.iter().map(move |&other| (one, other)));
        pairs.filter(|&(one, other)| one < other && ranks[one] == ranks[other])
    };
    let largest_shifted = |play: &Play| tiles.iter().copied().find(|&cell| play.goes_to[cell] != cell);
    let tile = face(board.top_rank());

    let only_move = || rivals.is_empty().then(|| (Claim::OnlyMove, Vec::new()));
    let avoids_end = || {
        let mut risks = rivals.iter().map(|rival| (rival.direction, rival.after.risk_of_end(1)));
        let (rival, chance) = risks.find(|&(_, chance)| chance > 0.0 && best.after.risk_of_end(1) == 0.0)?;
        Some((Claim::AvoidsEnd { rival, chance }, board.empty_cells().collect()))
    };
    let ends_cornered = !tiles.is_empty() && best.after.top_rank() == board.top_rank() && is_cornered(&best.after);
    let takes_corner =
        || (ends_cornered && !is_cornered(board)).then(|| (Claim::TakesCorner { tile }, largest.clone()));
    let merges = || {
        let (one, other) = pairs().find(|&(one, other)| best.goes_to[one] == best.goes_to[other])?;
        Some((Claim::Merges { tile: face(ranks[one]) }, vec![one, other]))
    };
    let lines_up = || {
        let were_apart = |rank| !pairs().any(|(one, other)| ranks[one] == rank && are_neighbours(board, one, other));
        let meet = |one: usize, other: usize| {
            let (to, other_to) = (best.goes_to[one], best.goes_to[other]);
            are_neighbours(board, to, other_to)
                && [to, other_to].iter().all(|&cell| best.after.ranks()[cell] == ranks[one])
        };
        let (one, other) = pairs().find(|&(one, other)| meet(one, other) && were_apart(ranks[one]))?;
        Some((Claim::LinesUp { tile: face(ranks[one]) }, vec![one, other]))
    };
    // A claim against a move that nobody would play says little, so these two are only of the second best.
    let holds_corner = || {
        let rival = rivals.first().filter(|rival| ends_cornered && !is_cornered(&rival.after))?;
        let is_plain = rival.after.top_rank() == board.top_rank();
        is_plain.then(|| (Claim::HoldsCorner { rival: rival.direction, tile }, largest.clone()))
    };
    let holds_tile = || {
        let (rival, cell) = rivals.first().and_then(|rival| Some((rival.direction, largest_shifted(rival)?)))?;
        let holds = largest_shifted(best).is_none_or(|own| ranks[own] < ranks[cell]);
        holds.then(|| (Claim::HoldsTile { rival, tile: face(ranks[cell]) }, vec![cell]))
    };
    let makes_room = || {
        let empty = best.after.empty_cells().count();
        let merging =
            (0..ranks.len()).filter(|&cell| ranks[cell] != 0 && best.after.ranks()[best.goes_to[cell]] > ranks[cell]);
        let rooms = || rivals.iter().map(|rival| rival.after.empty_cells().count());
        let is_most = rooms().all(|room| room <= empty) && rooms().any(|room| room < empty);
        is_most.then(|| (Claim::MakesRoom { empty }, merging.collect()))
    };
    only_move()
        .or_else(avoids_end)
        .or_else(takes_corner)
        .or_else(merges)
        .or_else(holds_corner)
        .or_else(lines_up)
        .or_else(holds_tile)
        .or_else(makes_room)
        .unwrap_or((Claim::Searched { depth }, largest.clone()))
}

impl Reason {
    pub(crate) fn new(board: &Board, findings: &Findings) -> Self {
        let plays: Vec<Play> =
            findings.outlooks.iter().filter_map(|outlook| Play::new(board, outlook.direction)).collect();
        let Some((best, rivals)) = plays.split_first() else {
            return Self { claim: Claim::GameOver, cells: Vec::new(), odds: None };
        };
        let (claim, cells) = find_claim(board, best, rivals, findings.depth);
        let chance = |direction| findings.outlook(direction)?.chance;
        let odds = findings.goal.zip(chance(best.direction)).map(|(goal, best)| {
            let rival = claim.rival().and_then(chance).filter(|&rival| rival < best && percent(rival) != percent(best));
            Odds { goal, best, rival }
        });
        Self { claim, cells, odds }
    }
}

impl Claim {
    pub fn rival(self) -> Option<Direction> {
        match self {
            Self::AvoidsEnd { rival, .. } | Self::HoldsCorner { rival, .. } | Self::HoldsTile { rival, .. } => {
                Some(rival)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.claim {
            Claim::GameOver => write!(f, "No move is left"),
            Claim::OnlyMove => write!(f, "Nothing else moves"),
            Claim::AvoidsEnd { rival, chance } => {
                write!(f, "After {rival}, {} of new tiles would end the game", percent(chance))
            }
            Claim::TakesCorner { tile } => write!(f, "This brings the {tile} into a corner"),
            Claim::HoldsCorner { rival, tile } => write!(f, "Sliding {rival} would pull the {tile} out of its corner"),
            Claim::Merges { tile } => write!(f, "This merges two {tile}s into {}", 2 * tile),
            Claim::LinesUp { tile } => write!(f, "This brings two {tile}s side by side, ready to merge"),
            Claim::HoldsTile { rival, tile } => {
                write!(f, "This leaves the {tile} in place, and {rival} would shift it")
            }
            Claim::MakesRoom { empty } => {
                write!(f, "No move makes more room: this leaves {}", text::counted(empty, "empty cell"))
            }
            Claim::Searched { depth } => write!(f, "Looking up to {depth} moves ahead, this is the safest"),
        }?;
        match self.odds {
            Some(Odds { goal, best, rival: Some(rival) }) => {
                write!(
                    f,
                    ": the estimated chance of reaching {goal} would fall from {} to {}.",
                    percent(best),
                    percent(rival)
                )
            }
            Some(Odds { goal, best, .. }) if best < 1.0 => {
                write!(f, ". The estimated chance of reaching {goal} is {}.", percent(best))
            }
            _ => write!(f, "."),
        }
    }
}

impl parlour_core::Reason for Reason {
    fn pointer(&self) -> String {
        match self.claim {
            Claim::GameOver => "No move is left.".into(),
            Claim::OnlyMove => "There is only one move.".into(),
            Claim::AvoidsEnd { .. } => "One move could end the game at once. Where would the new tile land?".into(),
            Claim::TakesCorner { tile } | Claim::HoldsCorner { tile, .. } => {
                format!("Look at the {tile} and the corners.")
            }
            Claim::Merges { tile } | Claim::LinesUp { tile } => format!("Look at the two {tile}s."),
            Claim::HoldsTile { tile, .. } => format!("Look at the {tile}: which moves leave it where it is?"),
            Claim::MakesRoom { .. } => "Count the empty cells that each move would leave.".into(),
            Claim::Searched { .. } => "Think where the next tiles will go around the largest.".into(),
        }
    }
}
