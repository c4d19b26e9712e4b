//! `parlour GAME ...`: the commands that every game has.

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, Id};
use parlour_core::{Audience, Difficulty, Game, Info, Options};

use super::{Extra, analyse, args, on_screen, plain, simulate};
use crate::files::Board;
use crate::games::Cabinet;
use crate::setup::{Setup, Source};
use crate::store::{Store, share};
use crate::tui::screens::{self, Destination, WatchSetup};
use crate::tui::view::View;

pub fn define(game: &'static dyn Cabinet) -> Command {
    let info = game.info();
    let play_args = move || {
        let autoplay = args::flag("autoplay", "Let the engine play: the same as watch").short('X');
        start_args(info).chain([
            args::flag("new", "Start a new game; an unfinished one stays in the history"),
            autoplay,
            args::speed_arg().requires("autoplay"),
        ])
    };
    let play = Command::new("play").about("Play, or resume the saved game (the default)").args(play_args());
    let watch = Command::new("watch")
        .about("Watch the algorithm play, step by step")
        .args(start_args(info))
        .args(game.watch_options().iter().map(|spec| args::option_arg(spec, Some(Audience::Player))))
        .arg(args::speed_arg())
        .args(args::limit_args())
        .args(args::bot_args());
    let levels = Difficulty::NAMES.iter().filter(|_| info.has_puzzles).chain(&["blunders"]);
    let practice = Command::new("practice")
        .alias("practise")
        .about(if info.has_puzzles {
            "Solve puzzles, or your own past blunders"
        } else {
            "Retry your own past blunders"
        })
        .arg(args::valued("difficulty", "NAME", "Which puzzles").value_parser(levels.copied().collect::<Vec<_>>()))
        .arg(args::seed_arg());
    let share = Command::new("share").about("Print the share code of a game").args(start_args(info));
    Command::new(info.name)
        .visible_aliases(info.aliases)
        .about(info.summary.trim_end_matches('.'))
        .args(play_args())
        .subcommands([play, watch, practice, analyse::define(info), simulate::define(info)])
        .subcommands(game.extras().iter().map(|extra| (extra.define)()))
        .subcommand(share)
}

fn start_args(info: &'static Info) -> impl Iterator<Item = Arg> {
    let from = args::valued("from", "POSITION|FILE|CODE", "Start from a position, a file or a share code");
    let names = info.options.iter().map(|spec| spec.name).chain(["seed", "from"]);
    let daily = args::flag("daily", "Today's game, the same for everybody").conflicts_with_all(names);
    args::option_args(info.options, Audience::Player).chain([from.value_hint(clap::ValueHint::FilePath), daily])
}

fn setup<G: Game>(matches: &ArgMatches, otherwise: Source) -> Result<Setup> {
    let source = match matches.get_one::<String>("from") {
        Some(code) if share::game_of(code).is_some() && !std::path::Path::new(code).exists() => {
            Source::Code(code.clone())
        }
        Some(board) => Source::Board(Board::read(board)?),
        None if matches.get_flag("daily") => Source::Daily,
        None => otherwise,
    };
    let options = args::given_options(matches, G::INFO.options, Audience::Player)?;
    Ok(Setup { source, options, seed: args::given_seed(matches) })
}

pub fn run<V: View>(matches: &ArgMatches, extras: &[Extra]) -> Result<ExitCode> {
    // The game's own flags belong to `play`, and no other command would see them; the display flags reach all.
    let is_typed = |id: &&str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let misplaced = matches.ids().map(Id::as_str).filter(is_typed).find(|id| !super::DISPLAY_FLAGS.contains(id));
    if let Some((flag, command)) = misplaced.zip(matches.subcommand_name()) {
        bail!("--{flag} goes after {command}");
    }
    let (name, matches) = matches.subcommand().unwrap_or(("play", matches));
    match name {
        "play" if matches.get_flag("autoplay") => return watch::<V>(matches, WatchSetup::default()),
        "play" => return play::<V>(matches),
        "watch" => {
            let watch_options: Option<Options> = args::given_options(matches, V::WATCH_OPTIONS, Audience::Player)?;
            return watch::<V>(
                matches,
                WatchSetup {
                    watch_options,
                    limit: args::limit(matches),
                    bot: args::bot(matches)?,
                    ..WatchSetup::default()
                },
            );
        }
        "practice" => {
            let name = matches.get_one::<String>("difficulty").map_or(Difficulty::NAMES[0], String::as_str);
            let difficulty = Difficulty::NAMES.iter().position(|own| *own == name).map(|index| Difficulty::ALL[index]);
            return show::<V>(matches, Destination::Practice { difficulty, seed: args::given_seed(matches) });
        }
        "analyse" => analyse::run::<V::Game>(matches)?,
        "simulate" => simulate::run::<V::Game>(matches)?,
        "share" => plain::say(share::encode(&setup::<V::Game>(matches, Source::New)?.start::<V>(None)?)?)?,
        _ => {
            let extra = extras.iter().find(|extra| (extra.define)().get_name() == name);
            return (extra.expect("clap accepts only the commands that were defined").run)(matches);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn play<V: View>(matches: &ArgMatches) -> Result<ExitCode> {
    let setup = setup::<V::Game>(matches, if matches.get_flag("new") { Source::New } else { Source::Resume })?;
    if args::is_plain(matches) {
        plain::play::<V>(setup, &Store::locate()?)?;
        return Ok(ExitCode::SUCCESS);
    }
    check_without_terminal::<V>(&setup)?;
    show::<V>(matches, Destination::Play(setup))
}

fn watch<V: View>(matches: &ArgMatches, rest: WatchSetup) -> Result<ExitCode> {
    let watch =
        WatchSetup { setup: setup::<V::Game>(matches, Source::New)?, speed: matches.get_one("speed").copied(), ..rest };
    if args::is_plain(matches) {
        plain::watch::<V>(&watch)?;
        return Ok(ExitCode::SUCCESS);
    }
    check_without_terminal::<V>(&watch.setup)?;
    show::<V>(matches, Destination::Watch(watch))
}

/// A bad option or position is the first thing to put right, so it is named before the missing terminal is.
fn check_without_terminal<V: View>(setup: &Setup) -> Result<()> {
    crate::tui::app::require_terminal().or_else(|missing| setup.start::<V>(None).and(Err(missing)))
}

fn show<V: View>(matches: &ArgMatches, destination: Destination) -> Result<ExitCode> {
    on_screen(matches, |context| screens::open::<V>(destination, context).map(Some))
}
