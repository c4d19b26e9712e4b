//! The screens, each written once for all games.

pub mod help;
mod hint;
pub mod history;
pub mod menu;
mod options;
mod play;
mod practice;
pub mod preview;
mod puzzle;
mod replay;
mod review;
pub mod settings;
mod share;
pub mod stats;
mod watch;

use anyhow::Result;
use parlour_core::{Audience, Difficulty, Game, Limit, Options, Record, Seed, Session};
use ratatui::layout::{Rect, Size};

use super::lesson::WatchRequest;
use super::reel::reel;
use super::screen::{Context, Screen};
use super::self_play::SelfPlay;
use super::view::View;
use super::widgets::panel;
use crate::setup::{Setup, Source};

/// A screen of one game, named without its types.
pub enum Destination {
    Play(Setup),
    Watch(WatchSetup),
    Replay { record: Record, speed: Option<f64> },
    Review(Record),
    Practice { difficulty: Option<Difficulty>, seed: Option<Seed> },
}

#[derive(Default)]
pub struct WatchSetup {
    pub setup: Setup,
    pub watch_options: Option<Options>,
    pub speed: Option<f64>,
    pub limit: Limit,
    pub bot: Option<crate::bot::BotCommand>,
}

impl WatchSetup {
    pub fn request<V: View>(&self, board: Option<Size>) -> Result<WatchRequest<V::Game>> {
        let session = self.setup.start::<V>(board)?;
        let mut request = WatchRequest::onward::<V>(&session);
        request.is_dealt = matches!(self.setup.source, Source::New | Source::Resume);
        if request.is_dealt {
            request.options = self.setup.fitted_options::<V>(board);
        }
        request.watch_options = self.watch_options.clone().unwrap_or(request.watch_options);
        Ok(WatchRequest { limit: self.limit, ..request })
    }
}

impl<G: Game> WatchRequest<G> {
    /// A request to go on from where this session stands.
    pub fn onward<V: View<Game = G>>(session: &Session<G>) -> Self {
        Self {
            start: session.start().clone(),
            game: session.game().clone(),
            moves_made: session.turns().len(),
            is_dealt: false,
            options: session.options().clone(),
            watch_options: Options::new(V::WATCH_OPTIONS, Audience::Player),
            seed: session.seed(),
            limit: Limit::Usual,
        }
    }
}

pub fn open<V: View>(destination: Destination, context: &mut Context) -> Result<Box<dyn Screen>> {
    let body = Rect::from((Default::default(), context.body));
    Ok(match destination {
        Destination::Play(setup) => {
            let (sitting, notice) = setup.sit::<V>(&context.store, Some(panel::split(body).0.as_size()))?;
            if let Some(notice) = notice {
                context.say(super::screen::Message::new(super::theme::Tone::Warn, notice));
            }
            Box::new(play::Play::<V>::new(sitting))
        }
        Destination::Watch(setup) => {
            let request = setup.request::<V>(Some(watch::split(body).0.as_size()))?;
            Box::new(match setup.bot {
                Some(bot) => watch::Watch::of::<V>(reel(SelfPlay::<V>::of_bot(request, bot)?), setup.speed),
                None => watch::Watch::new::<V>(request, setup.speed)?,
            })
        }
        Destination::Replay { record, speed } => {
            Box::new(replay::Replay::<V>::playing(Session::from_record(&record)?, speed))
        }
        Destination::Review(record) => Box::new(replay::Replay::<V>::reviewing(Session::from_record(&record)?)),
        Destination::Practice { difficulty, seed } => {
            Box::new(practice::Practice::<V>::new(difficulty, seed, &context.store))
        }
    })
}

impl Context {
    /// Opens a game's screen above the menu, or says why not.
    pub fn go(&mut self, game: &dyn crate::games::Cabinet, destination: Destination) -> bool {
        let returns_here = !matches!(destination, Destination::Play(_));
        let opened = game.screen(destination, self);
        let Some(screen) = self.check(opened) else { return false };
        if returns_here {
            self.open(screen);
        } else {
            self.switch_to(screen);
        }
        true
    }
}
