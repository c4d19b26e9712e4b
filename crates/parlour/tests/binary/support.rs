//! A scratch home, and the ways to run parlour in it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value as Json;
pub use xtask::pty::*;

pub const PARLOUR: &str = env!("CARGO_BIN_EXE_parlour");

/// `PARLOUR_HOME`, and the working directory too.
pub struct Home(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Default for Home {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

/// Arguments as a shell would split them.
fn split(arguments: &str) -> Vec<String> {
    shell_words::split(arguments).unwrap()
}

impl Home {
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn launch(&self, arguments: &str) -> Launch {
        Launch::new(PARLOUR, self.path()).args(split(arguments))
    }

    /// parlour on an 80x24 screen, once its first frame is whole.
    pub fn open(&self, arguments: &str) -> Pty {
        let mut pty = self.launch(arguments).spawn();
        pty.wait_for("Quit");
        pty
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PARLOUR);
        command.args(split(arguments)).current_dir(self.path()).env("PARLOUR_HOME", self.path()).env("TERM", "xterm");
        command
    }

    /// parlour without a terminal, given this input.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran { status: output.status.code().expect("no signal ended it"), out, err }
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    /// The output of a command that succeeds.
    pub fn output(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "{arguments}: {ran:?}");
        ran.out
    }

    pub fn json(&self, arguments: &str) -> Json {
        serde_json::from_str(&self.output(arguments)).unwrap()
    }

    /// Checks that a command is refused as bad input, with these words in its message.
    pub fn refuses(&self, arguments: &str, words: &str) {
        let ran = self.run(arguments);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(words), "{arguments}: {ran:?}");
    }

    /// The protocol's replies to these requests.
    pub fn engine(&self, requests: &[Json]) -> Vec<Json> {
        let ran = self.pipe("engine", requests.iter().map(|request| format!("{request}\n")).collect::<String>());
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// A game's journals, oldest first.
    pub fn journals(&self, game: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path().join("games").join(game)).into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths
    }
}

/// A file among the public samples, if `PARLOUR_SAMPLES` says where they are.
pub fn sample(name: &str) -> Option<PathBuf> {
    std::env::var_os("PARLOUR_SAMPLES").map(|directory| Path::new(&directory).join(name))
}

pub const GAMES: [&str; 5] = ["hanoi", "mines", "maze", "dots", "2048"];

/// Waits for something that another process does.
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..3000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("never saw {what}");
}

pub fn signal(pid: u32, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
}

/// Whether a process has ended, even if nobody has collected it yet.
pub fn has_ended(pid: u32) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", &pid.to_string()]).output().unwrap().stdout;
    matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

/// The example bots need Python, which a machine with only Rust lacks.
pub fn has_python() -> bool {
    let found = Command::new("python3").arg("--version").output().is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "CI must run the example bots");
    found
}
