//! The rules of play.

use parlour_core::{Cell, Game, Rng, Seed, Session, Status};
use parlour_mines::{Action, Mines, Move, Tile};

use crate::{defaults, load, options, position, truth};

fn play(game: &mut Mines, written: &str) -> Result<String, String> {
    let played = written.parse().and_then(|play| game.advance(play, Seed(1), 0));
    played.map(|_| game.position().to_string()).map_err(|fault| fault.to_string())
}

#[test]
fn flags_block_marks_do_not_and_numbers_chord() {
    let mut game = load("*...\n....\n...*");
    for (written, expected) in [
        ("flag 1,4", Ok("4x3x2:...F/..../....")),
        ("open 1,4", Err("1,4 has a flag: take it off to open the cell")),
        ("mark 2,3", Ok("4x3x2:...F/..?./....")),
        ("1,3", Ok("4x3x2:.10F/.111/....")),
        ("chord 2,2", Err("the 1 at 2,2 has 0 flags around it, and a chord needs exactly 1")),
        ("chord 3,1", Err("3,1 is hidden, and only a number can be chorded")),
        ("flag 2,2", Err("2,2 is open, so it takes no flag")),
        ("open 4,1", Err("4,1 is off the board: rows run from 1 to 3 and columns from 1 to 4")),
        ("F 1 1", Ok("4x3x2:F10F/.111/....")),
        ("Open (2, 2)", Ok("4x3x2:F10F/1111/001.")),
        ("flag 1,4", Ok("4x3x2:F10./1111/001.")),
        ("open 1,4", Ok("4x3x2:F100/1111/001.")),
        ("flag 3,4", Err("the game is over")),
    ] {
        assert_eq!(play(&mut game, written), expected.map(String::from).map_err(String::from), "{written}");
    }
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn a_chord_on_a_wrong_flag_loses() {
    let mut game = load("*..\n...");
    for written in ["open 2,2", "flag 1,2", "chord 2,2"] {
        play(&mut game, written).unwrap();
    }
    assert_eq!((game.status(), game.position().tile(Cell::new(0, 0))), (Status::Lost, Tile::Hit));
}

#[test]
fn the_first_cell_keeps_its_promise_whatever_was_flagged() {
    for seed in (0..200).map(Seed) {
        let first = Action::Open.at(Cell::new(seed.0 as u32 % 5, 2));
        let mut safe = Mines::deal(&options(5, 5, 24, "safe"), seed).unwrap();
        safe.advance(first, seed, 0).unwrap();
        assert_eq!(safe.status(), Status::Won);
        let mut plain = Mines::deal(&options(5, 5, 12, "opening"), seed).unwrap();
        let mut flagged = plain.clone();
        plain.advance(first, seed, 0).unwrap();
        flagged.advance(Action::Flag.at(Cell::new(0, 0)), seed, 0).unwrap();
        flagged.advance(first, seed, 1).unwrap();
        assert_eq!((plain.position().tile(first.cell), plain.layout()), (Tile::Open(0), flagged.layout()));
    }
}

#[test]
fn too_many_mines_are_refused_with_the_range() {
    let refusal = Mines::deal(&options(4, 4, 8, "opening"), Seed(0)).unwrap_err();
    assert_eq!(refusal.to_string(), "a 4x4 board with the opening start holds from 0 to 7 mines, not 8");
}

#[test]
fn the_largest_board_floods_in_one_move() {
    let mut game = Mines::deal(&options(1000, 1000, 0, "safe"), Seed(0)).unwrap();
    assert_eq!(game.advance(game.dealing_move().unwrap(), Seed(0), 0).unwrap().opened, 1_000_000);
}

#[test]
fn undo_restores_every_position() {
    let mut rng = Rng::new(9);
    for seed in (0..300).map(Seed) {
        let mut session = Session::<Mines>::deal(options(7, 5, 4, "safe"), seed).unwrap();
        let mut positions = Vec::new();
        while let Some(&play) = rng.pick::<Move>(&session.game().legal_moves()) {
            positions.push(session.game().position().clone());
            session.play(play, 0).unwrap();
        }
        assert_eq!(
            Session::<Mines>::from_record(&session.record()).unwrap().game().position(),
            session.game().position()
        );
        while let Some(before) = positions.pop() {
            session.undo().unwrap();
            assert_eq!(
                (session.game().position(), session.game().position().unflagged()),
                (&before, before.unflagged())
            );
        }
        assert!(session.game().layout().is_none());
    }
}

#[test]
fn a_position_is_played_on_a_layout_drawn_evenly_from_those_that_fit() {
    let written = "4x3x4:.2../..2./....";
    let layouts = truth::layouts(&position(written));
    let mut hits = 0.0;
    for seed in (0..3000).map(Seed) {
        let mut game = Mines::load(written.as_bytes(), &defaults()).unwrap();
        game.advance(Action::Open.at(Cell::new(1, 1)), seed, 0).unwrap();
        hits += f64::from(game.status() == Status::Lost);
    }
    assert!((hits / 3000.0 - truth::risk(&layouts, Cell::new(1, 1))).abs() < 0.03);
}

#[test]
fn expert_boards_have_the_published_mean_3bv() {
    let options = options(30, 16, 99, "safe");
    let settings = parlour_mines::Settings::of(&options).unwrap();
    let total: usize = (0..4000).map(|seed| settings.lay_mines(Cell::new(0, 0), Seed(seed)).unwrap().three_bv()).sum();
    assert!((total as f64 / 4000.0 - 173.5).abs() < 1.2, "{total}");
}
