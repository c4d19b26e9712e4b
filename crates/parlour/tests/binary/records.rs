//! What users have stored opens in every release. The fixtures are never regenerated: a new format adds new ones.

use parlour_core::{Game, Session};
use serde_json::Value as Json;

use crate::support::*;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/format-1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// What plain mode and `replay` print is free to change, so the position is taken through the rules.
fn last_position<G: Game>(record: &[u8]) -> String {
    let (record, fault) = parlour::store::record_file::parse(record).unwrap();
    assert_eq!(fault, None);
    Session::<G>::from_record(&record).unwrap().game().position().to_string()
}

fn position_of(game: &str, record: &[u8]) -> String {
    match game {
        "hanoi" => last_position::<parlour_hanoi::Hanoi>(record),
        "mines" => last_position::<parlour_mines::Mines>(record),
        "maze" => last_position::<parlour_maze::Maze>(record),
        "dots" => last_position::<parlour_dots::Dots>(record),
        _ => last_position::<parlour_twenty48::Twenty48>(record),
    }
}

#[test]
fn saves_and_share_codes_of_format_1_give_the_games_that_they_gave() {
    let expected: Json = serde_json::from_str(&fixture("expected.json")).unwrap();
    for game in GAMES {
        let (home, expected) = (Home::default(), &expected[game]);
        let save = home.write(&format!("games/{game}/000001-000000.jsonl"), fixture(&format!("{game}.jsonl")));
        assert_eq!(position_of(game, &std::fs::read(save).unwrap()), expected["saved"]);
        assert!(home.pipe(&format!("{game} --plain"), "").out.contains("Resumed after"));
        let text = |field: &str| expected[field].as_str().unwrap();
        home.pipe(&format!("{game} --plain --from {}", text("code")), text("typed"));
        assert_eq!(position_of(game, &std::fs::read(&home.journals(game)[1]).unwrap()), expected["shared"]);
    }
}

#[test]
fn a_record_is_read_however_it_was_saved() {
    let (home, saved) = (Home::default(), fixture("hanoi.jsonl"));
    let clean = home.pipe("replay -", &saved).out;
    let utf16: Vec<u8> = format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [format!("\u{feff}\n{}", saved.replace('\n', "\r\n\r\n")).into_bytes(), saved.trim_end().into(), utf16]
    {
        assert_eq!(home.pipe("replay -", bytes).out, clean);
    }
    assert!(clean.contains("1. "));
}

#[test]
fn a_bad_record_is_refused_where_it_goes_wrong() {
    let home = Home::default();
    let head = r#"{"format":1,"game":"hanoi","start":"3:111","moves":[{"move":"1-2"}"#;
    for (record, words) in [
        (format!(r#"{head},{{"move":"1-2"}}]}}"#), "move 2"),
        (format!(r#"{head},{{"move":"\u001b[2J"}}]}}"#), "\\u{1b}[2J"),
        (format!("{head}]}}\n\n{{\"do\":\"redo\",\"ms\":1}}"), "line 3"),
        (head.to_owned(), "not a record"),
        (r#"{"format":2}"#.to_owned(), "newer parlour"),
        (r#"{"format":1,"game":"2048","start":"2 2 0/0 0 0/0 0 0","moves":[{"move":"left"}]}"#.to_owned(), "move 1"),
    ] {
        home.write("bad.json", record);
        home.refuses("replay bad.json", words);
        home.refuses("review bad.json --json", "bad.json");
    }
    std::fs::File::create(home.path().join("huge.json")).unwrap().set_len(1 << 36).unwrap();
    home.refuses("replay huge.json", "limit of 256 MiB");
}

#[test]
fn the_daily_game_is_the_same_for_everybody_and_a_code_can_be_typed_in_the_menu() {
    for game in GAMES {
        let code = || Home::default().output(&format!("{game} share --daily"));
        // Midnight may fall between two of them, but not between both pairs.
        let codes = [code(), code(), code()];
        assert!(codes[0] == codes[1] || codes[1] == codes[2]);
    }
    let home = Home::default();
    let code = home.output("hanoi share -n 7 --pegs 4 --seed 12");
    home.open("")
        .keys(&format!(":{}\r", code.trim()))
        .wait_for("7 discs, 4 pegs seed 12")
        .keys("c")
        .wait_for(code.trim());
    home.refuses(&format!("dots --plain --from {code}"), "share code of hanoi");
    home.refuses(&format!("hanoi --plain --from {}", code.replacen("AQ", "AR", 1)), "mistyped");
}

#[test]
fn statistics_count_streaks_and_keep_aided_bests_apart() {
    let home = Home::default();
    let board = "mines --plain --from '*.*/...'";
    let (win, loss) = ("open 1,2\nopen 2,1\nopen 2,2\nopen 2,3\n", "open 1,1\n");
    for typed in [win, win, &format!("hint\n{win}"), win, loss, win, "open 1,2\n"] {
        home.pipe(board, typed);
    }
    let stats = home.json("stats minesweeper --json")["settings"][0].take();
    let counts = ["played", "won", "lost", "unfinished", "assisted", "streak", "best_streak"]
        .map(|name| stats[name].as_u64().unwrap());
    assert_eq!(counts, [6, 5, 1, 1, 1, 1, 3]);
    assert!(stats["best_assisted"]["record"].as_str().unwrap().contains("000003-") && stats["best"].is_object());
    home.open("").click_on("Statistics").wait_for("5 won, 1 lost").wait_for("Seconds to win, the last 5 results");
}

#[test]
fn the_summary_cache_follows_the_records() {
    let home = Home::default();
    home.pipe("hanoi --plain -n 1", "1-3\nnew\n".repeat(40));
    let played = || home.json("stats --json")["played"].as_u64().unwrap();
    assert_eq!([played(), played()], [40, 40]);
    assert!(home.path().join("cache/hanoi.json").exists());
    let journals = home.journals("hanoi");
    std::fs::remove_file(&journals[0]).unwrap();
    std::fs::write(&journals[1], "damaged").unwrap();
    assert_eq!(played(), 38);
    home.write("cache/hanoi.json", "[{");
    assert_eq!(played(), 38);
}
