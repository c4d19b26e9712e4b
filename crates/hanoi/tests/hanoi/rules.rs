//! Dealing, moving and winning.

use parlour_core::{Game, Seed, Status};
use parlour_hanoi::Hanoi;

use crate::options;

fn game(position: &str, variant: &str) -> Hanoi {
    Hanoi::load(position.as_bytes(), &options().with("variant", variant).unwrap()).unwrap()
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    for (position, variant, written, why) in [
        ("3:21", "classic", "1-2", "disc 2 cannot go on disc 1, which is smaller"),
        ("3:21", "classic", "3-1", "peg 3 has no disc to move"),
        ("3:21", "classic", "1-1", "disc 2 is already on peg 1"),
        ("3:21", "classic", "1-4", "there is no peg 4: the pegs are 1 to 3"),
        ("3:21", "classic", "9-1", "there is no peg 9: the pegs are 1 to 3"),
        ("3:11", "cyclic", "1-3", "in the cyclic game, a disc on peg 1 can only go to peg 2"),
        ("3:31", "adjacent", "3-1", "in the adjacent game, a disc on peg 3 can only go to peg 2"),
        ("3:22", "classic", "2-3", "the game is over"),
    ] {
        let mut played = game(position, variant);
        let play = Hanoi::parse_move(played.position(), written).unwrap();
        assert_eq!(played.play(play, None).unwrap_err().to_string(), why);
        assert_eq!(played, game(position, variant));
    }
}

#[test]
fn only_the_classic_game_is_won_on_a_middle_peg() {
    let statuses =
        ["classic", "cyclic", "adjacent"].map(|variant| ["3:11", "3:22", "3:33"].map(|at| game(at, variant).status()));
    let (on, won) = (Status::Playing, Status::Won);
    assert_eq!(statuses, [[on, won, won], [on, on, won], [on, on, won]]);
}

#[test]
fn a_scramble_is_never_won_and_never_the_standard_start() {
    for seed in 0..200 {
        let options = options().with("scramble", true).unwrap().with("discs", 2).unwrap();
        let dealt = Hanoi::deal(&options, Seed(seed)).unwrap();
        assert_eq!((dealt.status(), dealt.setting().as_str()), (Status::Playing, "2 discs, scrambled"));
        assert_eq!(Hanoi::deal(&options.with("discs", 1).unwrap(), Seed(seed)).unwrap().start_line(), "3:1");
    }
}

#[test]
fn variants_have_three_pegs() {
    let options = options().with("pegs", 4).unwrap().with("variant", "cyclic").unwrap();
    let refusal = Hanoi::deal(&options, Seed(0)).unwrap_err().to_string();
    assert_eq!(refusal, "the cyclic variant has 3 pegs, not 4: only classic allows more");
}

#[test]
fn the_ending_compares_with_the_fewest_possible() {
    assert_eq!(game("3:111", "classic").ending(7), "Solved in 7 moves, the fewest possible.");
    assert_eq!(game("4:2131", "classic").ending(9), "Solved in 9 moves. The fewest possible is 6.");
    assert_eq!(game(&format!("5:{:1<30}", ""), "classic").ending(300), "Solved in 300 moves. It can be done in 271.");
}
