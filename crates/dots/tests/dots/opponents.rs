//! The four levels.

use std::collections::BTreeSet;

use parlour_core::{Budget, Engine, Game, Limit, Number, Rng, Seed, Value};
use parlour_dots::{Dots, DotsEngine, Edge, Level, Method, Offer, Position};

use crate::support::{Minimax, engine, game, options, position, random_position};

fn player(level: Level, seed: u64) -> DotsEngine {
    DotsEngine::seeded(&options().with("first", level.name()).unwrap(), Seed(seed))
}

fn choose(engine: &mut DotsEngine, position: &Position) -> Edge {
    engine.choose(position, 0, &Budget::default()).unwrap().unwrap()
}

/// The first side's final lead.
fn play(board: &str, levels: [Level; 2], seed: u64, limit: Limit) -> i32 {
    let options = options().with("first", levels[0].name()).unwrap().with("second", levels[1].name()).unwrap();
    let (mut game, mut engine) =
        (Dots::new(position(board), &options).unwrap(), DotsEngine::seeded(&options, Seed(seed)));
    while let Some(edge) = engine.choose(game.position(), game.side(), &Budget::new(limit)).unwrap() {
        game.play(edge, None).unwrap();
    }
    assert!(game.status().is_over());
    game.scores()[0] as i32 - game.scores()[1] as i32
}

#[test]
fn medium_takes_boxes_and_otherwise_gives_the_fewest_away() {
    let (mut rng, mut medium) = (Rng::new(1), player(Level::Medium, 1));
    for _ in 0..2000 {
        let position = random_position(30, &mut rng);
        let (edge, given) = (choose(&mut medium, &position), |edge| Offer::of(&position.with(edge)).boxes.len());
        match position.open_edges().any(|edge| position.takes_a_box(edge)) {
            true => assert!(position.takes_a_box(edge), "{position}"),
            false => assert_eq!(Some(given(edge)), position.open_edges().map(given).min(), "{position}"),
        }
    }
}

#[test]
fn hard_and_master_double_deal_and_medium_does_not() {
    // The last two boxes of the top row are on offer, and the bottom row is a chain of five.
    let position = position("2x5:111111111111111 111100 000000");
    let names = Level::ALL.map(|level| position.size().edge_name(choose(&mut player(level, 1), &position)));
    assert_eq!(names[1..], ["e2-e3", "f2-f3", "f2-f3"]);
}

#[test]
fn master_plays_a_best_move_and_varies_among_them() {
    let (mut rng, mut master) = (Rng::new(2), player(Level::Master, 1));
    for _ in 0..1000 {
        let position = random_position(14, &mut rng);
        let truth = Minimax::new(&position);
        assert_eq!(truth.value_of(&position, choose(&mut master, &position)), truth.value(&position), "{position}");
    }
    let openings: BTreeSet<_> =
        (0..20).map(|seed| choose(&mut player(Level::Master, seed), &position("2x2"))).collect();
    assert!(openings.len() >= 4, "{openings:?}");
}

#[test]
fn each_level_outscores_the_one_below() {
    for (pair, games) in Level::ALL.windows(2).zip([40, 40, 10]) {
        let lead = |seed: u64| match seed % 2 {
            0 => play("4x4", [pair[1], pair[0]], seed, Limit::Work(100_000)),
            _ => -play("4x4", [pair[0], pair[1]], seed, Limit::Work(100_000)),
        };
        assert!((0..games).map(lead).sum::<i32>() > games as i32, "{pair:?}");
    }
}

#[test]
fn every_level_finishes_the_smallest_and_largest_boards_and_repeats_itself() {
    for (board, level) in ["1x1", "1x12", "12x12"].into_iter().flat_map(|board| Level::ALL.map(|level| (board, level)))
    {
        let lead = play(board, [level, Level::Medium], 7, Limit::Work(2000));
        assert!(board == "12x12" || lead == play(board, [level, Level::Medium], 7, Limit::Work(2000)));
    }
}

/// The book is made of keys, so this also fails if they change and it is not written again.
#[test]
fn the_book_opens_small_boards_perfectly_without_any_search() {
    for (board, lead) in [("1x12", 0), ("6x2", 2), ("3x4", 0), ("3x5", -1), ("4x4", 0)] {
        let analysis = engine().analyse(&position(board), &Budget::new(Limit::Work(1))).unwrap();
        assert_eq!(analysis.value, Some(Value::exact(Number::Whole(lead))), "{board}");
    }
}

#[test]
fn the_book_holds_the_value_until_the_search_can_take_over() {
    let (mut rng, no_search) = (Rng::new(3), Budget::new(Limit::Work(1)));
    let sides = [("3x5", 0, -1), ("3x5", 1, 1), ("4x4", 0, 0), ("4x4", 1, 0)];
    for (board, side, promised) in sides.into_iter().cycle().take(8) {
        let (mut game, mut master) = (game(board), engine());
        loop {
            let analysis = master.analyse(game.position(), &no_search).unwrap();
            let edge = match game.side() == side {
                true if analysis.findings.method == Method::Search
                    || Offer::of(game.position()).free_edge().is_some() =>
                {
                    analysis.best
                }
                true => break,
                false => rng.pick(&game.legal_moves()).copied(),
            };
            game.play(edge.unwrap(), None).unwrap();
        }
        let value = master.analyse(game.position(), &Budget::default()).unwrap().value.unwrap();
        let lead = game.scores()[side] as f64 - game.scores()[1 - side] as f64 + value.number.to_f64();
        assert!(value.is_exact() && lead >= f64::from(promised), "{}", game.position());
    }
}
