//! The engine wins from the standard start in the known number of moves.

use parlour_core::{Audience, Budget, Engine, Game, Seed};
use parlour_hanoi::{Hanoi, HanoiEngine};

#[test]
fn the_engine_wins_in_the_known_number_of_moves() {
    for (pegs, variant, known) in [(3, "classic", 31), (4, "classic", 13), (3, "cyclic", 163), (3, "adjacent", 242)] {
        let options =
            Hanoi::INFO.defaults(Audience::Script).with("pegs", pegs).unwrap().with("variant", variant).unwrap();
        let (mut game, mut moves) = (Hanoi::deal(&options, Seed(0)).unwrap(), 0);
        while let Some(play) = HanoiEngine::new(&options).choose(game.position(), 0, &Budget::default()).unwrap() {
            game.play(play, None).unwrap();
            moves += 1;
        }
        assert_eq!(moves, known);
    }
}
