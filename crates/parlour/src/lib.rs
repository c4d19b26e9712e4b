//! parlour's interfaces: the screen, the command line and the stored files. This is the only crate that touches the
//! terminal, files or processes. It is the inside of a program, and its items may change in any release.

pub mod bot;
pub mod cli;
pub mod files;
pub mod games;
pub mod review;
pub mod setup;
pub mod store;
pub mod tui;
pub mod words;

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Ends the process from any thread, and every bot with it.
pub fn exit(status: u8) -> ! {
    bot::end_all();
    std::process::exit(status.into())
}

/// Makes Ctrl-C and its like go through [`exit`]: bots have their own process groups, which the terminal does not signal.
pub fn exit_on_signals() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        std::thread::spawn(move || signals.forever().next().map(|signal| exit(128 + signal as u8)));
    }
    Ok(())
}
