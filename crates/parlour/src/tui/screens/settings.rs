//! The settings screen. A change shows at once, and is written to the settings file.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use parlour_core::{Audience, Kind, OptionSpec, Options, Result};
use ratatui::layout::{Rect, Size};

use crate::files;
use crate::store::settings::{self, Change, Settings};
use crate::tui::action::{CONFIRM, JUMPS, Offer, RIGHT};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::keymap::{all_actions, parse_keys};
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::form::Form;

const KEY_PREFIX: &str = "key: ";

/// The settings, then a line of keys for every action.
static ROWS: LazyLock<Vec<OptionSpec>> = LazyLock::new(|| {
    let keys = all_actions().map(|action| {
        let name = format!("{KEY_PREFIX}{}", action.name).leak();
        OptionSpec::new(name, Kind::Text(|keys| parse_keys(keys).map(drop)), action.help).default(action.keys)
    });
    settings::SPECS.iter().copied().chain(keys).collect()
});

pub struct SettingsScreen {
    form: Form,
    path: PathBuf,
    writer: Writer,
}

impl SettingsScreen {
    pub fn new(context: &Context) -> Self {
        let path = context.store.settings_file();
        Self { form: Form::new(rows_of(&context.settings)), writer: Writer::new(path.clone()), path }
    }

    /// Applies the row that differs from the settings in force, if any does.
    fn apply(&mut self, context: &mut Context) -> Result<()> {
        let (before, after) = (rows_of(&context.settings).fields(), self.form.options.fields());
        let Some(spec) = ROWS.iter().find(|spec| before.get(spec.name) != after.get(spec.name)) else { return Ok(()) };
        let written = self.form.options.written(spec.name).unwrap_or_default();
        let (settings, change) = match spec.name.strip_prefix(KEY_PREFIX) {
            Some(action) => {
                let mut settings = context.settings.clone();
                settings.keys.bind(action, &written)?;
                settings.keys.check(action)?;
                (settings, Change::Keys(action, parse_keys(&written)?))
            }
            None => (context.settings.with(spec.name, &written)?, Change::Setting(spec.name, after[spec.name].clone())),
        };
        self.writer.write(change);
        context.apply(settings);
        Ok(())
    }
}

fn rows_of(settings: &Settings) -> Options {
    let mut fields = settings.options.fields();
    fields.extend(
        all_actions().map(|action| (format!("{KEY_PREFIX}{}", action.name), settings.keys.keys(action).into())),
    );
    Options::new(&ROWS, Audience::Player).with_all(&fields).expect("the settings in force are valid")
}

impl Screen for SettingsScreen {
    fn title(&self) -> (String, String) {
        ("Settings".into(), files::name(&self.path))
    }

    fn offers(&self) -> Vec<Offer> {
        [&[CONFIRM.offer_as("Change", "Change the setting")][..], &self.form.offers(), &JUMPS].concat()
    }

    fn about(&self) -> Vec<String> {
        vec!["Keys are parted by spaces: a character, ctrl-LETTER, f1 to f12, or a name such as enter, space, tab or up. \
              An empty line brings back the default."
            .into()]
    }

    fn least_size(&self) -> Size {
        Form::LEAST_SIZE
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(fault) = self.writer.faults.try_iter().last() {
            context.refuse(format!("the change holds for now, but is not saved: {fault:#}"));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.form.draw(canvas, area, "Settings", None);
    }

    fn message(&self, _: &Context) -> Message {
        Message::new(Tone::Dim, self.form.explanation())
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        let input = if input == CONFIRM.into() && !self.form.is_typing() { RIGHT.into() } else { input };
        let used = self.form.input(input).and_then(|used| self.apply(context).map(|()| used));
        self.form.options = rows_of(&context.settings);
        context.check(used).unwrap_or(true)
    }

    fn is_typing(&self) -> bool {
        self.form.is_typing()
    }
}

/// Writes changes in order on a thread, since syncing takes longer than a key may.
struct Writer {
    changes: Option<Sender<Change>>,
    faults: Receiver<anyhow::Error>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    fn new(path: PathBuf) -> Self {
        let ((changes, waiting), (report, faults)) = (channel(), channel());
        let thread = std::thread::spawn(move || {
            while let Ok(first) = waiting.recv() {
                let batch: Vec<Change> = std::iter::once(first).chain(waiting.try_iter()).collect();
                if let Err(fault) = settings::save(&path, &batch) {
                    let _ = report.send(fault);
                    crate::tui::terminal::wake();
                }
            }
        });
        Self { changes: Some(changes), faults, thread: Some(thread) }
    }

    fn write(&self, change: Change) {
        // The thread outlives the sender.
        let _ = self.changes.as_ref().map(|changes| changes.send(change));
    }
}

impl Drop for Writer {
    /// Quitting right after a change must not lose it.
    fn drop(&mut self) {
        self.changes = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
