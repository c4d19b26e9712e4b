//! The commands without a screen that every game has, and plain mode.

use std::process::Stdio;

use crate::support::*;

#[test]
fn bad_input_gets_one_message_that_names_the_cause() {
    let home = Home::default();
    for (arguments, words) in [
        ("hanoi -n 0", "from 1 to 64"),
        ("mines --width 3 --height 3 --mines 10", "mines"),
        ("2048 analyse '3 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2'", "\"3\""),
        ("dots analyse missing.txt", "missing.txt: No such file"),
        ("maze simulate --games 0", "from 1 to"),
        ("2048 simulate --ms nan", "expected a number"),
        ("dots --first nobody", "human, easy, medium, hard or master"),
        ("hanoi analyse '\x1b[2J'", "\\u{1b}"),
        ("'\x1b[2J'", "unrecognized"),
        ("hanoi -n 3 solve", "--discs goes after solve"),
        ("stats chess", "not a game"),
        ("hanoi", "needs a terminal"),
        ("", "parlour GAME analyse"),
    ] {
        home.refuses(arguments, words);
        assert!(!home.run(arguments).err.contains('\x1b'));
    }
    assert!(home.journals("hanoi").is_empty());
}

#[test]
fn a_position_is_the_same_in_place_in_a_file_and_on_standard_input() {
    let home = Home::default();
    home.write("board", "\u{feff}#####\r\n#S.G#\r\n#####\r\n\r\n");
    let in_place = home.output("maze analyse '#####/#S.G#/#####' --json");
    assert!(in_place.contains("\"value\":2"));
    assert_eq!(home.output("maze analyze board --json"), in_place);
    assert_eq!(home.pipe("maze analyse - --json", "#####\n#S.G#\n#####").out, in_place);
}

#[test]
fn simulate_gives_game_i_the_seed_plus_i_on_any_number_of_threads() {
    let home = Home::default();
    for game in ["hanoi --scramble", "mines", "maze", "dots --rows 3 --cols 3", "2048 --size 3"] {
        let (name, options) = game.split_once(' ').unwrap_or((game, ""));
        let run = |rest: &str| {
            let results = home.json(&format!("{name} simulate {options} --nodes 300 --json {rest}"));
            ["games", "wins", "moves"].map(|field| results[field].as_u64().unwrap())
        };
        let (whole, first, rest) = (
            run("--games 6 --seed 5 --threads 3"),
            run("--games 2 --seed 5 --threads 1"),
            run("--games 4 --seed 7 --threads 1"),
        );
        assert_eq!(whole, [0, 1, 2].map(|field| first[field] + rest[field]), "{game}");
    }
    let endless = home.json("hanoi simulate -n 64 --games 1 --max-moves 50 --json");
    assert_eq!((&endless["unfinished"], &endless["moves"]), (&1.into(), &50.into()));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let home = Home::default();
    for arguments in
        ["hanoi solve -n 40", "hanoi watch -n 40 --plain", "man", "completions zsh", "2048 simulate --games 1 --size 3"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = home.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn the_man_page_and_completions_know_every_command() {
    let home = Home::default();
    parlour::cli::command().debug_assert();
    for output in [home.output("man").to_lowercase(), home.output("completions bash"), home.output("completions fish")]
    {
        assert!(["simulate", "generate", "practice", "wilson"].iter().all(|word| output.contains(word)));
    }
}

#[test]
fn the_examples_in_the_help_work() {
    let home = Home::default();
    for game in GAMES {
        let help = home.output(&format!("{game} analyse --help"));
        let example = help.lines().find_map(|line| line.trim().strip_prefix("parlour ")).unwrap();
        assert!(home.json(&format!("{example} --json"))["best"].is_string(), "{example}");
    }
    let help = home.output("engine --help");
    let requests: Vec<_> = help.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    assert_eq!(home.engine(&requests).iter().filter(|reply| reply["ok"] == true).count(), 3);
}

#[test]
fn plain_mode_plays_every_game_to_its_end_without_control_codes() {
    let home = Home::default();
    for game in ["hanoi", "mines --start safe", "maze", "dots --rows 2 --cols 2 --second human", "2048 --size 3"] {
        let (name, options) = game.split_once(' ').unwrap_or((game, ""));
        let watched = home.output(&format!("{name} --plain watch {options} --seed 3 --nodes 100"));
        let moves = watched.lines().filter_map(|line| {
            line.split_once(". ")?.1.split_once(": ").filter(|_| line.starts_with(char::is_numeric))
        });
        let typed: String = moves.map(|(play, _)| format!("{}\r\n", play.to_uppercase())).collect();
        let ran = home
            .pipe(&format!("{game} --seed 3 --plain"), format!("help\nhint\nnonsense\x1b[2J\n\n{typed}undo\nredo\n"));
        assert!(ran.out.ends_with("Type new, review, undo or quit.\n") && !ran.out.contains('\x1b'), "{ran:?}");
        assert_eq!(home.json(&format!("stats {name} --json"))["played"], 1);
    }
}

#[test]
fn a_dumb_terminal_gets_plain_mode() {
    let home = Home::default();
    let mut pty = home.launch("").env("TERM", "dumb").spawn();
    pty.wait_for("Type a game's name")
        .keys("dots\r")
        .wait_for("Dots and Boxes:")
        .keys("a1-b1\r")
        .wait_for("2. ")
        .keys("quit\r");
    assert!(pty.wait_for_exit().success() && !pty.bytes().contains(&0x1b));
}
