//! Hanoi through the real binary.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::*;

/// A point on each peg, found by its label under the board.
fn pegs(pty: &Pty) -> [Point; 3] {
    let (first, row) = pty.locate("[1]");
    let (second, _) = pty.locate("goal");
    let apart = second + 2 - (first + 1);
    [0, 1, 2].map(|peg| (first + 1 + peg * apart, row - 3))
}

#[test]
fn digits_win_a_game_and_enter_adds_a_disc() {
    let home = Home::default();
    let mut pty = home.open("hanoi -n 3");
    pty.wait_for("Moves 0").wait_for("Fewest 7").keys("1").wait_for("From 1 to _");
    pty.keys("1").wait_until_gone("From 1 to _").keys("1").wait_for("From 1 to _");
    pty.keys(ESC).wait_until_gone("From 1 to _");
    pty.keys("13123213212313").wait_for("Solved in 7 moves, the fewest possible.");
    pty.keys("\r").wait_for("4 discs").wait_for("Fewest 15");
}

#[test]
fn arrows_win_a_game_on_the_middle_peg() {
    let home = Home::default();
    let mut pty = home.open("hanoi -n 2");
    pty.keys(&[UP, LEFT, DOWN, RIGHT, "\r", RIGHT, " ", RIGHT, UP, LEFT, DOWN].concat()).wait_for("Solved in 3 moves");
}

#[test]
fn clicks_and_drags_win_a_game() {
    let home = Home::default();
    let mut pty = home.open("hanoi -n 2");
    let [first, second, third] = pegs(&pty);
    pty.click(first).wait_for("From 1 to _").click(second).wait_for("Moves 1");
    pty.drag(first, (79, 10)).drag(first, third).wait_for("Moves 2");
    pty.drag(second, third).wait_for("Solved in 3 moves, the fewest possible.");
}

#[test]
fn an_illegal_move_says_why_with_a_bell() {
    let home = Home::default();
    let mut pty = home.open("hanoi");
    pty.keys("12").wait_for("Moves 1");
    let before = pty.byte_count();
    pty.keys("12").wait_for("Disc 2 cannot go on disc 1, which is smaller.");
    pty.keys("3").wait_for("Peg 3 has no disc to move.").keys("7").wait_for("There is no peg 7").wait_for("Moves 1");
    assert!(pty.bytes()[before..].contains(&7));
}

#[test]
fn a_hint_points_explains_and_plays() {
    let home = Home::default();
    let mut pty = home.open("hanoi");
    pty.keys("t").wait_for("Disc 5 is the largest that is not yet in place.").wait_for("►");
    pty.keys("t").wait_for("Disc 5 must reach peg 3, so discs 1-4 go to peg 2 first.");
    pty.keys("t").wait_for("Moves 1").keys("v").wait_for("To go 30");
}

#[test]
fn the_tallest_tower_is_folded_and_playable() {
    let home = Home::default();
    home.open("hanoi -n 64").wait_for("-64").keys("1213").wait_for("Moves 2");
    home.open("hanoi -n 64 --pegs 8").wait_for("Best known 385").keys("1817").wait_for("Moves 2");
}

#[test]
fn a_scramble_gets_its_par_from_search() {
    let home = Home::default();
    let fewest = &home.json("hanoi analyse 4:124444442241 --json")["value"];
    home.open("hanoi --from 4:124444442241").wait_for(&format!("Fewest {fewest}"));
}

#[test]
fn autoplay_wins_every_kind_of_game() {
    let home = Home::default();
    for (options, moves) in
        [("", 31), ("--variant cyclic", 163), ("--pegs 4", 13), ("--from 4:2131", 6), ("--from 3:2131", 10)]
    {
        let mut pty = home.open(&format!("hanoi -X --speed 5000 {options}"));
        pty.wait_for(&format!("Solved in {moves} moves, the fewest possible."));
    }
}

#[test]
fn a_watch_steps_through_the_call_stack_and_the_counter() {
    let home = Home::default();
    let mut pty = home.open("hanoi watch -n 3 --speed 0.01");
    pty.keys(".").wait_for("Move 1: disc 1 from peg 1 to peg 3, as bit 1").wait_for("Binary 0 0 1");
    pty.wait_for("tower(1, 1, 3)").wait_for("tower(2, 1, 2)").wait_for("tower(3, 1, 3)");
    pty.keys("...").wait_for("Move 4: disc 3").wait_for("Binary 1 0 0").wait_until_gone("tower(2, 1, 2)");
    pty.keys(",").wait_for("Binary 0 1 1").wait_for("tower(1, 3, 2)");

    let mut pty = home.open("hanoi watch -n 2 --calls --speed 0.01");
    pty.keys("..")
        .wait_for("Call: take disc 1 from peg 1 to peg 2.")
        .keys("..")
        .wait_for("Return: peg 2 now has disc 1.");

    let mut pty = home.open("hanoi watch -n 3 --algorithm counter --speed 0.01");
    pty.wait_for("100 disc 3 1-3").keys(END).wait_for("Solved in 7 moves").wait_for("Binary 1 1 1");
}

#[test]
fn solve_prints_moves_counts_and_traces() {
    let home = Home::default();
    for (arguments, expected) in [
        ("-n 2", "1-2\n1-3\n2-3\n"),
        ("-n 2 --skip 2", "2-3\n"),
        ("-n 2 --skip 3", ""),
        ("--to 3:21", "1-2\n"),
        ("--from 3:221 --to 3:112 --count", "5\n"),
        ("-n 64 --count", "18446744073709551615\n"),
        ("-n 64 --variant adjacent --count", "3433683820292512484657849089280\n"),
        ("-n 64 --variant adjacent --skip 3433683820292512484657849089279", "2-3\n"),
        ("-n 30 --pegs 4 --count", "1025\n"),
        ("-n 1 --trace", "call disc 1 from peg 1 to peg 3\n  move 1: disc 1 from peg 1 to peg 3\n"),
    ] {
        let ran = home.run(&format!("hanoi solve {arguments}"));
        assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, expected, ""), "{arguments}");
    }
    assert_eq!(home.run("hanoi solve -n 9 --scramble --seed 7").err, "parlour: the start is 3:221321331\n");
    let unproved = home.run("hanoi solve -n 20 --pegs 5 --count");
    assert!(unproved.out == "111\n" && unproved.err.contains("not proved"), "{unproved:?}");
}

#[test]
fn an_endless_solution_ends_quietly_with_its_pipe() {
    let home = Home::default();
    let mut child = home.command("hanoi solve -n 64").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut start = [0; 8];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((&start, ended.status.code(), ended.stderr.len()), (b"1-2\n1-3\n", Some(0), 0));
}

#[test]
fn values_past_64_bits_are_printed_whole() {
    let (home, position) = (Home::default(), format!("3:{:1<64}", ""));
    let whole = "\"value\":3433683820292512484657849089280,";
    assert!(home.output(&format!("hanoi analyse {position} --variant adjacent --json")).contains(whole));
    let new = json!({"cmd": "new", "game": "hanoi", "options": {"discs": 64, "variant": "adjacent"}});
    assert!(home.pipe("engine", format!("{new}\n{{\"cmd\":\"analyse\"}}\n")).out.contains(whole));
}

#[test]
fn bad_input_names_its_cause() {
    let home = Home::default();
    for (arguments, words) in [
        ("-n 0", "discs must be a whole number from 1 to 64"),
        ("solve --pegs 9", "pegs must be a whole number from 3 to 8"),
        ("solve --pegs 4 --variant cyclic", "the cyclic variant has 3 pegs"),
        ("solve --to 3:14", "--to: disc 2 is on peg 4, but the pegs are 1 to 3"),
        ("solve --from 3:11 --to 4:11", "the same number of pegs, not 3 and 4"),
        ("solve -n 5 --from 3:111", "--discs is 5, but 3:111 has 3"),
        ("solve -n 3 --skip 8", "skip must be from 0 to 7"),
        ("solve --skip -1", "expected a whole number"),
        ("analyse 1121", "is not a position"),
    ] {
        home.refuses(&format!("hanoi {arguments}"), words);
    }
    home.launch("hanoi watch --pegs 4 --algorithm counter")
        .spawn()
        .wait_for("the counter solves only the classic game");
}
