//! The maze in the real binary: play, the lessons, the editor, `solve` and `generate`.

use serde_json::{Value as Json, json};

use crate::support::*;

/// The way is right twice, down twice and left twice, past a dead end to the right.
const SMALL: &str = "'#######/#S..###/###.###/#G....#/#######'";
const BALL: &str = "()";
const GOAL: &str = "▀▄";

/// parlour with squares of two columns by one row, which a window of few rows forces.
fn open_low(home: &Home, arguments: &str) -> Pty {
    let mut pty = home.launch(arguments).size(80, 13).spawn();
    pty.wait_for("Quit");
    pty
}

#[test]
fn a_generated_maze_is_finished_by_keyboard() {
    let home = Home::default();
    let requests = [json!({"cmd": "new", "game": "maze", "seed": 3}), json!({"cmd": "analyse"})];
    let fewest = home.engine(&requests)[1]["analysis"]["value"].as_u64().unwrap();
    let trace = home.pipe("maze solve - --algorithm backtracker --trace", home.output("maze generate --seed 3")).out;
    let mut stack: Vec<(u32, u32)> = Vec::new();
    for (step, place) in trace.lines().filter_map(|line| line.split_once(' ')) {
        match (step, place.split_once(',')) {
            ("push", Some((row, col))) => stack.push((row.parse().unwrap(), col.parse().unwrap())),
            ("pop", _) => stack.truncate(stack.len() - 1),
            _ => {}
        }
    }
    let mut pty = home.open("maze --seed 3");
    pty.keys(UP).wait_for("A wall blocks the way up");
    for pair in stack.windows(2) {
        let keys = [[RIGHT, LEFT], [DOWN, UP]][usize::from(pair[0].0 != pair[1].0)];
        pty.keys(keys[usize::from(pair[1] < pair[0])]);
    }
    pty.wait_for(&format!("Out in {fewest} moves, the fewest possible."));
}

#[test]
fn a_maze_is_finished_by_mouse() {
    let home = Home::default();
    let mut pty = open_low(&home, &format!("maze --from {SMALL}"));
    let (x, y) = pty.locate(BALL);
    pty.click((x, y + 1)).wait_for("3,2 is a wall");
    pty.click((x + 8, y + 2)).wait_for("Moves 6");
    pty.click_on(GOAL).wait_for("Out in 10 moves; the shortest way takes 6.").wait_for("Retraced 4");
}

#[test]
fn a_run_stops_at_a_junction_and_a_resumed_game_keeps_its_trail() {
    let home = Home::default();
    let mut pty = open_low(&home, &format!("maze --from {SMALL}"));
    pty.keys("L").wait_for("Ball 4,4").keys(" ").wait_for("There is a choice here").keys("q").wait_for_exit();
    let mut pty = open_low(&home, "maze");
    pty.wait_for("[]••••").keys("tt").wait_for("Go left, 2 moves from the goal; right is a dead end of 2 squares");
    pty.keys("f").keys(LEFT).wait_for("Out in 6 moves");
}

#[test]
fn a_new_maze_fills_the_window_unless_it_has_a_seed() {
    let home = Home::default();
    home.launch("maze --new").size(126, 45).spawn().wait_for("24x20");
    home.launch("maze --seed 1").size(126, 45).spawn().wait_for("13x9");
}

#[test]
fn fog_lifts_as_the_ball_walks() {
    let home = Home::default();
    let mut pty = open_low(&home, &format!("maze --fog --from {SMALL}"));
    pty.wait_for("░░").keys("e").wait_for("would lift the fog").keys("LH").wait_until_gone("░░");
}

#[test]
fn a_large_maze_scrolls_and_has_a_minimap() {
    let home = Home::default();
    let corridor = format!("S{}G/{}", ".".repeat(198), "#".repeat(200));
    let mut pty = home.open(&format!("maze --from '{corridor}'"));
    pty.wait_for("┌──").keys("m").wait_until_gone("┌──");
    assert_eq!(find(&pty.screen(), GOAL), None);
    pty.keys(&"l".repeat(195)).wait_for("Moves 195").click_on(GOAL).wait_for("Out in 199 moves");
}

#[test]
fn the_ball_waits_pushes_pops_and_reports_no_exit() {
    let home = Home::default();
    let mut pty = home.open(&format!("maze watch --from {SMALL}"));
    pty.wait_for("Space or F1 starts").keys(&".".repeat(14)).wait_for("Push (4,6).");
    assert!(pty.locate("top").1 < pty.locate("bottom").1 && pty.locate("(2,2)").1 == pty.locate("bottom").1);
    pty.keys(".").wait_for("No new way from (4,6)").keys(",").wait_for("Push (4,6).");
    pty.keys(" ").wait_for("Found the goal: a path of 6 moves, with 9 squares visited.");
    let mut pty = home.open("maze watch --no-exit --seed 1 --speed 10000");
    pty.keys("\x1bOP").wait_for("The stack is empty: this maze has no exit.");
    assert!(home.journals("maze").is_empty());
}

#[test]
fn every_solver_and_generator_has_a_lesson_that_ends() {
    let home = Home::default();
    for solver in parlour_maze::Solver::NAMES {
        let solved: Json = serde_json::from_str(
            &home.pipe(&format!("maze solve - --json --algorithm {solver}"), home.output("maze generate --seed 2")).out,
        )
        .unwrap();
        let ending = format!("a path of {} moves, with {} squares visited", solved["steps"], solved["visited"]);
        home.open(&format!("maze watch --seed 2 --algorithm {solver}")).keys(END).wait_for(&ending);
    }
    for generator in parlour_maze::Generator::NAMES {
        home.open(&format!("maze watch --seed 2 --carve --generator {generator}"))
            .keys(END)
            .wait_for("Carved: 116 passages");
    }
}

#[test]
fn a_race_ends_with_the_figures_of_both() {
    let home = Home::default();
    let mut pty = home.open("maze watch --race bfs,a-star --from 'S...G/...../.....'");
    pty.keys(END).wait_for("breadth-first visited 12 and found a path of 4; A* visited 5 and found a path of 4.");
}

#[test]
fn a_student_draws_a_wall_moves_the_goal_saves_and_plays() {
    let home = Home::default();
    let file = home.write("room.txt", "#######\n#S...G#\n#.....#\n#.....#\n#######\n");
    let mut pty = open_low(&home, "maze edit room.txt");
    let (x, y) = pty.locate(BALL);
    pty.wait_for("a path of 4 moves").drag((x + 4, y), (x + 4, y + 2)).wait_for("this maze has no exit");
    pty.click((x + 4, y + 2))
        .wait_for("a path of 8 moves")
        .drag((x + 8, y), (x + 8, y + 2))
        .wait_for("a path of 6 moves");
    pty.keys("u")
        .wait_for("a path of 8 moves")
        .keys("r\t")
        .wait_for("bidirectional")
        .keys(ESC)
        .wait_for("are not saved");
    pty.keys("\x13")
        .wait_for("Save as: room.txt")
        .keys("\r")
        .wait_for("is there already")
        .keys("\r")
        .wait_for("Saved as");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "#######\n#S.#..#\n#..#..#\n#....G#\n#######\n");
    pty.keys("y").wait_for("Moves 0").keys("jjllll").wait_for("Out in 6 moves");
}

#[test]
fn every_output_format_is_solved_again() {
    let home = Home::default();
    let steps = |file: &str| {
        home.output(&format!("maze generate --width 30 --height 20 --generator wilson --seed 5 --output {file}"));
        home.json(&format!("maze solve {file} --json"))["steps"].as_u64().unwrap()
    };
    // A step is a cell between posts, and an image adds its two gaps.
    let cells = steps("maze.posts");
    assert_eq!([steps("maze.txt"), steps("maze.PNG")], [2 * cells, 2 * cells + 2]);
    assert!(home.output("maze generate --format svg --solution").contains("<polyline"));
    home.output("maze solve maze.txt --output solved.txt");
    assert_eq!(
        std::fs::read_to_string(home.path().join("solved.txt")).unwrap().matches('*').count() as u64,
        2 * cells - 1
    );
}

#[test]
fn no_exit_and_giving_up_are_told_apart() {
    let home = Home::default();
    let walled = home.run("maze solve 'S#G'");
    assert!(walled.status == 1 && walled.out.contains("no exit"), "{walled:?}");
    let circled = home.run("maze solve 'S..../...../..G../...../.....' --algorithm wall-follower");
    assert!(circled.status == 1 && circled.out.contains("gave up") && !circled.out.contains("no exit"), "{circled:?}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let home = Home::default();
    home.refuses("maze generate --width 0", "from 1 to 16000");
    home.refuses("maze generate --width 1 --height 1", "at least 2 cells");
    home.refuses("maze generate --braid 2", "from 0 to 1");
    home.refuses("maze generate --generator maze", "kruskal");
    home.refuses("maze generate --goal 10,1", "rows run from 1 to 9");
    home.refuses("maze generate --output missing/maze.txt", "missing/maze.txt");
    home.refuses(&format!("maze solve {SMALL} --start 1,1"), "inside a wall");
    home.refuses(&format!("maze solve {SMALL} --algorithm guess"), "breadth-first");
    home.refuses(&format!("maze solve {SMALL} --algorithm tremaux --diagonal"), "no diagonal steps");
    home.refuses("maze solve 'S..G' --format posts", "no posts");
    home.refuses("maze watch --race a-star", "two solvers");
}

#[test]
fn every_sample_is_solved_and_can_be_played() {
    let Some(table) = sample("maze/expected.tsv") else { return };
    for line in std::fs::read_to_string(&table).unwrap().lines().skip(1) {
        let [file, arguments, steps, cost] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (home, file) = (Home::default(), table.with_file_name(file));
        let report = home.json(&format!("maze solve '{}' {arguments} --json", file.display()));
        let found = report[if steps.is_empty() { "cost" } else { "steps" }].as_f64().unwrap();
        assert!((found - format!("{steps}{cost}").parse::<f64>().unwrap()).abs() < 1e-3, "{line}: {report}");
        if cost.is_empty() {
            home.open(&format!("maze --from '{}' {arguments}", file.display())).keys("ttt").wait_for("Moves 1");
        }
    }
}
