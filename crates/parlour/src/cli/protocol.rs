//! `parlour engine`: one JSON object a line in, one a line out. It stores nothing.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, anyhow, bail};
use clap::Command;
use parlour_core::{Audience, Budget, Engine, Fields, Game, Options, Seed, Session, text};
use serde::Serialize;
use serde_json::Value as Json;

use super::args;
use super::report::{Report, State};
use crate::store::record_file::json_fault;
use crate::{files, games};

/// Room for a maze of 8,000 by 8,000 characters.
const LONGEST_REQUEST: u64 = 64 << 20;

/// Each command, with the fields that it takes beside `cmd`.
const COMMANDS: [(&str, &[&str]); 7] = [
    ("new", &["game", "seed", "options", "position"]),
    ("move", &["move"]),
    ("undo", &[]),
    ("redo", &[]),
    ("state", &[]),
    ("analyse", &["game", "position", "options", "seed", "ms", "nodes", "threads"]),
    ("record", &[]),
];

pub fn define() -> Command {
    let commands = text::either(COMMANDS.map(|(name, _)| name));
    Command::new("engine").about("Play and analyse through JSON lines on standard input and output").after_help(
        format!(
            r#"Each line gets one line in reply. "cmd" is {commands}:
  {{"cmd":"new","game":"hanoi","seed":7,"options":{{"discs":5}}}}
  {{"cmd":"analyse","ms":10}}
  {{"cmd":"move","move":"1-3"}}"#
        ),
    )
}

pub fn serve(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<()> {
    let mut server = Server::default();
    loop {
        let reply = match files::read_line(input, LONGEST_REQUEST) {
            Ok(None) => return Ok(()),
            Ok(Some(line)) if line.is_empty() => continue,
            Ok(Some(line)) => server.answer(&line),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.into()),
            Err(error) => return Err(error),
        };
        let refusal =
            |error| serde_json::json!({"ok": false, "error": text::printable(&format!("{error:#}"))}).to_string();
        output.write_all((reply.unwrap_or_else(refusal) + "\n").as_bytes())?;
        output.flush()?;
    }
}

#[derive(Default)]
struct Server {
    /// Each game keeps its engine, and so its tables, for as long as the process runs.
    tables: BTreeMap<&'static str, Box<dyn Table>>,
    current: Option<&'static str>,
}

impl Server {
    fn answer(&mut self, line: &str) -> Result<String> {
        let request = Request::parse(line)?;
        let named = request.text("game")?.map(|name| games::find(&name)).transpose()?;
        let game = match (named, self.current) {
            (Some(game), _) => game,
            (None, _) if request.command == "new" => {
                bail!("new needs \"game\": {}", text::either(games::ALL.iter().map(|game| game.info().name)))
            }
            (None, Some(current)) => games::find(current)?,
            (None, None) => bail!("there is no game yet: send {{\"cmd\":\"new\",\"game\":NAME}} first"),
        };
        let name = game.info().name;
        if request.command == "analyse" && self.current != Some(name) && request.get("position").is_none() {
            bail!("the current game is not {name}, so analyse needs \"position\"");
        }
        let reply = self.tables.entry(name).or_insert_with(|| game.table()).answer(&request)?;
        if request.command == "new" {
            self.current = Some(name);
        }
        Ok(reply)
    }
}

pub struct Request {
    command: &'static str,
    fields: Fields,
}

impl Request {
    fn parse(line: &str) -> Result<Self> {
        let fields: Fields =
            serde_json::from_str(line).map_err(|fault| anyhow!("expected a JSON object: {}", json_fault(&fault)))?;
        let names = || text::either(COMMANDS.map(|(name, _)| name));
        let written = fields
            .get("cmd")
            .and_then(Json::as_str)
            .with_context(|| format!("a request needs \"cmd\": {}", names()))?;
        let spelt = written.to_lowercase().replace("analyze", "analyse");
        let Some((command, allowed)) = COMMANDS.into_iter().find(|(name, _)| *name == spelt) else {
            bail!("{} is not a command: expected {}", text::quote(written), names());
        };
        // A misplaced option that was passed over would silently start another game. `id` is for the caller's own use.
        if let Some(stray) = fields.keys().find(|key| !allowed.iter().chain(&["cmd", "id"]).any(|known| known == key)) {
            bail!(
                "{} is not a field of {command}: expected {}",
                text::quote(stray),
                text::either(["cmd"].iter().chain(allowed))
            );
        }
        Ok(Self { command, fields })
    }

    fn get(&self, name: &str) -> Option<&Json> {
        self.fields.get(name).filter(|value| !value.is_null())
    }

    fn field<T>(&self, name: &str, expected: &str, read: impl Fn(&Json) -> Option<T>) -> Result<Option<T>> {
        let wrong = |value: &Json| anyhow!("{name} must be {expected}, not {}", text::quote(&value.to_string()));
        self.get(name).map(|value| read(value).ok_or_else(|| wrong(value))).transpose()
    }

    /// A number passes too, since people write the game 2048 and a numbered edge without quotes.
    fn text(&self, name: &str) -> Result<Option<String>> {
        self.field(name, "a string", |value| {
            value.as_str().map(str::to_owned).or(value.as_u64().map(|number| number.to_string()))
        })
    }

    fn whole(&self, name: &str, min: u64, max: u64) -> Result<Option<u64>> {
        self.field(name, &format!("a whole number from {min} to {max}"), |value| {
            value.as_u64().filter(|number| (min..=max).contains(number))
        })
    }

    fn seed(&self, options: &Fields) -> Result<Option<Seed>> {
        let among_options = Self { command: self.command, fields: options.clone() }.whole("seed", 0, u64::MAX)?;
        Ok(self.whole("seed", 0, u64::MAX)?.or(among_options).map(Seed))
    }

    /// Since options carry the long flags' names, the seed may be among them.
    fn options<G: Game>(&self) -> Result<(Options, Option<Seed>)> {
        let mut fields = self.field("options", "an object", |value| value.as_object().cloned())?.unwrap_or_default();
        let seed = self.seed(&fields)?;
        fields.remove("seed");
        Ok((G::INFO.defaults(Audience::Script).with_all(&fields)?, seed))
    }

    fn budget(&self) -> Result<Budget> {
        let (shortest, longest) = (args::SHORTEST_MS, args::LONGEST_MS);
        let in_range = |value: &Json| value.as_f64().filter(|ms| (shortest..=longest).contains(ms));
        let ms = self.field("ms", &format!("a number from {shortest} to {longest}"), in_range)?;
        let nodes = self.whole("nodes", 1, u64::MAX)?;
        if ms.is_some() && nodes.is_some() {
            bail!("give ms or nodes, not both");
        }
        let threads = self.whole("threads", 1, args::MOST_THREADS)?.unwrap_or(1) as usize;
        Ok(Budget { threads, ..Budget::new(args::limit_of(ms, nodes)) })
    }
}

/// One game's side of the protocol.
pub trait Table {
    /// The reply line. A refusal changes nothing.
    fn answer(&mut self, request: &Request) -> Result<String>;
}

pub struct Seat<G: Game> {
    session: Option<Session<G>>,
    /// The engine, and the options that it was made for.
    engine: Option<(Fields, G::Engine)>,
}

impl<G: Game> Default for Seat<G> {
    fn default() -> Self {
        Self { session: None, engine: None }
    }
}

fn reply(name: &str, value: &impl Serialize) -> Result<String> {
    Ok(format!("{{\"ok\":true,\"{name}\":{}}}", serde_json::to_string(value)?))
}

fn engine_for<'a, G: Game>(slot: &'a mut Option<(Fields, G::Engine)>, options: &Options) -> &'a mut G::Engine {
    let fields = options.fields();
    slot.take_if(|(made_for, _)| *made_for != fields);
    &mut slot.get_or_insert_with(|| (fields, G::Engine::seeded(options, Seed::default()))).1
}

impl<G: Game> Seat<G> {
    fn start(&mut self, request: &Request) -> Result<()> {
        let (options, seed) = request.options::<G>()?;
        let seed = seed.unwrap_or_else(crate::setup::random_seed);
        let start = match request.text("position")? {
            Some(_) if G::HIDES_BOARD => {
                bail!(
                    "a position of {} hides its board, so it cannot start a game: give a seed, or analyse it",
                    G::INFO.name
                )
            }
            Some(position) => G::load(position.as_bytes(), &options)?,
            None => G::deal(&options, seed)?,
        };
        engine_for::<G>(&mut self.engine, &options).new_game(seed.for_engine());
        self.session = Some(Session::new(start, options, seed));
        Ok(())
    }

    fn analyse(&mut self, request: &Request) -> Result<String> {
        let budget = request.budget()?;
        let examined;
        let (position, options, from_file) = match (request.text("position")?, &self.session) {
            (Some(written), session) => {
                let goes_with_current = request.get("game").or(request.get("options")).is_none();
                let options = match session.as_ref().filter(|_| goes_with_current) {
                    Some(session) => session.options().clone(),
                    None => request.options::<G>()?.0,
                };
                let (position, from_file) = G::examine(written.as_bytes(), &options)?;
                examined = position;
                (&examined, options, from_file)
            }
            (None, Some(session)) => (session.game().position(), session.options().clone(), Fields::new()),
            (None, None) => bail!("analyse needs a game or \"position\""),
        };
        let analysis = engine_for::<G>(&mut self.engine, &options).analyse(position, &budget)?;
        reply("analysis", &Report::new(position, analysis, from_file))
    }
}

impl<G: Game> Table for Seat<G> {
    fn answer(&mut self, request: &Request) -> Result<String> {
        match request.command {
            "analyse" => return self.analyse(request),
            "new" => self.start(request)?,
            _ => {}
        }
        let session = self.session.as_mut().context("there is no game yet")?;
        match request.command {
            "record" => return reply("record", &session.record()),
            "undo" => session.undo()?,
            "redo" => drop(session.redo()?),
            "move" => {
                let written =
                    request.text("move")?.with_context(|| format!("move needs \"move\": {}", G::INFO.notation))?;
                session.play(G::parse_move(session.game().position(), &written)?, 0)?;
            }
            _ => {}
        }
        reply("state", &State::new(session.game(), session.turns().len() as u64))
    }
}
