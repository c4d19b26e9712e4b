//! The flags that many commands share, and how their values are read.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Arg, ArgAction, ArgMatches};
use indicatif::{ProgressBar, ProgressStyle};
use parlour_core::{Audience, Budget, Kind, Limit, OptionSpec, Options, Seed, text};
use serde::Serialize;

use crate::bot::BotCommand;

pub fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

/// A flag with a value, which is kept as text unless a parser is added.
pub fn valued(name: &'static str, value_name: &'static str, help: impl Into<String>) -> Arg {
    Arg::new(name).long(name).value_name(value_name).allow_negative_numbers(true).help(help.into())
}

/// A flag whose value is a `u64` in this range.
pub fn whole(name: &'static str, min: u64, max: u64, help: impl Into<String>) -> Arg {
    valued(name, "N", help).value_parser(move |written: &str| {
        let number = written.replace([',', '_'], "").parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("expected a whole number from {min} to {max}"))
    })
}

/// A flag whose value is an `f64` in this range.
pub fn real(name: &'static str, min: f64, max: f64, help: impl Into<String>) -> Arg {
    valued(name, "N", help).value_parser(move |written: &str| {
        let number = written.parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("expected a number from {min} to {max}"))
    })
}

/// The flag of a declared option. Its help names the default for this audience, if one is given.
pub fn option_arg(spec: &OptionSpec, audience: Option<Audience>) -> Arg {
    let default = audience.and_then(|audience| spec.default_for(audience));
    let default = default.map(|value| format!(" [default: {value}]")).unwrap_or_default();
    let (help, ranged) =
        (spec.help.trim_end_matches('.'), format!("{}: {}{default}", spec.help.trim_end_matches('.'), spec.allowed()));
    let arg = match spec.kind {
        Kind::Flag => flag(spec.name, help),
        Kind::Whole { .. } => valued(spec.name, "N", ranged),
        Kind::Fraction => valued(spec.name, "FRACTION", ranged),
        Kind::Choice(choices) => {
            valued(spec.name, "NAME", ranged).value_parser(Suggested(choices)).hide_possible_values(true)
        }
        Kind::Text(_) => valued(spec.name, "TEXT", format!("{help}{default}")),
    };
    arg.short(spec.short)
}

/// Offers choices to completions, and leaves the checking to [`Options`].
#[derive(Clone)]
struct Suggested(&'static [&'static str]);

impl clap::builder::TypedValueParser for Suggested {
    type Value = String;

    fn parse_ref(&self, _: &clap::Command, _: Option<&Arg>, value: &std::ffi::OsStr) -> Result<String, clap::Error> {
        Ok(value.to_string_lossy().into_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = clap::builder::PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(Into::into)))
    }
}

/// The flags of a game's options, and `--seed`.
pub fn option_args(specs: &'static [OptionSpec], audience: Audience) -> impl Iterator<Item = Arg> {
    specs.iter().map(move |spec| option_arg(spec, Some(audience))).chain([seed_arg()])
}

pub fn seed_arg() -> Arg {
    whole("seed", 0, u64::MAX, "Fix everything that chance does [default: random]")
}

/// The options with the values that were given; None if none was.
pub fn given_options(
    matches: &ArgMatches,
    specs: &'static [OptionSpec],
    audience: Audience,
) -> Result<Option<Options>> {
    let mut options = None;
    for spec in specs {
        // A command may have flags for only some of the options.
        let written = match spec.kind {
            Kind::Flag => matches!(matches.try_get_one(spec.name), Ok(Some(true))).then_some("true"),
            _ => matches.try_get_one::<String>(spec.name).ok().flatten().map(String::as_str),
        };
        if let Some(written) = written {
            options.get_or_insert_with(|| Options::new(specs, audience)).set(spec.name, written)?;
        }
    }
    Ok(options)
}

/// The options of a command without a screen.
pub fn options(matches: &ArgMatches, specs: &'static [OptionSpec]) -> Result<Options> {
    Ok(given_options(matches, specs, Audience::Script)?.unwrap_or_else(|| Options::new(specs, Audience::Script)))
}

pub fn given_seed(matches: &ArgMatches) -> Option<Seed> {
    matches.get_one("seed").copied().map(Seed)
}

pub fn seed(matches: &ArgMatches) -> Seed {
    given_seed(matches).unwrap_or_else(crate::setup::random_seed)
}

pub const SHORTEST_MS: f64 = 0.001;
/// A day.
pub const LONGEST_MS: f64 = 86_400_000.0;
pub const MOST_THREADS: u64 = 1024;

pub fn limit_args() -> [Arg; 2] {
    [
        real("ms", SHORTEST_MS, LONGEST_MS, "Think this many milliseconds a move, such as 100 or 0.1"),
        whole("nodes", 1, u64::MAX, "Do this much work a move instead, which is repeatable").conflicts_with("ms"),
    ]
}

pub fn threads_arg(help: &'static str) -> Arg {
    whole("threads", 1, MOST_THREADS, help)
}

pub fn limit_of(ms: Option<f64>, nodes: Option<u64>) -> Limit {
    let time = ms.map(|ms| Limit::Time(Duration::from_secs_f64(ms / 1000.0)));
    time.or(nodes.map(Limit::Work)).unwrap_or_default()
}

pub fn limit(matches: &ArgMatches) -> Limit {
    limit_of(matches.get_one("ms").copied(), matches.get_one("nodes").copied())
}

pub fn threads(matches: &ArgMatches) -> Option<usize> {
    matches.get_one::<u64>("threads").map(|threads| *threads as usize)
}

/// From [`limit_args`] and [`threads_arg`], on one thread by default.
pub fn budget(matches: &ArgMatches) -> Budget {
    Budget { threads: threads(matches).unwrap_or(1), ..Budget::new(limit(matches)) }
}

pub fn speed_arg() -> Arg {
    real("speed", 0.01, 1e9, "Moves or steps a second").value_name("MOVES_A_SECOND")
}

pub fn bot_args() -> [Arg; 2] {
    [
        valued("bot", "COMMAND", "Let this program play: it gets the state as a line of JSON, and answers with a move"),
        real("bot-timeout", 0.001, 86_400.0, "How long the bot may take for a move")
            .value_name("SECONDS")
            .default_value("10")
            .requires("bot"),
    ]
}

pub fn bot(matches: &ArgMatches) -> Result<Option<BotCommand>> {
    let timeout = Duration::from_secs_f64(matches.get_one("bot-timeout").copied().unwrap_or_default());
    matches.get_one::<String>("bot").map(|command| BotCommand::new(command, timeout)).transpose()
}

pub fn json_arg() -> Arg {
    flag("json", "Print JSON")
}

/// The argument that [`board`] reads.
pub fn board_arg(help: &'static str) -> Arg {
    Arg::new("board").value_name("POSITION|FILE|-").required(true).value_hint(clap::ValueHint::FilePath).help(help)
}

pub fn board(matches: &ArgMatches) -> Result<crate::files::Board> {
    match matches.get_one::<String>("board") {
        Some(argument) if !argument.trim().is_empty() => crate::files::Board::read(argument),
        other => bail!("{} is not a position or a file", text::quote(other.map_or("", String::as_str))),
    }
}

/// Whether to use lines of text and not the whole screen.
pub fn is_plain(matches: &ArgMatches) -> bool {
    matches.get_flag("plain") || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(io::stdout().write_all(&line)?)
}

/// A bar on standard error, drawn only on a terminal and wiped when it is dropped.
pub fn progress_bar(len: u64, unit: &str) -> Result<ProgressBar> {
    if !io::stderr().is_terminal() {
        return Ok(ProgressBar::hidden());
    }
    let template = format!("[{{bar:24}}] {{human_pos}}/{{human_len}} {unit}, {{elapsed}} {{wide_msg}}");
    let bar = ProgressBar::new(len).with_style(ProgressStyle::with_template(&template)?.progress_chars("=> "));
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar.with_finish(indicatif::ProgressFinish::AndClear))
}
