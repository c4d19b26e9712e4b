//! The settings file and screen.

use std::fs;

use crate::support::*;

#[test]
fn keys_and_the_bell_follow_a_file_however_it_was_saved() {
    let text = "# Mine\r\n\r\nTheme = \"Light\"\r\nbell = false\r\n[Keys]\r\nundo = [\"Backspace\", \"ctrl+u\"]\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), format!("\u{feff}{text}").as_bytes(), &utf16] {
        let home = Home::default();
        home.write("settings.toml", bytes);
        let mut pty = home.open("hanoi");
        pty.wait_for("Bksp Undo").keys("1213u\x7f\x15\x15").wait_for("no move to undo");
        assert!(!pty.bytes().contains(&7));
        assert_eq!(pty.screen().cell(22, 0).unwrap().bgcolor(), vt100::Color::Rgb(0xfa, 0xf8, 0xf2));
    }
    assert!(
        Home::default()
            .open("hanoi")
            .keys("u")
            .wait_for("no move to undo")
            .keys("?")
            .wait_for("Close")
            .bytes()
            .contains(&7)
    );
}

#[test]
fn a_mistake_names_the_line_and_the_choices() {
    for (text, words) in [
        ("bell = true\ntheme = 'neon'", "line 2: theme must be dark, light, colour-blind or monochrome"),
        ("\n\ntheme = dark", "line 3"),
        ("colour = 'red'", "line 1: \"colour\" is not an option: expected theme, symbols"),
        ("[keys]\nfly = 'f'", "line 2: \"fly\" is not an action: expected up, down"),
        ("[keys]\nundo = \"\\u001b[2J\"", "line 2: \"\\u{1b}[2J\" is not a key"),
        ("[keys]\nredo = 'R'\nundo = 'n'", "line 3: \"n\" is also the key of new"),
    ] {
        let home = Home::default();
        home.write("settings.toml", text);
        home.open("").wait_for(words);
    }
}

#[test]
fn the_screen_writes_changes_and_keeps_the_rest_of_the_file() {
    let home = Home::default();
    let file = home.write("settings.toml", "# Mine\nbell = false # quiet\ntheme = 'dark' # at night\n");
    let mut pty = home.open("");
    pty.click_on("Settings").wait_for("Animation").keys(RIGHT).wait_for("light").click_on("Key: up").keys("\r\x7fZ\r");
    pty.wait_for("up k Z").keys("\r n\r").wait_for("also the key of new").keys("q").wait_for_exit();
    let expected =
        "# Mine\nbell = false # quiet\ntheme = \"light\" # at night\n\n[keys]\nup = [\"up\", \"k\", \"Z\"]\n";
    assert_eq!(fs::read_to_string(file).unwrap(), expected);
}

#[test]
fn a_file_that_is_not_toml_is_never_overwritten() {
    let home = Home::default();
    let file = home.write("settings.toml", "theme: dark");
    home.open("")
        .click_on("Statistics")
        .wait_for("No games")
        .keys(ESC)
        .keys(DOWN)
        .keys("\r")
        .wait_for("Animation")
        .keys(RIGHT)
        .wait_for("not saved");
    assert_eq!(fs::read_to_string(file).unwrap(), "theme: dark");
}
