//! Playing a game that is being saved.

use std::time::{Duration, Instant};

use parlour_core::{Assist, Engine, Game, Options, Ranking, Result};
use ratatui::layout::{Rect, Size};

use super::Destination;
use super::hint::Hint;
use super::options::OptionsScreen;
use super::replay::Replay;
use super::share::Share;
use super::watch::Watch;
use crate::games;
use crate::setup::Setup;
use crate::store::sitting::Sitting;
use crate::store::stats::{Best, Stats, stats};
use crate::store::summary::Outcome;
use crate::tui::action::*;
use crate::tui::canvas::Canvas;
use crate::tui::input::{Button, Gesture, Input};
use crate::tui::job::{Job, Thinker};
use crate::tui::lesson::WatchRequest;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::view::{MoveOf, Overlay, Response, Scene, View};
use crate::tui::widgets::line_editor::MoveEntry;
use crate::tui::widgets::panel::{self, Figure};

/// The least time between the computer's moves, so that each can be seen.
const COMPUTER_PACE: Duration = Duration::from_millis(220);

pub struct Play<V: View> {
    sitting: Sitting<V::Game>,
    view: V,
    thinker: Thinker<V::Game>,
    hint: Hint<V::Game>,
    computer: Option<Job<Result<Option<MoveOf<V>>>>>,
    last_move_at: Instant,
    entry: MoveEntry,
    paused: bool,
    /// The other games with this setting, once they have been read.
    earlier: Option<Stats>,
    reading: Option<Job<Stats>>,
}

impl<V: View> Play<V> {
    pub fn new(mut sitting: Sitting<V::Game>) -> Self {
        let session = sitting.session();
        let mut view = V::new(session.start());
        view.jumped(session.game());
        let thinker = Thinker::new(session.options(), session.seed());
        sitting.set_attended(true);
        let (hint, entry, last_move_at) = (Hint::default(), MoveEntry::default(), Instant::now());
        Self {
            sitting,
            view,
            thinker,
            hint,
            computer: None,
            last_move_at,
            entry,
            paused: false,
            earlier: None,
            reading: None,
        }
    }

    fn game(&self) -> &V::Game {
        self.sitting.game()
    }

    fn is_over(&self) -> bool {
        self.game().status().is_over()
    }

    fn sequel(&self) -> Option<(&'static str, Options)> {
        V::sequel(self.game(), self.sitting.session().options()).filter(|_| self.is_over())
    }

    fn play(&mut self, play: MoveOf<V>) -> Result<()> {
        self.sitting.play(play)?;
        if let Some(turn) = self.sitting.session().turns().last() {
            self.view.moved(self.sitting.game(), &turn.event);
        }
        self.forget_position();
        Ok(())
    }

    fn play_own(&mut self, plays: Vec<MoveOf<V>>, context: &mut Context) {
        for play in plays {
            if self.sitting.is_computers_turn() {
                return context.refuse("wait: it is the computer's turn");
            }
            if context.check(self.play(play)).is_none() {
                return;
            }
        }
    }

    fn forget_position(&mut self) {
        (self.hint, self.computer, self.last_move_at) = (Hint::default(), None, Instant::now());
    }

    fn retrace(&mut self, retrace: fn(&mut Sitting<V::Game>) -> Result<()>, context: &mut Context) {
        if context.check(retrace(&mut self.sitting)).is_some() {
            self.view.jumped(self.sitting.game());
            self.forget_position();
        }
    }

    fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.sitting.set_attended(!paused);
    }

    fn start_another(&mut self, options: Options, context: &mut Context) {
        if context.go(games::of::<V::Game>(), Destination::Play(Setup::new_game(options, None))) {
            self.sitting.set_aside();
        }
    }

    fn let_computer_move(&mut self, context: &mut Context) {
        if !self.sitting.is_computers_turn() || self.paused {
            return;
        }
        let (game, side) = (self.sitting.game(), self.game().side());
        self.computer.get_or_insert_with(|| {
            self.thinker.ask(game, move |engine, position, budget| engine.choose(position, side, budget))
        });
        if self.computer_wait(context.theme.animation).is_zero()
            && let Some(Some(Some(play))) = Job::finish(&mut self.computer).map(|chosen| context.check(chosen))
        {
            context.check(self.play(play));
            self.let_computer_move(context);
        }
    }

    fn computer_wait(&self, animation: bool) -> Duration {
        if animation { COMPUTER_PACE.saturating_sub(self.last_move_at.elapsed()) } else { Duration::ZERO }
    }

    fn follow_hint(&mut self, context: &mut Context) {
        let overlay = self.view.overlay();
        if overlay != Overlay::Off && !self.is_over() {
            self.sitting.assist(Assist::Overlay);
        }
        self.hint.update(&self.thinker, self.sitting.game(), overlay == Overlay::Analysed);
        if let Some((best, next)) = self.hint.move_to_play() {
            self.play_own(vec![best], context);
            self.hint = if self.is_over() || self.sitting.is_computers_turn() { Hint::default() } else { next };
            self.hint.update(&self.thinker, self.sitting.game(), overlay == Overlay::Analysed);
            crate::tui::terminal::wake();
        }
    }

    /// The best result with this setting and this much help, and whether it is this game's.
    fn best(&self) -> Option<(Best, bool)> {
        let outcome = Outcome::of(self.sitting.session(), self.sitting.clock());
        let stats = self.earlier.as_ref()?;
        let earlier = if outcome.assisted { &stats.best_assisted } else { &stats.best };
        let own = Best::new(&outcome, V::Game::INFO.ranking, String::new);
        match own.filter(|own| earlier.as_ref().is_none_or(|earlier| own.beats(earlier))) {
            Some(own) => Some((own, earlier.is_some())),
            None => Some((earlier.clone()?, false)),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> bool {
        let session = self.sitting.session();
        match action {
            UNDO => self.retrace(Sitting::undo, context),
            REDO => self.retrace(Sitting::redo, context),
            NEW => self.start_another(session.options().clone(), context),
            OPTIONS => {
                context.open(Box::new(OptionsScreen::new_game(games::of::<V::Game>(), session.options().clone())))
            }
            CONFIRM => match self.sequel() {
                Some((_, options)) => self.start_another(options, context),
                None => return false,
            },
            HINT if self.sitting.is_computers_turn() => context.refuse("wait: it is the computer's turn"),
            HINT => {
                self.sitting.assist(Assist::Hint);
                self.hint.press();
            }
            BACK if self.hint.is_asked() => self.hint = Hint::default(),
            TYPE => self.entry.open(),
            PAUSE => self.set_paused(true),
            WATCH => {
                if let Some(watch) = context.check(Watch::new::<V>(WatchRequest::onward::<V>(session), None)) {
                    self.sitting.assist(Assist::Hint);
                    context.open(Box::new(watch));
                }
            }
            REVIEW => context.open(Box::new(Replay::<V>::reviewing(session.clone()))),
            SHARE => Share::open(session, self.sitting.path(), context),
            _ => return false,
        }
        true
    }
}

impl<V: View> Screen for Play<V> {
    fn title(&self) -> (String, String) {
        (V::Game::INFO.title.into(), format!("{}  seed {}", self.game().setting(), self.sitting.session().seed()))
    }

    fn status(&self) -> Option<Message> {
        self.sitting.save_fault().map(|_| Message::new(Tone::Bad, "NOT SAVED"))
    }

    fn offers(&self) -> Vec<Offer> {
        if self.entry.is_open() {
            return MoveEntry::offers();
        }
        if self.paused {
            return vec![
                PAUSE.offer_as("Go on", "Go on with the game"),
                CONFIRM.offer_as("Go on", "Go on with the game"),
            ];
        }
        let session = self.sitting.session();
        let (undo, redo) = (UNDO.offer(), REDO.offer().footer(!session.undone().is_empty()));
        let mut offers = self.view.offers(self.game());
        if self.is_over() {
            offers.retain(|offer| offer.action != CONFIRM);
            let sequel = self.sequel().map(|(label, _)| CONFIRM.offer_as(label, label));
            offers.splice(0..0, sequel.into_iter().chain([NEW.offer(), REVIEW.offer(), undo, OPTIONS.offer(), redo]));
        } else {
            let at = offers.iter().position(|offer| offer.action == OVERLAY).unwrap_or(offers.len());
            offers.splice(at..at, [HINT.offer(), undo, redo, NEW.offer()]);
            offers.extend([OPTIONS, WATCH, TYPE, PAUSE].map(Action::offer));
        }
        offers.push(SHARE.offer());
        offers
    }

    fn about(&self) -> Vec<String> {
        V::Game::INFO.rules.iter().chain(V::GESTURES).map(|paragraph| (*paragraph).to_owned()).collect()
    }

    fn least_size(&self) -> Size {
        panel::with_panel(self.view.least_size(self.game()))
    }

    fn update(&mut self, context: &mut Context) {
        if self.earlier.is_none() {
            self.reading.get_or_insert_with(|| {
                let (store, path, setting) =
                    (context.store.clone(), self.sitting.path().to_owned(), self.sitting.game().setting());
                Job::spawn(move |_| {
                    let all = stats(&store, games::of::<V::Game>(), Some(&path));
                    all.into_iter().find(|stats| stats.setting == setting).unwrap_or_default()
                })
            });
            self.earlier = Job::finish(&mut self.reading);
        }
        self.let_computer_move(context);
        self.follow_hint(context);
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (board, side) = panel::split(area);
        let clock = self.sitting.clock();
        let scene =
            self.hint.lay_over(Scene { clock: Some(clock), interactive: true, ..Scene::of(self.sitting.session()) });
        if self.paused {
            canvas.banner(board, "Paused", &["The clock is stopped."], Tone::Accent);
        } else {
            canvas.clipped(board, |canvas| self.view.draw(canvas, board, &scene));
        }
        let mut figures = self.view.figures(&scene);
        let label = if self.sitting.session().assists.is_empty() { "Best" } else { "Best*" };
        figures.push(match self.best() {
            Some((best, is_new)) => Figure::new(label, best.shown).tone(if is_new { Tone::Good } else { Tone::Strong }),
            None => Figure::new(label, "-").tone(Tone::Dim),
        });
        panel::draw(canvas, side, &figures);
        // Where time decides nothing, no clock is shown and an idle screen stays still.
        if self.sitting.is_clock_running()
            && matches!(V::Game::INFO.ranking, Ranking::FastestWin | Ranking::ShortestWin)
        {
            canvas.redraw_in(Duration::from_secs(1) - Duration::from_nanos(clock.subsec_nanos().into()));
        }
        let wait = self.computer_wait(canvas.theme.animation);
        if self.computer.is_some() && !wait.is_zero() {
            canvas.redraw_in(wait);
        }
    }

    fn message(&self, context: &Context) -> Message {
        let game = self.game();
        if let Some(message) = self.entry.message::<V::Game>().or_else(|| self.hint.message(game, context)) {
            return message;
        }
        if self.is_over() {
            let mut ending = Message::ending(game, self.sitting.session().turns().len());
            if self.best().is_some_and(|(_, is_new)| is_new) {
                ending.text += " A new best!";
            }
            if let Some((label, _)) = self.sequel() {
                ending.text += &format!(" {}: {}.", context.key(CONFIRM), label.to_lowercase());
            }
            return ending;
        }
        match self.sitting.save_fault() {
            Some(fault) => Message::new(Tone::Warn, fault),
            None if self.paused => Message::default(),
            None => Message::new(Tone::Dim, self.view.prompt(game)),
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        if self.paused {
            let goes_on =
                matches!(input, Input::Action(PAUSE | CONFIRM) | Input::Mouse(Gesture::Press(Button::Left), _));
            self.set_paused(!goes_on);
            return goes_on;
        }
        let response = match self.entry.input(input, self.sitting.game()) {
            Response::Pass => self.view.input(input, self.sitting.game(), &context.settings),
            typed => typed,
        };
        match context.respond(response) {
            Some(plays) => self.play_own(plays, context),
            None => return matches!(input, Input::Action(action) if self.act(action, context)),
        }
        true
    }

    fn is_typing(&self) -> bool {
        self.entry.is_open()
    }

    fn set_hidden(&mut self, hidden: bool) {
        self.sitting.set_attended(!hidden && !self.paused);
    }
}
