//! The files that the user names, standard input, and positions given in place.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use parlour_core::text;

/// Room for a maze of 20,000 by 20,000 characters with its cells spaced out.
pub const LARGEST_BOARD: u64 = 1 << 30;

/// A path as messages show it.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { text::printable(&path.display().to_string()) }
}

/// A whole file, or standard input for `-`.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        if path == Path::new("-") {
            return read_at_most(io::stdin().lock(), limit);
        }
        let file = File::open(path)?;
        check_size(file.metadata()?.len(), limit)?;
        read_at_most(&file, limit)
    };
    read().with_context(|| name(path))
}

pub fn read_at_most(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, limit)?;
    Ok(bytes)
}

fn check_size(size: u64, limit: u64) -> Result<()> {
    if size > limit {
        bail!("it is larger than the limit of {} MiB", limit >> 20);
    }
    Ok(())
}

/// One line without its end; None when the input has ended. A line past the limit is dropped, and is `InvalidData`.
pub fn read_line(source: &mut impl BufRead, limit: u64) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if source.by_ref().take(limit + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() as u64 > limit && !line.ends_with(b"\n") {
        source.skip_until(b'\n')?;
        let message = format!("the line is longer than the limit of {} bytes", text::grouped(limit));
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok(Some(text::decode(&line).trim().to_owned()))
}

/// The bytes of a `POSITION|FILE|-` argument.
pub struct Board {
    pub bytes: Vec<u8>,
    /// The file that they came from.
    origin: Option<String>,
}

impl Board {
    pub fn read(argument: &str) -> Result<Self> {
        let path = Path::new(argument);
        if argument == "-" || path.exists() || looks_like_a_path(argument) {
            return Ok(Self { bytes: read(path, LARGEST_BOARD)?, origin: Some(name(path)) });
        }
        Ok(Self::in_place(argument))
    }

    pub fn in_place(position: &str) -> Self {
        Self { bytes: position.into(), origin: None }
    }

    /// Reads the bytes with a game's own reader, and names the file in its refusal.
    pub fn parse<T>(&self, parse: impl FnOnce(&[u8]) -> parlour_core::Result<T>) -> parlour_core::Result<T> {
        parse(&self.bytes).map_err(|fault| match &self.origin {
            Some(origin) => fault.at(origin),
            None => fault,
        })
    }
}

/// No position has three small letters in a row outside a game ID, which has a colon; nearly every file name does.
fn looks_like_a_path(argument: &str) -> bool {
    !argument.contains([':', '\n']) && argument.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_lowercase))
}

/// Writes `STEM.EXTENSION` in the directory; or `STEM-2.EXTENSION` and so on, so that nothing is overwritten.
pub fn write_new(directory: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<()> {
    let mut path = directory.join(format!("{stem}.{extension}"));
    for copy in 2.. {
        match File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                path = directory.join(format!("{stem}-{copy}.{extension}"));
            }
            written => return written.with_context(|| name(&path)),
        }
    }
    Ok(())
}
