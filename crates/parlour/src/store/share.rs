//! Share codes: `GAME-`, then in URL-safe Base64 the format, the seed, the options, the dealt start and a checksum.
//! An option goes by its place in the game's list, and a choice by its place among the choices, so both lists may only
//! grow at their ends.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use parlour_core::{Audience, Error, Game, Kind, Options, Result, Seed, Session, refuse};

use crate::games::{self, Cabinet};

const FORMAT: u8 = 1;
/// What a message can hold and a person can paste.
const LONGEST_CODE: usize = 60_000;

pub fn encode<G: Game>(session: &Session<G>) -> Result<String> {
    let options = session.options();
    let mut bytes = vec![FORMAT];
    push_number(&mut bytes, session.seed().0);
    for (place, spec) in (1..).zip(options.specs()) {
        let Some(written) = options.written(spec.name) else { continue };
        bytes.push(place);
        match spec.kind {
            Kind::Flag => bytes.push(options.flag(spec.name).into()),
            Kind::Whole { .. } => push_number(&mut bytes, options.whole(spec.name).unwrap_or(0).into()),
            Kind::Choice(_) => push_number(&mut bytes, options.choice(spec.name).unwrap_or(0) as u64),
            Kind::Fraction | Kind::Text(_) => {
                push_number(&mut bytes, written.len() as u64);
                bytes.extend(written.as_bytes());
            }
        }
    }
    bytes.push(0);
    bytes.extend(session.dealt_start()?.pack());
    bytes.extend(checksum(G::INFO.name, &bytes));
    let code = format!("{}-{}", G::INFO.name, BASE64_URL_SAFE_NO_PAD.encode(bytes));
    if code.len() > LONGEST_CODE {
        refuse!("this board is too large for a share code: send its file instead");
    }
    Ok(code)
}

/// The game that this text names, if it has the look of a share code.
pub fn game_of(code: &str) -> Option<&'static dyn Cabinet> {
    let (name, rest) = code.trim().split_once('-')?;
    games::find(name).ok().filter(|_| !rest.contains(['.', '/', '\\']))
}

/// White space is passed over, since a long code gets wrapped.
pub fn decode<G: Game>(code: &str) -> Result<Session<G>> {
    let damaged = || Error::new("this share code is mistyped or cut short");
    let other = game_of(code).ok_or_else(damaged)?.info().name;
    if other != G::INFO.name {
        refuse!("this is a share code of {other}: use `parlour {other} --from CODE`");
    }
    let payload: String = code.split_once('-').ok_or_else(damaged)?.1.split_whitespace().collect();
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(payload).map_err(|_| damaged())?;
    let (mut rest, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if *sum != checksum(G::INFO.name, rest) {
        return Err(damaged());
    }
    let newer = || Error::new("this share code needs a newer parlour");
    if take_number(&mut rest) != Some(FORMAT.into()) {
        return Err(newer());
    }
    let seed = Seed(take_number(&mut rest).ok_or_else(damaged)?);
    let mut options = G::INFO.defaults(Audience::Script);
    while let Some(place) = take_number(&mut rest).ok_or_else(damaged)?.checked_sub(1) {
        take_option(&mut rest, place as usize, &mut options).ok_or_else(newer)??;
    }
    Ok(Session::new(G::unpack(rest, &options)?, options, seed))
}

fn take_option(rest: &mut &[u8], place: usize, options: &mut Options) -> Option<Result<()>> {
    let (spec, number) = (options.specs().get(place)?, take_number(rest)?);
    let written = match spec.kind {
        Kind::Flag => (number != 0).to_string(),
        Kind::Whole { .. } => number.to_string(),
        Kind::Choice(choices) => (*choices.get(number as usize)?).to_owned(),
        Kind::Fraction | Kind::Text(_) => String::from_utf8_lossy(rest.split_off(..number as usize)?).into_owned(),
    };
    Some(options.set(spec.name, &written))
}

fn checksum(game: &str, bytes: &[u8]) -> [u8; 2] {
    (crc32fast::hash(&[game.as_bytes(), bytes].concat()) as u16).to_le_bytes()
}

/// LEB128.
fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_number(rest: &mut &[u8]) -> Option<u64> {
    let length = rest.iter().take(10).position(|byte| *byte < 0x80)? + 1;
    Some(rest.split_off(..length)?.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}
