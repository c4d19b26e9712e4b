//! Chooses how to solve a puzzle: in closed form, by search, or by parking where search cannot reach.

use parlour_core::{Budget, Limit, Meter, Result, refuse};

use crate::chart::Chart;
use crate::parking::Planner;
use crate::search::{self, MOST_SEARCHED_DISCS, OutOfBudget, TowerSearch};
use crate::{Position, Solution, three_pegs};

/// A single solution is worth a try this many discs past the usual reach.
const FURTHER_DISCS: u8 = 4;

/// The usual work for a search that may not end: about a second, since a bundle costs more with every pair of pegs.
fn usual_work(position: &Position) -> u64 {
    100_000_000 / u64::from(position.pegs() * (position.pegs() - 1))
}

/// With the usual budget, the way to a tower is searched, and to the end, if at most this many discs are left to
/// place. A count of discs, unlike one of work, never turns from enough to too little in the course of a solution.
pub fn usual_reach(pegs: u8) -> u8 {
    match pegs {
        ..=3 => crate::MOST_DISCS,
        4 => 15,
        5 => 12,
        6 => 11,
        _ => 9,
    }
}

/// Keeps its tables between calls.
#[derive(Default)]
pub struct Solver {
    planner: Planner,
    search: Option<TowerSearch>,
}

impl Solver {
    /// The best solution that the budget allows. Refuses positions of different games.
    pub fn solve(&mut self, from: &Position, to: &Position, budget: &Budget) -> Result<Solution> {
        for (noun, ours, theirs) in [("pegs", from.pegs(), to.pegs()), ("discs", from.discs(), to.discs())] {
            if ours != theirs {
                refuse!("the start and the goal must have the same number of {noun}, not {ours} and {theirs}");
            }
        }
        let discs = discs_to_place(from, &[*to]);
        Ok(if from.pegs() == 3 || discs == 0 {
            three_pegs::solve(from, to)
        } else if to.tower(0..discs).is_some() {
            self.gather(from, to, discs, budget)
        } else if from.tower(0..discs).is_some() {
            self.gather(to, from, discs, budget).reversed()
        } else {
            self.link([from, to], discs, budget)
        })
    }

    /// The best solution to the nearest win that the budget allows, to the last peg on a tie.
    pub fn nearest_win(&mut self, position: &Position, budget: &Budget) -> Solution {
        self.nearest(position, &position.wins(), budget)
    }

    /// Like [`Self::nearest_win`], but without search.
    pub fn plan(&mut self, position: &Position) -> Solution {
        self.plan_to(position, &position.wins())
    }

    /// The length of [`Self::plan`].
    pub(crate) fn plan_length(&mut self, position: &Position) -> u128 {
        let length = |tower: &Position| match position.pegs() {
            3 => three_pegs::solve(position, tower).length(),
            _ => self.planner.length(position, position.discs(), tower.peg_of(0)),
        };
        position.wins().iter().map(length).min().unwrap_or(0)
    }

    /// The way to the nearest win with the exact value of every move beside it, if the budget allows.
    pub(crate) fn survey(&mut self, plan: &Solution, budget: &Budget) -> Option<Chart> {
        // Beside a proved plan only the other moves are in doubt, and a whole tower has very many equal solutions.
        let mut meter = budget.meter(if plan.is_shortest() { usual_work(plan.start()) / 4 } else { u64::MAX });
        let towers = plan.start().wins();
        let search = self.search_for(plan.start(), &towers, budget, &mut meter)?;
        let found = search.run(plan.start(), plan.length() as u32, 1, &mut meter).ok()?;
        let mut chart = Chart::new(&found.solution(plan));
        chart.nearby = found.nearby(chart.path(), &mut meter).ok();
        Some(chart)
    }

    fn plan_to(&mut self, position: &Position, towers: &[Position]) -> Solution {
        if position.pegs() > 3 {
            return self.planner.gather(position, towers);
        }
        let solutions = towers.iter().map(|tower| three_pegs::solve(position, tower));
        solutions.min_by_key(Solution::length).unwrap_or_else(|| Solution::new(*position, Vec::new()))
    }

    /// To a goal whose first `discs` discs are a tower. The larger discs never move, wherever they are.
    fn gather(&mut self, from: &Position, to: &Position, discs: u8, budget: &Budget) -> Solution {
        let target = to.peg_of(0);
        let alone = from.with(discs..from.discs(), target);
        let mut budget = budget.clone();
        let is_just_past_reach = (1..=FURTHER_DISCS).contains(&discs.saturating_sub(reach(from, &budget)));
        if budget.limit == Limit::Usual && is_just_past_reach && from.tower(0..discs).is_none() {
            budget.limit = Limit::Work(usual_work(from));
        }
        self.nearest(&alone, &[from.gathered(target)], &budget).starting_from(*from)
    }

    fn nearest(&mut self, position: &Position, towers: &[Position], budget: &Budget) -> Solution {
        let (plan, mut meter) = (self.plan_to(position, towers), budget.meter(u64::MAX));
        if plan.is_shortest() {
            return plan;
        }
        let search = self.search_for(position, towers, budget, &mut meter);
        match search.and_then(|search| search.run(position, plan.length() as u32, 0, &mut meter).ok()) {
            Some(found) => found.solution(&plan),
            None => plan,
        }
    }

    fn search_for(
        &mut self,
        position: &Position,
        towers: &[Position],
        budget: &Budget,
        meter: &mut Meter,
    ) -> Option<&mut TowerSearch> {
        let discs = discs_to_place(position, towers);
        if discs == 0 || discs > reach(position, budget) {
            return None;
        }
        if !self.search.as_ref().is_some_and(|search| search.serves(towers, discs)) {
            self.search = TowerSearch::new(towers, discs, meter).ok();
        }
        self.search.as_mut()
    }

    fn link(&mut self, ends: [&Position; 2], discs: u8, budget: &Budget) -> Solution {
        let plan = self.planner.link(ends, discs);
        if discs > MOST_SEARCHED_DISCS {
            return plan;
        }
        match search::between(ends, discs, plan.length() as u32, &mut budget.meter(usual_work(ends[0]))) {
            Ok(Some(shifts)) => Solution::of_shifts(*ends[0], shifts).proved(),
            Ok(None) => plan.proved(),
            Err(OutOfBudget) => plan,
        }
    }
}

/// The most discs to place for which the way to a tower is searched.
pub(crate) fn reach(position: &Position, budget: &Budget) -> u8 {
    if budget.limit == Limit::Usual { usual_reach(position.pegs()) } else { MOST_SEARCHED_DISCS }
}

/// The discs up to the largest that is not where a goal has it.
pub(crate) fn discs_to_place(position: &Position, goals: &[Position]) -> u8 {
    goals.iter().filter_map(|goal| position.largest_difference(goal)).max().map_or(0, |disc| disc + 1)
}
