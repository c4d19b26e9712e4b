//! Drives a program in a pseudo-terminal and keeps the screen that a person would see.
//! Whatever does not happen in time panics with that screen, since the callers are tests and tools.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use vt100::Screen;

/// Long enough for a loaded machine. It is a limit on hanging, not a measure of speed.
const PATIENCE: Duration = Duration::from_secs(60);

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const END: &str = "\x1b[F";
/// The Esc key in a form that cannot join with the next key.
pub const ESC: &str = "\x1b[27u";

/// A column and a row, from 0.
pub type Point = (u16, u16);

#[derive(Clone, Copy)]
pub enum Button {
    Left,
    Middle,
    Right,
}

pub struct Launch {
    command: CommandBuilder,
    size: PtySize,
}

impl Launch {
    /// The program at 80x24 in a truecolour, UTF-8 terminal, keeping its files in `home`.
    pub fn new(program: impl AsRef<OsStr>, home: &Path) -> Self {
        let mut command = CommandBuilder::new(program);
        command.env_clear();
        command.cwd(home);
        let launch = Self { command, size: size(80, 24) }.env("PARLOUR_HOME", home);
        let path = std::env::var_os("PATH").unwrap_or_default();
        launch.env("PATH", path).env("TERM", "xterm-256color").env("COLORTERM", "truecolor").env("LANG", "C.UTF-8")
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self { size: size(columns, rows), ..self }
    }

    pub fn spawn(self) -> Pty {
        let pair = native_pty_system().openpty(self.size).expect("a pseudo-terminal");
        let parser = vt100::Parser::new(self.size.rows, self.size.cols, 0);
        let shared =
            Arc::new((Mutex::new(Output { parser, bytes: Vec::new(), parsed: 0, ended: false }), Condvar::new()));
        let (mut reader, filled) = (pair.master.try_clone_reader().expect("a reader"), Arc::clone(&shared));
        let child = pair.slave.spawn_command(self.command).expect("the program starts");
        let spawned = Instant::now();
        std::thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            loop {
                let count = reader.read(&mut chunk).unwrap_or(0);
                let Ok(mut output) = filled.0.lock() else { return };
                output.take(&chunk[..count]);
                filled.1.notify_all();
                if output.ended {
                    return;
                }
            }
        });
        Pty { writer: pair.master.take_writer().expect("a writer"), master: pair.master, child, shared, spawned }
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

struct Output {
    parser: vt100::Parser,
    bytes: Vec<u8>,
    /// How many of the bytes the screen shows.
    parsed: usize,
    ended: bool,
}

impl Output {
    /// Holds an unfinished synchronised update back, as a terminal does, so that no test sees half a frame.
    fn take(&mut self, chunk: &[u8]) {
        self.bytes.extend(chunk);
        self.ended = chunk.is_empty();
        let new = &self.bytes[self.parsed..];
        let last = |code: &[u8]| new.windows(code.len()).rposition(|window| window == code);
        let (begun, finished) = (last(b"\x1b[?2026h"), last(b"\x1b[?2026l"));
        let whole = begun.filter(|_| begun > finished).unwrap_or(new.len());
        self.parser.process(&new[..whole]);
        self.parsed += whole;
    }
}

pub struct Pty {
    pub master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    shared: Arc<(Mutex<Output>, Condvar)>,
    /// When the program's image was loaded.
    pub spawned: Instant,
}

/// Where this text starts on the screen, looking from the top left.
pub fn find(screen: &Screen, text: &str) -> Option<Point> {
    let (rows, columns) = screen.size();
    (0..rows).find_map(|row| {
        let symbol = |column| screen.cell(row, column)?.contents().chars().next();
        let line: String = (0..columns).map(|column| symbol(column).unwrap_or(' ')).collect();
        line.find(text).map(|index| (line[..index].chars().count() as u16, row))
    })
}

/// The screen's words with single spaces between them, so that wrapping and padding do not matter.
pub fn words(screen: &Screen) -> String {
    let rows: Vec<String> = screen.rows(0, screen.size().1).collect();
    rows.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Pty {
    fn output(&self) -> MutexGuard<'_, Output> {
        self.shared.0.lock().expect("the reader does not panic")
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.writer.write_all(keys.as_bytes()).and_then(|()| self.writer.flush()).expect("the terminal takes input");
        self
    }

    fn mouse(&mut self, code: u8, (x, y): Point, end: char) -> &mut Self {
        self.keys(&format!("\x1b[<{code};{};{}{end}", x + 1, y + 1))
    }

    pub fn press(&mut self, button: Button, at: Point) -> &mut Self {
        self.mouse(button as u8, at, 'M')
    }

    pub fn release(&mut self, button: Button, at: Point) -> &mut Self {
        self.mouse(button as u8, at, 'm')
    }

    pub fn hover(&mut self, at: Point) -> &mut Self {
        self.mouse(35, at, 'M')
    }

    pub fn click_with(&mut self, button: Button, at: Point) -> &mut Self {
        self.press(button, at).release(button, at)
    }

    pub fn click(&mut self, at: Point) -> &mut Self {
        self.click_with(Button::Left, at)
    }

    pub fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.press(Button::Left, from).mouse(32, to, 'M').release(Button::Left, to)
    }

    /// Waits for this text, and clicks on its first character.
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let at = self.locate(text);
        self.click(at)
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        // The emulator cannot be as small as a terminal can.
        self.output().parser.screen_mut().set_size(rows.max(2), columns.max(2));
        self.master.resize(size(columns, rows)).expect("the terminal resizes");
        self
    }

    fn wait_output<T>(&self, what: &str, mut look: impl FnMut(&Output) -> Option<T>) -> T {
        let (deadline, mut output) = (Instant::now() + PATIENCE, self.output());
        loop {
            if let Some(found) = look(&output) {
                return found;
            }
            let left = deadline.saturating_duration_since(Instant::now());
            if output.ended || left.is_zero() {
                let screen = output.parser.screen().contents();
                drop(output);
                panic!("never saw {what} on:\n{screen}");
            }
            output = self.shared.1.wait_timeout(output, left).expect("the reader does not panic").0;
        }
    }

    /// Waits until `look` finds something on the screen, and returns that.
    pub fn wait_until<T>(&self, what: &str, mut look: impl FnMut(&Screen) -> Option<T>) -> T {
        self.wait_output(what, |output| look(output.parser.screen()))
    }

    /// Waits until the screen's [`words`] hold this text.
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?}"), |screen| words(screen).contains(text).then_some(()));
        self
    }

    pub fn wait_until_gone(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?} go"), |screen| (!words(screen).contains(text)).then_some(()));
        self
    }

    /// Whether the program has written more than this many bytes in all, or does so within this time.
    pub fn writes_past(&self, count: usize, patience: Duration) -> bool {
        let waited = self.shared.1.wait_timeout_while(self.output(), patience, |output| output.bytes.len() <= count);
        waited.is_ok_and(|(output, _)| output.bytes.len() > count)
    }

    /// Waits until nothing has been written for this long.
    pub fn wait_until_still(&mut self, stillness: Duration) -> &mut Self {
        let (began, mut before) = (Instant::now(), None);
        while before.replace(self.byte_count()) != before && began.elapsed() < PATIENCE {
            std::thread::sleep(stillness);
        }
        self
    }

    /// Waits for this text within one row, and returns where it starts.
    pub fn locate(&self, text: &str) -> Point {
        self.wait_until(&format!("{text:?}"), |screen| find(screen, text))
    }

    pub fn screen(&self) -> Screen {
        self.output().parser.screen().clone()
    }

    /// All that the program has written.
    pub fn bytes(&self) -> Vec<u8> {
        self.output().bytes.clone()
    }

    pub fn byte_count(&self) -> usize {
        self.output().bytes.len()
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().expect("a local process")
    }

    /// Waits until the program has ended and all its output is read.
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.wait_output("the program end", |output| output.ended.then_some(()));
        self.child.wait().expect("the program was started here")
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
