//! The lesson that every game has: its engine plays, and shows each move and its reason before making it.

use std::sync::Arc;

use parlour_core::{Analysis, Engine, Error, Flow, Game, Status, Stopped};
use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::lesson::{Feed, Lesson, Notes, Staging, WatchRequest};
use super::screen::Message;
use super::theme::Tone;
use super::view::{Reveal, Scene, View};

#[derive(Clone)]
pub struct SelfPlay<V: View> {
    /// Its game and move count follow the steps.
    request: WatchRequest<V::Game>,
    view: V,
    last: Option<<V::Game as Game>::Event>,
    plan: Plan<V::Game>,
}

/// A move, unless this is the first step, and what the engine makes of the position after it.
pub struct Step<G: Game> {
    made: Option<(G::Move, Option<G::Deal>)>,
    plan: Plan<G>,
}

#[derive(Clone)]
enum Plan<G: Game> {
    Nothing,
    /// The move differs from the analysis's best where a weaker level plays.
    Next(Option<G::Move>, Arc<Analysis<G>>),
    Failed(Error),
}

impl<V: View> SelfPlay<V> {
    pub fn new(request: WatchRequest<V::Game>) -> Self {
        let mut view = V::new(&request.start);
        view.jumped(&request.game);
        Self { request, view, last: None, plan: Plan::Nothing }
    }

    fn scene<'a>(
        request: &'a WatchRequest<V::Game>,
        last: Option<&'a <V::Game as Game>::Event>,
        plan: &'a Plan<V::Game>,
    ) -> Scene<'a, V::Game> {
        let analysis = if let Plan::Next(_, analysis) = plan { Some(&**analysis) } else { None };
        Scene { analysis, reveal: Reveal::Move, ..Scene::new(&request.game, request.moves_made, last) }
    }
}

fn play_out<G: Game>(request: WatchRequest<G>, feed: &Feed<Step<G>>) -> Flow {
    let WatchRequest { mut game, moves_made, options, seed, limit, .. } = request;
    let (mut engine, budget) = (G::Engine::seeded(&options, seed), feed.budget(limit));
    let mut made = None;
    for number in moves_made as u64.. {
        if game.status().is_over() {
            break;
        }
        let mut think = || {
            let (analysis, side) = (engine.analyse(game.position(), &budget)?, game.side());
            let chosen =
                if game.is_computer(side) { engine.choose(game.position(), side, &budget)? } else { analysis.best };
            let next = chosen.map(|play| game.roll(play, seed, number).map(|deal| (play, deal))).transpose()?;
            Ok((Plan::Next(chosen, Arc::new(analysis)), next))
        };
        let (plan, next) = think().unwrap_or_else(|error| (Plan::Failed(error), None));
        feed.send(Step { made, plan })?;
        let (play, deal) = next.ok_or(Stopped)?;
        if let Err(error) = game.play(play, deal.as_ref()) {
            return feed.send(Step { made: None, plan: Plan::Failed(error) });
        }
        made = Some((play, deal));
    }
    feed.send(Step { made, plan: Plan::Nothing })
}

impl<V: View> Lesson for SelfPlay<V> {
    type Step = Step<V::Game>;

    const AHEAD: usize = 64;
    const OPENING_STEPS: usize = 1;

    fn algorithm(&self) -> impl FnOnce(&Feed<Self::Step>) -> Flow + Send + 'static {
        let request = self.request.clone();
        move |feed: &Feed<Self::Step>| play_out(request, feed)
    }

    fn apply(&mut self, step: &Self::Step) {
        if let Some((play, deal)) = &step.made
            && let Ok(event) = self.request.game.play(*play, deal.as_ref())
        {
            self.request.moves_made += 1;
            self.view.moved(&self.request.game, &event);
            self.last = Some(event);
        }
        self.plan = step.plan.clone();
    }

    fn settle(&mut self) {
        self.view.jumped(&self.request.game);
    }

    fn staging(&self) -> Staging {
        let title = format!("the engine plays, {}", self.request.game.setting());
        Staging { title, speed: V::SPEED, waits: false, least: self.view.least_size(&self.request.game) }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.view.draw(canvas, area, &Self::scene(&self.request, self.last.as_ref(), &self.plan));
    }

    fn notes(&self) -> Notes {
        let scene = Self::scene(&self.request, self.last.as_ref(), &self.plan);
        let mut notes = scene.analysis.map(|analysis| V::notes(scene.game, analysis)).unwrap_or_default();
        notes.counters.splice(0..0, self.view.figures(&scene));
        notes
    }

    fn caption(&self) -> Message {
        let game = &self.request.game;
        match &self.plan {
            Plan::Failed(error) => Message::refusal(error),
            Plan::Next(Some(chosen), analysis) if Some(*chosen) != analysis.best => {
                let name = V::Game::move_name(game.position(), *chosen);
                Message::new(Tone::Plain, format!("This level will play {name}. The engine says: {}", analysis.reason))
            }
            Plan::Next(_, analysis) => Message::new(Tone::Plain, analysis.reason.to_string()),
            Plan::Nothing if game.status() == Status::Playing => Message::new(Tone::Dim, "Thinking..."),
            Plan::Nothing => Message::ending(game, self.request.moves_made),
        }
    }
}
