//! The words of each lesson: the algorithm's name, its idea, and its pseudocode.

use parlour_maze::{Generator, Solver};

pub struct Script {
    pub title: &'static str,
    pub idea: &'static str,
    pub code: &'static [&'static str],
}

const fn script(title: &'static str, idea: &'static str, code: &'static [&'static str]) -> Script {
    Script { title, idea, code }
}

pub fn of_solver(solver: Solver) -> Script {
    match solver {
        Solver::Backtracker => script(
            "stack backtracker",
            "The ball tries right, left, up and down, pushes each square that it enters, and pops at a dead end.",
            &[
                "until at the goal:",
                " try R, L, U, then D",
                " open: move and mark",
                "       push the square",
                " none: pop, walk back",
                "stack empty: no exit",
            ],
        ),
        Solver::BreadthFirst => script(
            "breadth-first",
            "A queue takes the squares in order of distance, so the first way to the goal is a shortest one.",
            &[
                "until at the goal:",
                " take the front square",
                " each new neighbour:",
                "  mark it",
                "  add it at the back",
                "queue empty: no exit",
            ],
        ),
        Solver::Bidirectional => script(
            "bidirectional",
            "Two breadth-first searches spread in turn, from the start and from the goal, until they meet.",
            &[
                "in turn, until met:",
                " take the front square",
                " each new neighbour:",
                "  mark it",
                "  add it at the back",
                "queue empty: no exit",
            ],
        ),
        Solver::Dijkstra => script(
            "Dijkstra",
            "A priority queue takes the square with the fewest moves from the start.",
            &[
                "until at the goal:",
                " take the least key",
                " if new, mark it, and",
                "  add its neighbours",
                "  key = moves so far",
                "queue empty: no exit",
            ],
        ),
        Solver::AStar => script(
            "A*",
            "A priority queue takes the least sum of the moves so far and the moves left if there were no walls.",
            &[
                "until at the goal:",
                " take the least key",
                " if new, mark it, and",
                "  add its neighbours",
                "  key = moves + guess",
                "queue empty: no exit",
            ],
        ),
        Solver::Greedy => script(
            "greedy best-first",
            "A priority queue takes the square that looks nearest to the goal, so the way may not be the shortest.",
            &[
                "until at the goal:",
                " take the least key",
                " if new, mark it, and",
                "  add its neighbours",
                "  key = guess to goal",
                "queue empty: no exit",
            ],
        ),
        Solver::WallFollower => script(
            "wall follower",
            "It keeps its right hand on the wall. It needs no memory, but a loop can lead it round in a circle.",
            &["until at the goal:", " turn right if open,", "  else on, left, back", " step", "in a circle: give up"],
        ),
        Solver::Tremaux => script(
            "Tremaux",
            "It chalks each passage as it walks it, and never walks one a third time.",
            &[
                "until at the goal:",
                " take a clean passage",
                "  new place: go on",
                "  old place: turn back",
                " none: back, 2nd mark",
                "all twice: no exit",
            ],
        ),
        Solver::DeadEndFilling => script(
            "dead-end filling",
            "Every dead end is filled back to its junction. What is left holds the way, and any loops.",
            &[
                "for each dead end:",
                " fill to the junction",
                "search what is left:",
                " take the front square",
                " add new neighbours",
                "queue empty: no exit",
            ],
        ),
    }
}

pub fn of_generator(generator: Generator) -> Script {
    match generator {
        Generator::Backtracker => script(
            "the backtracker",
            "A random walk that never crosses itself, and backs up along its stack when it is stuck.",
            &["start at a random cell", "until stack is empty:", " carve to a new cell", "  and push it", " none: pop"],
        ),
        Generator::Kruskal => script(
            "Kruskal's algorithm",
            "Each cell begins as a set of its own. A wall opens only between two sets, and joins them.",
            &["each cell is a set", "each wall, at random:", " two sets: open, join", " one set: keep it"],
        ),
        Generator::Prim => script(
            "Prim's algorithm",
            "The maze grows from one cell, taking a random cell of its frontier each time.",
            &[
                "start at a random cell",
                "while a frontier lasts:",
                " take a cell from it",
                " join it to the maze",
                " add its neighbours",
            ],
        ),
        Generator::Wilson => script(
            "Wilson's algorithm",
            "Random walks, with their loops erased, join the maze. Every maze has the same chance.",
            &[
                "one cell is the maze",
                "from each other cell:",
                " walk at random",
                "  erase any loop",
                " at the maze: carve it",
            ],
        ),
        Generator::AldousBroder => script(
            "Aldous-Broder",
            "One random walk carves its way into each new cell. Every maze has the same chance, but the end is slow.",
            &[
                "start in the middle",
                "until all are carved:",
                " step at random",
                "  new cell: carve to it",
                "  old cell: just move",
            ],
        ),
        Generator::Eller => script(
            "Eller's algorithm",
            "Row by row, it remembers only which cells of this row are already joined.",
            &[
                "for each row:",
                " two sets: maybe join",
                "  or keep the wall",
                " each set: carve down",
                "  some cells do not",
                "last row: join all",
            ],
        ),
        Generator::HuntAndKill => script(
            "hunt-and-kill",
            "A random walk with no stack: when it is stuck, it hunts in reading order for a new cell.",
            &[
                "until all are carved:",
                " hunt for a new cell",
                "  and join it on",
                " carve to new cells",
                "  until stuck",
            ],
        ),
        Generator::Division => script(
            "recursive division",
            "It builds walls: one across the room, with a door, and then the same on each side.",
            &["divide(room):", " a corridor? return", " build a wall and door", " divide(each side)", " return"],
        ),
        Generator::Sidewinder => script(
            "the sidewinder",
            "Each row is cut into runs, and each run opens upwards once.",
            &[
                "for each cell:",
                " add it to the run",
                " heads: carve right",
                " tails: carve up from",
                "  the run, and end it",
            ],
        ),
        Generator::BinaryTree => script(
            "the binary tree",
            "Each cell opens upwards or to the right, so the top and the right side are corridors.",
            &["for each cell:", " heads: carve right", " tails: carve up"],
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_fits_the_smallest_window() {
        for script in Solver::ALL.map(of_solver).into_iter().chain(Generator::ALL.map(of_generator)) {
            assert!(script.idea.len() <= 110 && script.code.iter().all(|line| line.len() <= 23), "{}", script.title);
        }
    }
}
