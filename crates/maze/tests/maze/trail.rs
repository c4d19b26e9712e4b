//! The trail, the fog, and walking to a square that is pointed at.

use parlour_core::Direction::{Down, Left, Right};
use parlour_core::{Cell, Game, Rng, Seed, Session};
use parlour_maze::{Maze, Print, Trail};

use crate::support::{load, options, random_layout};

#[test]
fn a_dead_end_that_was_left_differs_from_the_way_back() {
    let mut maze = load("S..#/#.##/#..G");
    for direction in [Right, Right, Left, Down] {
        maze.play(direction, None).unwrap();
    }
    let trail = Trail::new(&maze);
    let prints = [(0, 0), (0, 1), (0, 2), (2, 1)].map(|(row, col)| trail.print(Cell::new(row, col)));
    assert_eq!(prints, [Some(Print::Thread), Some(Print::Thread), Some(Print::Abandoned), None]);
    assert_eq!(trail.retraced(), 2);
}

#[test]
fn fog_hides_what_is_round_the_corner() {
    let maze = Maze::load(b"S..##/##.##/##.##/##..G", &options().with("fog", true).unwrap()).unwrap();
    let trail = Trail::new(&maze);
    assert_eq!([(0, 2), (1, 2), (2, 2)].map(|(row, col)| trail.is_fogged(Cell::new(row, col))), [false, false, true]);
    assert_eq!(trail.route(&maze, Cell::new(2, 2), 99), None);
}

#[test]
fn pointing_reaches_only_so_far_past_the_trail() {
    let maze = load("S....../#.#####/#....G#");
    let route = |row, col, reach| Trail::new(&maze).route(&maze, Cell::new(row, col), reach);
    assert_eq!(route(0, 6, 0), Some(vec![Right; 6]));
    assert_eq!(route(2, 2, 4), Some(vec![Right, Down, Down, Right]));
    assert_eq!((route(2, 5, 4), route(1, 0, 4)), (None, None));
}

#[test]
fn a_trail_that_follows_undo_is_the_trail_of_the_moves_left() {
    for number in 0..60 {
        let options = options().with("fog", true).unwrap();
        let mut session = Session::new(Maze::new(random_layout(number), &options).unwrap(), options, Seed(0));
        let (mut trail, mut rng) = (Trail::new(session.game()), Rng::new(number));
        for _ in 0..100 {
            match rng.pick(&session.game().legal_moves()) {
                Some(&direction) if rng.below(8) > 0 => assert!(session.play(direction, 0).is_ok()),
                _ => session.seek(session.turns().len().saturating_sub(rng.below(6))),
            }
            trail.follow(session.game());
        }
        let fresh = Trail::new(session.game());
        let state = |trail: &Trail, square| (trail.print(square), trail.is_fogged(square));
        assert!(
            session.game().position().grid().squares().all(|square| state(&trail, square) == state(&fresh, square))
        );
    }
}
