//! What every game must do, checked the same way for all of them.

#![cfg(test)]

use parlour::store::{record_file, share};
use parlour_core::{Audience, Budget, Engine, Game, Limit, Options, Reason, Rng, Seed, Session, Verdict};

/// Options as `name=value` words.
fn options<G: Game>(written: &str) -> Options {
    let pairs = written.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.fold(G::INFO.defaults(Audience::Script), |options, (name, value)| options.with(name, value).unwrap())
}

/// All that can be seen of a game.
fn picture<G: Game>(game: &G) -> String {
    let seen = (game.status(), game.score(), game.side(), game.legal_moves(), game.state_fields());
    format!("{} {seen:?}\n{}", game.position(), game.diagram())
}

fn quick() -> Budget {
    Budget::new(Limit::Work(2000))
}

/// Seeded games of mostly random moves; the engine's help lets some of them get somewhere.
fn games<G: Game>(settings: &[&str]) -> Vec<Session<G>> {
    let play = |written: &str, seed: u64| {
        let mut session = Session::<G>::deal(options::<G>(written), Seed(seed)).unwrap();
        let (mut rng, mut engine) = (Rng::new(seed), G::Engine::seeded(session.options(), Seed(seed)));
        while let Some(&random) = rng.pick(&session.game().legal_moves()).filter(|_| session.turns().len() < 120) {
            let game = session.game();
            let helped = (rng.below(6) < seed as usize).then(|| engine.choose(game.position(), game.side(), &quick()));
            session.play(helped.and_then(Result::unwrap).unwrap_or(random), 7 * session.turns().len() as u64).unwrap();
        }
        session
    };
    settings.iter().flat_map(|written| (0..=6).map(move |seed| play(written, seed))).collect()
}

/// The game before each move, and at the end.
fn states<G: Game>(session: &Session<G>) -> Vec<G> {
    let mut states = vec![session.start().clone()];
    for turn in session.turns() {
        let mut next = states[states.len() - 1].clone();
        next.play(turn.play, turn.deal.as_ref()).unwrap();
        states.push(next);
    }
    states
}

fn seeds_fix_games<G: Game>(settings: &[&str]) {
    let records = || games::<G>(settings).iter().map(Session::record).collect::<Vec<_>>();
    assert_eq!(records(), records());
}

fn undo_and_redo_retrace_every_state<G: Game>(settings: &[&str]) {
    for mut session in games::<G>(settings) {
        let (pictures, record) = (states(&session).iter().map(picture).collect::<Vec<_>>(), session.record());
        for before in pictures.iter().rev().skip(1) {
            session.undo().unwrap();
            assert_eq!(&picture(session.game()), before);
        }
        assert!(session.undo().is_err());
        let mut again = session.clone();
        for after in &pictures[1..] {
            let turn = session.redo().unwrap().clone();
            assert_eq!(&picture(session.game()), after);
            again.play(turn.play, turn.ms).unwrap();
        }
        assert!(session.redo().is_err());
        assert_eq!(again.record(), record, "playing the same moves after undo must not roll again");
    }
}

fn positions_and_moves_survive_as_text<G: Game>(settings: &[&str]) {
    for session in games::<G>(settings) {
        for game in states(&session) {
            let written = game.position().to_string();
            assert!(written.is_ascii() && !written.contains('\n'));
            assert_eq!(G::examine(written.as_bytes(), session.options()).unwrap().0.to_string(), written);
            assert_eq!(game.legal_moves().is_empty(), game.status().is_over(), "{written}");
            for play in game.legal_moves().into_iter().take(30) {
                let name = G::move_name(game.position(), play);
                assert_eq!(G::parse_move(game.position(), &name), Ok(play));
                assert_eq!(G::parse_move(game.position(), &name.to_uppercase()), Ok(play));
            }
        }
    }
}

fn records_replay_without_their_seed<G: Game>(settings: &[&str]) {
    for mut session in games::<G>(settings) {
        session.seek(session.turns().len() * 2 / 3);
        let (mut record, fault) = record_file::parse(&serde_json::to_vec_pretty(&session.record()).unwrap()).unwrap();
        assert_eq!((&record, fault), (&session.record(), None));
        record.seed.0 += 1000;
        let mut replayed = Session::<G>::from_record(&record).unwrap();
        assert_eq!(replayed.record(), record);
        for copy in [&mut session, &mut replayed] {
            copy.seek(usize::MAX);
        }
        assert_eq!(picture(replayed.game()), picture(session.game()));
    }
}

fn share_codes_give_the_same_game<G: Game>(settings: &[&str]) {
    for session in games::<G>(settings) {
        let code = share::encode(&session).unwrap();
        let shared = share::decode::<G>(&code).unwrap();
        assert_eq!(picture(shared.game()), picture(&session.dealt_start().unwrap()));
        assert_eq!((shared.seed(), shared.options().fields()), (session.seed(), session.options().fields()));
        assert_eq!(share::encode(&Session::<G>::from_record(&shared.record()).unwrap()).unwrap(), code);
        assert!(share::decode::<G>(&code[..code.len() - 2]).is_err());
    }
}

fn illegal_moves_change_nothing<G: Game>(settings: &[&str]) {
    let mut refused = 0;
    for session in games::<G>(settings) {
        let states = states(&session);
        let mut candidates: Vec<G::Move> = session.turns().iter().map(|turn| turn.play).take(25).collect();
        candidates.extend(session.start().legal_moves().iter().take(10));
        for game in states.iter().step_by(3).chain(states.last()) {
            let (before, legal) = (picture(game), game.legal_moves());
            for play in &candidates {
                let mut tried = game.clone();
                let accepted = tried.advance(*play, Seed(1), 0).is_ok();
                // Where moves are not listed, one move may have a second name, as opening a number chords.
                let is_alias = accepted && !G::INFO.lists_moves;
                assert!(accepted == legal.contains(play) || is_alias, "{play:?} in {before}");
                assert_eq!(accepted, picture(&tried) != before, "{play:?} in {before}");
                refused += usize::from(!accepted);
            }
        }
    }
    assert!(refused > 100);
}

fn engines_give_legal_moves_with_reasons<G: Game>(settings: &[&str]) {
    for session in games::<G>(settings) {
        let mut engine = G::Engine::seeded(session.options(), Seed(0));
        let states = states(&session);
        for game in states.iter().step_by(7).chain(states.last()) {
            let (position, legal) = (game.position(), game.legal_moves());
            let analysis = engine.analyse(position, &quick()).unwrap();
            let (why, pointer) = (analysis.reason.to_string(), analysis.reason.pointer());
            assert!(why.is_ascii() && why.ends_with('.') && why.len() <= 160 && !pointer.is_empty(), "{why}");
            assert_eq!(analysis.best.is_none(), game.status().is_over(), "{position}");
            assert!(
                analysis
                    .moves
                    .iter()
                    .map(|candidate| &candidate.play)
                    .chain(&analysis.best)
                    .all(|play| legal.contains(play))
            );
            if let Some(best) = analysis.best {
                let judgement = engine.judge(position, best, &quick()).unwrap();
                let verdict = G::Engine::SCALE.verdict(judgement.loss, judgement.exact);
                assert!(judgement.loss >= 0.0 && judgement.evaluation.is_finite());
                assert!(
                    !judgement.exact || verdict < Verdict::Blunder || !analysis.value.unwrap().is_exact(),
                    "{position}"
                );
            }
        }
    }
}

/// The bytes with a few of them changed, dropped, doubled or replaced by an awkward piece.
fn mangled(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const PIECES: [&str; 12] =
        ["0", "-1", "99999999999999999999", "4294967296", "\n", "/", ":", ",", "\"", "é", "\x1b[2J", "\u{feff}"];
    let mut bytes = bytes.to_vec();
    for _ in 0..=rng.below(3) {
        let from = rng.below(bytes.len() + 1);
        let to = (from + rng.below(3) * rng.below(6)).min(bytes.len());
        let piece = match rng.below(4) {
            0 => vec![rng.bits() as u8],
            1 => bytes[from..to].repeat(rng.below(3)),
            2 => rng.pick(&bytes).into_iter().copied().collect(),
            _ => PIECES[rng.below(PIECES.len())].into(),
        };
        bytes.splice(from..to, piece);
    }
    bytes
}

/// `PARLOUR_FUZZ` multiplies the rounds, for a long run.
fn mangled_input_is_read_or_refused<G: Game>(settings: &[&str]) {
    let rounds = 40 * std::env::var("PARLOUR_FUZZ").map_or(1, |times| times.parse().unwrap());
    let (mut rng, mut read, mut refused) = (Rng::new(1), 0, 0);
    for mut session in games::<G>(settings) {
        session.seek(rng.below(20));
        session.forget_undone();
        let (options, position) = (session.options(), session.game().position().to_string());
        let (record, packed) = (serde_json::to_vec(&session.record()).unwrap(), session.dealt_start().unwrap().pack());
        let mut engine = G::Engine::new(options);
        for _ in 0..rounds {
            let from_record = record_file::parse(&mangled(&record, &mut rng))
                .and_then(|(record, _)| Session::<G>::from_record(&record));
            let code =
                String::from_utf8_lossy(&mangled(share::encode(&session).unwrap().as_bytes(), &mut rng)).into_owned();
            let games = [
                from_record.map(|session| session.game().clone()),
                share::decode::<G>(&code).map(|session| session.game().clone()),
                G::load(&mangled(session.start().start_line().as_bytes(), &mut rng), options),
                G::unpack(&mangled(&packed, &mut rng), options),
            ];
            let examined = G::examine(&mangled(position.as_bytes(), &mut rng), options).map(|(position, _)| position);
            let positions = games
                .into_iter()
                .map(|game| game.inspect(|game| drop(picture(game))).map(|game| game.position().clone()));
            for position in positions.chain([examined]) {
                match position.and_then(|position| engine.analyse(&position, &Budget::new(Limit::Work(100)))) {
                    Ok(_) => read += 1,
                    Err(fault) => {
                        assert!(!fault.to_string().contains(char::is_control), "{fault:?}");
                        refused += 1;
                    }
                }
            }
        }
    }
    assert!(read > 20 && refused > 20, "{read} read, {refused} refused");
}

macro_rules! conforms {
    ($($module:ident: $game:ty, $settings:expr;)*) => {
        $(mod $module {
            conforms!(@ $game, $settings; seeds_fix_games undo_and_redo_retrace_every_state
                positions_and_moves_survive_as_text records_replay_without_their_seed share_codes_give_the_same_game
                illegal_moves_change_nothing engines_give_legal_moves_with_reasons mangled_input_is_read_or_refused);
        })*

        #[test]
        fn every_game_is_checked() {
            let listed: Vec<_> = parlour::games::ALL.iter().map(|game| game.info().name).collect();
            assert_eq!(listed, [$(<$game>::INFO.name),*]);
        }
    };
    (@ $game:ty, $settings:expr; $($check:ident)*) => {
        $(#[test]
        fn $check() {
            super::$check::<$game>($settings);
        })*
    };
}

conforms! {
    hanoi: parlour_hanoi::Hanoi, &["", "discs=1", "discs=6 pegs=4 scramble=true", "discs=3 variant=cyclic", "discs=64"];
    mines: parlour_mines::Mines, &["", "level=beginner start=no-guess", "width=7 height=1 mines=2", "level=expert start=opening"];
    maze: parlour_maze::Maze, &["", "width=2 height=1", "width=5 height=6 generator=wilson braid=0.5"];
    dots: parlour_dots::Dots, &["", "rows=1 cols=1", "rows=2 cols=4 first=hard second=human symbols=éZ"];
    twenty48: parlour_twenty48::Twenty48, &["", "size=3", "size=8"];
}
