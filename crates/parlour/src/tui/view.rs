//! What a game adds to the screens: its board, its figures and its gestures. Play, watch, replay, review, practice
//! and the menu all draw a game through its view.

use std::time::Duration;

use anyhow::Result;
use parlour_core::{Analysis, Game, OptionSpec, Options, Seed, Session};
use ratatui::layout::{Rect, Size};

use super::action::{Action, Offer};
use super::canvas::Canvas;
use super::input::Input;
use super::lesson::{Notes, WatchRequest};
use super::reel::{Reel, reel};
use super::screen::Screen;
use super::self_play::SelfPlay;
use super::widgets::panel::Figure;
use crate::store::settings::Settings;

pub type MoveOf<V> = <<V as View>::Game as Game>::Move;

/// A view holds only what the rules do not: the cursor, the scroll, animations, and where it last drew the board.
pub trait View: Clone + Send + 'static {
    type Game: Game;

    /// The game's own actions. Their keys must differ from the shared ones.
    const ACTIONS: &'static [Action] = &[];
    /// Help paragraphs on the digits and the mouse, which the table of keys cannot tell.
    const GESTURES: &'static [&'static str];
    /// Options of `watch` beside the game's own.
    const WATCH_OPTIONS: &'static [OptionSpec] = &[];
    /// How the daily game differs from the defaults.
    const DAILY_OPTIONS: &'static [(&'static str, &'static str)] = &[];
    /// Moves a second when the engine plays or a record is replayed.
    const SPEED: f64;

    /// A view of this game, which is at its start.
    fn new(start: &Self::Game) -> Self;

    /// A good-looking game in progress for the menu, where it gets about 46x15. It takes microseconds, so no engine.
    fn preview() -> parlour_core::Result<Session<Self::Game>>;

    /// Sizes a new game to the board's area. It is not called when the user gave a seed.
    fn fit(_options: &mut Options, _board: Size) {}

    /// The least area in which the board can be played, by scrolling if need be. At most 54x17.
    fn least_size(&self, game: &Self::Game) -> Size;

    /// Draws the board, centred and as large as the area allows.
    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene<Self::Game>);

    /// The side panel, which may be only 16 columns wide. The best result is added below.
    fn figures(&self, scene: &Scene<Self::Game>) -> Vec<Figure>;

    /// The board's keys that work now.
    fn offers(&self, game: &Self::Game) -> Vec<Offer>;

    /// Gets every input first, also once the game is over.
    fn input(&mut self, input: Input, game: &Self::Game, settings: &Settings) -> Response<MoveOf<Self>>;

    /// A move was made: animate it, and follow it.
    fn moved(&mut self, game: &Self::Game, event: &<Self::Game as Game>::Event);

    /// The game changed by undo or seeking: drop animations and half-made moves.
    fn jumped(&mut self, game: &Self::Game);

    /// What the message lines say when nothing else does: how to move, or the half-made move.
    fn prompt(&self, game: &Self::Game) -> String;

    /// What is laid over the board now.
    fn overlay(&self) -> Overlay {
        Overlay::Off
    }

    /// A harder game to offer once this one is over: the label of its key, and its options.
    fn sequel(_game: &Self::Game, _options: &Options) -> Option<(&'static str, Options)> {
        None
    }

    /// What stands beside the board while the engine plays: how it thinks, and what it found here.
    fn notes(game: &Self::Game, analysis: &Analysis<Self::Game>) -> Notes {
        Notes::candidates(game, analysis)
    }

    /// What `watch` shows. Unless the game has a lesson of its own, that is the engine playing.
    fn lesson(request: WatchRequest<Self::Game>) -> Result<Box<dyn Reel>> {
        Ok(reel(SelfPlay::<Self>::new(request)))
    }
}

/// Everything beside the view's own state that a board is drawn from.
pub struct Scene<'a, G: Game> {
    pub game: &'a G,
    pub moves: usize,
    /// What the last move did.
    pub last: Option<&'a G::Event>,
    /// None where no clock is kept, as in a watch.
    pub clock: Option<Duration>,
    /// Whether the user is playing. If not, there is no cursor, and scrolling follows the hint or the last move.
    pub interactive: bool,
    /// The engine's view of this very position, once a hint or an overlay has asked for it and it has arrived.
    pub analysis: Option<&'a Analysis<G>>,
    pub reveal: Reveal,
    /// In a review, the move that was played from here.
    pub played: Option<G::Move>,
}

impl<'a, G: Game> Scene<'a, G> {
    /// The game with nothing laid over it.
    pub fn new(game: &'a G, moves: usize, last: Option<&'a G::Event>) -> Self {
        Self {
            game,
            moves,
            last,
            clock: None,
            interactive: false,
            analysis: None,
            reveal: Reveal::Nothing,
            played: None,
        }
    }

    pub fn of(session: &'a Session<G>) -> Self {
        Self::new(session.game(), session.turns().len(), session.turns().last().map(|turn| &turn.event))
    }

    /// The reason whose cells are to be lit.
    pub fn reason(&self) -> Option<&'a <G::Engine as parlour_core::Engine<G>>::Reason> {
        self.analysis.filter(|_| self.reveal != Reveal::Nothing).map(|analysis| &analysis.reason)
    }

    /// The move to mark as the best.
    pub fn best(&self) -> Option<G::Move> {
        self.analysis.filter(|_| self.reveal == Reveal::Move)?.best
    }
}

/// How much of the analysis a hint has given away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reveal {
    #[default]
    Nothing,
    Place,
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    /// Nothing, or nothing that helps, such as labels.
    Off,
    /// Help that the view works out itself. It marks the game as assisted.
    Drawn,
    /// Help drawn from [`Scene::analysis`], which is then kept up to date. It marks the game as assisted.
    Analysed,
}

pub enum Response<M> {
    /// Not the view's business.
    Pass,
    /// Only the view changed.
    Done,
    /// Plays these moves in turn. If the rules refuse one, the screen says why, with the bell.
    Play(Vec<M>),
    /// Says why not, with the bell.
    Refuse(String),
    Say(String),
    Open(Box<dyn Screen>),
}

/// A game for [`View::preview`]: these options and seed, after these moves.
pub fn scripted<G: Game>(options: &[(&str, &str)], seed: u64, moves: &[&str]) -> parlour_core::Result<Session<G>> {
    let defaults = G::INFO.defaults(parlour_core::Audience::Script);
    let options = options.iter().try_fold(defaults, |options, (name, value)| options.with(name, value))?;
    let mut session = Session::<G>::deal(options, Seed(seed))?;
    for written in moves {
        session.play(G::parse_move(session.game().position(), written)?, 0)?;
    }
    Ok(session)
}
