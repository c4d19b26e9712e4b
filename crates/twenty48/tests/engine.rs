//! The engine: its packed board against the rules, its budgets, its strength and its judgement.

use parlour_core::{Audience, Budget, Direction, Engine, Game, Limit, Rng, Seed, Verdict};
use parlour_twenty48::network::{Packed, ROW_SLIDES, patterns};
use parlour_twenty48::{BENCH_POSITIONS, Board, Expectimax, Twenty48, casual_boards, face};

fn nodes(work: u64) -> Budget {
    Budget::new(Limit::Work(work))
}

fn board(written: &str) -> Board {
    written.parse().expect("a board")
}

fn play(mut game: Twenty48, work: u64, most_moves: u64, seed: u64) -> Twenty48 {
    let mut engine = Expectimax::default();
    for made in 0..most_moves {
        let Some(best) = engine.choose(game.position(), 0, &nodes(work)).expect("a move") else { break };
        game.advance(best, Seed(seed), made).expect("a legal move");
    }
    game
}

fn opening(size: usize, seed: u64) -> Twenty48 {
    let options = Twenty48::INFO.defaults(Audience::Script).with("size", size).expect("a size");
    Twenty48::deal(&options, Seed(seed)).expect("a game")
}

#[test]
fn the_packed_board_slides_as_the_rules_do() {
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let least = rng.below(12);
        let ranks: [u8; 16] = std::array::from_fn(|_| if rng.below(4) == 0 { 0 } else { least + rng.below(4) } as u8);
        let packed = Packed(ranks.iter().rev().fold(0, |bits, &rank| bits << 4 | u64::from(rank)));
        let Ok(board) = ranks.map(|rank| face(rank).to_string()).join(" ").parse::<Board>() else { continue };
        for (direction, slid) in Direction::ALL.into_iter().zip(ROW_SLIDES.of(packed)) {
            assert_eq!(slid.ranks(), board.slide(direction).map_or(board, |slid| slid.board).ranks());
        }
        assert_eq!(patterns(packed), patterns(packed.transposed()));
    }
}

#[test]
fn large_tiles_count_only_by_their_order() {
    let packed = |written| Packed::new(board(written).ranks());
    let early = packed("2048 1024 512 512/256 4 0 0/0 0 0 0/0 0 0 2");
    assert_eq!(packed("131072 8192 2048 2048/256 4 0 0/0 0 0 0/0 0 0 2"), early);
    assert_eq!(early.misplaced(), 0);
    assert_eq!(packed("0 0 0 8192/0 0 1024 4096/0 0 0 2/0 0 0 512").misplaced(), 1);
}

#[test]
fn the_last_chain_of_the_largest_game_is_merged() {
    let start = board("65536 32768 16384 8192/512 1024 2048 4096/256 128 64 32/4 4 8 16");
    let reached = (0..4).filter(|&seed| play(start.into(), 2000, 60, seed).position().top_rank() == 17).count();
    assert_eq!(reached, 4);
}

#[test]
fn every_legal_move_is_valued_even_among_the_largest_tiles() {
    let start = board("131072 131072 65536 32768/2048 4096 8192 16384/1024 512 0 0/0 0 0 0");
    let analysis = Expectimax::default().analyse(&start, &Budget::default()).unwrap();
    assert_eq!(analysis.moves.len(), 3);
    assert!(
        analysis.findings.outlook(Direction::Left).is_some_and(|left| left.value > 0.0 && left.chance == Some(1.0))
    );
}

#[test]
fn a_glance_at_each_move_is_enough_to_play_well() {
    let mean = |size, games, most_moves| {
        (0..games).map(|seed| play(opening(size, seed), 1, most_moves, seed).points()).sum::<u64>() / games
    };
    assert!(mean(3, 20, u64::MAX) > 1500);
    assert!(mean(4, 3, u64::MAX) > 150_000);
    assert!(mean(5, 1, 2000) > 35_000);
}

#[test]
fn a_work_budget_gives_the_same_answer_whatever_came_before() {
    let mut used = Expectimax::default();
    for position in BENCH_POSITIONS.iter().copied().map(board) {
        let [fresh, again] =
            [&mut Expectimax::default(), &mut used].map(|engine| engine.analyse(&position, &nodes(20_000)));
        let (fresh, again) = (fresh.unwrap(), again.unwrap());
        assert_eq!(fresh.moves, again.moves);
        assert!(fresh.findings.nodes < 20_100 && fresh.findings.depth >= 2);
        assert!(fresh.moves.is_sorted_by(|one, next| one.value.number.to_f64() >= next.value.number.to_f64()));
    }
}

#[test]
fn threads_agree_with_one_thread() {
    let position = board(BENCH_POSITIONS[4]);
    let value = |threads| {
        let analysis = Expectimax::default().analyse(&position, &Budget { threads, ..nodes(400_000) }).unwrap();
        analysis.findings.outlooks[0].value
    };
    assert!((value(1) - value(3)).abs() < 0.02);
}

#[test]
fn a_cancelled_search_still_gives_a_move() {
    let budget = nodes(u64::MAX);
    budget.cancel.cancel();
    assert!(Expectimax::default().analyse(&board(BENCH_POSITIONS[2]), &budget).unwrap().best.is_some());
}

#[test]
fn a_planted_blunder_is_found_and_the_best_move_is_not_blamed() {
    let verdict = |position: &Board, played| {
        let judgement = Expectimax::default().judge(position, played, &Budget::default()).unwrap();
        Expectimax::SCALE.verdict(judgement.loss, judgement.exact)
    };
    // Right merges the 4s and leaves no pair; left brings a 64 under a 64.
    assert_eq!(verdict(&board("8 16 32 2/128 256 8 16/16 64 32 2/4 4 64 16"), Direction::Right), Verdict::Blunder);
    for position in casual_boards(4, 8, Rng::new(3)).step_by(40).take(50) {
        if let Some(best) = Expectimax::default().analyse(&position, &Budget::default()).unwrap().best {
            assert_eq!(verdict(&position, best), Verdict::Best);
        }
    }
}

#[test]
fn large_tiles_out_of_order_leave_a_fair_chance() {
    // Each with the share of 50 games from it that made the next tile.
    for (written, reached) in [
        ("0 0 0 2/0 0 2 4/0 4 8 16/32 64 16384 1024", 0.56),
        ("0 0 0 2/0 0 2 4/0 4 16384 16/32 64 8 2", 0.42),
        ("0 0 0 2/0 0 2 4/0 4 8 16/32 512 8192 1024", 0.8),
    ] {
        let findings = Expectimax::default().analyse(&board(written), &Budget::default()).unwrap().findings;
        assert!((findings.outlooks[0].chance.unwrap() - reached).abs() < 0.2, "{written}: {findings:?}");
    }
}
