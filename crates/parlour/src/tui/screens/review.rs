//! A review as it fills in: the verdicts, their graph and the accuracy.

use std::sync::mpsc::{Receiver, channel};

use parlour_core::{Analysis, Engine, Game, Result, Session, Verdict};
use ratatui::layout::Rect;

use crate::review::{Reviewed, accuracy, judge_all};
use crate::tui::canvas::{Canvas, FRAME, split_bottom, split_top};
use crate::tui::input::Input;
use crate::tui::job::Job;
use crate::tui::screen::Message;
use crate::tui::theme::Tone;
use crate::tui::widgets::graph;
use crate::tui::widgets::panel::{self, Figure};
use crate::words;

/// Each kind of error: its name for several, its mark as in chess, and its tone.
const ERRORS: [(Verdict, &str, &str, Tone); 3] = [
    (Verdict::Inaccuracy, "Inaccuracies", "'", Tone::Hint),
    (Verdict::Mistake, "Mistakes", "?", Tone::Warn),
    (Verdict::Blunder, "Blunders", "!", Tone::Bad),
];

pub struct Review<G: Game> {
    moves: Vec<Option<Reviewed<G>>>,
    arrivals: Receiver<(usize, Reviewed<G>)>,
    job: Option<Job<Result<()>>>,
}

pub fn tone(verdict: Verdict) -> Tone {
    ERRORS.iter().find(|(kind, ..)| *kind == verdict).map_or(Tone::Good, |(.., tone)| *tone)
}

impl<G: Game> Review<G> {
    pub fn start(session: Session<G>) -> Self {
        let (sender, arrivals) = channel();
        let moves = session.turns().iter().map(|_| None).collect();
        let job = Job::spawn(move |budget| {
            judge_all(&session, budget, crate::cores(), |index, reviewed| drop(sender.send((index, reviewed))))
        });
        Self { moves, arrivals, job: Some(job) }
    }

    pub fn explanation() -> String {
        let scale = G::Engine::SCALE;
        let [inaccuracy, mistake, blunder] = [scale.inaccuracy, scale.mistake, scale.blunder].map(scale.cost);
        format!(
            "The board shows the position before each move. An inaccuracy (') costs at least {inaccuracy}, a mistake \
             (?) {mistake}, and a blunder (!) {blunder}. The decision is judged, not the luck."
        )
    }

    pub fn update(&mut self) -> Result<()> {
        let finished = Job::finish(&mut self.job);
        self.arrivals.try_iter().for_each(|(index, reviewed)| self.moves[index] = Some(reviewed));
        finished.unwrap_or(Ok(()))
    }

    pub fn is_done(&self) -> bool {
        self.job.is_none()
    }

    pub fn get(&self, index: usize) -> Option<&Reviewed<G>> {
        self.moves.get(index)?.as_ref()
    }

    /// The errors that count, by index.
    fn errors(&self) -> impl DoubleEndedIterator<Item = (usize, Verdict)> {
        let judged = self.moves.iter().enumerate().filter_map(|(index, reviewed)| Some((index, reviewed.as_ref()?)));
        judged
            .filter(|(_, reviewed)| reviewed.counts && reviewed.is_error())
            .map(|(index, reviewed)| (index, reviewed.verdict))
    }

    pub fn nearest_error(&self, from: usize, forwards: bool) -> Option<usize> {
        let mut indices = self.errors().map(|(index, _)| index);
        if forwards { indices.find(|index| *index > from) } else { indices.rfind(|index| *index < from) }
    }

    pub fn message(&self, index: usize, game: &G, played: G::Move, analysis: Option<&Analysis<G>>) -> Message {
        let Some(reviewed) = self.get(index) else { return Message::new(Tone::Dim, "Judging this move...") };
        let whose = if game.is_computer(game.side()) { "The computer's move" } else { "Move" };
        let why = analysis.map(|analysis| match analysis.best {
            Some(best) if best != reviewed.judgement.best => {
                format!(" Or: {}", words::advice(game.position(), analysis))
            }
            _ => format!(" {}", analysis.reason),
        });
        let text =
            format!("{whose} {}: {}{}", index + 1, reviewed.sentence(game.position(), played), why.unwrap_or_default());
        Message::new(tone(reviewed.verdict), text)
    }

    /// Marks the errors on the timeline, the worst on top.
    pub fn draw_marks(&self, canvas: &mut Canvas, area: Rect) {
        for (kind, _, mark, tone) in ERRORS {
            for (index, _) in self.errors().filter(|(_, verdict)| *verdict == kind) {
                let x = area.x + (usize::from(area.width.saturating_sub(1)) * index / self.moves.len()) as u16;
                canvas.text(x, area.y, mark, canvas.theme.style(tone));
                canvas.button(Rect::new(x, area.y, 1, 1), Input::Pick(index));
            }
        }
    }

    pub fn draw_panel(&self, canvas: &mut Canvas, area: Rect, at: usize, position: Figure) {
        let judged = || self.moves.iter().flatten();
        let mut figures =
            vec![position, Figure::new("Accuracy", format!("{:.0}%", accuracy(judged()).floor())).tone(Tone::Accent)];
        figures.extend(ERRORS.map(|(kind, name, _, tone)| {
            Figure::new(name, self.errors().filter(|(_, verdict)| *verdict == kind).count()).tone(tone)
        }));
        figures.push(
            Figure::new(
                "Judged",
                format!("{}%", (100 * judged().count()).checked_div(self.moves.len()).unwrap_or(100)),
            )
            .tone(Tone::Dim),
        );
        let inside = split_top(panel::draw_background(canvas, area), 1).1;
        let rest = split_top(panel::draw_figures(canvas, inside, &figures, 0), 1).1;
        let (heading, rest) = split_top(rest, 1);
        canvas.paragraph(heading, G::Engine::SCALE.graph, canvas.theme.style(Tone::Dim));
        self.draw_graph(canvas, split_top(split_bottom(rest, 1).0, 13).0, at);
        if !self.is_done() {
            canvas.redraw_in(4 * FRAME);
        }
    }

    fn draw_graph(&self, canvas: &mut Canvas, area: Rect, at: usize) {
        let ((plot, foot), len) = (split_bottom(area, 1), self.moves.len());
        graph::draw(canvas, plot, len, |span| {
            let judged = || self.moves.get(span.clone()).into_iter().flatten().flatten();
            let worst = judged()
                .filter(|reviewed| reviewed.counts && reviewed.is_error())
                .max_by_key(|reviewed| reviewed.verdict);
            Some((worst.or(judged().next())?.evaluation, worst.map_or(Tone::Accent, |worst| tone(worst.verdict))))
        });
        let column_of = |column| graph::span(column, plot.width, len);
        for column in 0..plot.width {
            canvas.button(Rect { x: plot.x + column, width: 1, ..plot }, Input::Pick(column_of(column).start));
        }
        let column = (0..plot.width).find(|column| column_of(*column).end > at).unwrap_or(plot.width.saturating_sub(1));
        canvas.text(foot.x + column, foot.y, "▲", canvas.theme.style(Tone::Strong));
    }
}
