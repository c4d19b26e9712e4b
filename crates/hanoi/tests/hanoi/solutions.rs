//! Solutions are legal, as short as they claim, and the same from any move.

use std::io;

use parlour_core::{Budget, Game, Limit, Rng};
use parlour_hanoi::{Counter, Hanoi, Position, Solution, Solver, Variant};

use crate::truth::Truth;
use crate::{classic, random_position, tower};

fn solve(from: &Position, to: &Position) -> Solution {
    Solver::default().solve(from, to, &Budget::default()).unwrap()
}

fn listing(solution: &Solution, skip: u128) -> String {
    let mut out = Vec::new();
    solution.write_moves(skip, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// Plays the written moves under the rules.
fn assert_leads(solution: &Solution, from: &Position, to: &Position) {
    let written = listing(solution, 0);
    let play =
        |position: Position, line| position.after(position.check(Hanoi::parse_move(from, line).unwrap()).unwrap());
    assert_eq!(written.lines().fold(*from, play), *to, "from {from}");
    assert_eq!(written.lines().count() as u128, solution.length());
    assert_eq!((*solution.start(), solution.end()), (*from, *to));
}

#[test]
fn towers_take_the_published_numbers_of_moves() {
    let length = |pegs, variant, discs, peg| {
        let start = tower(pegs, variant, discs);
        solve(&start, &start.gathered(peg)).length()
    };
    let series = |pegs, variant, peg, count| (1..=count).map(|n| length(pegs, variant, n, peg)).collect::<Vec<_>>();
    assert_eq!(series(4, Variant::Classic, 3, 10), [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]);
    assert_eq!(series(5, Variant::Classic, 4, 10), [1, 3, 5, 7, 11, 15, 19, 23, 27, 31]);
    assert_eq!(series(6, Variant::Classic, 5, 10), [1, 3, 5, 7, 9, 13, 17, 21, 25, 29]);
    assert_eq!(series(3, Variant::Cyclic, 1, 5), [1, 5, 15, 43, 119]);
    assert_eq!(series(3, Variant::Cyclic, 2, 5), [2, 7, 21, 59, 163]);
    for (pegs, discs, known) in [(4, 15, 129), (4, 20, 289), (4, 30, 1025), (5, 20, 111), (6, 20, 89)] {
        assert_eq!(length(pegs, Variant::Classic, discs, 1), known);
    }
    for discs in 1..=64 {
        assert_eq!(length(3, Variant::Classic, discs, 2), (1 << discs) - 1);
        assert_eq!(length(3, Variant::Adjacent, discs, 2), 3u128.pow(discs as u32) - 1);
    }
}

#[test]
fn only_what_is_proved_is_called_shortest() {
    for (pegs, discs, is_proved) in
        [(3, 64, true), (4, 64, true), (5, 10, true), (5, 20, false), (8, 28, true), (8, 29, false)]
    {
        let start = tower(pegs, Variant::Classic, discs);
        assert_eq!(solve(&start, &start.gathered(2)).is_shortest(), is_proved, "{start}");
    }
}

#[test]
fn the_largest_disc_moves_twice_where_that_is_shorter() {
    assert_eq!(solve(&classic("3:221"), &classic("3:112")).length(), 5);
}

#[test]
fn solutions_between_any_positions_are_shortest() {
    let mut rng = Rng::new(1);
    let three = Variant::ALL.map(|variant| (3, variant, 7));
    let more = [(4, 9), (5, 7), (6, 6), (7, 6), (8, 5)].map(|(pegs, discs)| (pegs, Variant::Classic, discs));
    for (pegs, variant, most_discs) in three.into_iter().chain(more) {
        for discs in 1..=most_discs {
            for round in 0..4 {
                let random = random_position(pegs, variant, discs, &mut rng);
                let goal = if round == 0 { random.gathered(random.peg_of(0)) } else { random };
                let truth = Truth::new(&[goal]);
                for attempt in 0..25 {
                    let random = random_position(pegs, variant, discs, &mut rng);
                    let start = if attempt == 0 { random.gathered(0) } else { random };
                    let solution = solve(&start, &goal);
                    assert_eq!((solution.length(), solution.is_shortest()), (truth.of(&start), true), "{start} {goal}");
                    assert_leads(&solution, &start, &goal);
                }
            }
        }
    }
}

#[test]
fn a_search_that_grows_its_pattern_is_still_shortest() {
    let (goal, mut rng) = (tower(4, Variant::Classic, 11).gathered(3), Rng::new(9));
    let truth = Truth::new(&[goal]);
    // Positions near a whole tower are the hard ones.
    for _ in 0..60 {
        let stray = |position: Position, _| {
            let disc = rng.below(10) as u8;
            position.with(disc..disc + 1, rng.below(4) as u8)
        };
        let start = (0..4).fold(goal.gathered(0), stray);
        let solution = solve(&start, &goal);
        assert_eq!((solution.length(), solution.is_shortest()), (truth.of(&start), true), "{start}");
    }
}

#[test]
fn past_the_reach_of_search_solutions_are_legal_and_claim_nothing() {
    let mut rng = Rng::new(2);
    for (pegs, discs) in [(4, 22), (4, 64), (5, 40), (6, 30), (7, 64), (8, 64)] {
        let [start, other] = [0, 1].map(|peg| {
            random_position(pegs, Variant::Classic, discs, &mut rng).with(discs as u8 - 1..discs as u8, peg)
        });
        for (from, to) in [(start, start.gathered(2)), (start.gathered(2), start), (start, other)] {
            let solution = Solver::default().solve(&from, &to, &Budget::new(Limit::Work(1000))).unwrap();
            assert_leads(&solution, &from, &to);
            assert!(!solution.is_shortest());
        }
    }
}

#[test]
fn skipping_gives_the_rest_of_the_moves() {
    let mut rng = Rng::new(3);
    for (pegs, variant, discs) in
        [(3, Variant::Classic, 15), (3, Variant::Cyclic, 10), (3, Variant::Adjacent, 9), (4, Variant::Classic, 55)]
    {
        for start in [tower(pegs, variant, discs), random_position(pegs, variant, discs, &mut rng)] {
            let solution = solve(&start, &start.gathered(2));
            let (whole, length) = (listing(&solution, 0), solution.length() as usize);
            for skip in (0..20).map(|_| rng.below(length)).chain([1, length - 1, length]) {
                assert_eq!(listing(&solution, skip as u128), whole[skip * 4..]);
            }
        }
    }
}

#[test]
fn any_move_of_the_tallest_tower_agrees_with_the_bit_trick() {
    let start = tower(3, Variant::Classic, 64);
    let (solution, mut rng) = (solve(&start, &start.gathered(1)), Rng::new(4));
    for number in (0..1000).map(|_| u128::from(rng.bits())).chain([1, 1 << 63, u64::MAX.into()]) {
        let shift = solution.shift(number - 1).unwrap();
        let known = (number.trailing_zeros(), (number & (number - 1)) % 3, ((number | (number - 1)) + 1) % 3);
        assert_eq!((shift.disc.into(), shift.play.from.into(), shift.play.to.into()), known);
    }
    assert_eq!(solution.shift(u64::MAX.into()), None);
}

#[test]
fn the_counter_gives_the_moves_of_the_recursion() {
    let mut rng = Rng::new(8);
    for discs in 1..=64 {
        let start = tower(3, Variant::Classic, discs);
        let (solution, counter) = (solve(&start, &start.gathered(2)), Counter::new(&start).unwrap());
        let last = counter.last_number();
        assert_eq!(u128::from(last), solution.length());
        for number in (0..100).map(|_| 1 + rng.bits() % last).chain([1, last / 2 + 1, last]) {
            assert_eq!(Some(counter.shift(number)), solution.shift(u128::from(number) - 1));
        }
    }
}

#[test]
fn an_endless_listing_stops_when_its_reader_does() {
    let start = tower(3, Variant::Adjacent, 64);
    let solution = solve(&start, &start.gathered(2));
    let mut room = [0; 100];
    assert_eq!(solution.write_moves(0, &mut room[..]).unwrap_err().kind(), io::ErrorKind::WriteZero);
    assert!(room.starts_with(b"1-2\n2-3\n1-2\n3-2\n"));
    assert!(solution.write_trace(0, &mut room[..]).is_err());
}

#[test]
fn a_trace_shows_the_calls_round_each_move() {
    let mut out = Vec::new();
    solve(&classic("3:11"), &classic("3:33")).write_trace(1, &mut out).unwrap();
    let expected = "call discs 1-2 from peg 1 to peg 3\n  move 2: disc 2 from peg 1 to peg 3\n  \
                    call disc 1 from peg 2 to peg 3\n    move 3: disc 1 from peg 2 to peg 3\n";
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn positions_of_different_games_are_refused() {
    let refusal = Solver::default().solve(&classic("3:111"), &classic("3:33"), &Budget::default()).unwrap_err();
    assert_eq!(refusal.to_string(), "the start and the goal must have the same number of discs, not 3 and 2");
}
