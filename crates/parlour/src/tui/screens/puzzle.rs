//! One move to find: a retry from a review, or a practice puzzle.

use std::time::Duration;

use parlour_core::{Assist, Engine, Game, Puzzle, Result, Seed, Session, Verdict};
use ratatui::layout::{Rect, Size};

use super::hint::Hint;
use super::play::Play;
use crate::review::Reviewed;
use crate::store::sitting::Sitting;
use crate::tui::action::*;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::job::{Job, Thinker};
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::view::{MoveOf, Overlay, Response, Scene, View};
use crate::tui::widgets::line_editor::MoveEntry;
use crate::tui::widgets::panel::{self, Figure};

pub struct Task<G: Game> {
    session: Session<G>,
    text: String,
    /// The right moves, where they are known beforehand. Otherwise any move that the engine finds no error in is right.
    answers: Option<Vec<G::Move>>,
}

impl<G: Game> Task<G> {
    pub fn retry(session: Session<G>) -> Self {
        Self::own(session, "Try this move again: find the best one.".into())
    }

    pub fn own(session: Session<G>, text: String) -> Self {
        Self { session, text, answers: None }
    }

    pub fn puzzle(puzzle: Puzzle<G>, seed: Seed) -> Self {
        Self {
            session: Session::new(puzzle.game, puzzle.options, seed),
            text: puzzle.task,
            answers: Some(puzzle.answers),
        }
    }
}

type Judged<V> = (MoveOf<V>, Reviewed<<V as View>::Game>);

pub struct Attempt<V: View> {
    task: Task<V::Game>,
    view: V,
    thinker: Thinker<V::Game>,
    hint: Hint<V::Game>,
    entry: MoveEntry,
    judging: Option<Job<Result<Judged<V>>>>,
    /// The last wrong move, which stays marked, and what was said of the last move.
    wrong: Option<MoveOf<V>>,
    feedback: Option<Message>,
    tries: usize,
    helped: bool,
    solved: bool,
}

impl<V: View> Attempt<V> {
    pub fn new(task: Task<V::Game>) -> Self {
        let session = &task.session;
        let mut view = V::new(session.start());
        view.jumped(session.game());
        let thinker = Thinker::new(session.options(), session.seed());
        let (hint, entry) = (Hint::default(), MoveEntry::default());
        Self {
            task,
            view,
            thinker,
            hint,
            entry,
            judging: None,
            wrong: None,
            feedback: None,
            tries: 0,
            helped: false,
            solved: false,
        }
    }

    /// Whether it was solved at the first try and without help; None until it is solved.
    pub fn result(&self) -> Option<bool> {
        self.solved.then_some(self.tries == 1 && !self.helped)
    }

    /// A wrong move is judged but never made, so it gives nothing hidden away.
    fn attempt(&mut self, play: MoveOf<V>, context: &mut Context) {
        let session = &self.task.session;
        let legal = session.game().clone().advance(play, session.seed(), session.turns().len() as u64);
        if context.check(legal).is_some() {
            let game = session.game().clone();
            let judge =
                move |engine: &mut _, _: &_, budget: &_| Ok((play, crate::review::judge(engine, &game, play, budget)?));
            self.judging = Some(self.thinker.ask(session.game(), judge));
        }
    }

    fn conclude(&mut self, play: MoveOf<V>, reviewed: &Reviewed<V::Game>, context: &mut Context) {
        let position = self.task.session.game().position();
        let is_answer = self.task.answers.as_ref().map(|answers| answers.contains(&play));
        let name = V::Game::move_name(position, play);
        let is_aside = !reviewed.judgement.decision && reviewed.judgement.best != play && is_answer != Some(true);
        self.tries += usize::from(!is_aside);
        if is_aside {
            self.feedback = None;
        } else if is_answer.unwrap_or(!reviewed.is_error()) {
            self.solved = true;
            self.feedback = Some(Message::new(Tone::Good, format!("Right: {name}.")));
        } else {
            let cost = (<V::Game as Game>::Engine::SCALE.cost)(reviewed.judgement.loss);
            let cost = if reviewed.verdict == Verdict::Best { String::new() } else { format!(": it costs {cost}") };
            self.feedback = Some(Message::new(Tone::Bad, format!("Not {name}{cost}. Try again.")));
            self.wrong = Some(play);
            return self.view.jumped(self.task.session.game());
        }
        if let Some(event) = context.check(self.task.session.play(play, 0).map(|turn| turn.event.clone())) {
            self.view.moved(self.task.session.game(), &event);
            (self.hint, self.wrong) = (Hint::default(), None);
        }
    }

    fn play_on(&self, context: &mut Context) {
        let mut session = self.task.session.clone();
        session.assists.insert(Assist::Takeover);
        let clock = Duration::from_millis(session.turns().iter().map(|turn| turn.ms).max().unwrap_or(0));
        context.switch_to(Box::new(Play::<V>::new(Sitting::begin(session, clock, &context.store))));
    }

    pub fn draw_with(&mut self, canvas: &mut Canvas, area: Rect, more: &[Figure]) {
        let (board, side) = panel::split(area);
        let scene = self.hint.lay_over(Scene {
            interactive: !self.solved,
            played: self.wrong,
            ..Scene::of(&self.task.session)
        });
        canvas.clipped(board, |canvas| self.view.draw(canvas, board, &scene));
        panel::draw(canvas, side, &[more, &[Figure::new("Tries", self.tries)], &self.view.figures(&scene)].concat());
    }
}

impl<V: View> Screen for Attempt<V> {
    fn title(&self) -> (String, String) {
        (
            V::Game::INFO.title.into(),
            format!("retry move {}", self.task.session.turns().len() + usize::from(!self.solved)),
        )
    }

    fn offers(&self) -> Vec<Offer> {
        let play_on = TAKE_OVER.offer_as("Play on", "Play on from here, as a game");
        match () {
            () if self.entry.is_open() => MoveEntry::offers(),
            () if self.solved => vec![play_on],
            () => [self.view.offers(self.task.session.game()), vec![HINT.offer(), play_on, TYPE.offer()]].concat(),
        }
    }

    fn about(&self) -> Vec<String> {
        [self.task.text.as_str()]
            .iter()
            .chain(V::Game::INFO.rules)
            .chain(V::GESTURES)
            .map(|text| (*text).to_owned())
            .collect()
    }

    fn least_size(&self) -> Size {
        panel::with_panel(self.view.least_size(self.task.session.game()))
    }

    fn update(&mut self, context: &mut Context) {
        if let Some((play, reviewed)) = Job::finish(&mut self.judging).and_then(|judged| context.check(judged)) {
            self.conclude(play, &reviewed, context);
        }
        let overlay = self.view.overlay();
        self.helped |= !self.solved && (overlay != Overlay::Off || self.hint.is_asked());
        self.hint.update(&self.thinker, self.task.session.game(), overlay == Overlay::Analysed);
        if let Some((best, _)) = self.hint.move_to_play() {
            self.hint = Hint::default();
            self.attempt(best, context);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.draw_with(canvas, area, &[]);
    }

    fn message(&self, context: &Context) -> Message {
        let typing = self.entry.message::<V::Game>();
        let judging = self.judging.as_ref().map(|_| Message::new(Tone::Dim, "Judging..."));
        let said = typing.or(judging).or_else(|| self.hint.message(self.task.session.game(), context));
        said.or_else(|| self.feedback.clone()).unwrap_or_else(|| Message::new(Tone::Accent, self.task.text.clone()))
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        let game = self.task.session.game();
        let response = match self.entry.input(input, game) {
            Response::Pass if !self.solved => self.view.input(input, game, &context.settings),
            typed => typed,
        };
        match (context.respond(response), input) {
            (Some(plays), _) => plays.into_iter().take(1).for_each(|play| self.attempt(play, context)),
            (None, Input::Action(HINT)) => self.hint.press(),
            (None, Input::Action(TYPE)) => self.entry.open(),
            (None, Input::Action(TAKE_OVER)) => self.play_on(context),
            _ => return false,
        }
        true
    }

    fn is_typing(&self) -> bool {
        self.entry.is_open()
    }
}
