//! The two text formats: a character for each square, and posts and walls.

use std::io::{self, Write};

use super::Rows;

pub(super) fn write_grid(mut rows: Rows, output: &mut dyn Write) -> io::Result<()> {
    for row in 0..rows.layout.grid().rows() {
        let line = rows.get(row);
        line.push(b'\n');
        output.write_all(line)?;
    }
    Ok(())
}

pub(super) fn write_posts(mut rows: Rows, output: &mut dyn Write) -> io::Result<()> {
    let grid = rows.layout.grid();
    let mut line = Vec::new();
    for row in 0..grid.rows() {
        let (post, wall) = if row % 2 == 0 { (b'+', b'-') } else { (b'|', b' ') };
        let shown = |square: u8| if square == b'.' { b' ' } else { square };
        line.clear();
        for pair in rows.get(row).chunks(2) {
            let inside = pair.get(1).map_or(b' ', |&square| shown(square));
            line.push(if pair[0] == b'#' { post } else { shown(pair[0]) });
            line.extend(if inside == b'#' { [wall; 3] } else { [b' ', inside, b' '] });
        }
        line.truncate(2 * grid.cols() as usize - 1);
        line.push(b'\n');
        output.write_all(&line)?;
    }
    Ok(())
}
