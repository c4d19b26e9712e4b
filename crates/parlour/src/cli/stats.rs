//! `parlour stats`.

use anyhow::Result;
use clap::{Arg, ArgMatches, Command};

use super::{args, plain};
use crate::games;
use crate::store::Store;
use crate::store::stats::stats_of;
use crate::tui::screens::stats::{COLUMNS, cells};

pub fn define() -> Command {
    Command::new("stats")
        .about("Print wins, streaks and best results for each game and setting")
        .args([Arg::new("game").value_name("GAME").help("Only this game"), args::json_arg()])
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let only = matches.get_one::<String>("game").map(|name| games::find(name)).transpose()?.map(|game| [game]);
    let stats = stats_of(&Store::locate()?, only.as_ref().map_or(games::ALL, |only| only));
    if matches.get_flag("json") {
        let (played, won) = stats.iter().fold((0, 0), |(played, won), stats| (played + stats.played, won + stats.won));
        return args::print_json(&serde_json::json!({"played": played, "won": won, "settings": stats}));
    }
    if stats.is_empty() {
        return plain::say("No games yet.");
    }
    let headings = COLUMNS.each_ref().map(|column| column.heading.to_owned());
    let rows: Vec<_> =
        std::iter::once(headings).chain(stats.iter().map(|stats| cells(stats).map(|(text, _)| text))).collect();
    let widths: Vec<usize> =
        (0..COLUMNS.len()).map(|index| rows.iter().map(|row| row[index].len()).max().unwrap_or(0)).collect();
    rows.iter().try_for_each(|row| {
        let pad = |((text, width), column): ((&String, &usize), &crate::tui::widgets::table::Column)| {
            if column.to_the_right { format!("{text:>width$}") } else { format!("{text:<width$}") }
        };
        plain::say(row.iter().zip(&widths).zip(&COLUMNS).map(pad).collect::<Vec<_>>().join("  "))
    })
}
