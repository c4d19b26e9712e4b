//! The form for a new game's options.

use parlour_core::Options;
use ratatui::layout::{Rect, Size};

use super::{Destination, WatchSetup};
use crate::games::Cabinet;
use crate::setup::Setup;
use crate::tui::action::{BACK, CONFIRM, Offer, WATCH};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::form::Form;

pub struct NewGame {
    game: &'static dyn Cabinet,
    form: Form,
}

impl NewGame {
    pub fn new(game: &'static dyn Cabinet, options: Options) -> Self {
        Self { game, form: Form::new(options) }
    }
}

impl Screen for NewGame {
    fn title(&self) -> (String, String) {
        (self.game.info().title.into(), "new game".into())
    }

    fn offers(&self) -> Vec<Offer> {
        let own = [CONFIRM.offer_as("Start", "Start the game"), WATCH.offer_as("Watch", "Watch the algorithm play it")];
        [&own[..], &self.form.offers(), &[BACK.offer_as("Cancel", BACK.help)]].concat()
    }

    fn about(&self) -> Vec<String> {
        self.game.info().rules.iter().map(|paragraph| (*paragraph).to_owned()).collect()
    }

    fn least_size(&self) -> Size {
        Form::LEAST_SIZE
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.form.draw(canvas, area, "New game", Some("Start"));
    }

    fn message(&self, _: &Context) -> Message {
        Message::new(Tone::Dim, self.form.explanation())
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        if context.check(self.form.input(input)) != Some(false) {
            return true;
        }
        let setup = Setup::new_game(self.form.options.clone(), None);
        match input {
            Input::Action(CONFIRM) => context.go(self.game, Destination::Play(setup)),
            Input::Action(WATCH) => {
                context.go(self.game, Destination::Watch(WatchSetup { setup, ..WatchSetup::default() }))
            }
            _ => return false,
        };
        true
    }

    fn is_typing(&self) -> bool {
        self.form.is_typing()
    }
}
