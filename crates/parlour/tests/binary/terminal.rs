//! The terminal is restored on every way out, and every kind of terminal gets only what it can show.

use parlour::store::{Store, settings::Settings};
use rustix::process::Signal;

use crate::support::*;

fn modes(pty: &Pty) -> String {
    format!("{:?}", pty.master.get_termios().unwrap())
}

fn assert_sane(pty: &Pty) {
    let screen = pty.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    let flags = format!("{:?}", pty.master.get_termios().unwrap().local_flags);
    assert!(flags.contains("ICANON") && flags.contains("ISIG"), "{flags}");
}

#[test]
fn keys_and_signals_restore_the_terminal() {
    let home = Home::default();
    type WayOut = fn(&mut Pty);
    let ways: [(WayOut, u32); 6] = [
        (|pty| _ = pty.keys("q"), 0),
        (|pty| _ = pty.keys("\x03"), 0),
        (|pty| _ = pty.click_on("Quit"), 0),
        (|pty| signal(pty.pid(), Signal::TERM), 143),
        (|pty| signal(pty.pid(), Signal::HUP), 129),
        (|pty| signal(pty.pid(), Signal::INT), 130),
    ];
    for (way_out, status) in ways {
        let mut pty = home.open("2048 watch");
        assert!(pty.screen().alternate_screen() && !modes(&pty).contains("ICANON"));
        way_out(&mut pty);
        assert_eq!(pty.wait_for_exit().exit_code(), status);
        assert_sane(&pty);
    }
}

#[test]
fn a_closed_terminal_ends_the_program_with_or_without_a_signal() {
    let home = Home::default();
    for controlling in [true, false] {
        let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
        let mut command = portable_pty::CommandBuilder::new(PARLOUR);
        command.env("PARLOUR_HOME", home.path());
        command.env("TERM", "xterm");
        command.set_controlling_tty(controlling);
        let mut child = pair.slave.spawn_command(command).unwrap();
        std::io::Read::read_exact(&mut pair.master.try_clone_reader().unwrap(), &mut [0; 200]).unwrap();
        drop(pair);
        eventually("the program end", || child.try_wait().unwrap().is_some());
    }
}

#[test]
fn ctrl_z_hands_the_terminal_back_and_fg_takes_it_again() {
    let home = Home::default();
    let mut shell = Launch::new("sh", home.path()).args(["-i"]).env("PS1", "ready$ ").env("GAME", PARLOUR).spawn();
    shell.wait_for("ready$").keys("\"$GAME\" hanoi -n 2\n").wait_for("Quit").keys("12\x1a").wait_for("Stopped");
    assert_sane(&shell);
    shell.keys("fg\n").wait_for("Quit").keys("1323").wait_for("Solved in 3 moves");
    assert_ne!(shell.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    shell.keys("q").wait_for("ready$");
    assert_sane(&shell);
}

/// The program for the next test: the real event loop, with a worker that panics once the screen is up.
#[test]
#[ignore = "run in a pseudo-terminal by a_panic_on_any_thread_restores_the_terminal"]
fn panicking_program() {
    if std::env::var_os("PANIC_ON_PURPOSE").is_some() {
        std::thread::spawn(|| {
            eventually("the signal to panic", || std::path::Path::new("now").exists());
            panic!("on purpose");
        });
        parlour::tui::app::run(Store::locate().unwrap(), Settings::default(), |_| Ok(None)).unwrap();
    }
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal() {
    let home = Home::default();
    let program = Launch::new(std::env::current_exe().unwrap(), home.path()).env("PANIC_ON_PURPOSE", "1");
    let mut pty = program.args(["terminal::panicking_program", "--exact", "--ignored", "--nocapture"]).spawn();
    pty.wait_for("Quit");
    home.write("now", "");
    assert_eq!(pty.wait_for_exit().exit_code(), 101);
    assert!(words(&pty.screen()).contains("on purpose"));
    assert_sane(&pty);
}

/// All that the menu and a few moves of a game send to a terminal with this environment.
fn output_with(game: &str, environment: &[(&str, &str)]) -> String {
    let home = Home::default();
    let launch = home.launch(&format!("{game} --seed 1")).env("COLORTERM", "");
    let mut pty = environment.iter().fold(launch, |launch, (name, value)| launch.env(name, value)).spawn();
    pty.wait_for("Quit").keys("ttt").keys("?").wait_for("Close").keys(ESC).keys("g").wait_for("Faster");
    pty.keys(ESC).keys(ESC).keys(ESC).wait_for("Statistics").keys("q").wait_for_exit();
    String::from_utf8(pty.bytes()).unwrap()
}

#[test]
fn each_terminal_gets_only_the_colours_and_symbols_that_it_has() {
    let colour_codes = |output: &str| {
        let codes = output.split("\x1b[").filter_map(|sequence| sequence.split_once('m')).map(|(codes, _)| codes);
        codes
            .flat_map(|codes| codes.split(';'))
            .filter_map(|code| code.parse::<u8>().ok())
            .filter(|code| *code >= 30)
            .count()
    };
    for game in GAMES {
        let [full, indexed, console, none] = [
            &[("COLORTERM", "truecolor")][..],
            &[],
            &[("TERM", "linux"), ("LANG", "C")],
            &[("NO_COLOR", "1"), ("COLORTERM", "truecolor")],
        ]
        .map(|environment| output_with(game, environment));
        assert!(full.contains("48;2;") && !full.is_ascii(), "{game}");
        assert!(indexed.contains("48;5;") && !indexed.contains("[48;2;") && !indexed.contains("[38;2;"), "{game}");
        assert!(
            console.is_ascii() && colour_codes(&console) > 0 && !console.contains("8;5;") && !console.contains("8;2;"),
            "{game}"
        );
        assert_eq!(colour_codes(&none), 0, "{game}");
    }
}

#[test]
fn a_small_window_says_how_much_is_needed_and_recovers() {
    let home = Home::default();
    let mut pty = home.open("2048 --seed 1");
    let whole = pty.screen().contents();
    pty.resize(30, 6).wait_for("Window too small: needs").wait_for("has 30x6").keys("hjkl");
    pty.resize(31, 6).wait_for("has 31x6").resize(80, 24);
    pty.wait_until("the same board", |screen| (screen.contents() == whole).then_some(()));
}

#[test]
fn motion_that_changes_nothing_draws_nothing() {
    let home = Home::default();
    let mut pty = home.open("2048 --seed 1");
    pty.keys(":").wait_for("Cancel");
    let before = pty.byte_count();
    (0..50).for_each(|step| _ = pty.hover((step, step % 20)));
    pty.keys("Z").wait_for("Z_");
    assert!(pty.byte_count() - before < 100);
}

#[test]
fn a_burst_of_keys_and_a_resize_at_once_all_arrive() {
    let home = Home::default();
    let mut pty = home.open("hanoi");
    pty.keys(&"1221".repeat(700)).resize(100, 30).wait_for("Moves 1,400");
    pty.wait_until("the footer on the last row", |screen| find(screen, "Quit").filter(|at| at.1 == 29));
}
