//! 2048 through the real binary.

use parlour_core::{Audience, Direction, Game, Seed, Session, text};
use parlour_twenty48::Twenty48;
use serde_json::json;

use crate::support::*;

/// A 3x3 game played to its end by trying the directions in turn.
fn short_game(seed: u64) -> Session<Twenty48> {
    let options = Twenty48::INFO.defaults(Audience::Script).with("size", 3).unwrap();
    let mut session = Session::<Twenty48>::deal(options, Seed(seed)).unwrap();
    for direction in Direction::ALL.into_iter().cycle() {
        if session.play(direction, 0).is_err() && session.game().status().is_over() {
            break;
        }
    }
    session
}

fn expect_ending(pty: &mut Pty, game: &Session<Twenty48>) {
    let (points, moves) = (text::counted(game.game().points(), "point"), text::counted(game.turns().len(), "move"));
    pty.wait_for(&format!("{points} in {moves}")).wait_for("Game over");
}

#[test]
fn a_game_is_finished_by_keyboard() {
    let (home, game) = (Home::default(), short_game(1));
    let mut pty = home.open("2048 --size 3 --seed 1");
    for turn in game.turns() {
        pty.keys([UP, DOWN, LEFT, RIGHT][turn.play as usize]);
    }
    expect_ending(&mut pty, &game);
}

#[test]
fn a_game_is_finished_by_swipes() {
    let (home, game) = (Home::default(), short_game(2));
    let mut pty = home.open("2048 --size 3 --seed 2");
    for turn in game.turns() {
        pty.drag((30, 10), [(31, 6), (29, 14), (22, 11), (38, 9)][turn.play as usize]);
    }
    expect_ending(&mut pty, &game);
}

#[test]
fn making_2048_wins_and_the_game_goes_on() {
    let home = Home::default();
    let mut pty = home.open("2048 --from '1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0'");
    pty.keys(UP).wait_for("Nothing moves up");
    pty.keys(LEFT).wait_for("You win!").wait_for("2,048");
    pty.click_on("►").wait_until_gone("You win!");
}

#[test]
fn a_hint_points_explains_and_plays() {
    let home = Home::default();
    let mut pty = home.open("2048 --from '256 256 8 2/2 4 16 4/4 8 2 8/2 4 8 2'");
    pty.keys("v").wait_for("chance of reaching 2048").wait_for("%");
    pty.keys("t").wait_for("One move could end the game at once");
    pty.keys("t").wait_for("[left] After right, 10% of new tiles would end the game");
    pty.keys("t").wait_for("Score 512");
}

#[test]
fn a_watch_shows_the_top_of_the_tree_and_plays_to_the_end() {
    let home = Home::default();
    home.open("2048 watch --seed 1").wait_for("mean over new tiles").wait_for("Nodes").wait_for("right");
    home.open("2048 watch --size 3 --seed 1 --nodes 1 --speed 100000").wait_for("No move is left");
}

#[test]
fn the_protocol_gives_boards_and_outlooks() {
    let position = "2 2 4 0/0 0 0 0/0 0 0 0/65536 0 0 65536";
    let replies = Home::default()
        .engine(&[json!({"cmd": "new", "game": "2048", "position": position}), json!({"cmd": "analyse", "ms": 1})]);
    let left = json!({"board": [[4, 4, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [131_072, 0, 0, 0]], "points": 131_076});
    assert_eq!(replies[0]["state"]["after"]["left"], left);
    let analysis = &replies[1]["analysis"];
    assert_eq!((&analysis["goal"], &analysis["exact"]), (&json!(131_072), &json!(false)));
    assert_eq!(analysis["outlooks"][0]["move"], analysis["best"]);
}

#[test]
fn the_bench_counts_the_same_nodes_every_time() {
    let home = Home::default();
    let nodes = home.json("2048 bench --json")["nodes"].as_u64().unwrap();
    assert!(home.output("2048 bench").contains(&format!(" {nodes}\n")));
}

#[test]
fn bad_options_and_positions_are_refused() {
    let home = Home::default();
    home.refuses("2048 simulate --games 1 --size 9", "from 3 to 8");
    home.refuses("2048 analyse '3 0 0/0 0 0/0 0 0'", "\"3\" is not a tile");
    home.refuses("2048 analyse '2 0 0/0 0/0 0 0'", "row 2 has 2 cells");
}
