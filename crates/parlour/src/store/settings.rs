//! The settings file. A mistake in it is reported with its line, and every other line still counts.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use parlour_core::{Audience, Error, Kind, OptionSpec, Options, refuse, text};
use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use super::replace_file;
use crate::files;
use crate::tui::keymap::Keymap;

const LARGEST_FILE: u64 = 1 << 20;
const KEYS_TABLE: &str = "keys";

pub const THEME: OptionSpec = OptionSpec::new(
    "theme",
    Kind::Choice(&["dark", "light", "colour-blind", "monochrome"]),
    "The colours of every screen",
)
.aliases(&[("color-blind", "colour-blind"), ("mono", "monochrome")])
.default("dark");

pub const SPECS: &[OptionSpec] = &[
    THEME,
    OptionSpec::new(
        "symbols",
        Kind::Choice(&["auto", "unicode", "circled", "ascii"]),
        "What is drawn with: auto follows the locale, and circled numbers the mines in rings",
    )
    .default("auto"),
    OptionSpec::new("colours", Kind::Choice(&["auto", "truecolour", "256", "16"]), "How many colours the terminal has")
        .aliases(&[("truecolor", "truecolour")])
        .default("auto"),
    OptionSpec::new("animation", Kind::Flag, "Whether tiles slide and discs fly").default("true"),
    OptionSpec::new("bell", Kind::Flag, "Whether an illegal move rings the bell").default("true"),
    OptionSpec::new("marks", Kind::Flag, "Whether a right click on a flag turns it into a question mark")
        .default("false"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeName {
    Dark,
    Light,
    ColourBlind,
    Monochrome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbols {
    Auto,
    Unicode,
    /// Unicode, with `■` and `①` to `⑧` in Minesweeper.
    Circled,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    Auto,
    True,
    Ansi256,
    Ansi16,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub theme: ThemeName,
    pub symbols: Symbols,
    pub colours: Colours,
    pub animation: bool,
    pub bell: bool,
    pub marks: bool,
    pub keys: Keymap,
    /// The values above as they are written.
    pub options: Options,
    /// The first mistake in the file.
    pub fault: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(Options::new(SPECS, Audience::Player), Keymap::default(), None)
    }
}

impl Settings {
    fn new(options: Options, keys: Keymap, fault: Option<String>) -> Self {
        let choice = |name| options.choice(name).unwrap_or(0);
        Self {
            theme: [ThemeName::Dark, ThemeName::Light, ThemeName::ColourBlind, ThemeName::Monochrome][choice("theme")],
            symbols: [Symbols::Auto, Symbols::Unicode, Symbols::Circled, Symbols::Ascii][choice("symbols")],
            colours: [Colours::Auto, Colours::True, Colours::Ansi256, Colours::Ansi16][choice("colours")],
            animation: options.flag("animation"),
            bell: options.flag("bell"),
            marks: options.flag("marks"),
            keys,
            options,
            fault,
        }
    }

    pub fn with(&self, name: &str, value: &str) -> Result<Self, Error> {
        Ok(Self::new(self.options.clone().with(name, value)?, self.keys.clone(), self.fault.clone()))
    }

    pub fn load(path: &Path) -> Self {
        let (mut options, mut keys) = (Options::new(SPECS, Audience::Player), Keymap::default());
        let read =
            read_text(path).and_then(|text| parse(&text, &mut options, &mut keys).with_context(|| files::name(path)));
        Self::new(options, keys, read.err().map(|fault| format!("Settings: {fault:#}.")))
    }
}

fn read_text(path: &Path) -> Result<String> {
    match files::read(path, LARGEST_FILE) {
        Ok(bytes) => Ok(text::decode(&bytes).into_owned()),
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(is_absent) => Ok(String::new()),
        Err(error) => Err(error),
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn line_of(source: &str, span: Option<std::ops::Range<usize>>) -> usize {
    1 + source.bytes().take(span.map_or(0, |span| span.start)).filter(|byte| *byte == b'\n').count()
}

fn parse_toml(source: &str) -> Result<Document<&str>, Error> {
    Document::parse(source).map_err(|fault| {
        let line = line_of(source, fault.span());
        let name = source.lines().nth(line - 1).and_then(|line| line.split('=').next()).unwrap_or_default().trim();
        let spec = SPECS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name));
        let choices = spec.map(|spec| format!("; {} must be {}", spec.name, spec.allowed())).unwrap_or_default();
        Error::new(format!("{}{choices}", fault.message().trim())).at_line(line)
    })
}

/// Takes every setting that is right, and returns the first that is not.
fn parse(source: &str, options: &mut Options, keys: &mut Keymap) -> Result<(), Error> {
    let document = parse_toml(source)?;
    let mut faults = Vec::new();
    let mut each = |table: &dyn TableLike, take: &mut dyn FnMut(&str, &Item) -> Result<(), Error>| {
        for (name, item) in table.iter() {
            let line = || line_of(source, table.key(name).and_then(toml_edit::Key::span));
            if let (Err(fault), true) = (take(&name.to_lowercase().replace('_', "-"), item), faults.is_empty()) {
                faults.push(fault.at_line(line()));
            }
        }
    };
    let mut bindings = None;
    each(document.as_table(), &mut |name, item| match item.as_table_like() {
        Some(_) if name == KEYS_TABLE => {
            bindings = Some(item.clone());
            Ok(())
        }
        _ => options.set(name, &written(item)?),
    });
    if let Some(table) = bindings.as_ref().and_then(Item::as_table_like) {
        each(table, &mut |name, item| keys.bind(name, &written(item)?));
        let mut clash = false;
        each(table, &mut |name, _| keys.check(name).inspect_err(|_| clash = true));
        if clash {
            *keys = Keymap::default();
        }
    }
    faults.pop().map_or(Ok(()), Err)
}

fn written(item: &Item) -> Result<String, Error> {
    fn value_text(value: &Value) -> String {
        match value {
            Value::String(text) => text.value().clone(),
            Value::Array(items) => items.iter().map(value_text).collect::<Vec<_>>().join(" "),
            Value::Boolean(flag) => flag.value().to_string(),
            Value::Integer(number) => number.value().to_string(),
            other => other.to_string(),
        }
    }
    match item.as_value() {
        Some(value) => Ok(value_text(value)),
        None => refuse!("expected NAME = VALUE here: the only table is [{KEYS_TABLE}]"),
    }
}

/// A change to the file.
pub enum Change {
    Setting(&'static str, serde_json::Value),
    Keys(&'static str, String),
}

/// Makes changes and keeps the rest of the file, comments too. A file that is not TOML is left alone.
pub fn save(path: &Path, changes: &[Change]) -> Result<()> {
    let source = read_text(path)?;
    let mut document: DocumentMut = parse_toml(&source).with_context(|| files::name(path))?.into_mut();
    for change in changes {
        let (table, name, mut value): (&mut dyn TableLike, _, Value) = match change {
            Change::Setting(name, serde_json::Value::Bool(flag)) => (document.as_table_mut(), name, (*flag).into()),
            Change::Setting(name, word) => (document.as_table_mut(), name, word.as_str().unwrap_or_default().into()),
            Change::Keys(name, keys) => {
                let table = document.entry(KEYS_TABLE).or_insert(toml_edit::table()).as_table_like_mut();
                (table.context("keys must be a table")?, name, keys.split(' ').collect())
            }
        };
        let same_name = |written: &str| written.to_lowercase().replace('_', "-") == *name;
        let key = table.iter().map(|(key, _)| key).find(|key| same_name(key)).unwrap_or(name).to_owned();
        let item = table.entry(&key).or_insert(Item::None);
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
    replace_file(path, document.to_string().as_bytes()).with_context(|| files::name(path))
}
