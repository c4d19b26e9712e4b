//! The append-only file of one game. It is locked while open, written before the move is drawn, and synced on a worker.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Duration, Instant};

use serde::Serialize;

/// A killed process loses nothing; a power cut loses at most about this much.
const SYNC_PAUSE: Duration = Duration::from_millis(500);

pub struct Journal {
    path: PathBuf,
    /// None until the file could be created.
    open: Option<Open>,
    /// What the disk has not taken yet. Every append tries again, so the file heals once there is room.
    pending: Vec<u8>,
    fault: Option<io::Error>,
}

struct Open {
    file: Arc<File>,
    sync: SyncSender<()>,
}

impl Open {
    fn new(file: File) -> io::Result<Self> {
        // A file system without locks still saves.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let (file, (sync, requests)) = (Arc::new(file), sync_channel(1));
        let shared = Arc::clone(&file);
        std::thread::spawn(move || {
            let mut earliest = Instant::now();
            while requests.recv().is_ok() {
                std::thread::sleep(earliest.saturating_duration_since(Instant::now()));
                // A disk that cannot sync fails the next write too, which is reported.
                let _ = shared.sync_data();
                earliest = Instant::now() + SYNC_PAUSE;
            }
        });
        Ok(Self { file, sync })
    }
}

impl Drop for Open {
    /// The worker may hold the file a moment longer, and the game must be free to resume at once.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl Journal {
    /// A journal whose file is created by its first line.
    pub fn new(path: PathBuf) -> Self {
        Self { path, open: None, pending: Vec::new(), fault: None }
    }

    /// Takes up an existing journal. Fails with `WouldBlock` if another copy of the program has it.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = OpenOptions::new().read(true).append(true).open(path)?;
        Ok(Self { open: Some(Open::new(file)?), ..Self::new(path.into()) })
    }

    /// The file, for reading it through the handle that holds the lock.
    pub fn file(&self) -> Option<&File> {
        self.open.as_ref().map(|open| &*open.file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Why the game is not being saved.
    pub fn fault(&self) -> Option<&io::Error> {
        self.fault.as_ref()
    }

    /// Starts the next line on its own, after a file that an editor saved without a last line end.
    pub fn end_line(&mut self) {
        self.pending.push(b'\n');
    }

    pub fn append(&mut self, line: &impl Serialize) {
        let encoded = serde_json::to_writer(&mut self.pending, line).map_err(io::Error::from);
        self.end_line();
        self.fault = encoded.and_then(|()| self.flush()).err();
    }

    fn flush(&mut self) -> io::Result<()> {
        let open = match &mut self.open {
            Some(open) => open,
            none => {
                fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
                none.insert(Open::new(OpenOptions::new().read(true).append(true).create_new(true).open(&self.path)?)?)
            }
        };
        while !self.pending.is_empty() {
            match open.file.as_ref().write(&self.pending)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => drop(self.pending.drain(..written)),
            }
        }
        // A request that is already waiting covers this write too.
        let _ = open.sync.try_send(());
        Ok(())
    }

    /// If this fails the game is still saved, under its old name.
    pub fn rename(&mut self, path: PathBuf) {
        if fs::rename(&self.path, &path).is_ok() {
            self.path = path;
        }
    }

    /// Removes the file of a game in which nothing happened. If this fails, an empty game stays out of sight.
    pub fn discard(&mut self) {
        if self.open.take().is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
