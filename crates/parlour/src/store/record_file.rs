//! Reads a stored game: a record as JSON, then the journal's lines that amend it.

use std::path::Path;

use anyhow::{Context, Result};
use parlour_core::{Assist, Error, RECORD_FORMAT, Record, RecordedMove, refuse, text};
use serde::{Deserialize, Serialize};

use crate::files;

/// Room for some five million moves.
pub const LARGEST_RECORD: u64 = 256 << 20;

/// One line of a journal. A line with nothing but `ms` only moves the clock on.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub play: Option<String>,
    #[serde(rename = "do", skip_serializing_if = "Option::is_none")]
    pub retrace: Option<Retrace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assist: Option<Assist>,
    pub ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dealt: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Retrace {
    Undo,
    Redo,
}

impl Amendment {
    fn apply(self, record: &mut Record) -> Result<(), Error> {
        if let Some(play) = self.play {
            record.undone.clear();
            record.moves.push(RecordedMove { play, ms: self.ms, dealt: self.dealt });
        }
        if let Some(retrace) = self.retrace {
            let (from, to) = match retrace {
                Retrace::Undo => (&mut record.moves, &mut record.undone),
                Retrace::Redo => (&mut record.undone, &mut record.moves),
            };
            to.push(from.pop().ok_or_else(|| Error::new("there is no move to undo or redo"))?);
        }
        record.assists.extend(self.assist);
        record.ms = self.ms;
        Ok(())
    }
}

/// A whole record from a file, or from standard input for `-`.
pub fn read(path: &Path) -> Result<Record> {
    let (record, fault) = parse(&files::read(path, LARGEST_RECORD)?).with_context(|| files::name(path))?;
    fault.map_or(Ok(record), |fault| Err(fault).context(files::name(path)))
}

/// The record as far as it can be read, and what stopped the reading.
pub fn parse(bytes: &[u8]) -> Result<(Record, Option<Error>), Error> {
    /// Enough of any version of the format, or of the protocol's reply that holds one, to tell which it is.
    #[derive(Deserialize)]
    struct Envelope {
        format: Option<u64>,
        record: Option<serde_json::Value>,
    }

    let text = text::decode(bytes);
    let mut records = serde_json::Deserializer::from_str(&text).into_iter::<Record>();
    let mut record = match records.next() {
        None => refuse!("the file is empty: expected a record"),
        Some(Ok(record)) if record.format == RECORD_FORMAT => record,
        Some(other) => match (serde_json::Deserializer::from_str(&text).into_iter().next(), other) {
            (Some(Ok(Envelope { record: Some(inner), .. })), _) => return parse(inner.to_string().as_bytes()),
            (Some(Ok(Envelope { format: Some(format), .. })), _) if format > RECORD_FORMAT.into() => {
                refuse!(
                    "it is in record format {format}, and this parlour reads up to {RECORD_FORMAT}: use a newer parlour"
                )
            }
            (_, Ok(record)) => refuse!("there is no record format {}: expected {RECORD_FORMAT}", record.format),
            (_, Err(fault)) => refuse!("it is not a record: {}", json_fault(&fault)),
        },
    };
    let (head, rest) = text.split_at(records.byte_offset());
    let mut lines = (head.lines().count()..).zip(rest.lines()).filter(|(_, line)| !line.trim().is_empty());
    let amended = lines.try_for_each(|(number, line)| {
        let amendment = serde_json::from_str::<Amendment>(line).map_err(|fault| {
            Error::new(if fault.is_eof() { "it is cut short" } else { "expected a move or a clock reading as JSON" })
        });
        amendment.and_then(|amendment| amendment.apply(&mut record)).map_err(|fault| fault.at_line(number))
    });
    Ok((record, amended.err()))
}

/// Serde quotes the text that it refuses, which may be of any length.
pub fn json_fault(fault: &serde_json::Error) -> String {
    let message = fault.to_string();
    match message.char_indices().nth(200) {
        Some((cut, _)) => format!("{}... at line {} column {}", &message[..cut], fault.line(), fault.column()),
        None => message,
    }
}
