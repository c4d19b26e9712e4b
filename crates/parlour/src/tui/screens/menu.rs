//! The menu: the games with a picture of each, then history, statistics and settings.

use std::time::Duration;

use parlour_core::Difficulty;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Modifier;

use super::history::History;
use super::options::OptionsScreen;
use super::preview::Preview;
use super::settings::SettingsScreen;
use super::stats::StatsScreen;
use super::{Destination, WatchSetup};
use crate::games::{self, Cabinet};
use crate::setup::{Setup, Source};
use crate::store::share;
use crate::tui::action::*;
use crate::tui::canvas::{Canvas, centre, split_bottom, split_right, split_top, width};
use crate::tui::input::Input;
use crate::tui::job::Job;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::line_editor::LineEditor;
use crate::tui::widgets::list::List;
use crate::tui::widgets::panel;

const LIST_COLUMNS: u16 = 24;
/// How long the first frame waits for its picture.
const PATIENCE: Duration = Duration::from_millis(4);

type Opener = fn(&mut Context) -> Box<dyn Screen>;

/// The rows below the games: name, description and screen.
const PAGES: [(&str, &str, Opener); 3] = [
    ("History", "Past games, to replay, review or resume.", |context| Box::new(History::new(context))),
    ("Statistics", "Wins, streaks, best results and trends.", |context| Box::new(StatsScreen::new(context))),
    ("Settings", "Theme, symbols, animation, bell and keys.", |context| Box::new(SettingsScreen::new(context))),
];

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Play,
    New,
    Watch,
    Daily,
    Practice,
}

const CHOICES: [(Choice, &str, &str); 5] = [
    (Choice::Play, "Play", ""),
    (Choice::New, "Options", "Choose the size and the rules of a new game."),
    (Choice::Watch, "Watch", "See the algorithm play, step by step."),
    (Choice::Daily, "Daily", "Today's game, the same for everybody."),
    (Choice::Practice, "Practice", "Find the one good move, in puzzles and in your own past games."),
];

#[derive(Default)]
pub struct Menu {
    list: List,
    choice: usize,
    /// One for each game, read again whenever the menu comes back.
    previews: Vec<Slot>,
    code: Option<LineEditor>,
}

struct Slot {
    job: Option<Job<Option<Box<dyn Preview>>>>,
    preview: Option<Box<dyn Preview>>,
}

fn rows() -> usize {
    games::ALL.len() + PAGES.len()
}

impl Menu {
    fn game(&self) -> Option<&'static dyn Cabinet> {
        games::ALL.get(self.list.selected).copied()
    }

    fn progress(&self, index: usize) -> Option<&str> {
        self.previews.get(index)?.preview.as_ref()?.progress()
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) {
        let Some(game) = self.game() else {
            let page = PAGES[self.list.selected - games::ALL.len()].2(context);
            return context.open(page);
        };
        let destination = match choice {
            Choice::Play => Destination::Play(Setup::default()),
            Choice::New => {
                return context.open(Box::new(OptionsScreen::new_game(game, game.remembered_options(&context.store))));
            }
            Choice::Watch => {
                let setup = Setup::new_game(game.remembered_options(&context.store), None);
                Destination::Watch(WatchSetup { setup, ..WatchSetup::default() })
            }
            Choice::Daily => Destination::Play(Setup::of(Source::Daily)),
            Choice::Practice => Destination::Practice { difficulty: Some(Difficulty::Easy), seed: None },
        };
        context.go(game, destination);
    }

    fn open_code(code: &str, context: &mut Context) {
        match share::game_of(code) {
            Some(game) => drop(context.go(game, Destination::Play(Setup::of(Source::Code(code.into()))))),
            None => context.refuse("a share code starts with its game's name and a hyphen, such as mines-"),
        }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        canvas.fill(area, ratatui::style::Style::new().bg(theme.surface));
        let spacing = if usize::from(area.height) > 2 * rows() { 2 } else { 1 };
        let place = centre(area, Size::new(area.width - 2, (rows() as u16 - 1) * spacing + 1));
        let resumable: Vec<bool> = (0..rows()).map(|index| self.progress(index).is_some()).collect();
        self.list.draw(canvas, place, rows(), spacing, |canvas, index, line| {
            match games::ALL.get(index) {
                Some(game) => {
                    canvas.text(line.x + 1, line.y, &(index + 1).to_string(), theme.style(Tone::Accent));
                    canvas.text(line.x + 3, line.y, game.info().title, theme.style(Tone::Strong))
                }
                None => canvas.text(line.x + 3, line.y, PAGES[index - games::ALL.len()].0, theme.style(Tone::Dim)),
            };
            if resumable[index] {
                canvas.text(line.right() - 2, line.y, "●", theme.style(Tone::Good));
            }
        });
    }

    fn draw_choices(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let resumes = self.progress(self.list.selected).is_some();
        let labels = CHOICES.map(|(choice, label, _)| if choice == Choice::Play && resumes { "Resume" } else { label });
        let letters: u16 = labels.iter().map(|label| width(label)).sum();
        let (count, spare) = (CHOICES.len() as u16, area.width.saturating_sub(letters));
        let padding = (spare.saturating_sub(count) / (2 * count)).min(3);
        let strip = centre(area, Size::new(letters + count * (2 * padding + 1) - 1, 1));
        let mut x = strip.x;
        for (index, label) in labels.into_iter().enumerate() {
            let button = Rect { x, width: width(label) + 2 * padding, ..strip };
            x = button.right() + 1;
            let style = match index == self.choice {
                true => theme.solid(theme.accent).add_modifier(Modifier::BOLD),
                false if theme.is_mono() => theme.style(Tone::Plain),
                false => theme.solid(theme.raised),
            };
            canvas.fill(button, style);
            canvas.centred(button, label, style);
            canvas.button(button, Input::Pick(rows() + index));
        }
    }
}

impl Screen for Menu {
    fn title(&self) -> (String, String) {
        (String::new(), "Five classic games that play, explain and teach".into())
    }

    fn offers(&self) -> Vec<Offer> {
        if self.code.is_some() {
            return vec![CONFIRM.offer_as("Play", "Play the shared game"), BACK.offer_as("Cancel", "Stop typing")];
        }
        let mut offers = [&ARROWS[..], &[CONFIRM.offer()]].concat();
        if self.game().is_some() {
            offers.extend([NEW.offer(), OPTIONS.offer(), WATCH.offer_as("Watch", "Watch the algorithm play")]);
        }
        offers.push(TYPE.offer_as("Code", "Enter a friend's share code"));
        offers
    }

    fn about(&self) -> Vec<String> {
        let about = [
            "Up and down choose a game, left and right what to do with it. A digit, or a second click, opens a game.",
            "Every game is saved after every move. A dot marks one that waits to be resumed.",
        ];
        about.map(str::to_owned).into()
    }

    fn least_size(&self) -> Size {
        Size::new(LIST_COLUMNS + 38, rows() as u16)
    }

    fn update(&mut self, context: &mut Context) {
        let patience = if self.previews.is_empty() { PATIENCE } else { Duration::ZERO };
        if self.previews.is_empty() {
            self.previews.extend(games::ALL.iter().map(|game| {
                let store = context.store.clone();
                Slot { job: Some(Job::spawn(move |_| game.preview(&store))), preview: None }
            }));
        }
        for (index, slot) in self.previews.iter_mut().enumerate() {
            let wait = if index == self.list.selected { patience } else { Duration::ZERO };
            slot.preview = Job::finish_within(&mut slot.job, wait).flatten().or(slot.preview.take());
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (list, stage) = split_right(area, area.width - LIST_COLUMNS);
        self.draw_list(canvas, list);
        if !canvas.theme.has_shades() {
            panel::draw_background(canvas, Rect { x: list.right() - 1, width: 1, ..list });
        }
        if self.game().is_none() {
            let (name, description, _) = PAGES[self.list.selected - games::ALL.len()];
            canvas.banner(stage, name, &[description], Tone::Accent);
            return canvas.button(stage, CONFIRM);
        }
        let (picture, foot) =
            split_bottom(split_top(stage.inner(Margin::new(1, 0)), 1).1, if area.height > 24 { 4 } else { 2 });
        if let Some(preview) = self.previews.get_mut(self.list.selected).and_then(|slot| slot.preview.as_mut()) {
            preview.draw(canvas, picture);
        }
        canvas.button(picture, Input::Pick(rows()));
        self.draw_choices(canvas, split_top(foot, 1).1);
    }

    fn message(&self, _: &Context) -> Message {
        let (choice, _, description) = CHOICES[self.choice];
        match (&self.code, self.game(), self.progress(self.list.selected)) {
            (Some(code), ..) => Message::new(Tone::Accent, format!("Type or paste a share code: {}", code.shown(40))),
            (_, None, _) => Message::default(),
            _ if choice != Choice::Play => Message::new(Tone::Dim, description),
            (_, _, Some(progress)) => Message::new(Tone::Good, format!("In progress: {progress}.")),
            (_, Some(game), None) => Message::new(Tone::Dim, crate::words::sentence(game.info().summary)),
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        if let Some(code) = &mut self.code {
            if !code.input(input) && !matches!(input, Input::Mouse(..)) {
                self.code
                    .take()
                    .filter(|_| input == CONFIRM.into())
                    .inspect(|code| Self::open_code(code.text(), context));
            }
            return true;
        }
        let digit = if let Input::Char(digit) = input { digit.to_digit(10).map(|digit| digit as usize) } else { None };
        match (input, self.game()) {
            _ if let Some(number) = digit.filter(|number| (1..=games::ALL.len()).contains(number)) => {
                self.list.selected = number - 1;
                self.choose(Choice::Play, context);
            }
            (Input::Pick(index), _) if index >= rows() => {
                self.choice = index - rows();
                self.choose(CHOICES[self.choice].0, context);
            }
            (Input::Pick(index), _) if index == self.list.selected || index >= games::ALL.len() => {
                self.list.selected = index;
                self.choose(Choice::Play, context);
            }
            (Input::Action(CONFIRM), _) => self.choose(CHOICES[self.choice].0, context),
            (Input::Action(LEFT), _) => self.choice = self.choice.saturating_sub(1),
            (Input::Action(RIGHT), _) => self.choice = (self.choice + 1).min(CHOICES.len() - 1),
            (Input::Action(NEW), Some(game)) => drop(context.go(game, Destination::Play(Setup::of(Source::New)))),
            (Input::Action(OPTIONS), _) => self.choose(Choice::New, context),
            (Input::Action(WATCH), _) => self.choose(Choice::Watch, context),
            (Input::Action(TYPE), _) => self.code = Some(LineEditor::default()),
            _ => return self.list.input(input, rows()),
        }
        true
    }

    fn is_typing(&self) -> bool {
        self.code.is_some()
    }

    fn set_hidden(&mut self, hidden: bool) {
        if hidden {
            self.previews.clear();
            self.choice = 0;
        }
    }
}
