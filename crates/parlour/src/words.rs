//! Times, dates and sentences as every interface writes them.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlour_core::{Analysis, Game};

/// `4:05`, or `1:04:05`.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// `4:05.120`.
pub fn exact_clock(time: Duration) -> String {
    format!("{}.{:03}", clock(time), time.subsec_millis())
}

/// The local date and time.
pub fn date(time: Timestamp) -> String {
    time.to_zoned(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    capitalised(text) + if text.ends_with(['.', '!', '?']) { "" } else { "." }
}

/// The best move and its reason.
pub fn advice<G: Game>(position: &G::Position, analysis: &Analysis<G>) -> String {
    match analysis.best {
        Some(best) => format!("[{}] {}", G::move_name(position, best), analysis.reason),
        None => analysis.reason.to_string(),
    }
}
