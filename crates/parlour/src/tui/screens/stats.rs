//! The statistics screen.

use parlour_core::{Ranking, text};
use ratatui::layout::{Margin, Rect, Size};

use crate::games;
use crate::store::stats::{Best, Stats, stats_of};
use crate::tui::action::{ARROWS, JUMPS, Offer};
use crate::tui::canvas::{Canvas, centre, split_bottom, split_top};
use crate::tui::input::Input;
use crate::tui::job::Job;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::graph;
use crate::tui::widgets::table::{Column, Table};

pub const COLUMNS: [Column; 7] = [
    Column::left("Game", 5),
    Column::rest("Setting"),
    Column::right("Played", 6),
    Column::right("Won", 5),
    Column::right("Streak", 6),
    Column::right("Best", 10),
    Column::right("Aided best", 10),
];

pub fn cells(stats: &Stats) -> [(String, Tone); 7] {
    let best = |best: &Option<Best>| best.as_ref().map_or("-".into(), |best| best.shown.clone());
    [
        (stats.game.into(), Tone::Strong),
        (stats.setting.clone(), Tone::Plain),
        (text::grouped(stats.played), Tone::Plain),
        (text::grouped(stats.won), Tone::Plain),
        (format!("{}/{}", stats.streak, stats.best_streak), Tone::Plain),
        (best(&stats.best), Tone::Good),
        (best(&stats.best_assisted), Tone::Dim),
    ]
}

pub struct StatsScreen {
    reading: Option<Job<Vec<Stats>>>,
    rows: Vec<Stats>,
    table: Table,
}

impl StatsScreen {
    pub fn new(context: &Context) -> Self {
        let store = context.store.clone();
        Self {
            reading: Some(Job::spawn(move |_| stats_of(&store, games::ALL))),
            rows: Vec::new(),
            table: Table::default(),
        }
    }
}

fn draw_trend(canvas: &mut Canvas, area: Rect, stats: &Stats) {
    let measure = match games::find(stats.game).map(|game| game.info().ranking) {
        Ok(Ranking::FastestWin) => "Seconds to win",
        Ok(Ranking::ShortestWin) => "Moves to win",
        Ok(Ranking::LargestLead) => "Lead",
        _ => "Score",
    };
    let [low, high] = [f64::min, f64::max].map(|pick| stats.trend.iter().copied().reduce(pick).unwrap_or(0.0));
    let (heading, plot) = split_top(area, 1);
    let title = format!("{measure}, the last {}: from {low} to {high}", text::counted(stats.trend.len(), "result"));
    canvas.centred(heading, &title, canvas.theme.style(Tone::Dim));
    let len = stats.trend.len() as u16;
    let plot = centre(plot, Size::new(len * (plot.width / len).clamp(1, 3), plot.height));
    graph::draw(canvas, plot, len.into(), |span| Some((*stats.trend.get(span.start)?, Tone::Accent)));
}

impl Screen for StatsScreen {
    fn title(&self) -> (String, String) {
        ("Statistics".into(), text::counted(self.rows.iter().map(|stats| stats.played).sum::<usize>(), "finished game"))
    }

    fn offers(&self) -> Vec<Offer> {
        [&ARROWS[..2], &JUMPS].concat()
    }

    fn about(&self) -> Vec<String> {
        vec![
            "Streak is the current run of wins, then the longest. A game with undo, hints or overlays is aided: it \
              keeps its own best, and its win does not extend a streak."
                .into(),
        ]
    }

    fn least_size(&self) -> Size {
        Size::new(64, 10)
    }

    fn update(&mut self, _: &mut Context) {
        if let Some(rows) = Job::finish(&mut self.reading) {
            self.rows = rows;
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (table, trend) = split_bottom(area, (area.height / 3).min(12));
        let empty = if self.reading.is_some() { "Reading..." } else { "No games yet." };
        self.table.draw(canvas, table, &COLUMNS, self.rows.len(), empty, |index| cells(&self.rows[index]));
        if let Some(stats) = self.rows.get(self.table.list.selected).filter(|stats| !stats.trend.is_empty()) {
            draw_trend(canvas, trend.inner(Margin::new(2, 0)), stats);
        }
    }

    fn message(&self, _: &Context) -> Message {
        let Some(Stats { won, lost, drawn, unfinished, assisted, setting, .. }) =
            self.rows.get(self.table.list.selected)
        else {
            return Message::default();
        };
        let counts = format!("{won} won, {lost} lost, {drawn} drawn, {unfinished} unfinished; {assisted} aided");
        Message::new(Tone::Dim, format!("{}: {counts}.", crate::words::capitalised(setting)))
    }

    fn input(&mut self, input: Input, _: &mut Context) -> bool {
        self.table.list.input(input, self.rows.len())
    }
}
