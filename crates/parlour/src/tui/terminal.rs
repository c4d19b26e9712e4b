//! The one guard of the terminal's modes, and the threads that turn keys and signals into events.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};

pub enum Event {
    Terminal(crossterm::event::Event),
    /// A worker has something to show.
    Wake,
    Suspend,
    /// The process runs again after a stop, and the terminal may be in any state.
    Resume,
    /// End with this exit status.
    Terminate(u8),
}

static EVENTS: OnceLock<Sender<Event>> = OnceLock::new();
static ENTERED: AtomicBool = AtomicBool::new(false);
/// Held while writing, so that no frame lands on a terminal that another thread has restored.
static OUTPUT: Mutex<()> = Mutex::new(());

/// The exit status that shells give a process ended by SIGHUP.
const HUNG_UP: u8 = 129;

/// Owns the terminal until it is dropped. A signal or a panic on any thread restores the terminal too.
pub struct Terminal {
    pub events: Receiver<Event>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, events) = channel();
        EVENTS.get_or_init(|| sender);
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
            crate::exit(101);
        }));
        #[cfg(unix)]
        signals::watch()?;
        let terminal = Self { events };
        enter()?;
        // Crossterm listens for resizes only from its first poll, which must come before the size is read.
        crossterm::event::poll(std::time::Duration::ZERO)?;
        thread::spawn(|| {
            while let Ok(event) = crossterm::event::read() {
                send(Event::Terminal(event));
            }
            send(Event::Terminate(HUNG_UP));
        });
        Ok(terminal)
    }

    /// Writes a frame as one synchronised update, so that no terminal that knows them shows half of it.
    pub fn write(&self, codes: &str) -> io::Result<()> {
        let _writing = OUTPUT.lock().unwrap_or_else(PoisonError::into_inner);
        if !ENTERED.load(Ordering::SeqCst) {
            return Ok(());
        }
        let mut out = io::stdout().lock();
        out.write_all(format!("\x1b[?2026h{codes}\x1b[?2026l").as_bytes())?;
        out.flush()
    }

    /// Hands the terminal back and stops until the shell says `fg`, which arrives as [`Event::Resume`].
    pub fn suspend(&self, by_key: bool) {
        #[cfg(unix)]
        signals::suspend(by_key);
        #[cfg(not(unix))]
        let _ = by_key;
    }

    pub fn resume(&self) -> io::Result<()> {
        // Crossterm skips setting raw mode if it believes it set, though a shell has reset it since.
        crossterm::terminal::disable_raw_mode()?;
        enter()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}

/// Asks the event loop for a frame. Any thread may call it.
pub fn wake() {
    send(Event::Wake);
}

fn send(event: Event) {
    if let Some(sender) = EVENTS.get() {
        // The loop is gone only when the program is ending.
        let _ = sender.send(event);
    }
}

fn enter() -> io::Result<()> {
    ENTERED.store(true, Ordering::SeqCst);
    crossterm::terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        Clear(ClearType::All),
        cursor::Hide,
        DisableLineWrap,
        EnableMouseCapture
    )?;
    // The old Windows console has no bracketed paste, and does without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Errors are dropped: the terminal may be gone, and there is nowhere else to report them.
fn leave() {
    let _writing = OUTPUT.lock().unwrap_or_else(PoisonError::into_inner);
    if ENTERED.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            style::ResetColor,
            EnableLineWrap,
            Clear(ClearType::All),
            cursor::MoveTo(0, 0),
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = crossterm::terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
mod signals {
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{self, Signal};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    use super::{Event, HUNG_UP, io, leave, send, thread};

    /// How long the event loop gets to end by itself, and then how long restoring may take on a blocked terminal.
    const GRACE: Duration = Duration::from_millis(300);

    pub fn watch() -> io::Result<()> {
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        thread::spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGTSTP => send(Event::Suspend),
                    SIGCONT => send(Event::Resume),
                    _ => terminate(128 + signal as u8),
                }
            }
        });
        // A terminal can close without a signal, and crossterm then spins for ever.
        thread::spawn(|| {
            let output = io::stdout();
            let mut watched = [PollFd::new(&output, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().contains(PollFlags::HUP) {
                terminate(HUNG_UP);
            }
        });
        Ok(())
    }

    fn terminate(status: u8) -> ! {
        send(Event::Terminate(status));
        thread::sleep(GRACE);
        thread::spawn(leave);
        thread::sleep(GRACE);
        crate::exit(status)
    }

    pub fn suspend(by_key: bool) {
        // In the session's first process group there is no shell above that could say `fg`.
        if by_key && process::getsid(None) == Ok(process::getpgrp()) {
            return;
        }
        leave();
        let _ = if by_key {
            process::kill_current_process_group(Signal::STOP)
        } else {
            process::kill_process(process::getpid(), Signal::STOP)
        };
    }
}
