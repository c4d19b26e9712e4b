//! Which keys an action has: its defaults, or those of the settings.

use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use parlour_core::{Result, refuse, text};

use super::action::{self, Action, Offer};
use crate::games;

/// Each named key: its code, its name in the settings, and how the screen shows it.
const NAMED_KEYS: [(KeyCode, &str, &str); 15] = [
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Left, "left", "←"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Enter, "enter", "Enter"),
    (KeyCode::Char(' '), "space", "Space"),
    (KeyCode::Esc, "esc", "Esc"),
    (KeyCode::Tab, "tab", "Tab"),
    (KeyCode::Backspace, "backspace", "Bksp"),
    (KeyCode::Delete, "delete", "Del"),
    (KeyCode::Insert, "insert", "Ins"),
    (KeyCode::Home, "home", "Home"),
    (KeyCode::End, "end", "End"),
    (KeyCode::PageUp, "pageup", "PgUp"),
    (KeyCode::PageDown, "pagedown", "PgDn"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keymap {
    rebound: BTreeMap<&'static str, String>,
}

/// The shared actions, then every game's own.
pub fn all_actions() -> impl Iterator<Item = Action> {
    action::SHARED.iter().chain(games::ALL.iter().flat_map(|game| game.actions())).copied()
}

/// A pressed key under the name that the settings give it.
pub fn key_name(key: KeyEvent) -> Option<String> {
    let name = match (key.code, NAMED_KEYS.iter().find(|(code, ..)| *code == key.code)) {
        (_, Some((_, name, _))) => (*name).to_owned(),
        (KeyCode::Char(character), _) => character.to_string(),
        (KeyCode::F(number), _) => format!("f{number}"),
        _ => return None,
    };
    Some(if key.modifiers == KeyModifiers::CONTROL { format!("ctrl-{name}") } else { name })
}

/// Key names parted by spaces, in the spelling of [`key_name`].
pub fn parse_keys(written: &str) -> Result<String> {
    let parse = |key: &str| {
        let name = if key.chars().count() == 1 { key.to_owned() } else { key.to_lowercase().replace("ctrl+", "ctrl-") };
        let is_character =
            name.chars().count() == 1 && !name.contains(|c: char| c.is_ascii_digit() || text::is_control(c));
        let is_named = NAMED_KEYS.iter().any(|(_, known, _)| *known == name);
        let is_function = (1..=12).any(|number| name == format!("f{number}"));
        // The other letters quit, suspend, or arrive as Backspace, Tab and Enter.
        let is_control = "abdefgklnopqrstuvwxy".chars().any(|letter| name == format!("ctrl-{letter}"));
        if !(is_character || is_named || is_function || is_control) {
            let names = text::either(NAMED_KEYS.map(|(_, name, _)| name));
            refuse!(
                "{} is not a key: expected a character that is no digit, ctrl-LETTER, f1 to f12, {names}",
                text::quote(key)
            );
        }
        Ok(name)
    };
    let keys: Vec<String> = written.split_whitespace().map(parse).collect::<Result<_>>()?;
    if keys.is_empty() {
        refuse!("every action needs a key");
    }
    Ok(keys.join(" "))
}

impl Keymap {
    pub fn keys(&self, action: Action) -> &str {
        self.rebound.get(action.name).map_or(action.keys, String::as_str)
    }

    /// The action's keys as the screen shows them.
    pub fn shown_keys(&self, action: Action) -> impl Iterator<Item = String> {
        self.keys(action).split(' ').map(|key| match NAMED_KEYS.iter().find(|(_, name, _)| *name == key) {
            Some((.., shown)) => (*shown).to_owned(),
            None if key.chars().count() > 1 => key.to_uppercase().replace("CTRL-", "^"),
            None => key.to_owned(),
        })
    }

    pub fn shown_key(&self, action: Action) -> String {
        self.shown_keys(action).next().unwrap_or_default()
    }

    /// The offered action that has this key. With Caps Lock on, a letter does what its small one does.
    pub fn find(&self, key: &str, offers: &[Offer]) -> Option<Action> {
        let with_key = |key: &str| offers.iter().map(|offer| offer.action).find(|action| self.has(*action, key));
        with_key(key).or_else(|| with_key(&key.to_lowercase()))
    }

    fn has(&self, action: Action, key: &str) -> bool {
        self.keys(action).split(' ').any(|own| own == key)
    }

    pub fn bind(&mut self, name: &str, keys: &str) -> Result<()> {
        let Some(action) = all_actions().find(|action| action.name == name) else {
            let names = text::either(all_actions().map(|action| action.name));
            refuse!("{} is not an action: expected {names}", text::quote(name));
        };
        self.rebound.insert(action.name, parse_keys(keys)?);
        Ok(())
    }

    /// Refuses an action that shares a key with another that can be on the same screen.
    pub fn check(&self, name: &str) -> Result<()> {
        for game in games::ALL {
            let together = || action::SHARED.iter().chain(game.actions());
            let Some(action) = together().find(|action| action.name == name) else { continue };
            for key in self.keys(*action).split(' ') {
                if let Some(other) = together().find(|other| other.name != name && self.has(**other, key)) {
                    refuse!("{} is also the key of {}: give one of them another", text::quote(key), other.name);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_on_one_screen() {
        let mut keymap = Keymap::default();
        for action in all_actions() {
            assert_eq!(parse_keys(action.keys).as_deref(), Ok(action.keys));
            assert_eq!(all_actions().filter(|other| other.name == action.name).count(), 1, "{}", action.name);
            assert_eq!(keymap.check(action.name), Ok(()));
        }
        keymap.bind("undo", "Backspace n").unwrap();
        assert!(keymap.check("undo").unwrap_err().to_string().contains("also the key of new"));
    }
}
