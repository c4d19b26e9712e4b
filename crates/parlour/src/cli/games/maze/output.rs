//! Where a maze is written, and in which format.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgMatches, value_parser};
use parlour_core::text;
use parlour_maze::{Format, Layout, Picture};

use crate::cli::args;
use crate::files;

const BUFFER: usize = 1 << 16;

pub(super) fn args(help: &'static str) -> [Arg; 2] {
    let formats =
        format!("How to write it: {} [default: by the file's extension, or grid]", text::either(Format::NAMES));
    [
        args::valued("output", "FILE", help).short('o').value_parser(value_parser!(PathBuf)),
        args::valued("format", "NAME", formats).value_parser(|written: &str| written.parse::<Format>()),
    ]
}

/// Writes as the flags of [`args`] say, and to standard output if they name no file.
pub(super) fn write(
    matches: &ArgMatches,
    layout: &Layout,
    way: Option<&parlour_maze::Path>,
    usual: Format,
) -> Result<()> {
    let format = matches.get_one::<Format>("format").copied();
    match matches.get_one::<PathBuf>("output").filter(|path| *path != Path::new("-")) {
        Some(path) => save(layout, way, format, path),
        None => {
            ensure!(
                format != Some(Format::Png) || !io::stdout().is_terminal(),
                "a PNG is not for a terminal: pass --output FILE"
            );
            Ok(stream(&Picture::new(layout, way, format.unwrap_or(usual))?, io::stdout().lock())?)
        }
    }
}

/// With no format given, the file's extension chooses it.
pub fn save(layout: &Layout, way: Option<&parlour_maze::Path>, format: Option<Format>, path: &Path) -> Result<()> {
    let by_extension = || path.extension()?.to_str()?.parse().ok();
    let picture = Picture::new(layout, way, format.or_else(by_extension).unwrap_or_default())?;
    File::create(path).and_then(|file| stream(&picture, file)).with_context(|| files::name(path))
}

fn stream(picture: &Picture, sink: impl Write) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(BUFFER, sink);
    picture.write(&mut sink)?;
    sink.flush()
}
