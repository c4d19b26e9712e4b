//! Every generator makes a spanning tree, with the texture that its name promises.

use std::collections::HashMap;

use parlour_core::{Seed, Step};
use parlour_maze::{Generator, Plan, Position, Unit, Work};

use crate::support::{distances, fewest_moves};

#[test]
fn every_maze_is_a_spanning_tree() {
    for generator in Generator::ALL {
        for (width, height) in [(1, 2), (2, 1), (1, 40), (40, 1), (2, 2), (13, 9), (31, 5), (32, 33), (63, 3), (64, 4)]
        {
            for seed in 0..5 {
                let layout = Plan::new(width, height, generator).generate(Seed(seed)).unwrap();
                let (grid, cells) = (layout.grid(), (width * height) as usize);
                assert!(grid.is_lattice());
                // Connected, with one passage fewer than cells, and so no gap in the border either.
                assert_eq!(grid.squares().filter(|&square| grid.is_floor(square)).count(), 2 * cells - 1);
                assert_eq!(distances(grid, &[layout.start()]).len(), 2 * cells - 1, "{generator:?} {width}x{height}");
            }
        }
    }
}

/// The shares in large mazes; that of Wilson's and Aldous-Broder's is (8 / pi^2)(1 - 2 / pi).
#[test]
fn each_generator_has_its_own_share_of_dead_ends() {
    use Generator::*;
    let shares = [
        (Backtracker, 0.100),
        (Kruskal, 0.307),
        (Wilson, 0.2945),
        (AldousBroder, 0.2945),
        (Prim, 0.356),
        (BinaryTree, 0.25),
        (Sidewinder, 0.277),
    ];
    for (generator, expected) in shares {
        let layout = Plan::new(400, 400, generator).generate(Seed(1)).unwrap();
        let share = layout.grid().dead_ends() as f64 / 160_000.0;
        assert!((share - expected).abs() < 0.004, "{generator:?}: {share}");
    }
}

#[test]
fn random_walks_give_all_192_mazes_of_3x3_the_same_chance() {
    for generator in [Generator::Wilson, Generator::AldousBroder] {
        let mut counts: HashMap<String, f64> = HashMap::new();
        for seed in 0..19_200 {
            let layout = Plan::new(3, 3, generator).generate(Seed(seed)).unwrap();
            *counts.entry(Position::new(layout.into()).to_string()).or_default() += 1.0;
        }
        // With 191 degrees of freedom, chi-squared passes 258 once in a thousand times.
        let chi_squared: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        assert!(counts.len() == 192 && chi_squared < 258.0, "{generator:?}: {chi_squared}");
    }
}

#[test]
fn braiding_opens_the_share_of_dead_ends_asked_for() {
    for generator in Generator::ALL {
        let count =
            |braid| Plan { braid, ..Plan::new(150, 150, generator) }.generate(Seed(2)).unwrap().grid().dead_ends();
        let left = count(0.5) as f64 / count(0.0) as f64;
        assert!((left - 0.5).abs() < 0.04, "{generator:?}: {left}");
        assert_eq!(count(1.0), 0);
    }
}

#[test]
fn no_exit_walls_off_the_goal() {
    for generator in Generator::ALL {
        assert_eq!(
            fewest_moves(&Plan { no_exit: true, braid: 0.5, ..Plan::new(8, 5, generator) }.generate(Seed(3)).unwrap()),
            None
        );
    }
}

#[test]
fn watching_changes_nothing_and_the_steps_name_cells() {
    for generator in Generator::ALL {
        let plan = Plan { braid: 0.3, ..Plan::new(17, 11, generator) };
        let mut grid = plan.solid().unwrap();
        let mut check = |step: Step<Work>| {
            if let Work::Passage(from, to) | Work::Loop(from, to) = *step.item() {
                assert!(Unit::Cell.place(from).is_some() && from.row.abs_diff(to.row) + from.col.abs_diff(to.col) == 2);
            }
            Ok(())
        };
        plan.carve(&mut grid, Seed(4), &mut check).unwrap();
        assert_eq!(&grid, plan.generate(Seed(4)).unwrap().grid());
        assert_ne!(&grid, plan.generate(Seed(5)).unwrap().grid());
    }
}
