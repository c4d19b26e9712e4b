//! From what the user asked for to a game: resumed, dealt, loaded, shared or the daily one.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use parlour_core::{Audience, Game, Options, Seed, Session};
use ratatui::layout::Size;

use crate::files::Board;
use crate::store::sitting::{Found, Sitting};
use crate::store::{Store, record_file, share};
use crate::tui::view::View;

#[derive(Default)]
pub struct Setup {
    pub source: Source,
    /// None for those of the last game.
    pub options: Option<Options>,
    pub seed: Option<Seed>,
}

#[derive(Default)]
pub enum Source {
    /// The latest game if it is unfinished and has the options asked for, and otherwise a new one.
    #[default]
    Resume,
    New,
    Board(Board),
    Code(String),
    Daily,
    Journal(PathBuf),
}

/// Short enough to read out.
pub fn random_seed() -> Seed {
    Seed(fastrand::u64(..1_000_000_000))
}

/// The options of the last game, or the defaults.
pub fn remembered_options<G: Game>(store: &Store) -> Options {
    let defaults = G::INFO.defaults(Audience::Player);
    let remembered = || {
        let bytes = crate::files::read(&store.latest_journal(G::INFO.name)?, record_file::LARGEST_RECORD).ok()?;
        defaults.clone().with_all(&record_file::parse(&bytes).ok()?.0.options).ok()
    };
    remembered().unwrap_or(defaults)
}

impl Setup {
    pub fn of(source: Source) -> Self {
        Self { source, ..Self::default() }
    }

    pub fn new_game(options: Options, seed: Option<Seed>) -> Self {
        Self { source: Source::New, options: Some(options), seed }
    }

    /// The options that deal the board: with no seed given, it is sized to the area that it has.
    pub fn fitted_options<V: View>(&self, board: Option<Size>) -> Options {
        let mut options = self.options.clone().unwrap_or_else(|| V::Game::INFO.defaults(Audience::Player));
        if let (None, Some(board)) = (self.seed, board) {
            V::fit(&mut options, board);
        }
        options
    }

    /// A game at its start, which nothing stores.
    pub fn start<V: View>(&self, board: Option<Size>) -> Result<Session<V::Game>> {
        let (options, seed) = (self.fitted_options::<V>(None), self.seed.unwrap_or_else(random_seed));
        let start = match &self.source {
            Source::Board(given) => given.parse(|bytes| V::Game::load(bytes, &options))?,
            Source::Code(code) => return Ok(share::decode(code)?),
            Source::Daily => return Ok(daily::<V>(jiff::Zoned::now().date())?),
            Source::Resume | Source::New | Source::Journal(_) => V::Game::deal(&self.fitted_options::<V>(board), seed)?,
        };
        Ok(Session::new(start, options.for_dealing(), seed))
    }

    /// A game that is being saved, and anything that the player should know of how it was found.
    pub fn sit<V: View>(mut self, store: &Store, board: Option<Size>) -> Result<(Sitting<V::Game>, Option<String>)> {
        let mut notice = None;
        match (&self.source, self.seed) {
            (Source::Journal(path), _) => {
                return Ok(Found::take(path).context("cannot resume this game")?.resume(store));
            }
            (Source::Resume, None) => match store.latest_journal(V::Game::INFO.name).map(|path| Found::take(&path)) {
                Some(Ok(found)) if self.suits(&found) => return Ok(found.resume(store)),
                Some(Ok(found)) => {
                    notice =
                        found.damage.map(|damage| format!("The last save is damaged, and is left as it is. {damage}."));
                    self.options.get_or_insert_with(|| found.session.options().clone());
                }
                Some(Err(fault)) => {
                    notice = Some(format!("This is a new game, and the last one is left as it is: {fault:#}."));
                }
                None => {}
            },
            _ => {}
        }
        if matches!(self.source, Source::Resume | Source::New) && self.seed.is_none() {
            self.options.get_or_insert_with(|| remembered_options::<V::Game>(store));
        }
        Ok((Sitting::begin(self.start::<V>(board)?, Duration::ZERO, store), notice))
    }

    fn suits<G: Game>(&self, found: &Found<G>) -> bool {
        let same_options = |asked: &Options| asked.fields() == found.session.options().fields();
        !found.session.game().status().is_over() && self.options.as_ref().is_none_or(same_options)
    }
}

/// The seed is the date as digits, such as 20270104, and the board is dealt before anybody has moved.
pub fn daily<V: View>(date: jiff::civil::Date) -> parlour_core::Result<Session<V::Game>> {
    let seed = Seed(date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64);
    let defaults = V::Game::INFO.defaults(Audience::Player);
    let options = V::DAILY_OPTIONS.iter().try_fold(defaults, |options, (name, value)| options.with(name, value))?;
    let start = Session::<V::Game>::deal(options.clone(), seed)?.dealt_start()?;
    Ok(Session::new(start, options, seed))
}
