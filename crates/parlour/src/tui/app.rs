//! The event loop: a stack of screens, drawn only when something has happened.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crossterm::event::{Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use parlour_core::text;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::action::{BACK, CONFIRM, HELP, Offer, QUIT};
use super::canvas::{Canvas, Drawn};
use super::input::{Button, Gesture, Input};
use super::screen::{Context, Message, Navigation, Screen};
use super::screens::help::Help;
use super::screens::menu::Menu;
use super::terminal::{Event, Terminal};
use super::theme::Tone;
use super::{chrome, keymap, painter};
use crate::store::Store;
use crate::store::settings::Settings;

/// A flood of input is handled for this long before a frame shows how far it has come.
const LONGEST_BATCH: Duration = Duration::from_millis(8);
/// No screen has this many columns or rows; a terminal that claims more would only cost memory.
const LARGEST_WINDOW: u16 = 1500;

/// Runs the menu, with the screen that `first` makes on top of it. An error there is reported without touching the
/// terminal.
pub fn run(
    store: Store,
    settings: Settings,
    first: impl FnOnce(&mut Context) -> Result<Option<Box<dyn Screen>>>,
) -> Result<ExitCode> {
    let window = window();
    let mut context = Context::new(store, settings, chrome::body(window).as_size());
    if let Some(fault) = &context.settings.fault {
        context.say(Message::new(Tone::Warn, fault.clone()));
    }
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Menu::default())];
    screens.extend(first(&mut context)?);
    let terminal = Terminal::open()?;
    let (shown, next) = Default::default();
    let app = App {
        screens,
        context,
        terminal,
        shown,
        next,
        drawn: Drawn::default(),
        hidden: false,
        warned: false,
        status: None,
    };
    Ok(app.run()?.into())
}

pub fn require_terminal() -> Result<()> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        bail!(
            "this needs a terminal. Without one, play with --plain, or use `parlour GAME analyse`, \
             `parlour GAME simulate` or `parlour engine`"
        );
    }
    Ok(())
}

/// A serial line reports no size, and is then taken for the classic one.
fn window() -> Rect {
    let (columns, rows) = crossterm::terminal::size().ok().filter(|size| size.0 > 0 && size.1 > 0).unwrap_or((80, 24));
    Rect::new(0, 0, columns.min(LARGEST_WINDOW), rows.min(LARGEST_WINDOW))
}

struct App {
    /// The menu is at the bottom.
    screens: Vec<Box<dyn Screen>>,
    context: Context,
    terminal: Terminal,
    shown: Buffer,
    next: Buffer,
    drawn: Drawn,
    /// Whether the top screen is out of sight, because the window is too small or the process is stopped.
    hidden: bool,
    /// Whether the last key was a way out that met a warning.
    warned: bool,
    status: Option<u8>,
}

impl App {
    fn run(mut self) -> io::Result<u8> {
        self.resize();
        loop {
            self.draw()?;
            let mut event = match self.drawn.redraw_at {
                Some(at) => self.terminal.events.recv_timeout(at.saturating_duration_since(Instant::now())).ok(),
                None => self.terminal.events.recv().ok(),
            };
            let began = Instant::now();
            while let Some(next) = event.take() {
                self.handle(next)?;
                if let Some(status) = self.status {
                    return Ok(status);
                }
                if began.elapsed() < LONGEST_BATCH {
                    event = self.terminal.events.try_recv().ok();
                }
            }
        }
    }

    fn top(&mut self) -> &mut dyn Screen {
        self.screens.last_mut().expect("the menu is never closed").as_mut()
    }

    fn with_top<T>(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> T) -> T {
        act(self.screens.last_mut().expect("the menu is never closed").as_mut(), &mut self.context)
    }

    fn offers(&mut self) -> Vec<Offer> {
        let mut offers = self.top().offers();
        let (typing, depth) = (self.top().is_typing(), self.screens.len());
        let back = BACK.offer_as(if depth == 2 && !typing { "Menu" } else { BACK.label }, BACK.help);
        for usual in [HELP.offer().footer(!typing), back.footer(depth > 1 || typing), QUIT.offer().footer(!typing)] {
            if offers.iter().all(|offer| offer.action != usual.action) {
                offers.push(usual);
            }
        }
        offers
    }

    fn set_hidden(&mut self, hidden: bool) {
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            self.top().set_hidden(hidden);
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        let frame = self.compose();
        let mut codes = String::new();
        if std::mem::take(&mut self.context.repaint) {
            self.shown.resize(self.next.area);
            self.shown.reset();
            codes += "\x1b[0m\x1b[2J";
        }
        codes += &painter::paint(&self.shown, &self.next, &self.context.theme);
        codes += &std::mem::take(&mut self.context.codes);
        std::mem::swap(&mut self.shown, &mut self.next);
        self.next.resize(self.shown.area);
        self.drawn = frame;
        if codes.is_empty() { Ok(()) } else { self.terminal.write(&codes) }
    }

    /// Brings the top screen up to date and draws it into `next`.
    fn compose(&mut self) -> Drawn {
        self.with_top(|screen, context| screen.update(context));
        while !self.context.navigation.is_empty() {
            self.navigate();
            self.with_top(|screen, context| screen.update(context));
        }
        let window = self.next.area;
        let least = self.top().least_size();
        let needed = Size::new(least.width, least.height + chrome::ROWS);
        self.set_hidden(window.width < needed.width || window.height < needed.height);
        let offers = self.offers();
        let screen = self.screens.last_mut().expect("the menu is never closed");
        let context = &self.context;
        let mut canvas = Canvas::new(&mut self.next, &context.theme, &context.settings.keys);
        canvas.fill(window, Style::new().fg(context.theme.text).bg(context.theme.background));
        if self.hidden {
            chrome::draw_too_small(&mut canvas, window, needed);
        } else {
            let body = chrome::body(window);
            canvas.clipped(body, |canvas| screen.draw(canvas, body));
            chrome::draw_title(&mut canvas, window, screen.as_ref());
            chrome::draw_message(
                &mut canvas,
                window,
                &context.notice.clone().unwrap_or_else(|| screen.message(context)),
            );
            chrome::draw_footer(&mut canvas, window, &offers);
        }
        canvas.drawn
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Terminal(TerminalEvent::Key(key)) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Terminal(TerminalEvent::Mouse(mouse)) => self.mouse(mouse.into()),
            Event::Terminal(TerminalEvent::Paste(pasted)) if self.top().is_typing() => {
                let characters = pasted.trim().chars().filter(|character| !text::is_control(*character));
                characters.for_each(|character| self.input(Input::Char(character)));
            }
            Event::Terminal(TerminalEvent::Resize(..)) => self.resize(),
            Event::Terminal(_) | Event::Wake => {}
            Event::Suspend => self.suspend(false),
            Event::Resume => {
                self.terminal.resume()?;
                self.resize();
            }
            Event::Terminate(status) => self.status = Some(status),
        }
        Ok(())
    }

    fn resize(&mut self) {
        self.next.resize(window());
        self.context.body = chrome::body(self.next.area).as_size();
        self.context.repaint = true;
    }

    fn suspend(&mut self, by_key: bool) {
        self.set_hidden(true);
        self.terminal.suspend(by_key);
    }

    fn key(&mut self, key: KeyEvent) {
        // Esc with another key close behind it arrives as Alt and that key.
        if key.modifiers == KeyModifiers::ALT {
            self.key(KeyCode::Esc.into());
            return self.key(key.code.into());
        }
        let Some(name) = keymap::key_name(key) else { return };
        let (offers, typing) = (self.offers(), self.top().is_typing());
        let bound = self.context.settings.keys.find(&name, &offers).map(Input::Action);
        let input = match (name.as_str(), key.code) {
            ("ctrl-c", _) => Some(QUIT.into()),
            ("ctrl-z", _) => return self.suspend(true),
            ("ctrl-l", _) if bound.is_none() => return self.resize(),
            ("ctrl-j", _) => return self.key(KeyCode::Enter.into()),
            ("backspace" | "ctrl-h", _) => bound.filter(|_| !typing).or(Some(Input::Erase)),
            ("enter", _) if typing => Some(CONFIRM.into()),
            ("esc", _) if typing => Some(BACK.into()),
            (_, KeyCode::Char(character)) if key.modifiers != KeyModifiers::CONTROL => {
                bound.filter(|_| !typing).or(Some(Input::Char(character)))
            }
            _ => bound,
        };
        if let Some(input) = input {
            self.input(input);
        }
    }

    fn mouse(&mut self, input: Input) {
        let button = match input {
            Input::Mouse(Gesture::Press(Button::Left), at) => self.drawn.button_at(at),
            _ => None,
        };
        self.input(button.unwrap_or(input));
    }

    fn input(&mut self, input: Input) {
        let warned = self.warned;
        if !matches!(input, Input::Mouse(Gesture::Hover | Gesture::Drag(_) | Gesture::Release(_), _)) {
            (self.context.notice, self.warned) = (None, false);
        }
        if input == QUIT.into() {
            self.status = (warned || !self.warn_of_loss(0)).then_some(0);
            return;
        }
        // Nothing is played unseen.
        if self.hidden && input != BACK.into() {
            return;
        }
        if !self.with_top(|screen, context| screen.input(input, context)) {
            match input {
                Input::Action(BACK) if warned || !self.warn_of_loss(self.screens.len() - 1) => self.context.close(),
                Input::Action(HELP) => {
                    let offers = self.offers();
                    let help = Help::new(self.top(), offers);
                    self.context.open(Box::new(help));
                }
                _ => {}
            }
        }
        self.navigate();
    }

    /// Returns whether closing the screens from this one up would lose work, and says so.
    fn warn_of_loss(&mut self, lowest: usize) -> bool {
        let loss = self.screens[lowest..].iter().find_map(|screen| screen.unsaved_work(&self.context));
        self.context.notice = loss.map(|loss| Message::new(Tone::Warn, format!("{loss} The same key again leaves.")));
        self.warned = self.context.notice.is_some();
        self.warned
    }

    fn navigate(&mut self) {
        for navigation in std::mem::take(&mut self.context.navigation) {
            let below = self.screens.len() - 1;
            let (kept, opened) = match navigation {
                Navigation::Open(screen) => (below + 1, Some(screen)),
                Navigation::Replace(screen) => (below, Some(screen)),
                Navigation::Switch(screen) => (1, Some(screen)),
                Navigation::Close => (below, None),
                Navigation::Run(input) => {
                    self.input(input);
                    continue;
                }
            };
            self.set_hidden(true);
            self.screens.truncate(kept.max(1));
            self.screens.extend(opened);
            self.set_hidden(false);
            // Input that is already waiting must meet the new screen's layout and buttons.
            self.drawn = self.compose();
        }
    }
}
