//! A form whose options start something: a new game, or another lesson.

use parlour_core::{Info, Options};
use ratatui::layout::{Rect, Size};

use super::{Destination, WatchSetup};
use crate::games::Cabinet;
use crate::setup::Setup;
use crate::tui::action::{Action, BACK, CONFIRM, Offer, WATCH};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::form::Form;

type Starter = Box<dyn Fn(Action, Options, &mut Context)>;

pub struct OptionsScreen {
    game: &'static Info,
    heading: &'static str,
    form: Form,
    /// The ways to start, each of which goes to `start`.
    ways: Vec<Offer>,
    start: Starter,
}

impl OptionsScreen {
    pub fn new_game(game: &'static dyn Cabinet, options: Options) -> Self {
        let start = move |action, options, context: &mut Context| {
            let setup = Setup::new_game(options, None);
            match action {
                WATCH => context.go(game, Destination::Watch(WatchSetup { setup, ..WatchSetup::default() })),
                _ => context.go(game, Destination::Play(setup)),
            };
        };
        let ways =
            vec![CONFIRM.offer_as("Start", "Start the game"), WATCH.offer_as("Watch", "Watch the algorithm play it")];
        Self { game: game.info(), heading: "New game", form: Form::new(options), ways, start: Box::new(start) }
    }

    pub fn lesson(game: &'static Info, options: Options, start: impl Fn(Options, &mut Context) + 'static) -> Self {
        let (ways, start) = (
            vec![CONFIRM.offer_as("Start", "Start the lesson")],
            Box::new(move |_, options, context: &mut Context| start(options, context)),
        );
        Self { game, heading: "Lesson", form: Form::new(options), ways, start }
    }
}

impl Screen for OptionsScreen {
    fn title(&self) -> (String, String) {
        (self.game.title.into(), self.heading.to_lowercase())
    }

    fn offers(&self) -> Vec<Offer> {
        [&self.ways[..], &self.form.offers(), &[BACK.offer_as("Cancel", BACK.help)]].concat()
    }

    fn about(&self) -> Vec<String> {
        self.game.rules.iter().map(|paragraph| (*paragraph).to_owned()).collect()
    }

    fn least_size(&self) -> Size {
        Form::LEAST_SIZE
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.form.draw(canvas, area, self.heading, Some("Start"));
    }

    fn message(&self, _: &Context) -> Message {
        Message::new(Tone::Dim, self.form.explanation())
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        if context.check(self.form.input(input)) != Some(false) {
            return true;
        }
        let way = self.ways.iter().find(|way| input == way.action.into());
        way.inspect(|way| (self.start)(way.action, self.form.options.clone(), context)).is_some()
    }

    fn is_typing(&self) -> bool {
        self.form.is_typing()
    }
}
