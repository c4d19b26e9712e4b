//! The one list of games, and the adapter through which everything else uses a game without naming it.

use std::marker::PhantomData;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::ArgMatches;
use parlour_core::{Game, Info, OptionSpec, Options, Record, Session, refuse, text};

use crate::cli::protocol::{Seat, Table};
use crate::cli::{self, Extra};
use crate::setup::Setup;
use crate::store::Store;
use crate::store::summary::Outcome;
use crate::tui::action::Action;
use crate::tui::screen::{Context, Screen};
use crate::tui::screens::preview::{Preview, preview};
use crate::tui::screens::{self, Destination};
use crate::tui::view::View;
use crate::tui::views;

pub static ALL: &[&dyn Cabinet] = &[
    &Entry::<views::hanoi::HanoiView>::new(cli::games::hanoi::EXTRAS),
    &Entry::<views::mines::MinesView>::new(cli::games::mines::EXTRAS),
    &Entry::<views::maze::MazeView>::new(cli::games::maze::EXTRAS),
    &Entry::<views::dots::DotsView>::new(cli::games::dots::EXTRAS),
    &Entry::<views::twenty48::Twenty48View>::new(cli::games::twenty48::EXTRAS),
];

/// The game with this name or alias.
pub fn find(name: &str) -> parlour_core::Result<&'static dyn Cabinet> {
    let is_named =
        |info: &Info| info.aliases.iter().chain([&info.name]).any(|own| own.eq_ignore_ascii_case(name.trim()));
    match ALL.iter().find(|game| is_named(game.info())) {
        Some(game) => Ok(*game),
        None => {
            let names = text::either(ALL.iter().map(|game| game.info().name));
            refuse!("{} is not a game: expected {names}", text::quote(name))
        }
    }
}

/// A game with its types erased.
pub trait Cabinet: Sync {
    fn info(&self) -> &'static Info;
    fn actions(&self) -> &'static [Action];
    fn watch_options(&self) -> &'static [OptionSpec];
    /// The commands that only this game has.
    fn extras(&self) -> &'static [Extra];

    /// Runs `parlour GAME ...`.
    fn run(&self, matches: &ArgMatches) -> Result<ExitCode>;
    /// Runs `parlour review` or, without a screen, `parlour replay`.
    fn print_record(&self, record: &Record, how: cli::record::Printing) -> Result<()>;
    fn play_plain(&self, setup: Setup, store: &Store) -> Result<()>;
    /// This game's place in the protocol.
    fn table(&self) -> Box<dyn Table>;

    fn screen(&self, destination: Destination, context: &mut Context) -> Result<Box<dyn Screen>>;
    fn preview(&self, store: &Store) -> Option<Box<dyn Preview>>;
    fn remembered_options(&self, store: &Store) -> Options;
    fn outcome(&self, record: &Record) -> parlour_core::Result<Outcome>;
}

pub struct Entry<V>(&'static [Extra], PhantomData<fn() -> V>);

impl<V> Entry<V> {
    pub const fn new(extras: &'static [Extra]) -> Self {
        Self(extras, PhantomData)
    }
}

impl<V: View> Cabinet for Entry<V> {
    fn info(&self) -> &'static Info {
        V::Game::INFO
    }

    fn actions(&self) -> &'static [Action] {
        V::ACTIONS
    }

    fn watch_options(&self) -> &'static [OptionSpec] {
        V::WATCH_OPTIONS
    }

    fn extras(&self) -> &'static [Extra] {
        self.0
    }

    fn run(&self, matches: &ArgMatches) -> Result<ExitCode> {
        cli::game::run::<V>(matches, self.0)
    }

    fn print_record(&self, record: &Record, how: cli::record::Printing) -> Result<()> {
        cli::record::print(&Session::<V::Game>::from_record(record)?, how)
    }

    fn play_plain(&self, setup: Setup, store: &Store) -> Result<()> {
        cli::plain::play::<V>(setup, store)
    }

    fn table(&self) -> Box<dyn Table> {
        Box::new(Seat::<V::Game>::default())
    }

    fn screen(&self, destination: Destination, context: &mut Context) -> Result<Box<dyn Screen>> {
        screens::open::<V>(destination, context)
    }

    fn preview(&self, store: &Store) -> Option<Box<dyn Preview>> {
        preview::<V>(store)
    }

    fn remembered_options(&self, store: &Store) -> Options {
        crate::setup::remembered_options::<V::Game>(store)
    }

    fn outcome(&self, record: &Record) -> parlour_core::Result<Outcome> {
        Ok(Outcome::of(&Session::<V::Game>::from_record(record)?, Duration::from_millis(record.ms)))
    }
}

/// The entry of a game whose type is known.
pub fn of<G: Game>() -> &'static dyn Cabinet {
    find(G::INFO.name).expect("every game with a view is in the list")
}
