//! The command line: one definition of the flags, and the commands that need no screen.

mod analyse;
pub mod args;
pub mod game;
pub mod games;
mod interval;
pub mod plain;
pub mod protocol;
pub mod record;
pub mod report;
mod results;
mod simulate;
mod stats;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};
use parlour_core::text;

use crate::store::Store;
use crate::store::settings::{self, Settings};
use crate::tui::app;
use crate::tui::screen::{Context, Screen};

/// The exit status for bad usage or input.
const BAD_INPUT: u8 = 2;

/// The flags that may stand anywhere on the command line.
const DISPLAY_FLAGS: [&str; 3] = ["plain", "ascii", settings::THEME.name];

/// A command that only one game has.
pub struct Extra {
    pub define: fn() -> Command,
    pub run: fn(&ArgMatches) -> Result<ExitCode>,
}

pub fn main() -> ExitCode {
    // Past a limit on file size, a write should fail as on a full disk, and not kill the game.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let outcome = match command().try_get_matches() {
        Ok(matches) => run(&matches),
        Err(usage) => return report_usage(&usage),
    };
    match outcome {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "parlour: {}", text::printable(&format!("{error:#}")));
            BAD_INPUT.into()
        }
    }
}

fn report_usage(usage: &clap::Error) -> ExitCode {
    if !usage.use_stderr() {
        let _ = usage.print();
        return ExitCode::SUCCESS;
    }
    // The message quotes what was typed, which may hold control codes.
    for line in usage.to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", text::printable(line));
    }
    BAD_INPUT.into()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let json = cause.downcast_ref::<serde_json::Error>().and_then(serde_json::Error::io_error_kind);
        json.or(cause.downcast_ref::<io::Error>().map(io::Error::kind)) == Some(io::ErrorKind::BrokenPipe)
    })
}

/// The definition that parsing, help, completions and the man page all come from.
pub fn command() -> Command {
    let display = |arg: Arg| arg.global(true).help_heading("Display");
    Command::new("parlour")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(
            "With no command, parlour opens its menu. `parlour GAME` plays, and `parlour GAME --help` lists that \
             game's options and commands. PARLOUR_HOME moves the saves and settings.",
        )
        .arg(display(args::flag("plain", "Play in lines of text with typed moves, for screen readers and pipes")))
        .arg(display(args::flag("ascii", "Draw with ASCII characters only")))
        .arg(display(args::option_arg(&settings::THEME, None)))
        .subcommands(crate::games::ALL.iter().map(|game| game::define(*game)))
        .subcommands([record::define_replay(), record::define_review(), stats::define()])
        .subcommand(protocol::define())
        .subcommand(Command::new("completions").about("Print a shell's completion script").arg(
            Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(clap_complete::Shell)),
        ))
        .subcommand(Command::new("man").about("Print the manual page, in roff"))
}

fn run(matches: &ArgMatches) -> Result<ExitCode> {
    match matches.subcommand() {
        None if args::is_plain(matches) => plain::menu(&Store::locate()?)?,
        None => return on_screen(matches, |_| Ok(None)),
        Some(("replay", matches)) => return record::replay(matches),
        Some(("review", matches)) => return record::review(matches),
        Some(("stats", matches)) => stats::run(matches)?,
        Some(("engine", _)) => protocol::serve(&mut io::stdin().lock(), &mut io::stdout().lock())?,
        Some(("completions", matches)) => {
            let mut script = Vec::new();
            if let Some(shell) = matches.get_one::<clap_complete::Shell>("shell") {
                clap_complete::generate(*shell, &mut command(), "parlour", &mut script);
            }
            io::stdout().write_all(&script)?;
        }
        Some(("man", _)) => print_manual(&mut io::stdout().lock())?,
        Some((name, matches)) => return crate::games::find(name)?.run(matches),
    }
    Ok(ExitCode::SUCCESS)
}

/// One page, with a section for every command.
fn print_manual(out: &mut impl Write) -> io::Result<()> {
    fn sections(parent: &Command, out: &mut impl Write) -> io::Result<()> {
        for command in parent.get_subcommands().filter(|command| command.get_name() != "help") {
            let mut page = Vec::new();
            let manual = clap_mangen::Man::new(command.clone());
            manual.render_synopsis_section(&mut page)?;
            manual.render_description_section(&mut page)?;
            manual.render_options_section(&mut page)?;
            writeln!(out, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
            for line in String::from_utf8_lossy(&page).lines() {
                writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
            }
            sections(command, out)?;
        }
        Ok(())
    }
    let mut top = command();
    top.build();
    clap_mangen::Man::new(top.clone()).render(out)?;
    sections(&top, out)
}

/// Opens the screen, with the settings as the display flags change them.
fn on_screen(
    matches: &ArgMatches,
    first: impl FnOnce(&mut Context) -> Result<Option<Box<dyn Screen>>>,
) -> Result<ExitCode> {
    let store = Store::locate()?;
    let mut settings = Settings::load(&store.settings_file());
    if let Some(theme) = matches.get_one::<String>(settings::THEME.name) {
        settings = settings.with(settings::THEME.name, theme)?;
    }
    if matches.get_flag("ascii") {
        settings = settings.with("symbols", "ascii")?;
    }
    app::require_terminal()?;
    app::run(store, settings, first)
}
