//! Draws a terminal's screen as SVG.

use std::fmt::Write;

use vt100::{Cell, Color, Screen};

const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;

fn hex(colour: Color) -> String {
    match colour {
        Color::Rgb(r, g, b) => format!("#{r:02x}{g:02x}{b:02x}"),
        _ => "#000".into(),
    }
}

/// The part of a cell that a block character fills, from the top: fonts leave gaps between their own.
fn block(symbol: &str) -> Option<(u16, u16)> {
    match symbol.chars().next()? {
        '▀' => Some((0, HEIGHT / 2)),
        eighths @ '▁'..='█' => {
            let filled = (eighths as u16 - '▀' as u16) * HEIGHT / 8;
            Some((HEIGHT - filled, filled))
        }
        _ => None,
    }
}

/// Each run of cells that have the same key, with its first column.
fn runs<'a, K: PartialEq>(
    cells: &'a [&'a Cell],
    key: impl Fn(&Cell) -> K + 'a,
) -> impl Iterator<Item = (u16, &'a [&'a Cell])> {
    cells.chunk_by(move |one, next| key(one) == key(next)).scan(0, |column, run| {
        *column += run.len() as u16;
        Some((*column - run.len() as u16, run))
    })
}

pub fn draw(screen: &Screen) -> Result<String, std::fmt::Error> {
    let (rows, columns) = screen.size();
    let (mut shapes, mut letters) = (String::new(), String::new());
    for row in 0..rows {
        let cells: Vec<&Cell> = (0..columns).filter_map(|column| screen.cell(row, column)).collect();
        let mut fill = |column: u16, run: &[&Cell], (top, height), colour| {
            let (x, y, width) = (column * WIDTH, row * HEIGHT + top, run.len() as u16 * WIDTH);
            writeln!(shapes, r#"<path d="M{x} {y}h{width}v{height}H{x}z" fill="{}"/>"#, hex(colour))
        };
        for (column, run) in runs(&cells, Cell::bgcolor) {
            fill(column, run, (0, HEIGHT), run[0].bgcolor())?;
        }
        let is_blank = |cell: &Cell| cell.contents().trim().is_empty();
        let look = move |cell: &Cell| (cell.fgcolor(), cell.bold(), block(cell.contents()), is_blank(cell));
        for (column, run) in runs(&cells, look) {
            if let Some(part) = block(run[0].contents()) {
                fill(column, run, part, run[0].fgcolor())?;
            } else if !is_blank(run[0]) {
                let places: Vec<String> = (column..).zip(run).map(|(column, _)| (column * WIDTH).to_string()).collect();
                let text: String = run.iter().map(|cell| cell.contents()).collect();
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                let weight = if run[0].bold() { r#" font-weight="bold""# } else { "" };
                let (y, colour) = (row * HEIGHT + 15, hex(run[0].fgcolor()));
                writeln!(letters, r#"<text x="{}" y="{y}" fill="{colour}"{weight}>{text}</text>"#, places.join(" "))?;
            }
        }
    }
    let (width, height) = (columns * WIDTH, rows * HEIGHT);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <g shape-rendering=\"crispEdges\">\n{shapes}</g>\n\
         <g font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"16.6\">\n{letters}</g>\n</svg>\n"
    ))
}
