//! The list of stored games.

use std::time::Duration;

use parlour_core::{Status, text};
use ratatui::layout::{Rect, Size};

use super::Destination;
use crate::games::{self, Cabinet};
use crate::setup::{Setup, Source};
use crate::store::stats::result_in_words;
use crate::store::summary::{Summary, summaries};
use crate::store::{Store, record_file};
use crate::tui::action::*;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::job::Job;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::table::{Column, Table};
use crate::{files, words};

const COLUMNS: [Column; 6] = [
    Column::left("Started", 16),
    Column::left("Game", 5),
    Column::rest("Setting"),
    Column::left("Result", 7),
    Column::right("", 10),
    Column::right("Time", 7),
];

struct Row {
    game: &'static dyn Cabinet,
    summary: Summary,
}

impl Row {
    fn is_unfinished(&self) -> bool {
        self.summary.outcome.as_ref().is_ok_and(|outcome| !outcome.status.is_over())
    }

    fn cells(&self) -> [(String, Tone); 6] {
        let info = self.game.info();
        let [setting, result, score, time] = match &self.summary.outcome {
            Ok(outcome) => {
                let (word, tone) = match outcome.status {
                    Status::Won => ("won", Tone::Good),
                    Status::Lost => ("lost", Tone::Bad),
                    Status::Drawn => ("drawn", Tone::Warn),
                    Status::Playing => ("open", Tone::Accent),
                };
                [
                    (outcome.setting.clone(), Tone::Plain),
                    (format!("{word}{}", if outcome.assisted { " *" } else { "" }), tone),
                    (result_in_words(outcome, info.ranking), Tone::Plain),
                    (words::clock(Duration::from_millis(outcome.ms)), Tone::Dim),
                ]
            }
            Err(_) => [Default::default(), ("damaged".into(), Tone::Bad), Default::default(), Default::default()],
        };
        [
            (words::date(self.summary.started()), Tone::Dim),
            (info.name.into(), Tone::Strong),
            setting,
            result,
            score,
            time,
        ]
    }
}

pub struct History {
    store: Store,
    reading: Option<Job<Vec<Row>>>,
    /// The newest first.
    rows: Vec<Row>,
    /// The rows that pass the filters.
    shown: Vec<usize>,
    /// One past the place of the game to show, or 0 for all.
    only_game: usize,
    unfinished: bool,
    table: Table,
}

impl History {
    pub fn new(context: &Context) -> Self {
        let store = context.store.clone();
        let reading = Some(Job::spawn(move |_| {
            let of_game = |game: &&'static dyn Cabinet| {
                summaries(&store, *game, None)
                    .into_iter()
                    .map(|summary| Row { game: *game, summary })
                    .collect::<Vec<_>>()
            };
            let mut rows: Vec<Row> = games::ALL.iter().flat_map(of_game).collect();
            rows.retain(|row| !row.summary.outcome.as_ref().is_ok_and(|outcome| outcome.moves == 0));
            rows.sort_by_key(|row| std::cmp::Reverse(row.summary.started));
            rows
        }));
        let store = context.store.clone();
        Self {
            store,
            reading,
            rows: Vec::new(),
            shown: Vec::new(),
            only_game: 0,
            unfinished: false,
            table: Table::default(),
        }
    }

    fn only_name(&self) -> Option<&'static str> {
        Some(games::ALL[self.only_game.checked_sub(1)?].info().name)
    }

    fn filter(&mut self) {
        let passes = |row: &Row| {
            row.is_unfinished() == self.unfinished && self.only_name().is_none_or(|name| name == row.game.info().name)
        };
        self.shown = (0..self.rows.len()).filter(|index| passes(&self.rows[*index])).collect();
        self.table = Table::default();
    }

    fn selected(&self) -> Option<&Row> {
        Some(&self.rows[*self.shown.get(self.table.list.selected)?])
    }

    fn open(&self, action: Action, context: &mut Context) {
        let Some(row) = self.selected() else { return };
        let path = row.summary.path(&self.store, row.game.info().name);
        let destination = if action == CONFIRM && (row.is_unfinished() || row.summary.outcome.is_err()) {
            Ok(Destination::Play(Setup::of(Source::Journal(path))))
        } else {
            let replay = |record| Destination::Replay { record, speed: None };
            record_file::read(&path).map(if action == REVIEW { Destination::Review } else { replay })
        };
        if let Some(destination) = context.check(destination) {
            context.go(row.game, destination);
        }
    }
}

impl Screen for History {
    fn title(&self) -> (String, String) {
        let kind = if self.unfinished { "unfinished game" } else { "finished game" };
        ("History".into(), format!("{}: {}", self.only_name().unwrap_or("all"), text::counted(self.shown.len(), kind)))
    }

    fn offers(&self) -> Vec<Offer> {
        let open = match self.selected() {
            Some(row) if row.summary.outcome.is_err() => {
                vec![CONFIRM.offer_as("Recover", "Play on from what can be read")]
            }
            Some(_) if self.unfinished => vec![
                CONFIRM.offer_as("Resume", "Resume the game"),
                WATCH.offer_as("Replay", "Replay the game"),
                REVIEW.offer(),
            ],
            Some(_) => vec![CONFIRM.offer_as("Replay", "Replay the game"), REVIEW.offer()],
            None => Vec::new(),
        };
        let filter =
            OVERLAY.offer_as(if self.unfinished { "Finished" } else { "Unfinished" }, "Finished or unfinished games");
        let kinds =
            [RIGHT.offer_as("Game", "Only the next game"), LEFT.offer_as("Game", "Only the game before").footer(false)];
        [&open[..], &[filter], &kinds, &ARROWS[..2], &JUMPS].concat()
    }

    fn about(&self) -> Vec<String> {
        vec!["A star marks a game with undo, hints or overlays. Such games keep their own bests.".into()]
    }

    fn least_size(&self) -> Size {
        Size::new(64, 6)
    }

    fn update(&mut self, _: &mut Context) {
        if let Some(rows) = Job::finish(&mut self.reading) {
            self.rows = rows;
            self.filter();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let empty = match (&self.reading, self.unfinished) {
            (Some(_), _) => "Reading...",
            (None, true) => "No game waits to be resumed.",
            (None, false) => "A game that you finish is kept here, to replay and review.",
        };
        self.table.draw(canvas, area, &COLUMNS, self.shown.len(), empty, |index| self.rows[self.shown[index]].cells());
    }

    fn message(&self, _: &Context) -> Message {
        let Some(row) = self.selected() else { return Message::default() };
        let path = files::name(&row.summary.path(&self.store, row.game.info().name));
        match &row.summary.outcome {
            Ok(_) => Message::new(Tone::Dim, path),
            Err(fault) => Message::new(Tone::Bad, format!("{path}: {fault}")),
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        let kinds = games::ALL.len() + 1;
        match input {
            Input::Pick(index) if index == self.table.list.selected => self.open(CONFIRM, context),
            Input::Action(action @ (CONFIRM | REVIEW | WATCH)) => self.open(action, context),
            Input::Action(action @ (OVERLAY | LEFT | RIGHT)) => {
                match action {
                    OVERLAY => self.unfinished = !self.unfinished,
                    LEFT => self.only_game = (self.only_game + kinds - 1) % kinds,
                    _ => self.only_game = (self.only_game + 1) % kinds,
                }
                self.filter();
            }
            _ => return self.table.list.input(input, self.shown.len()),
        }
        true
    }
}
