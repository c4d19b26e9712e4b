//! The lesson that every game has: its engine plays, and shows each move and its reason before making it.
//! A user's bot can take the engine's seat.

use std::sync::{Arc, Mutex};

use parlour_core::{Analysis, Engine, Error, Flow, Game, Result, Status, Stopped};
use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::lesson::{Feed, Lesson, Notes, Staging, WatchRequest};
use super::screen::Message;
use super::theme::Tone;
use super::view::{Reveal, Scene, View};
use crate::bot::{self, Bot, BotCommand};

#[derive(Clone)]
pub struct SelfPlay<V: View> {
    /// Its game and move count follow the steps.
    request: WatchRequest<V::Game>,
    view: V,
    bot: Option<BotCommand>,
    /// The last line of the bot's standard error.
    remark: Option<String>,
    last: Option<<V::Game as Game>::Event>,
    plan: Plan<V::Game>,
}

/// A move, unless this is the first step, and what the engine makes of the position after it.
pub struct Step<G: Game> {
    made: Option<(G::Move, Option<G::Deal>)>,
    plan: Plan<G>,
    remark: Option<String>,
}

#[derive(Clone)]
enum Plan<G: Game> {
    Nothing,
    Bot(G::Move),
    /// The move differs from the analysis's best where a weaker level plays.
    Next(Option<G::Move>, Arc<Analysis<G>>),
    Failed(Error),
}

impl<V: View> SelfPlay<V> {
    pub fn new(request: WatchRequest<V::Game>) -> Self {
        let mut view = V::new(&request.start);
        view.jumped(&request.game);
        Self { request, view, bot: None, remark: None, last: None, plan: Plan::Nothing }
    }

    pub fn of_bot(request: WatchRequest<V::Game>, bot: BotCommand) -> Result<Self> {
        bot::seat(&request.game)?;
        Ok(Self { bot: Some(bot), ..Self::new(request) })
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

fn play_out<G: Game>(request: WatchRequest<G>, bot: Option<BotCommand>, feed: &Feed<Step<G>>) -> Flow {
    let WatchRequest { mut game, moves_made, options, seed, limit, .. } = request;
    let (mut engine, budget) = (G::Engine::seeded(&options, seed), feed.budget(limit));
    let last_remark = Arc::new(Mutex::new(None));
    let heard = Arc::clone(&last_remark);
    let mut bot = bot.map(|bot| Bot::new(bot, move |remark| drop(heard.lock().map(|mut last| last.replace(remark)))));
    let (mut made, mut number) = (None, moves_made as u64);
    loop {
        let mut think = || {
            let side = game.side();
            let plan = match &mut bot {
                _ if game.status().is_over() => Plan::Nothing,
                Some(bot) if bot::seat(&game)? == side => {
                    bot.ready()?;
                    Plan::Bot(bot.play(&mut game.clone(), seed, 0, number)?.0)
                }
                _ => {
                    let analysis = engine.analyse(game.position(), &budget)?;
                    let level = game.is_computer(side).then(|| engine.choose(game.position(), side, &budget));
                    Plan::Next(level.unwrap_or(Ok(analysis.best))?, Arc::new(analysis))
                }
            };
            let (Plan::Bot(play) | Plan::Next(Some(play), _)) = plan else { return Ok((plan, None)) };
            let deal = game.roll(play, seed, number)?;
            game.play(play, deal.as_ref())?;
            Ok((plan, Some((play, deal))))
        };
        let (plan, next) = think().unwrap_or_else(|error| (Plan::Failed(error), None));
        feed.send(Step { made, plan, remark: last_remark.lock().ok().and_then(|last| last.clone()) })?;
        (made, number) = (Some(next.ok_or(Stopped)?), number + 1);
    }
}

impl<V: View> Lesson for SelfPlay<V> {
    type Step = Step<V::Game>;

    const AHEAD: usize = 64;
    const OPENING_STEPS: usize = 1;

    fn algorithm(&self) -> impl FnOnce(&Feed<Self::Step>) -> Flow + Send + 'static {
        let (request, bot) = (self.request.clone(), self.bot.clone());
        move |feed: &Feed<Self::Step>| play_out(request, bot, feed)
    }

    fn apply(&mut self, step: &Self::Step) {
        if let Some((play, deal)) = &step.made
            && let Ok(event) = self.request.game.play(*play, deal.as_ref())
        {
            self.request.moves_made += 1;
            self.view.moved(&self.request.game, &event);
            self.last = Some(event);
        }
        (self.plan, self.remark) = (step.plan.clone(), step.remark.clone());
    }

    fn settle(&mut self) {
        self.view.jumped(&self.request.game);
    }

    fn staging(&self) -> Staging {
        let player = if self.bot.is_some() { "your bot" } else { "the engine" };
        let title = format!("{player} plays");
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
            Plan::Bot(play) => {
                let remark = self.remark.as_ref().map(|remark| format!(" It says: {remark:.110}")).unwrap_or_default();
                Message::new(
                    Tone::Plain,
                    format!("The bot will play {}.{remark}", V::Game::move_name(game.position(), *play)),
                )
            }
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
