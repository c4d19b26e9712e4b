//! The rules and the notation, against worked examples and a second, naive slide.

use parlour_core::{Audience, Direction, Game, Options, Rng, Seed, Status};
use parlour_twenty48::{Board, Event, Spawn, Twenty48};

fn options(size: usize) -> Options {
    Twenty48::INFO.defaults(Audience::Script).with("size", size).expect("a size")
}

fn load(written: &[u8]) -> Result<Twenty48, String> {
    Twenty48::load(written, &options(4)).map_err(|fault| fault.to_string())
}

/// Turns the board until the move is to the left, as most versions of the game do.
fn naive_slide(mut rows: Vec<Vec<u64>>, direction: Direction) -> (Vec<Vec<u64>>, u64) {
    let size = rows.len();
    let turn = |rows: Vec<Vec<u64>>| (0..size).map(|r| (0..size).map(|c| rows[size - 1 - c][r]).collect()).collect();
    let turns = [3, 1, 0, 2][direction as usize];
    let mut points = 0;
    rows = (0..turns).fold(rows, |rows, _| turn(rows));
    for row in &mut rows {
        row.retain(|&tile| tile != 0);
        for at in 0..size {
            if at + 1 < row.len() && row[at] == row[at + 1] {
                row[at] += row.remove(at + 1);
                points += row[at];
            }
        }
        row.resize(size, 0);
    }
    ((turns..4).fold(rows, |rows, _| turn(rows)), points)
}

#[test]
fn tiles_merge_from_the_wall_and_only_once() {
    let board: Board = "2 2 4 0/2 2 2 0/2 2 2 2/65536 0 0 65536".parse().unwrap();
    let slid = board.slide(Direction::Left).unwrap();
    assert_eq!(slid.board.to_string(), "4 4 0 0/4 2 0 0/4 4 0 0/131072 0 0 0");
    assert_eq!(slid.points, 131_088);
}

#[test]
fn random_games_agree_with_the_naive_slide_and_can_be_taken_back() {
    let mut rng = Rng::new(1);
    for (seed, size) in (0..30).map(Seed).zip((3..=8).cycle()) {
        let mut game = Twenty48::deal(&options(size), seed).unwrap();
        for made in 0..600 {
            let board = *game.position();
            for direction in Direction::ALL {
                let expected = Some(naive_slide(board.faces(), direction)).filter(|(rows, _)| *rows != board.faces());
                assert_eq!(board.slide(direction).map(|slid| (slid.board.faces(), slid.points)), expected);
            }
            assert_eq!(game.status().is_over(), game.legal_moves().is_empty());
            let Some(&play) = rng.pick(&game.legal_moves()) else { break };
            let before = game.clone();
            let event = game.advance(play, seed, made).unwrap();
            let mut undone = game.clone();
            undone.take_back(&event);
            assert_eq!(undone, before);
            assert_eq!(board.to_string().parse(), Ok(board));
            assert_eq!(Twenty48::unpack(&before.pack(), &options(4)).unwrap().position(), &board);
        }
    }
    assert!(size_of::<Event>() <= 24);
}

#[test]
fn a_full_board_is_over_only_without_a_merge() {
    assert_eq!(load(b"2 4 2/4 2 4/2 4 4").unwrap().status(), Status::Playing);
    assert_eq!(load(b"2 4 2/4 2 4/2 4 8").unwrap().status(), Status::Lost);
    assert_eq!(load(b"2 4 2/4 2 4/2 4 2048").unwrap().status(), Status::Won);
    assert_eq!(load(b"2 4 2/4 2 4/2 0 2048").unwrap().status(), Status::Playing);
}

#[test]
fn new_tiles_are_one_four_in_ten_on_any_empty_cell() {
    let game = load(b"0 2 4/8 16 32/0 64 0").unwrap();
    let spawns: Vec<_> = (0..30_000).map(|k| game.roll(Direction::Left, Seed(5), k).unwrap().unwrap()).collect();
    assert!(spawns.iter().filter(|spawn| spawn.rank == 2).count().abs_diff(3000) < 200);
    for cell in [(0, 2), (2, 1), (2, 2)] {
        assert!(spawns.iter().filter(|spawn| (spawn.row, spawn.col) == cell).count().abs_diff(10_000) < 300);
    }
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let mut game = load(b"2 0 0/0 0 0/0 0 0").unwrap();
    let before = game.clone();
    let mut refusal = |play, deal: &str| game.play(play, deal.parse().ok().as_ref()).unwrap_err().to_string();
    assert_eq!(refusal(Direction::Up, "2@2,2"), "nothing moves up: try down or right");
    assert_eq!(refusal(Direction::Down, "2@3,1"), "the new tile at 3,1 is not on an empty cell");
    assert_eq!(refusal(Direction::Down, "2@1,4"), "the new tile at 1,4 is off the 3x3 board");
    assert_eq!(refusal(Direction::Down, "8@1,1"), "the move lacks its new tile");
    assert_eq!(game, before);
}

#[test]
fn stored_forms_never_change() {
    let game = load(b"0 2 0 0/0 0 4 0/0 0 0 0/0 0 0 2").unwrap();
    assert_eq!(game.start_line(), "0 2 0 0/0 0 4 0/0 0 0 0/0 0 0 2");
    assert_eq!(game.pack(), [4, 1, 1, 6, 2, 15, 1]);
    assert_eq!("4@2,3".parse(), Ok(Spawn { row: 1, col: 2, rank: 2 }));
    assert_eq!(Spawn { row: 1, col: 2, rank: 2 }.to_string(), "4@2,3");
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    for written in [
        "\u{feff}0 2 0\r\n\r\n0 0 4 \r\n8 0 0\r\n",
        "My 2048 board\n0,2,0\n0;0;4\n8\t0\t0 # the last row",
        "2048\n// saved today\n. 2 .\n- - 4\n8 _ _",
        "[[0, 2, 0], [0, 0, 4], [8, 0, 0]]",
        "+---+\n|0|2|0|\n+---+\n|0|0|4|\n|8|0|0|\n+---+",
        "0 2 0 0 0 4 8 0 0",
        "```\n0.0 2.0 0.0\n0E+00 0E+00 4E+00\n8 0 0\n```",
    ] {
        assert_eq!(load(written.as_bytes()).map(|game| game.start_line()).as_deref(), Ok("0 2 0/0 0 4/8 0 0"));
    }
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    for (written, cause) in [
        ("2 0 0\n0 3 0\n0 0 0", "line 2: \"3\" is not a tile"),
        ("x 2 0/0 0 0/0 0 0", "line 1: \"x\" is not a tile"),
        ("1 0 0/0 0 0/0 0 0", "line 1: \"1\" is not a tile"),
        ("2 0 0/0 0/0 0 0", "line 1: row 2 has 2 cells"),
        ("2 0/0 0", "a board has 3 to 8 rows, not 2"),
        ("0 0 0/0 0 0/0 0 0", "the board is empty"),
        (&"2 2 2 2 2 2 2 2 2\n".repeat(9), "line 9: a board has at most 8 rows"),
    ] {
        let refusal = load(written.as_bytes()).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn damaged_input_is_refused_or_reads_back() {
    let mut rng = Rng::new(2);
    let originals: [&[u8]; 4] = [b"0 2 0 0/0 0 4 0/0 16 0 0/0 0 0 2", &[4, 1, 1, 6, 2, 15, 1], b"4@2,3", b"left"];
    for original in originals.into_iter().cycle().take(20_000) {
        let mut bytes = original.to_vec();
        for _ in 0..=rng.below(3) {
            let at = rng.below(bytes.len());
            match rng.below(3) {
                0 => bytes[at] = rng.bits() as u8,
                1 => bytes.insert(at, original[rng.below(original.len())]),
                _ => drop(bytes.remove(at)),
            }
        }
        for game in [load(&bytes).ok(), Twenty48::unpack(&bytes, &options(4)).ok()].into_iter().flatten() {
            assert_eq!(load(game.start_line().as_bytes()), Ok(game));
        }
        let written = String::from_utf8_lossy(&bytes);
        if let Ok(spawn) = written.parse::<Spawn>() {
            assert_eq!(spawn.to_string().parse(), Ok(spawn));
        }
    }
}
