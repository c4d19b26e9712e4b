//! Reading the text that people save, and showing it back safely.

use std::borrow::Cow;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and drops the mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Every line with its number from 1, whether lines end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// The rows of a position, trimmed and with their line numbers: `/` and line ends both part rows, and blank ones go.
pub fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbered_lines(text)
        .flat_map(|(number, line)| line.split('/').map(move |row| (number, row.trim())))
        .filter(|(_, row)| !row.is_empty())
}

/// Whether a terminal would act on this character instead of showing it.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with control characters spelt out, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A user's text for a message: printable, in quotes, and cut short if long.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("\"{}...\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// `a, b or c`.
pub fn either<T: ToString>(choices: impl IntoIterator<Item = T>) -> String {
    join(choices, "or")
}

/// `a, b and c`.
pub fn all_of<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    join(items, "and")
}

fn join<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut shown = String::new();
    for (index, digit) in digits.char_indices() {
        if (digits.len() - index).is_multiple_of(3) && shown.ends_with(|last: char| last.is_ascii_digit()) {
            shown.push(',');
        }
        shown.push(digit);
    }
    shown
}

/// `1 move`, `1,200 moves`, `2 boxes`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = grouped(number);
    let ending = match () {
        () if number == "1" => "",
        () if noun.ends_with(['x', 's']) => "es",
        () => "s",
    };
    format!("{number} {noun}{ending}")
}

/// A chance in at most five columns. Only a certainty shows as 0% or 100%.
pub fn percent(chance: f64) -> String {
    match 100.0 * chance {
        share if share > 99.9 && chance < 1.0 => "99.9%".into(),
        share if share < 0.1 && chance > 0.0 => "0.1%".into(),
        share if (0.1..1.0).contains(&share) || (99.0..100.0).contains(&share) => format!("{share:.1}%"),
        share => format!("{share:.0}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_the_same_however_the_file_was_saved() {
        let utf16: Vec<u8> = "\u{feff}ab\r\ncd".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [b"ab/cd".as_slice(), b"\xef\xbb\xbfab\r\n\r\ncd\r\n", b"ab \rcd\r", &utf16] {
            assert_eq!(rows(&decode(bytes)).map(|(_, row)| row).collect::<Vec<_>>(), ["ab", "cd"]);
        }
    }

    #[test]
    fn quoted_text_holds_no_control_codes() {
        assert_eq!(quote("a\x1b[2J\u{9b}\n"), r#""a\u{1b}[2J\u{9b}\n""#);
        assert_eq!(quote(&"é".repeat(500)).chars().count(), 65);
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!([grouped(-123), grouped(-1234), grouped(999_999)], ["-123", "-1,234", "999,999"]);
        assert_eq!([counted(1, "box"), counted(2, "box"), counted(1200, "move")], ["1 box", "2 boxes", "1,200 moves"]);
        assert_eq!([either(["a"]), either(["a", "b", "c"])], ["a", "a, b or c"]);
    }

    #[test]
    fn only_a_certainty_shows_as_one() {
        let shown = [0.0, 0.00001, 0.004, 0.5, 0.9949, 0.99999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "0.1%", "0.4%", "50%", "99.5%", "99.9%", "100%"]);
    }
}
