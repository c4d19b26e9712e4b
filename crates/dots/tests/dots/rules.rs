//! The rules, the notation and the stored forms.

use parlour_core::{Game, Rng, Score, Seed, Status};
use parlour_dots::{Dots, Position, Size};

use crate::support::{game, options};

fn play(game: &mut Dots, written: &str) -> parlour_core::Result<String> {
    let event = game.play(Dots::parse_move(game.position(), written)?, None)?;
    Ok(game.narrate(&event))
}

#[test]
fn names_and_labels_follow_the_order_of_the_bits() {
    let size = Size::new(1, 2).unwrap();
    let names: Vec<_> = size.edges().map(|edge| (size.edge_name(edge), size.label(edge).unwrap())).collect();
    let expected = ["a2-b2", "b2-c2", "a1-b1", "b1-c1", "a1-a2", "b1-b2", "c1-c2"].map(String::from);
    assert_eq!(names, expected.into_iter().zip([10, 11, 12, 13, 50, 51, 52]).collect::<Vec<_>>());
    let labelled =
        [(3, 10), (5, 5), (5, 6), (6, 6), (4, 9)].map(|(rows, cols)| Size::new(rows, cols).unwrap().has_labels());
    assert_eq!(labelled, [true, true, true, false, false]);
}

#[test]
fn every_name_reads_back_however_it_is_typed() {
    for size in [(1, 1), (3, 10), (12, 12)].map(|(rows, cols)| Size::new(rows, cols).unwrap()) {
        for edge in size.edges() {
            let name = size.edge_name(edge);
            let (one, other) = name.split_once('-').unwrap();
            let forms = [format!("{other}-{one}"), format!(" {one} {other} "), format!("{one}{other}").to_uppercase()];
            for written in forms.into_iter().chain(size.label(edge).map(|label| label.to_string())) {
                assert_eq!(size.parse_edge(&written), Ok(edge), "{written}");
            }
        }
    }
}

#[test]
fn closing_a_box_keeps_the_turn_and_one_edge_can_close_two() {
    let mut game = game("1x2:1111100");
    assert_eq!(play(&mut game, "c1-c2").unwrap(), "A drew c1-c2.");
    assert_eq!(play(&mut game, "51").unwrap(), "B drew b1-b2 and took 2 boxes.");
    assert_eq!((game.side(), game.score(), game.status()), (1, Some(Score::Sides([0, 2])), Status::Lost));
    assert_eq!(game.diagram(), " 2 +---+---+\n   | B | B |\n 1 +---+---+\n   a   b   c");
    assert_eq!(game.ending(2), "B (hard) wins by 2 boxes to 0.");
    assert_eq!(play(&mut game, "51").unwrap_err().to_string(), "the game is over");
}

#[test]
fn boxes_closed_at_the_start_belong_to_nobody() {
    let mut game = game("1x2:1111110");
    play(&mut game, "c2-c1").unwrap();
    assert_eq!((game.owners(), game.status()), (vec![None, Some(0)], Status::Won));
}

#[test]
fn an_illegal_entry_says_why_and_changes_nothing() {
    let start = game("1x2:1000100");
    for (written, why) in [
        ("a2-b2", "a2-b2 is already drawn"),
        ("a1-b2", "a1 and b2 are not neighbours"),
        ("a1-a1", "are not neighbours"),
        ("c1-d1", "there is no dot d1: the dots run from a1 to c2"),
        ("a0-a1", "there is no dot a0"),
        ("14", "they are 10 to 13 and 50 to 52"),
        ("left", "expected two neighbouring dots"),
    ] {
        let mut game = start.clone();
        let refusal = play(&mut game, written).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
        assert_eq!(game, start);
    }
}

#[test]
fn taking_back_a_whole_game_restores_each_state() {
    let (mut game, mut rng, mut past) = (Dots::deal(&options(), Seed(0)).unwrap(), Rng::new(1), Vec::new());
    while let Some(&edge) = rng.pick(&game.legal_moves()) {
        past.push((game.clone(), game.play(edge, None).unwrap()));
    }
    assert_eq!(game.scores().iter().sum::<u64>(), 25);
    for (before, event) in past.iter().rev() {
        game.take_back(event);
        assert_eq!(&game, before);
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}1x2:1000100\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = ["1X2 : 10/00/100  ", "1x2 endgame\n\n# mine\n1x2:\n1 0\n0 0\n1,0,0 # sides\n", "\"1x2:1000100\""];
    for bytes in saved.map(str::as_bytes).into_iter().chain([utf16.as_slice()]) {
        assert_eq!(Dots::load(bytes, &options()).unwrap().start_line(), "1x2:1000100");
    }
    assert_eq!(game("1x1").start_line(), "1x1:0000");
}

#[test]
fn a_bad_position_names_its_fault() {
    for (written, why) in [
        ("1x2:100010", "a 1x2 board has 7 edges, but the position gives 6"),
        ("13x2:0", "from 1 to 12 rows and columns"),
        ("0x0:", "from 1 to 12 rows and columns"),
        ("1x1:\n0020", "line 2: an edge is 0 (open) or 1 (drawn), not \"2\""),
        ("1x1:0000\n1x1:0000", "line 2: a second position"),
        ("", "is not a position"),
    ] {
        let refusal = written.parse::<Position>().unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn packed_starts_never_change() {
    for (position, bytes) in
        [("5x5", &[0x55][..]), ("1x2:1000100", &[0x12, 0x11]), ("2x2:000000000101", &[0x22, 0, 10])]
    {
        assert_eq!(game(position).pack(), bytes);
        assert_eq!(Dots::unpack(bytes, &options()).unwrap(), game(position));
    }
    assert!(Dots::unpack(&[0x11, 0x10], &options()).is_err());
}

#[test]
fn symbols_are_two_different_printable_characters() {
    for symbols in ["X", "XX", "XYZ", "X ", "X\u{1b}", "X\u{301}", "X\u{202e}"] {
        assert!(options().with("symbols", symbols).is_err(), "{symbols:?}");
    }
    let game = Dots::deal(&options().with("symbols", "é中").unwrap(), Seed(0)).unwrap();
    assert_eq!([game.symbol(0), game.symbol(1)], ['é', '中']);
}

#[test]
fn mutated_input_is_refused_or_reads_back() {
    let (mut rng, size) = (Rng::new(2), Size::new(2, 2).unwrap());
    for _ in 0..20_000 {
        let samples: [&[u8]; 4] = [b"2x2:010011000101", b"a1-b1", b"52", &[0x22, 3, 10]];
        let mut bytes = samples[rng.below(4)].to_vec();
        for _ in 0..=rng.below(3) {
            let (place, byte) = (rng.below(bytes.len()), rng.pick(b"0123456789x:-az/#\n\x1b\xc3\xff").unwrap());
            bytes.splice(place..place + rng.below(2), vec![*byte; 1 + rng.below(2) * rng.below(12)]);
        }
        for result in [Dots::load(&bytes, &options()), Dots::unpack(&bytes, &options())] {
            match result {
                Ok(loaded) => assert_eq!(game(&loaded.start_line()), loaded),
                Err(refusal) => assert!(!refusal.to_string().contains(char::is_control)),
            }
        }
        if let Ok(edge) = size.parse_edge(&String::from_utf8_lossy(&bytes)) {
            assert!(edge.index() < size.edge_count());
        }
    }
}
