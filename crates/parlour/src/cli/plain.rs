//! Plain mode: every game as lines of text with typed moves, for screen readers and pipes.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use parlour_core::{Assist, Budget, Engine, Game, Reason, text};

use crate::bot::{self, Bot};
use crate::setup::Setup;
use crate::store::sitting::Sitting;
use crate::store::{Store, share};
use crate::tui::screens::WatchSetup;
use crate::tui::view::View;
use crate::{files, games, words};

const LONGEST_LINE: u64 = 1 << 16;
const COMMANDS: &str = "Other commands: hint, undo, redo, board, moves, new, review, code, help, quit.";

/// Prints a line that holds no control codes.
pub fn say(line: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", text::printable(line.as_ref()))?)
}

pub fn show<G: Game>(game: &G) -> Result<()> {
    game.diagram().lines().try_for_each(say)
}

pub fn tell_move<G: Game>(number: u64, game: &G, play: G::Move, event: &G::Event) -> Result<()> {
    say(format!("{number}. {}: {}", G::move_name(game.position(), play), game.narrate(event)))
}

pub fn tell_ending<G: Game>(game: &G, moves_made: usize) -> Result<()> {
    say(if game.status().is_over() { game.ending(moves_made) } else { "The game is unfinished.".into() })
}

/// The next line that is not blank; None when the input ends.
fn ask() -> Result<Option<String>> {
    loop {
        if io::stdin().is_terminal() {
            write!(io::stdout(), "> ")?;
            io::stdout().flush()?;
        }
        match files::read_line(&mut io::stdin().lock(), LONGEST_LINE) {
            Ok(Some(line)) if line.is_empty() => {}
            Err(error) if error.kind() == io::ErrorKind::InvalidData => say(words::sentence(&error.to_string()))?,
            line => return Ok(line?),
        }
    }
}

pub fn menu(store: &Store) -> Result<()> {
    for (number, game) in (1..).zip(games::ALL) {
        say(format!("{number}. {}: {}", game.info().name, words::sentence(game.info().summary)))?;
    }
    say("Type a game's name or number, or quit.")?;
    while let Some(line) = ask()?.filter(|line| !matches!(line.to_lowercase().as_str(), "q" | "quit" | "exit")) {
        let numbered = line.parse::<usize>().ok().and_then(|number| games::ALL.get(number.checked_sub(1)?));
        match numbered.copied().map_or_else(|| games::find(&line), Ok) {
            Ok(game) => return game.play_plain(Setup::default(), store),
            Err(fault) => say(words::sentence(&fault.to_string()))?,
        }
    }
    Ok(())
}

/// Prints the engine's moves: as fast as it plays, unless a speed was given.
pub fn watch<V: View>(setup: &WatchSetup) -> Result<()> {
    let request = setup.request::<V>(None)?;
    let (mut game, budget) = (request.game, Budget::new(request.limit));
    let mut engine = <V::Game as Game>::Engine::seeded(&request.options, request.seed);
    let mut bot = setup.bot.clone().map(|bot| Bot::new(bot, |remark| drop(writeln!(io::stderr(), "{remark}"))));
    if let Some(bot) = &mut bot {
        crate::exit_on_signals()?;
        bot.ready()?;
    }
    show(&game)?;
    let mut moves = 0;
    while !game.status().is_over() {
        let (play, event) = match &mut bot {
            Some(bot) if bot::seat(&game)? == game.side() => bot.play(&mut game, request.seed, 0, moves)?,
            _ => match engine.choose(game.position(), game.side(), &budget)? {
                Some(play) => (play, game.advance(play, request.seed, moves)?),
                None => return say(engine.analyse(game.position(), &budget)?.reason.to_string()),
            },
        };
        moves += 1;
        tell_move(moves, &game, play, &event)?;
        if let Some(speed) = setup.speed {
            std::thread::sleep(std::time::Duration::from_secs_f64(1.0 / speed));
        }
    }
    show(&game)?;
    tell_ending(&game, moves as usize)
}

pub fn play<V: View>(mut setup: Setup, store: &Store) -> Result<()> {
    loop {
        let (sitting, notice) = setup.sit::<V>(store, None)?;
        notice.map_or(Ok(()), say)?;
        let engine = Engine::seeded(sitting.session().options(), sitting.session().seed());
        let mut dialogue = Dialogue { sitting, engine, said_unsaved: false };
        if !dialogue.run()? {
            return Ok(());
        }
        dialogue.sitting.set_aside();
        setup = Setup::new_game(dialogue.sitting.session().options().clone(), None);
    }
}

struct Dialogue<G: Game> {
    sitting: Sitting<G>,
    engine: G::Engine,
    said_unsaved: bool,
}

impl<G: Game> Dialogue<G> {
    /// Returns whether the player wants another game.
    fn run(&mut self) -> Result<bool> {
        let session = self.sitting.session();
        let resumed = session.turns().len();
        let resumed =
            if resumed > 0 { format!(" Resumed after {}.", text::counted(resumed, "move")) } else { String::new() };
        say(format!("{}: {}, seed {}.{resumed}", G::INFO.title, session.game().setting(), session.seed()))?;
        say(format!("Type {}. {COMMANDS}", G::INFO.notation))?;
        self.sitting.set_attended(true);
        self.go_on()?;
        while let Some(line) = ask()? {
            let done = match line.to_lowercase().as_str() {
                "q" | "quit" | "exit" => break,
                "n" | "new" => return Ok(true),
                command => self.obey(command, &line),
            };
            match done.map_err(anyhow::Error::downcast::<parlour_core::Error>) {
                Err(Ok(refusal)) => say(words::sentence(&refusal.to_string()))?,
                Err(Err(failure)) => return Err(failure),
                Ok(()) => {}
            }
        }
        Ok(false)
    }

    fn obey(&mut self, command: &str, line: &str) -> Result<()> {
        let (session, game) = (self.sitting.session(), self.sitting.game());
        match command {
            "?" | "help" => {
                G::INFO.rules.iter().try_for_each(say)?;
                return say(format!("Type {}. {COMMANDS}", G::INFO.notation));
            }
            "board" => return show(game),
            "moves" => {
                let names: Vec<_> =
                    game.legal_moves().into_iter().take(400).map(|play| session.move_name(play)).collect();
                return say(if names.is_empty() { "There is no legal move.".into() } else { names.join("; ") });
            }
            "code" => return say(share::encode(session)?),
            "review" => {
                if !game.status().is_over() {
                    self.sitting.assist(Assist::Hint);
                }
                let budget = Budget { threads: crate::cores(), ..Budget::default() };
                return super::record::print_review(self.sitting.session(), &budget, false);
            }
            "t" | "hint" => return self.hint(),
            "u" | "undo" => self.sitting.undo()?,
            "r" | "redo" => self.sitting.redo()?,
            _ => self.play(G::parse_move(game.position(), line)?)?,
        }
        self.go_on()
    }

    fn hint(&mut self) -> Result<()> {
        let game = self.sitting.game();
        if game.status().is_over() {
            return Err(parlour_core::Error::game_over().into());
        }
        let analysis = self.engine.analyse(game.position(), &Budget::default())?;
        let (pointer, advice) =
            (analysis.best.map(|_| analysis.reason.pointer()), words::advice(game.position(), &analysis));
        self.sitting.assist(Assist::Hint);
        pointer.into_iter().chain([advice]).try_for_each(say)
    }

    fn play(&mut self, play: G::Move) -> Result<()> {
        self.sitting.play(play)?;
        let turns = self.sitting.session().turns();
        turns.last().map_or(Ok(()), |turn| tell_move(turns.len() as u64, self.sitting.game(), play, &turn.event))
    }

    /// Lets the computer move, and shows how things stand.
    fn go_on(&mut self) -> Result<()> {
        while self.sitting.is_computers_turn() {
            let game = self.sitting.game();
            let Some(play) = self.engine.choose(game.position(), game.side(), &Budget::default())? else { break };
            self.play(play)?;
        }
        let fault = self.sitting.save_fault();
        if !std::mem::replace(&mut self.said_unsaved, fault.is_some()) {
            fault.map_or(Ok(()), say)?;
        }
        let game = self.sitting.game();
        show(game)?;
        if game.status().is_over() {
            tell_ending(game, self.sitting.session().turns().len())?;
            say("Type new, review, undo or quit.")?;
        }
        Ok(())
    }
}
