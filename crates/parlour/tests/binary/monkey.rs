//! Every screen survives random keys, clicks, pastes and resizes, and comes back whole.

use std::time::Duration;

use parlour_core::Rng;

use crate::support::*;

fn random_input(pty: &mut Pty, rng: &mut Rng, size: &mut (u16, u16)) {
    const KEYS: [&str; 12] = [UP, DOWN, LEFT, RIGHT, END, "\r", " ", "\t", "\x7f", "\x1b[5~", "\x1b[H", "\x1bOP"];
    const PASTES: [&str; 4] = ["open 2,3", "日本語\u{202e}é", "a1-b1\r\n\x07", "mines-AAAA"];
    // The bottom row holds the button that quits.
    let point = |rng: &mut Rng| (rng.below(size.0.into()) as u16, rng.below(usize::from(size.1) - 1) as u16);
    match rng.below(40) {
        0 => {
            let (columns, rows) = [(500, 200), (60, 20), (60, 20), (140, 50)][rng.below(4)];
            let wanted = (1 + rng.below(columns) as u16, 1 + rng.below(rows) as u16);
            *size = *rng.pick(&[wanted, wanted, wanted, (80, 24), (80, 24), (80, 24), (100, 30), (1, 1)]).unwrap();
            pty.resize(size.0, size.1)
        }
        1 => pty.keys(&format!("\x1b[200~{}\x1b[201~", PASTES[rng.below(PASTES.len())])),
        2 => pty.keys(ESC),
        3..=8 => pty.click_with([Button::Left, Button::Left, Button::Right, Button::Middle][rng.below(4)], point(rng)),
        9..=10 => pty.drag(point(rng), point(rng)),
        11 => pty.keys(&format!("\x1b[<{};9;9M", 64 + rng.below(4))),
        12..=23 => pty.keys(KEYS[rng.below(KEYS.len())]),
        _ => pty.keys(&char::from(*rng.pick(b"123456789012hjklurnotttvgfxbemzicy,.-+[]p:?").unwrap()).to_string()),
    };
}

/// A click may land on Quit, which is a proper way out. Then the monkey starts again with its next seed.
fn survives(arguments: &str) {
    let home = Home::default();
    home.write("settings.toml", "[keys]\nquit = 'f12'");
    let record = home.engine(&[
        serde_json::json!({"cmd": "new", "game": "2048", "seed": 1}),
        serde_json::json!({"cmd": "move", "move": "left"}),
        serde_json::json!({"cmd": "move", "move": "down"}),
        serde_json::json!({"cmd": "record"}),
    ]);
    home.write("record.json", record[3]["record"].to_string());
    let rounds = std::env::var("PARLOUR_FUZZ").map_or(1, |times| times.parse().unwrap());
    for round in 0..rounds {
        println!("{arguments}, round {round}");
        let mut rng = Rng::new(crc32fast::hash(arguments.as_bytes()) as u64 + round);
        let (mut pty, mut size) = (home.open(arguments), (80, 24));
        for _ in 0..400 {
            random_input(&mut pty, &mut rng, &mut size);
            std::thread::sleep(Duration::from_micros(500));
        }
        let pid = pty.resize(80, 24).pid();
        // The screen may lag behind the input, so a menu that is seen once may be left again.
        for _ in (0..1000).take_while(move |_| !has_ended(pid)) {
            let shown = words(&pty.screen());
            let is_whole_menu = ["Five classic games", "Statistics", "Quit"].iter().all(|text| shown.contains(text));
            pty.keys(if is_whole_menu { "\x03" } else { ESC });
            std::thread::sleep(Duration::from_millis(20));
        }
        let status = pty.wait_for_exit();
        assert!(status.success(), "{arguments}, round {round}: {}", pty.screen().contents());
    }
}

#[test]
fn the_menu_and_records() {
    ["", "replay record.json", "review record.json"].into_iter().for_each(survives);
}

#[test]
fn play() {
    let large = [
        "hanoi -n 64 --pegs 8",
        "mines --width 200 --height 200",
        "maze --width 300 --height 300",
        "dots --rows 12 --cols 12",
        "2048 --size 8",
    ];
    GAMES.into_iter().chain(large).for_each(survives);
}

#[test]
fn watch_and_practice() {
    GAMES
        .iter()
        .flat_map(|game| [format!("{game} watch"), format!("{game} practice")])
        .for_each(|arguments| survives(&arguments));
}
