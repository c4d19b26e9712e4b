//! Files, stored forms and damaged input.

use parlour_core::{Budget, Engine, Game, Rng, Seed};
use parlour_mines::{Deal, Mines, Move, Solver, write_game_id, write_mbf};

use crate::{defaults, load, options, position};

const MASKED: &str = "9x9:4,4,mb071b49fbd1cb6a0d5868";
const UNMASKED: &str = "9x9:4,4,u004000007c00010022080";

#[test]
fn a_masked_game_id_gives_the_published_board() {
    for written in
        [MASKED, UNMASKED, "9x9n10:4,4,004000007C00010022080", &format!("https://example.org/mines.html#{MASKED}")]
    {
        assert_eq!(load(written).start_line(), UNMASKED);
    }
}

#[test]
fn stored_forms_never_change() {
    let game = load("4x2:0,0,u11");
    assert_eq!(game.position().to_string(), "4x2x2:002./002.");
    assert_eq!(game.pack(), [0, 4, 0, 2, 0, 1, 0, 1, 0x11]);
    assert_eq!(Mines::unpack(&game.pack(), &defaults()).unwrap().position(), game.position());
    assert_eq!(write_mbf(game.layout().unwrap()).unwrap(), [4, 2, 0, 2, 3, 0, 3, 1]);
    for line in ["30x16x99", "4x2:u11", "4x2:0,0,u11", "4x2:u11;4x2x2:..2./..2F", "4x2x2:..2./...."] {
        assert_eq!(load(line).start_line(), line);
        assert_eq!(Mines::unpack(&load(line).pack(), &defaults()).unwrap().start_line(), line);
    }
    let game = Mines::deal(&options(9, 9, 10, "safe"), Seed(1)).unwrap();
    assert_eq!(
        game.roll("open 5,5".parse().unwrap(), Seed(1), 0).unwrap().unwrap().to_string(),
        "9x9:u02300c100004402040000"
    );
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}*..\r\n..*\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let boards: [&[u8]; 8] = [
        b"*../..*",
        b"\xef\xbb\xbf*00\r\n\r\n00*  \r\n",
        b"My board\n# saved today\n* . .\n. . *\n",
        b"*,0,0\r0,0,*",
        b"*21\n12*",
        b"\x03\x02\x00\x02\x00\x00\x02\x01",
        b"# a title\r\n3X2:U84\r\n",
        &utf16,
    ];
    for bytes in boards {
        assert_eq!(write_game_id(Mines::load(bytes, &defaults()).unwrap().layout().unwrap(), None), "3x2:u84");
    }
    for written in
        ["3x2x2\nFH1\nHH.\n", "# note\r\n3 X 2 X 2\r\nm h 1\r\n\r\nh h h", "3x2x2:\nF.1\n...", " 3x2x2: f.1 / ... "]
    {
        assert_eq!(position(written).to_string(), "3x2x2:F.1/...");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let cases: [(&[u8], &str); 12] = [
        (b"", "there is no board here"),
        (b"*..\n..", "line 2: a row has 2 cells, but the first has 3"),
        (b"*..\n.x.", "line 2: \"x\" is not a cell"),
        (b"#..\n...", "line 1: \"#\" is not a cell"),
        (b"01../01..", "line 1: the 1 at 1,2 does not count the * around it"),
        (b"*.\n..\n\n..\n.*", "line 4: a second board starts here"),
        (b"3x2x2:...", "the position has 1 row, but its size says 2"),
        (b"2x2x4:../..", "line 1: a 2x2 board holds from 0 to 3 mines, not 4"),
        (b"99999x99999x1", "line 1: a board is from 1 to 1000 cells each way"),
        (b"\x03\x02\x00\x02\x00\x00", "its 2 mines would take 8 bytes, not 6"),
        (b"\x03\x02\x00\x02\x00\x00\x00\x00", "there are two mines at 1,1"),
        (b"2x2:0,0,u8", "the first cell, 1,1, is a mine"),
    ];
    for (bytes, cause) in cases {
        let refusal = Mines::examine(bytes, &defaults()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn damaged_input_never_panics_or_prints_control_codes() {
    let seeds = [
        MASKED,
        "4x3x3:01../02F?/01..",
        "4x2x2\n01HH\n01HH",
        "*..\n..*",
        "\x03\x02\0\x01\x02\x01",
        "\0\x04\0\x02\0\x01\0\x01\x11",
        "4x2:u11;4x2x2:..2./..2F",
        "chord 2,3",
    ];
    let mut rng = Rng::new(10);
    let mut solver = Solver::new(&defaults());
    let mut accepted = 0;
    for round in 0..30_000 {
        let mut bytes = seeds[round % seeds.len()].as_bytes().to_vec();
        for _ in 0..=rng.below(3) {
            let at = rng.below(bytes.len());
            let byte = if rng.below(4) == 0 { rng.bits() as u8 } else { *rng.pick(b"0123458x:,;/.*F?mu\n ").unwrap() };
            match rng.below(4) {
                0 => bytes.insert(at, byte),
                1 => drop(bytes.remove(at)),
                _ => bytes[at] = byte,
            }
        }
        let written = String::from_utf8_lossy(&bytes);
        let examined = Mines::examine(&bytes, &defaults());
        let faults = [
            examined.and_then(|(position, _)| solver.analyse(&position, &Budget::default())).err(),
            Mines::load(&bytes, &defaults()).err(),
            Mines::unpack(&bytes, &defaults()).err(),
            written.parse::<Deal>().err(),
            written.parse::<Move>().err(),
        ];
        accepted += usize::from(faults[0].is_none());
        assert!(faults.iter().flatten().all(|fault| !fault.to_string().chars().any(char::is_control)));
    }
    assert!(accepted > 1000);
}

#[test]
fn the_samples_read_as_their_table_says() {
    let Some(samples) = std::env::var_os("PARLOUR_SAMPLES") else { return };
    let folder = std::path::Path::new(&samples).join("mines");
    for row in std::fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let (file, expected) = row.split_once('\t').unwrap();
        let (position, fields) = Mines::examine(&std::fs::read(folder.join(file)).unwrap(), &defaults()).unwrap();
        let three_bv = fields.get("3bv").map_or_else(String::new, ToString::to_string);
        let shape = position.shape();
        assert_eq!(format!("{}\t{}\t{}\t{three_bv}", shape.width(), shape.height(), position.mines()), expected);
    }
}
