//! Minesweeper by keyboard, by mouse and from scripts.

use serde_json::json;

use crate::support::*;

/// Mines at 1,1 and 3,4. Opening 1,4 and 3,1 opens all but them.
const BOARD: &str = "mines --from *.../..../...*";

/// Where a cell of a board at the smallest scale is, counted from 1. The face is centred two rows above the board.
fn cell(pty: &Pty, width: u16, (row, col): (u16, u16)) -> Point {
    let (x, y) = pty.locate(":-)");
    let tile = if width < 8 { 6 } else { 2 };
    (x + 2 - tile * width / 2 + tile * (col - 1), y + 2 + tile / 2 * (row - 1))
}

#[test]
fn a_game_is_won_by_keyboard_with_a_flag_a_mark_and_a_chord() {
    let home = Home::default();
    let mut pty = home.open(BOARD);
    pty.keys(&format!("{LEFT}\r\r")).wait_for("a chord needs exactly 1");
    pty.keys("kxhf\r").wait_for("has a flag").wait_for("Mines 1");
    pty.keys("jl\r").wait_for("Cleared in 4 clicks. 3BV 2 of 2, efficiency 50%.").wait_for("8-)").wait_for("3BV/s");
    pty.keys("u").wait_for(":-)");
}

#[test]
fn a_game_is_won_by_mouse_and_sliding_off_cancels() {
    let home = Home::default();
    let mut pty = home.open(BOARD);
    let [mine, number, zero] = [(1, 1), (2, 2), (1, 4)].map(|at| cell(&pty, 4, at));
    pty.press(Button::Left, mine).wait_for(":-o").release(Button::Left, zero).wait_for(":-)").wait_for("Clicks 0");
    pty.click(number).click_with(Button::Right, mine).wait_for("Mines 1");
    pty.press(Button::Left, number).press(Button::Right, number).release(Button::Right, number);
    pty.release(Button::Left, number).wait_for("Cleared in 3 clicks.");
    pty.click_on("8-)").wait_for(":-)");
}

#[test]
fn a_loss_shows_the_mines_the_wrong_flags_and_what_was_missed() {
    let home = Home::default();
    let mut pty = home.open(&format!("{BOARD} --ascii"));
    let [wrong, number] = [(1, 2), (2, 2)].map(|at| cell(&pty, 4, at));
    pty.click(number).click_with(Button::Right, wrong).click_with(Button::Middle, number);
    pty.wait_for("A mine at 1,1").wait_for("X-(").wait_for("!*").wait_for(" X ").wait_for(" * ");
}

#[test]
fn expert_fits_and_hints_alone_win_a_no_guess_board() {
    let home = Home::default();
    let mut pty = home.open("mines --level expert --seed 1");
    pty.wait_for("expert, no-guess");
    let corner = cell(&pty, 30, (16, 30));
    pty.click_with(Button::Right, corner).wait_for("Cell 16,30").wait_for("Mines 98");
    pty.keys("v").wait_for("Risk 21%");
    pty.keys(&"t".repeat(3 * 382)).wait_for("Cleared in");
}

#[test]
fn a_large_board_scrolls_with_the_cursor() {
    let home = Home::default();
    let mut pty = home.open("mines --width 200 --height 120 --seed 1");
    pty.wait_for("▼").keys(&DOWN.repeat(70)).wait_for("Cell 120,101").wait_until_gone("▼");
}

#[test]
fn a_watch_shows_the_call_stack_the_constraints_and_the_risks() {
    let home = Home::default();
    let mut pty = home.open("mines watch --from 4x2:u11 --start safe --speed 0.01");
    pty.keys(".....").wait_for("Call stack 2").wait_for("open(1,2)");
    pty.keys(&".".repeat(20)).wait_for("Cleared in 1 click.");
    home.open("mines watch --from 5x2x3:...../11... --speed 0.01").wait_for("1 at 2,2 1 in 4 cells");
    home.open("mines watch --from 2x2x1:../11 --speed 0.01").wait_for("Chance of a mine").wait_for("1,1 50%");
}

#[test]
fn generated_boards_read_back_in_every_format() {
    let home = Home::default();
    let generate = "mines generate --level expert --start no-guess --first 2,3 --seed 9";
    let board = home.json(&format!("{generate} --json"));
    assert_eq!(board["first"], "2,3");
    let rows: Vec<&str> = board["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    assert_eq!(home.output(generate), rows.join("\n") + "\n");
    let three_bv = |options: &str, file: &str| {
        home.output(&format!("{generate} {options} --output {file}"));
        home.json(&format!("mines analyse {file} --json"))["3bv"].as_u64().unwrap()
    };
    assert_eq!([three_bv("", "board.MBF"), three_bv("--format id", "board.id")], [three_bv("", "board.txt"); 2]);
    assert_eq!(std::fs::read(home.path().join("board.MBF")).unwrap().len(), 4 + 2 * 99);
}

#[test]
fn board_i_has_the_seed_plus_i_on_any_number_of_threads() {
    let home = Home::default();
    let many = home.output("mines generate --seed 5 --count 3 --threads 2 --json");
    assert_eq!(many.lines().last().unwrap(), home.output("mines generate --seed 7 --threads 1 --json").trim());
}

#[test]
fn an_analysis_has_the_fields_of_the_contract() {
    let analysis = Home::default().json("mines analyse 4x2x2:01../01.. --json");
    assert_eq!(analysis["probabilities"], json!([null, null, 0.5, 0.5, null, null, 0.5, 0.5]));
    assert_eq!((&analysis["value"], &analysis["exact"]), (&json!(0.5), &json!(true)));
    let analysis = Home::default().json("mines analyse 3x1x1:1.F --json");
    assert_eq!(
        [&analysis["best"], &analysis["safe"], &analysis["mines"]],
        [&json!("flag 1,3"), &json!(["1,3"]), &json!(["1,2"])]
    );
}

#[test]
fn the_engine_wins_every_no_guess_game() {
    let result = Home::default().json("mines simulate --level expert --start no-guess --games 200 --seed 1 --json");
    assert_eq!(result["wins"], 200);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let home = Home::default();
    home.refuses("mines generate --width 3 --height 3 --mines 9", "holds from 0 to 8 mines, not 9");
    home.refuses("mines generate --first 11,1", "rows run from 1 to 10");
    home.refuses("mines generate --width 300 --output a.mbf", "MBF holds boards up to 255x255");
    home.refuses("mines generate --count 2 --output a.mbf", "holds one board");
    home.refuses("mines generate --width 2 --height 5 --mines 1 --first 1,1 --start no-guess", "needs no guess");
    home.refuses("mines analyse 4x2x3:..../03..", "the 0 at 2,1 and the 3 at 2,2 cannot both be met");
    assert!(!home.path().join("a.mbf").exists());
}
