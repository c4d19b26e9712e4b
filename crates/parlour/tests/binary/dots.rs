//! Dots and Boxes in the real binary.

use serde_json::{Value as Json, json};

use crate::support::*;

/// Four boxes of the top row are on offer, and the bottom row is a chain of five.
const TWO_CHAINS: &str = "2x5:111111111111111110000000000";

/// Where an edge of the open board shows its number.
fn label_place(pty: &mut Pty, label: &str) -> Point {
    pty.wait_until(label, |screen| find(screen, label).filter(|&(_, row)| row > 0))
}

#[test]
fn a_game_is_played_by_cursor_number_and_name() {
    let home = Home::default();
    let mut pty = home.open("dots --rows 1 --cols 1 --second human --symbols XO");
    pty.keys("\r").wait_for("X drew a2-b2. O to move");
    pty.keys("\r").wait_for("a2-b2 is already drawn");
    pty.keys(DOWN).keys(RIGHT).keys(" ").wait_for("Last b1-b2");
    pty.keys("9").wait_for("Edge 9_").keys("9").wait_for("edge has the number 99");
    pty.keys("11").wait_for("Last a1-b1");
    pty.keys(":a1-a2\r").wait_for("O (human) wins by 1 box to 0.");
}

#[test]
fn a_game_is_played_by_click_and_by_drag() {
    let home = Home::default();
    let mut pty = home.launch("dots --rows 1 --cols 2 --second human --seed 1 --ascii").spawn();
    pty.wait_for("Quit").keys("e");
    let places = ["10", "11", "12", "13", "50", "52", "51"].map(|label| label_place(&mut pty, label));
    for (place, name) in places.into_iter().zip(["a2-b2", "b2-c2", "a1-b1", "b1-c1", "a1-a2", "c1-c2"]) {
        pty.click(place).wait_for(&format!("Last {name}"));
    }
    let middle = places[6].0;
    pty.drag((middle, places[0].1), (middle, places[2].1)).wait_for("A (human) wins by 2 boxes to 0.");
}

#[test]
fn the_computer_answers_and_can_play_itself() {
    let home = Home::default();
    home.open("dots --seed 1").wait_for("human v hard").keys("10").wait_for("B drew");
    home.open("dots --rows 2 --cols 2 --first master --second master").wait_for("A (master) wins by 3 boxes to 1.");
}

#[test]
fn one_key_takes_a_run_and_stops_at_the_choice_of_declining() {
    let home = Home::default();
    let mut pty = home.open(&format!("dots --second human --from {TWO_CHAINS}"));
    pty.keys("f").wait_for("give them away with f2-f3").wait_for("A human 2");
    pty.keys("f").wait_for("A human 4").keys("f").wait_for("box is on offer");
    pty.keys("uuf\r").wait_for("Turn B").keys("f").wait_for("B human 2");
}

#[test]
fn the_overlay_counts_chains_and_the_hint_explains_the_double_deal() {
    let home = Home::default();
    let mut pty = home.open(&format!("dots --from {TWO_CHAINS}"));
    pty.keys("v").wait_for("Long chains 1").wait_for("A wants even").wait_for("B wants odd");
    pty.keys("t").wait_for("The lit boxes are on offer").keys("t").wait_for("[c2-c3] Take all but two");
}

#[test]
fn the_largest_board_scrolls_to_the_cursor() {
    let home = Home::default();
    let mut pty = home.open("dots --rows 12 --cols 12 --second human");
    pty.keys(&UP.repeat(12)).wait_for("13").wait_until_gone("▲").keys("\r").wait_for("Last g13-h13");
    pty.keys(&DOWN.repeat(24)).wait_for("▲").wait_until_gone("▼").keys("\r").wait_for("Last g1-h1");
    pty.keys("1").wait_for("too many edges to number");
}

#[test]
fn a_watch_shows_the_chains_the_candidates_and_the_line() {
    let home = Home::default();
    let mut pty = home.open(&format!("dots watch --second master --speed 0.01 --from {TWO_CHAINS}"));
    pty.wait_for("Long chains 1").wait_for("Candidates").wait_for("c2-c3 d2-d3 f2-f3");
    home.open(&format!("dots watch --second master --speed 100 --from {TWO_CHAINS}")).wait_for("wins by 7 boxes to 2");
}

#[test]
fn solve_proves_a_value_from_an_argument_a_file_or_a_pipe() {
    let home = Home::default();
    home.write("board.txt", format!("\u{feff}My ending\r\n{TWO_CHAINS}\r\n"));
    let piped: Json = serde_json::from_str(&home.pipe("dots solve - --json", TWO_CHAINS).out).unwrap();
    for solved in
        [home.json(&format!("dots solve {TWO_CHAINS} --json")), home.json("dots solve board.txt --json"), piped]
    {
        assert_eq!([&solved["value"], &solved["exact"], &solved["best"]], [&json!(5), &json!(true), &json!("c2-c3")]);
    }
    assert!(home.output("dots solve 3x3 --threads 2 --memory 2").contains("Value: -3 (exact)"));
    assert_eq!(home.json("dots solve 1x1:1111 --json")["best"], Json::Null);
}

#[test]
fn solve_shows_progress_and_ctrl_c_prints_the_bounds() {
    let home = Home::default();
    let mut pty = home.launch("dots solve 5x5 --threads 1").spawn();
    pty.wait_for("positions; the lead is between")
        .keys("\x03")
        .wait_for("The search was stopped early: the lead is between");
    assert_eq!(pty.wait_for_exit().exit_code(), 130);
}

#[test]
fn bad_options_and_positions_are_refused() {
    let home = Home::default();
    home.refuses("dots simulate --games 1 --rows 13", "from 1 to 12");
    home.refuses("dots simulate --games 1 --second expert", "human, easy, medium, hard or master");
    home.refuses("dots simulate --games 1 --symbols XX", "two different printable characters");
    home.refuses("dots solve 2x2:0101", "has 12 edges, but the position gives 4");
    home.refuses("dots analyse 1x1:00x0", "0 (open) or 1 (drawn)");
    home.refuses("dots solve 2x2 --memory 1", "from 2 to");
}
