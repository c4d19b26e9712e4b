//! The board as lines of text.

use parlour_core::{Cell, Game};
use unicode_width::UnicodeWidthChar;

use super::Dots;

pub fn draw(game: &Dots) -> String {
    let (position, size, owners) = (game.position(), game.size(), game.owners());
    let inside = |cell: Cell| match owners[size.index(cell)].map(|side| game.symbol(side)) {
        Some(symbol) if symbol.width() == Some(2) => format!(" {symbol}"),
        Some(symbol) => format!(" {symbol} "),
        None => "   ".to_owned(),
    };
    let mut lines = Vec::new();
    for row in 0..=size.rows() {
        let mut dots = format!("{:>2} +", size.row_name(row));
        let mut boxes = "   ".to_owned();
        for col in 0..=size.cols() {
            let dot = Cell::new(row, col);
            if col < size.cols() {
                dots += if position.is_drawn(size.right_of(dot)) { "---+" } else { "   +" };
            }
            if row < size.rows() {
                boxes += if position.is_drawn(size.below(dot)) { "|" } else { " " };
                boxes.extend((col < size.cols()).then(|| inside(dot)));
            }
        }
        lines.push(dots);
        lines.extend((row < size.rows()).then(|| boxes.trim_end().to_owned()));
    }
    lines.push((0..=size.cols()).map(|col| format!("{:>4}", size.column_name(col))).collect());
    lines.join("\n")
}
