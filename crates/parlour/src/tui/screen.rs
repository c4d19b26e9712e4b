//! What the event loop asks of a screen, and what a screen may ask of it.

use parlour_core::{Game, Status};
use ratatui::layout::{Rect, Size};

use super::action::Offer;
use super::canvas::Canvas;
use super::input::Input;
use super::theme::{Theme, Tone};
use super::view::Response;
use crate::store::Store;
use crate::store::settings::Settings;

pub trait Screen {
    /// The title bar's bold words, and the quiet ones after them.
    fn title(&self) -> (String, String);

    /// What stands at the right end of the title bar, however long the title is.
    fn status(&self) -> Option<Message> {
        None
    }

    /// What works now, most useful first. Help, back and quit are added to every screen.
    fn offers(&self) -> Vec<Offer>;

    /// Paragraphs for the help, above the keys.
    fn about(&self) -> Vec<String> {
        Vec::new()
    }

    /// The least area that [`Self::draw`] needs.
    fn least_size(&self) -> Size {
        Size::new(40, 8)
    }

    /// Collects finished work and follows the clock. It runs before every frame.
    fn update(&mut self, _context: &mut Context) {}

    /// Draws between the title bar and the message lines.
    fn draw(&mut self, canvas: &mut Canvas, area: Rect);

    /// What the lines above the footer say, unless a notice is there.
    fn message(&self, _context: &Context) -> Message {
        Message::default()
    }

    /// Returns false for input that it has no use for; an unused `BACK` closes the screen.
    fn input(&mut self, input: Input, context: &mut Context) -> bool;

    /// Why leaving now would lose work. It is said once, and the same key again leaves all the same.
    fn unsaved_work(&self, _context: &Context) -> Option<String> {
        None
    }

    /// While text is typed, every character arrives as itself.
    fn is_typing(&self) -> bool {
        false
    }

    /// The user can no longer see the screen, or can again.
    fn set_hidden(&mut self, _hidden: bool) {}
}

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub tone: Tone,
    pub text: String,
}

impl Message {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into() }
    }

    /// How a finished game ended.
    pub fn ending<G: Game>(game: &G, moves_made: usize) -> Self {
        Self::new(if game.status() == Status::Won { Tone::Good } else { Tone::Warn }, game.ending(moves_made))
    }

    /// An error of the libraries, as a sentence.
    pub fn refusal(error: impl std::fmt::Display) -> Self {
        Self::new(Tone::Bad, crate::words::sentence(&format!("{error:#}")))
    }
}

pub(super) enum Navigation {
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Closes everything above the menu first.
    Switch(Box<dyn Screen>),
    Close,
    Run(Input),
}

pub struct Context {
    pub store: Store,
    pub settings: Settings,
    pub theme: Theme,
    /// The area that screens draw in.
    pub body: Size,
    pub(super) notice: Option<Message>,
    pub(super) navigation: Vec<Navigation>,
    /// Escape codes to send with the next frame.
    pub(super) codes: String,
    pub(super) repaint: bool,
}

impl Context {
    pub fn new(store: Store, settings: Settings, body: Size) -> Self {
        let theme = Theme::new(&settings);
        Self { store, settings, theme, body, notice: None, navigation: Vec::new(), codes: String::new(), repaint: true }
    }

    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.navigation.push(Navigation::Open(screen));
    }

    pub fn replace(&mut self, screen: Box<dyn Screen>) {
        self.navigation.push(Navigation::Replace(screen));
    }

    /// Opens the screen in place of everything above the menu.
    pub fn switch_to(&mut self, screen: Box<dyn Screen>) {
        self.navigation.push(Navigation::Switch(screen));
    }

    pub fn close(&mut self) {
        self.navigation.push(Navigation::Close);
    }

    /// Gives input to whichever screen is then on top.
    pub fn run(&mut self, input: impl Into<Input>) {
        self.navigation.push(Navigation::Run(input.into()));
    }

    /// Shows a notice until the next key or click.
    pub fn say(&mut self, notice: Message) {
        self.notice = Some(notice);
    }

    /// Says why something cannot be done, with the bell.
    pub fn refuse(&mut self, error: impl std::fmt::Display) {
        self.say(Message::refusal(error));
        if self.settings.bell {
            self.codes.push('\x07');
        }
    }

    /// The value of a result, or None once its error is shown.
    pub fn check<T>(&mut self, result: Result<T, impl std::fmt::Display>) -> Option<T> {
        result.map_err(|error| self.refuse(error)).ok()
    }

    /// Carries out a view's response, and returns the moves that it wants played; None if it passed.
    pub fn respond<M>(&mut self, response: Response<M>) -> Option<Vec<M>> {
        match response {
            Response::Pass => return None,
            Response::Play(plays) => return Some(plays),
            Response::Done => {}
            Response::Refuse(why) => self.refuse(why),
            Response::Say(text) => self.say(Message::new(Tone::Plain, text)),
            Response::Open(screen) => self.open(screen),
        }
        Some(Vec::new())
    }

    /// Puts text on the clipboard, in terminals that allow it.
    pub fn copy(&mut self, text: &str) {
        use base64::Engine;
        self.codes += &format!("\x1b]52;c;{}\x1b\\", base64::prelude::BASE64_STANDARD.encode(text));
    }

    pub fn apply(&mut self, settings: Settings) {
        self.theme = Theme::new(&settings);
        self.settings = settings;
        self.repaint = true;
    }

    /// An action's key as the screen shows it.
    pub fn key(&self, action: super::action::Action) -> String {
        self.settings.keys.shown_key(action)
    }
}
