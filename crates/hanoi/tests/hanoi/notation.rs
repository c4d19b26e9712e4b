//! Reading what people type and save, and what earlier releases stored.

use parlour_core::{Game, Rng, Seed};
use parlour_hanoi::{Hanoi, Position, Variant};

use crate::{classic, options, random_position};

#[test]
fn a_position_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}3:1121\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ways = [
        "\u{feff}3:1121\r\n\r\n",
        " 3 : 1 1 2 1 ",
        "3:1,1,2,1",
        "\"3:1121\"",
        "Lesson 2: recursion\n4 discs\n# 3:1111\n3:1121 // after one move\nGood luck\n",
    ];
    for bytes in ways.iter().map(|way| way.as_bytes()).chain([utf16.as_slice()]) {
        assert_eq!(Position::read(bytes, Variant::Classic).unwrap().to_string(), "3:1121");
    }
}

#[test]
fn a_bad_position_names_its_fault() {
    for (written, fault) in [
        ("", "there is no position"),
        ("1121", "\"1121\" is not a position: expected PEGS:PLACES"),
        ("2:11", "there must be 3 to 8 pegs, not 2"),
        ("3:", "there must be 1 to 64 discs, not 0"),
        (&format!("3:{:1<65}", ""), "there must be 1 to 64 discs, not 65"),
        ("3:141", "disc 2 is on peg 4, but the pegs are 1 to 3"),
        ("3:101", "disc 2 is on \"0\", but the pegs are 1 to 3"),
        ("Title\n3:1\u{1b}", "line 2: disc 2 is on \"\\u{1b}\""),
        ("3:11\n3:22", "line 2: expected one position"),
        ("3:11\n21", "line 2: expected one position"),
    ] {
        let refusal = Position::read(written.as_bytes(), Variant::Classic).unwrap_err().to_string();
        assert!(refusal.starts_with(fault), "{refusal}");
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let read = |written| Hanoi::parse_move(&classic("3:1"), written).map(|play| play.to_string());
    for written in ["1-3", "13", " 1 3 ", "1,3", "1 -> 3", "1 TO 3"] {
        assert_eq!(read(written).unwrap(), "1-3");
    }
    for written in ["", "1", "0-3", "1-", "123", "1-2-3", "a-c"] {
        assert!(read(written).unwrap_err().to_string().ends_with("pegs from 1 to 3, as in 1-3"));
    }
}

#[test]
fn stored_starts_never_change() {
    let cyclic = options().with("variant", "cyclic").unwrap();
    for (start, options, bytes) in
        [("3:11111", options(), &[3, 5][..]), ("3:213", cyclic, &[0x13, 3, 1, 2]), ("8:8411", options(), &[8, 4, 0x37])]
    {
        let game = Hanoi::load(start.as_bytes(), &options).unwrap();
        assert_eq!((game.start_line().as_str(), game.pack().as_slice()), (start, bytes));
        assert_eq!(Hanoi::unpack(bytes, &options).unwrap(), game);
    }
    let scramble = options().with("scramble", true).unwrap().with("discs", 9).unwrap();
    assert_eq!(Hanoi::deal(&scramble, Seed(7)).unwrap().start_line(), "3:221321331");
}

#[test]
fn mutated_input_is_refused_or_read_into_a_sound_game() {
    let mut rng = Rng::new(6);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let game = Hanoi::new(random_position(3 + rng.below(6), Variant::Classic, 1 + rng.below(64), &mut rng));
        let [line, packed, play] = [game.start_line().into_bytes(), game.pack(), b"1-3".to_vec()].map(|mut bytes| {
            let place = rng.below(bytes.len());
            let byte = if rng.below(2) == 0 { rng.bits() as u8 } else { *rng.pick(b"0123456789:#\n -").unwrap() };
            match rng.below(3) {
                0 => bytes[place] = byte,
                1 => bytes.insert(place, byte),
                _ => bytes.truncate(place),
            }
            bytes
        });
        for read in [Hanoi::load(&line, &options()), Hanoi::unpack(&packed, &options())].into_iter().flatten() {
            assert_eq!(Hanoi::unpack(&read.pack(), &options()).unwrap(), read);
            accepted += 1;
        }
        if let Ok(play) = Hanoi::parse_move(game.position(), &String::from_utf8_lossy(&play)) {
            assert_eq!(game.clone().play(play, None).is_ok(), game.legal_moves().contains(&play));
        }
    }
    assert!(accepted > 1000);
}
