//! The screens that all games share.

use serde_json::json;

use crate::support::*;

#[test]
fn the_menu_opens_every_game_and_its_help_fits_80x24() {
    let home = Home::default();
    let mut pty = home.open("");
    for (number, game) in (1..).zip(parlour::games::ALL) {
        pty.keys(&number.to_string()).wait_for("Hint").click_on("? Help").wait_for("Take back a move");
        let help = words(&pty.wait_for("A click on a key").screen());
        assert!(!help.contains("more below") && game.info().rules.iter().all(|rule| help.contains(rule)), "{help}");
        pty.keys(ESC).click_on("Esc Menu").wait_for("Statistics");
    }
}

#[test]
fn the_form_takes_keys_digits_and_clicks_and_is_remembered() {
    let home = Home::default();
    let mut pty = home.open("");
    pty.click_on("Options").wait_for("Discs").keys("99\r").wait_for("from 1 to 64").keys("\x7f").keys(DOWN).keys(RIGHT);
    pty.click_on("classic")
        .wait_for("cyclic")
        .keys("\r")
        .wait_for("3 pegs")
        .keys(LEFT)
        .click_on("Start")
        .wait_for("9 discs, 4 pegs");
    pty.keys("q").wait_for_exit();
    home.open("hanoi --new").wait_for("9 discs, 4 pegs");
}

#[test]
fn a_hint_points_then_explains_then_plays() {
    let home = Home::default();
    let mut pty = home.open("hanoi -n 1");
    pty.keys("t").wait_for("(t: the move)").keys("t").wait_for("[1-3]").keys("t").wait_for("Solved in 1 move");
    assert_eq!(home.json("stats --json")["settings"][0]["assisted"], 1);
}

#[test]
fn moves_can_be_typed_and_pasted_and_a_pause_hides_the_board() {
    let home = Home::default();
    let mut pty = home.open("2048 --from '512 512 0 0/0 0 0 0/0 0 0 0/0 0 0 0'");
    pty.keys(":sideways\r")
        .wait_for("is not a move")
        .keys("p")
        .wait_for("Paused")
        .keys(LEFT)
        .keys("p")
        .wait_for("Moves 0");
    pty.keys(":\x1b[200~left\n\x1b[201~\r").wait_for("1,024");
}

/// Three discs with a needless round trip as moves 3 and 4.
const WASTEFUL: [&str; 9] = ["1-3", "1-2", "2-1", "1-2", "3-2", "1-3", "2-1", "2-3", "1-3"];

fn wasteful_record(home: &Home) {
    let moves = WASTEFUL.map(|play| json!({"cmd": "move", "move": play}));
    let start = json!({"cmd": "new", "game": "hanoi", "options": {"discs": 3}});
    let replies = home.engine(&[&[start], &moves[..], &[json!({"cmd": "record"})]].concat());
    home.write("game.json", replies[10]["record"].to_string());
}

#[test]
fn a_replay_steps_seeks_and_can_be_taken_over() {
    let home = Home::default();
    wasteful_record(&home);
    let mut pty = home.open("replay game.json --speed 100");
    pty.wait_for("Solved in 9 moves")
        .keys(",,")
        .wait_for("7/9")
        .click((2, 20))
        .wait_for("0/9")
        .keys("..y")
        .wait_for("Hint");
    pty.keys("3213212313").wait_for("Solved in 7 moves");
    assert_eq!(home.json("stats --json")["settings"][0]["best_assisted"]["moves"], 7);
}

#[test]
fn a_review_finds_the_planted_mistake_and_lets_it_be_retried() {
    let home = Home::default();
    wasteful_record(&home);
    let review = home.json("review game.json --json");
    let losses: Vec<f64> =
        review["moves"].as_array().unwrap().iter().map(|entry| entry["loss"].as_f64().unwrap()).collect();
    assert_eq!(
        (losses.iter().sum::<f64>(), &review["moves"][2]["best"], &review["moves"][0]["verdict"]),
        (2.0, &json!("3-2"), &json!("best"))
    );
    let mut pty = home.open("review game.json");
    pty.wait_for("Judged 100%").keys("]").wait_for("Move 3: 2-1 is").keys("y").wait_for("Try this move again");
    pty.keys("21").wait_for("Not 2-1").keys("32").wait_for("Right: 3-2");
}

#[test]
fn puzzles_are_solved_by_the_hint_at_every_level() {
    let home = Home::default();
    for game in ["mines", "dots", "2048"] {
        let mut pty = home.open(&format!("{game} practice --seed 1"));
        for level in ["easy", "medium", "hard"] {
            pty.wait_for(&format!("practice, {level}")).wait_for("Tries 0").keys("ttt").wait_for("Right:").keys("o");
        }
        pty.wait_for("No blunders to practise");
    }
}

#[test]
fn past_blunders_come_back_as_puzzles() {
    let home = Home::default();
    home.pipe("hanoi -n 3 --plain", WASTEFUL.join("\n"));
    let mut pty = home.open("hanoi practice");
    pty.wait_for("you blundered here with 2-1")
        .keys("32")
        .wait_for("Right: 3-2")
        .keys("\r")
        .wait_for("No blunders to practise");
}

#[test]
fn another_lesson_can_be_chosen_on_the_same_board() {
    let home = Home::default();
    let mut pty = home.open("maze watch --seed 1");
    pty.wait_for("Stack").keys("o").wait_for("Algorithm").keys(RIGHT).keys("\r").wait_for("Queue");
    pty.keys(ESC).wait_for("Statistics");
}

#[test]
fn quitting_warns_once_of_unsaved_work() {
    let home = Home::default();
    let mut pty = home.open("maze edit --seed 1");
    pty.keys("n?q").wait_for("The changes are not saved").keys(ESC).keys("\x03").wait_for("Tab Solver").keys("q");
    assert!(pty.wait_for_exit().success());
}
