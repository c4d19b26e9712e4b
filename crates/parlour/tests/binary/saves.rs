//! No game is lost: not to a kill, a second copy, a damaged file or a full disk.

use std::fs;
use std::time::Duration;

use parlour::store::record_file;
use parlour_core::Rng;

use crate::support::*;

fn moves_in(home: &Home, game: &str) -> Vec<usize> {
    home.journals(game).iter().map(|path| record_file::read(path).unwrap().moves.len()).collect()
}

fn moves_shown(screen: &vt100::Screen) -> Option<usize> {
    words(screen).split_once("Moves ")?.1.split(' ').next()?.replace(',', "").parse().ok()
}

#[test]
fn every_move_that_was_shown_survives_200_kills() {
    let (home, mut rng, mut saved) = (Home::default(), Rng::new(9), 0);
    home.open("2048 --size 8 --seed 1");
    for _ in 0..200 {
        let mut pty = home.open("2048");
        assert_eq!(pty.wait_until("the count of moves", moves_shown), saved);
        for _ in 0..rng.below(12) {
            pty.keys([UP, DOWN, LEFT, RIGHT][rng.below(4)]);
            std::thread::sleep(Duration::from_micros(rng.below(1500) as u64));
        }
        signal(pty.pid(), rustix::process::Signal::KILL);
        pty.wait_for_exit();
        let shown = moves_shown(&pty.screen()).unwrap();
        let [kept] = moves_in(&home, "2048")[..] else { panic!("one game has one journal") };
        assert!(kept >= shown.max(saved), "{shown} shown, {kept} kept");
        saved = kept;
    }
    assert!(saved > 100);
}

#[test]
fn a_game_resumes_with_its_undo_history_and_clock() {
    let home = Home::default();
    home.open("hanoi -n 2").keys("1213u").wait_for("Redo").keys("q").wait_for_exit();
    let journal = home.journals("hanoi").remove(0);
    fs::write(&journal, fs::read_to_string(&journal).unwrap() + "{\"ms\":600000}").unwrap();
    home.open("")
        .wait_for("In progress: 2 discs, 1 move")
        .keys("\r")
        .wait_for("10:0")
        .keys("r23")
        .wait_for("Solved in 3 moves");
    let stats = home.json("stats --json")["settings"][0].take();
    assert!(stats["best"].is_null() && stats["best_assisted"]["ms"].as_u64() >= Some(600_000), "{stats}");
    home.open("hanoi").wait_for("2 discs").keys("u").wait_for("no move to undo");
}

#[test]
fn another_game_leaves_the_unfinished_one_in_the_history() {
    let home = Home::default();
    let mut pty = home.open("hanoi -n 3");
    pty.keys("13").keys(&"n".repeat(50)).keys("1213").keys(ESC).wait_for("In progress: 3 discs, 2 moves");
    assert_eq!(moves_in(&home, "hanoi"), [1, 2]);
    pty.click_on("History").wait_for("0 finished games").keys("v").wait_for("2 unfinished games").keys(DOWN).keys("\r");
    pty.keys("123213212313").wait_for("Solved in 7 moves").keys("q").wait_for_exit();
    assert_eq!(moves_in(&home, "hanoi"), [2, 7]);
}

#[test]
fn a_seed_or_other_options_start_afresh_and_watching_changes_nothing() {
    let home = Home::default();
    for arguments in ["-n 3 --seed 1", "-n 3 --seed 1", "-n 4", "--new"] {
        assert!(!home.pipe(&format!("hanoi --plain {arguments}"), "1-2").out.contains("Resumed"));
    }
    assert!(home.pipe("hanoi --plain -n 4", "").out.contains("Resumed after 1 move"));
    let files = || home.journals("hanoi").iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>();
    let before = files();
    home.open("hanoi watch -n 2 --speed 100").keys(END).wait_for("paused").keys("q").wait_for_exit();
    assert_eq!((files(), &home.json("stats --json")["played"]), (before, &0.into()));
}

#[test]
fn two_copies_lose_nothing_of_each_others() {
    let home = Home::default();
    let mut first = home.open("hanoi -n 2");
    first.keys("12");
    let mut second = home.open("hanoi");
    second.wait_for("open in another parlour").keys("1312");
    first.keys("1323").wait_for("Solved in 3 moves");
    second.keys("32").wait_for("Solved in 3 moves");
    assert_eq!(home.json("stats hanoi --json")["won"], 2);
}

#[test]
fn a_damaged_save_is_named_left_alone_and_played_on() {
    type Damage = fn(String) -> String;
    let damages: [(Damage, &str); 5] = [
        (|saved| saved + "{\"move\":\"3-", "Recovered 2 moves"),
        (|saved| saved.replace("{\"move\":\"1-3\"", "\0\x1b[2J"), "Recovered 1 move"),
        (|saved| saved.replace("\"1-3\"", "\"1-2\""), "move 2"),
        (|saved| saved.replace("\"format\":1", "\"format\":9").replace("\"start\"", "\"other\""), "newer parlour"),
        (|_| String::new(), "empty"),
    ];
    for (damage, words) in damages {
        let home = Home::default();
        home.pipe("hanoi --plain", "1-2\n1-3\n");
        let path = home.journals("hanoi").remove(0);
        let damaged = damage(fs::read_to_string(&path).unwrap());
        fs::write(&path, &damaged).unwrap();
        let name = path.file_name().unwrap().to_str().unwrap();
        let mut pty = home.launch("hanoi").size(200, 30).spawn();
        pty.wait_for(words).wait_for(name).keys("ttt").wait_for("Best*").keys("q").wait_for_exit();
        assert!(!home.pipe("hanoi --plain", "").out.contains(name), "it is said once");
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn play_goes_on_when_nothing_can_be_saved_and_saving_heals() {
    let home = Home::default();
    let obstacle = home.write("games", "a file where the directory should be");
    let mut pty = home.open("hanoi -n 2");
    pty.wait_for("not being saved").keys("12").wait_for("Moves 1");
    fs::remove_file(obstacle).unwrap();
    pty.keys("1323").wait_for("Solved in 3 moves").wait_until_gone("NOT SAVED");
    assert_eq!(moves_in(&home, "hanoi"), [3]);
}

#[test]
fn a_disk_that_fills_up_is_reported() {
    let home = Home::default();
    let mut pty = Launch::new("sh", home.path()).args(["-c", "ulimit -f 1; exec \"$0\" hanoi -n 2", PARLOUR]).spawn();
    pty.wait_for("Quit")
        .keys(&"1221".repeat(40))
        .wait_for("not being saved")
        .keys("121323")
        .wait_for("Solved in 83 moves");
}
