//! What is kept on disk: a journal for every game, a summary that can be rebuilt from them, and the settings.

pub mod journal;
pub mod record_file;
pub mod settings;
pub mod share;
pub mod sitting;
pub mod stats;
pub mod summary;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

const JOURNAL_EXTENSION: &str = ".jsonl";

#[derive(Clone, Debug)]
pub struct Store {
    data: PathBuf,
    config: PathBuf,
}

impl Store {
    /// `PARLOUR_HOME`, or the platform's directories. Nothing is created until there is something to keep.
    pub fn locate() -> Result<Self> {
        if let Some(home) = std::env::var_os("PARLOUR_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self::at(Path::new(&home)));
        }
        let platform = etcetera::choose_base_strategy().context("there is no home directory: set PARLOUR_HOME")?;
        Ok(Self { data: platform.data_dir().join("parlour"), config: platform.config_dir().join("parlour") })
    }

    pub fn at(home: &Path) -> Self {
        Self { data: home.into(), config: home.into() }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn journal_directory(&self, game: &str) -> PathBuf {
        self.data.join("games").join(game)
    }

    fn summary_file(&self, game: &str) -> PathBuf {
        self.data.join("cache").join(format!("{game}.json"))
    }

    /// A game's journals by name. A directory that cannot be read holds none; saving there will say why.
    fn journals(&self, game: &str) -> impl Iterator<Item = (String, fs::DirEntry)> {
        let entries = fs::read_dir(self.journal_directory(game)).into_iter().flatten().flatten();
        let named = entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry)));
        named.filter(|(name, _)| name.ends_with(JOURNAL_EXTENSION))
    }

    /// Journals are numbered in the order in which they were last taken up, so the highest is the game to resume.
    fn highest(&self, game: &str) -> Option<(u64, String)> {
        self.journals(game).filter_map(|(name, _)| Some((name.split_once('-')?.0.parse().ok()?, name))).max()
    }

    pub fn latest_journal(&self, game: &str) -> Option<PathBuf> {
        Some(self.journal_directory(game).join(self.highest(game)?.1))
    }

    /// A name above all others. The random part keeps two copies of the program from choosing the same one.
    pub fn next_journal(&self, game: &str) -> PathBuf {
        let number = self.highest(game).map_or(1, |(number, _)| number.saturating_add(1));
        self.journal_directory(game).join(format!("{number:06}-{:06x}{JOURNAL_EXTENSION}", fastrand::u32(..1 << 24)))
    }
}

/// Replaces a whole file, so that a reader or a crash finds the old one or the new one. It syncs, so keep it off the
/// drawing path.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Writing through a link keeps the link, and with it a user's shared settings.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let directory = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(directory)?;
    let mut file = tempfile::NamedTempFile::new_in(directory)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
