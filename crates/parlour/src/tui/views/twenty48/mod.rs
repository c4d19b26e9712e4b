//! 2048 on the screen: keys, swipes, the side panel and the notes of a watch.

mod board;
mod layout;
mod tile;

use parlour_core::{Analysis, Audience, Direction, Game, Seed, Session, text};
use parlour_twenty48::{Event, Twenty48, face};
use ratatui::layout::{Position, Rect, Size};

use self::board::Motion;
use self::layout::Layout;
use crate::store::settings::Settings;
use crate::tui::action::{ARROWS, OVERLAY, Offer};
use crate::tui::canvas::Canvas;
use crate::tui::input::{Button, Gesture, Input};
use crate::tui::lesson::Notes;
use crate::tui::theme::Tone;
use crate::tui::view::{Overlay, Response, Scene, View};
use crate::tui::widgets::panel::Figure;
use crate::tui::widgets::structure::Structure;

/// How far the mouse must go to be a swipe, in columns; a row counts as two.
const SHORTEST_SWIPE: i32 = 3;

const PSEUDOCODE: &[&str] = &[
    "value(board, depth):",
    " if depth = 0: estimate",
    " mean over new tiles of",
    "  max over moves of",
    "   value(next, depth-1)",
    "play the best move",
];

#[derive(Clone, Default)]
pub struct Twenty48View {
    motion: Option<Motion>,
    swipe_from: Option<Position>,
    shows_chances: bool,
}

fn swipe(from: Position, to: Position) -> Option<Direction> {
    let (right, down) = (i32::from(to.x) - i32::from(from.x), 2 * (i32::from(to.y) - i32::from(from.y)));
    match () {
        () if right.abs().max(down.abs()) < SHORTEST_SWIPE => None,
        () if right.abs() > down.abs() => Some(if right > 0 { Direction::Right } else { Direction::Left }),
        () => Some(if down > 0 { Direction::Down } else { Direction::Up }),
    }
}

impl View for Twenty48View {
    type Game = Twenty48;

    const GESTURES: &'static [&'static str] =
        &["With the mouse, drag across the board in the direction of the move, or click an arrow beside it."];
    const SPEED: f64 = 4.0;

    fn new(_: &Twenty48) -> Self {
        Self::default()
    }

    fn preview() -> parlour_core::Result<Session<Twenty48>> {
        let options = Twenty48::INFO.defaults(Audience::Script);
        let game = Twenty48::load(b"0 0 2 0/4 8 0 2/64 32 16 4/128 256 512 1024", &options)?;
        Ok(Session::new(game, options, Seed(0)))
    }

    fn least_size(&self, game: &Twenty48) -> Size {
        Layout::least_size(game.position().size() as u16)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene<Twenty48>) {
        let layout = Layout::new(area, scene.game.position().size() as u16, tile::has_half_rows(canvas.theme));
        board::draw(canvas, &layout, scene, self.motion);
        board::draw_arrows(canvas, &layout, scene, self.shows_chances || !scene.interactive && scene.played.is_none());
    }

    fn figures(&self, scene: &Scene<Twenty48>) -> Vec<Figure> {
        let mut figures = vec![
            Figure::new("Score", text::grouped(scene.game.points())),
            Figure::new("Moves", text::grouped(scene.moves)),
        ];
        // A watch needs the rows for its notes.
        if scene.interactive {
            let tone = if scene.game.has_won() { Tone::Good } else { Tone::Strong };
            figures.push(Figure::new("Top tile", face(scene.game.position().top_rank())).tone(tone));
        }
        figures
    }

    fn offers(&self, game: &Twenty48) -> Vec<Offer> {
        let chances = OVERLAY.offer_as("Chances", "Show each move's chance");
        if game.status().is_over() { Vec::new() } else { ARROWS.into_iter().chain([chances]).collect() }
    }

    fn input(&mut self, input: Input, game: &Twenty48, _: &Settings) -> Response<Direction> {
        if game.status().is_over() {
            return Response::Pass;
        }
        match input {
            Input::Action(OVERLAY) => self.shows_chances ^= true,
            Input::Mouse(Gesture::Press(Button::Left), at) => self.swipe_from = Some(at),
            Input::Mouse(Gesture::Release(Button::Left), at) => {
                let swiped = self.swipe_from.take().and_then(|from| swipe(from, at));
                return swiped.map_or(Response::Pass, |direction| Response::Play(vec![direction]));
            }
            _ => return input.direction().map_or(Response::Pass, |direction| Response::Play(vec![direction])),
        }
        Response::Done
    }

    fn moved(&mut self, _: &Twenty48, event: &Event) {
        self.motion = Some(Motion::after(self.motion, *event));
    }

    fn jumped(&mut self, _: &Twenty48) {
        (self.motion, self.swipe_from) = (None, None);
    }

    fn prompt(&self, game: &Twenty48) -> String {
        let board = game.position();
        match board.goal() {
            _ if self.motion.is_some_and(|motion| motion.event.wins(board)) => {
                "You made 2048 and won! Slide on to keep going.".into()
            }
            Some(goal) if self.shows_chances => {
                format!("Beside each move: the engine's estimate of its own chance of reaching {}.", face(goal))
            }
            None if self.shows_chances => "Beside each move: the chance of not being stuck within three moves.".into(),
            _ => "Slide with the arrow keys, or drag with the mouse.".into(),
        }
    }

    fn overlay(&self) -> Overlay {
        if self.shows_chances { Overlay::Analysed } else { Overlay::Off }
    }

    fn notes(_: &Twenty48, analysis: &Analysis<Twenty48>) -> Notes {
        let findings = &analysis.findings;
        let branches = Direction::ALL.map(|direction| match findings.outlook(direction) {
            Some(outlook) => {
                let is_best = Some(direction) == analysis.best;
                let (mark, tone) = if is_best { (">", Tone::Good) } else { (" ", Tone::Plain) };
                Figure::new(format!("{mark}{direction}"), format!("{}  {:.5}", outlook.new_tiles, outlook.value))
                    .tone(tone)
            }
            None => Figure::new(format!(" {direction}"), "no move").tone(Tone::Dim),
        });
        Notes {
            code: PSEUDOCODE,
            line: Some(PSEUDOCODE.len() - 1),
            counters: vec![Figure::new("Depth", findings.depth), Figure::new("Nodes", text::grouped(findings.nodes))],
            structures: vec![Structure::table("Move, new tiles, value", branches)],
        }
    }
}
