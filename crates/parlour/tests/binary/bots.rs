//! Bots in `simulate` and `watch`.

use std::process::Stdio;

use crate::support::*;

fn example(name: &str) -> String {
    let path = format!("{}/../../examples/bots/{name}.py", env!("CARGO_MANIFEST_DIR"));
    shell_words::quote(&shell_words::join(["python3", &path])).into_owned()
}

#[test]
fn the_example_bots_play_sensibly_and_their_games_can_be_reviewed() {
    if !has_python() {
        return;
    }
    let home = Home::default();
    let simulate = |game: &str, rest: &str| {
        home.json(&format!("{game} simulate --games 10 --seed 1 --json --bot {} {rest}", example(game)))
    };
    let mines = simulate("mines", "--compare --records kept");
    assert!(mines["wins"].as_u64() > Some(2) && mines["compare"]["wins"].as_u64() >= mines["wins"].as_u64());
    assert!(home.json("review kept/mines-3.json --json")["accuracy"].is_number());
    // Random play scores about 1,100.
    assert!(simulate("2048", "")["mean_score"].as_f64() > Some(2000.0));
    for seat in ["--second easy", "--first easy --second human"] {
        let dots = simulate("dots", seat);
        assert!(dots["wins"].as_u64() > Some(5) && dots["forfeits"] == 0, "{dots}");
    }
}

#[test]
fn a_bot_that_misbehaves_forfeits_and_leaves_no_process() {
    let home = Home::default();
    for (script, words) in [
        ("read line; echo oops >&2; exit 3", "oops"),
        ("exec >&-; wait", "closed its output"),
        ("wait", "flush"),
        ("yes 1-3", "floods"),
        ("cat /dev/zero", "floods"),
        ("echo 2-3; wait", "\"2-3\" is no legal move"),
        ("printf '\\033[2J\\n' | tee /dev/stderr; wait", "\\u{1b}[2J"),
    ] {
        home.write("bot.sh", format!("sleep 600 >/dev/null 2>&1 & echo $$ $! >> pids\n{script}"));
        let timeout = if words == "flush" { 0.5 } else { 60.0 };
        let ran = home.run(&format!("hanoi simulate --games 2 --json --bot 'sh bot.sh' --bot-timeout {timeout}"));
        assert!(
            ran.err.contains(words) && ran.err.contains("Position: 3:11111") && !ran.err.contains('\x1b'),
            "{ran:?}"
        );
        assert!(ran.status == 0 && ran.out.contains("\"forfeits\":2"), "{ran:?}");
    }
    assert_no_process_is_left(&home);
    home.refuses("hanoi simulate --bot ./missing", "cannot be started");
    home.refuses("dots simulate --first easy --bot cat", "set to human");
}

fn assert_no_process_is_left(home: &Home) {
    let pids = std::fs::read_to_string(home.path().join("pids")).unwrap();
    pids.split_whitespace().for_each(|pid| eventually("the bot end", || has_ended(pid.parse().unwrap())));
}

#[test]
fn interrupting_or_quitting_ends_the_bot() {
    let home = Home::default();
    home.write("bot.sh", "sleep 600 & echo $$ $! >> pids; read line; echo thinking >&2; echo 1-3; wait");
    let mut simulation =
        home.command("hanoi simulate --games 1 --bot 'sh bot.sh'").stderr(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(simulation.stderr.as_mut().unwrap(), &mut [0; 8]).unwrap();
    signal(simulation.id(), rustix::process::Signal::INT);
    assert_eq!(simulation.wait().unwrap().code(), Some(130));
    home.open("hanoi watch --bot 'sh bot.sh'").wait_for("The bot will play 1-3").keys("q").wait_for_exit();
    assert_no_process_is_left(&home);
}

#[test]
fn a_bots_command_meets_no_shell() {
    let home = Home::default();
    assert!(home.run("hanoi simulate --games 1 --bot 'echo $HOME > touched'").err.contains("$HOME > touched"));
    assert!(!home.path().join("touched").exists());
}
