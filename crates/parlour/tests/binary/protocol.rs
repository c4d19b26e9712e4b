//! `parlour engine`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::support::*;

#[test]
fn every_game_is_played_to_its_end_one_reply_at_a_time() {
    let home = Home::default();
    let mut child = home.command("engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut replies) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |request: Json| -> Json {
        writeln!(input, "{request}").unwrap();
        serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap()
    };
    for (game, options) in
        GAMES.into_iter().zip([json!({}), json!({}), json!({}), json!({"rows": 2, "cols": 3}), json!({"size": 3})])
    {
        let mut state = ask(json!({"cmd": "new", "game": game, "seed": 7, "options": options}))["state"].take();
        let mut last = Json::Null;
        assert_eq!(state["legal"].is_array(), game != "mines");
        while state["status"] == "playing" {
            last = ask(json!({"cmd": "analyse", "nodes": 200}))["analysis"]["best"].take();
            let before = std::mem::replace(&mut state, ask(json!({"cmd": "move", "move": last}))["state"].take());
            assert_eq!(ask(json!({"cmd": "undo"}))["state"], before);
            assert_eq!(ask(json!({"cmd": "redo"}))["state"], state);
        }
        assert_eq!(ask(json!({"cmd": "analyse"}))["analysis"]["best"], Json::Null, "{game}");
        assert!(ask(json!({"cmd": "move", "move": last}))["error"].as_str().unwrap().contains("over"), "{game}");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0, "the protocol stores nothing");
}

#[test]
fn a_bad_request_names_its_cause_and_changes_nothing() {
    let bad = [
        ("nonsense", "JSON object"),
        ("[1]", "JSON object"),
        ("{}", "needs \"cmd\""),
        (r#"{"cmd":"fly"}"#, "expected new, move"),
        (r#"{"cmd":"new"}"#, "hanoi, mines, maze, dots or 2048"),
        (r#"{"cmd":"new","game":"chess"}"#, "not a game"),
        (r#"{"cmd":"new","game":"hanoi","discs":3}"#, "not a field of new"),
        (r#"{"cmd":"new","game":"hanoi","seed":-1}"#, "seed must be a whole number"),
        (r#"{"cmd":"new","game":"hanoi","options":{"discs":0}}"#, "from 1 to 64"),
        (r#"{"cmd":"new","game":"hanoi","options":{"size":3}}"#, "not an option"),
        (r#"{"cmd":"new","game":"mines","options":{"width":3,"height":3,"mines":50}}"#, "mines"),
        (r#"{"cmd":"new","game":"2048","position":"3 0 0/0 0 0/0 0 2"}"#, "3"),
        (r#"{"cmd":"new","game":"mines","position":"4x2x2:01../01.."}"#, "hides its board"),
        (r#"{"cmd":"move"}"#, "needs \"move\""),
        (r#"{"cmd":"move","move":"1-2"}"#, "smaller"),
        (r#"{"cmd":"move","move":"\u001b[2J"}"#, "\\u{1b}"),
        (r#"{"cmd":"redo"}"#, "no move to redo"),
        (r#"{"cmd":"analyse","ms":-1}"#, "ms must be"),
        (r#"{"cmd":"analyse","game":"dots"}"#, "needs \"position\""),
    ];
    let opening = "\u{feff}{\"cmd\":\"new\",\"game\":\"hanoi\"}\r\n\r\n{\"cmd\":\"move\",\"move\":\"1-2\"}\n";
    let requests: String = bad.iter().map(|(request, _)| format!("{request}\n{{\"cmd\":\"state\"}}\n")).collect();
    let ran = Home::default().pipe("engine", [opening.as_bytes(), requests.as_bytes(), b"\xff\xfe\xfd"].concat());
    let replies: Vec<Json> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((ran.status, replies.len()), (0, 2 * bad.len() + 3));
    for ((request, cause), pair) in bad.iter().zip(replies[2..].chunks(2)) {
        assert!(pair[0]["ok"] == false && pair[0]["error"].as_str().unwrap().contains(cause), "{request}: {}", pair[0]);
        assert_eq!(pair[1], replies[1]);
    }
}

#[test]
fn analysing_another_position_leaves_the_game_alone() {
    let replies = Home::default().engine(&[
        json!({"cmd": "new", "game": 2048, "position": "0 2 0 0/0 0 4 0/0 0 0 0/0 2 0 2"}),
        json!({"cmd": "analyse", "game": "hanoi", "position": "3:1111"}),
        json!({"cmd": "move", "move": "left"}),
    ]);
    assert_eq!(replies[0]["state"]["after"]["left"]["points"], 4);
    assert_eq!((&replies[1]["analysis"]["value"], &replies[1]["analysis"]["exact"]), (&json!(15), &json!(true)));
    assert_eq!(replies[2]["state"]["score"], 4);
}

#[test]
fn mangled_requests_each_get_one_reply() {
    let mut rng = parlour_core::Rng::new(3);
    let values = [
        json!(null),
        json!(-1),
        json!(0.5),
        json!(3),
        json!("up"),
        json!("1-3"),
        json!("a1-b1"),
        json!("open 1,1"),
        json!([]),
        json!({"size": 3}),
    ];
    let requests: Vec<Json> = (0..1500)
        .map(|_| {
            let mut request = match rng.below(6) {
                0 => json!({"cmd": "new", "game": rng.pick(&GAMES)}),
                1 => json!({"cmd": "analyse", "nodes": 10}),
                2 => json!({"cmd": rng.pick(&["undo", "redo", "record"])}),
                _ => json!({"cmd": "move", "move": rng.pick(&values)}),
            };
            if rng.below(3) == 0 {
                request[*rng.pick(&["cmd", "game", "seed", "options", "position", "threads"]).unwrap()] =
                    values[rng.below(values.len())].clone();
            }
            request
        })
        .collect();
    let replies = Home::default().engine(&requests);
    assert_eq!(replies.iter().filter(|reply| reply["ok"].is_boolean()).count(), requests.len());
}
