//! Writing a maze, with or without a path through it, a row at a time.

mod image;
mod svg;
mod text;

use std::io::{self, Write};
use std::str::FromStr;

use parlour_core::{Error, Result, refuse};

use crate::{Layout, Path};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// A position, with a line for each row.
    #[default]
    Grid,
    Posts,
    Png,
    Svg,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Grid, Self::Posts, Self::Png, Self::Svg];
    /// These are the extensions of files too.
    pub const NAMES: &'static [&'static str] = &["grid", "posts", "png", "svg"];
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        use parlour_core::text::{either, quote};
        match Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(written)) {
            Some(index) => Ok(Self::ALL[index]),
            None => refuse!("{} is not a format: expected {}", quote(written), either(Self::NAMES)),
        }
    }
}

/// A maze in a format that can hold it.
pub struct Picture<'a> {
    layout: &'a Layout,
    path: Option<&'a Path>,
    format: Format,
}

impl<'a> Picture<'a> {
    pub fn new(layout: &'a Layout, path: Option<&'a Path>, format: Format) -> Result<Self> {
        if format == Format::Posts && !layout.grid().is_lattice() {
            refuse!(
                "this maze is not made of cells with walls between them, so it has no posts: choose grid, png or svg"
            );
        }
        Ok(Self { layout, path, format })
    }

    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let rows = || Rows::new(self.layout, self.path);
        match self.format {
            Format::Grid => text::write_grid(rows(), output),
            Format::Posts => text::write_posts(rows(), output),
            Format::Png => image::write(rows(), output),
            Format::Svg => svg::write(self.layout, self.path, output),
        }
    }
}

/// The rows of a maze in the notation of positions, with a star on each square of the path.
struct Rows<'a> {
    layout: &'a Layout,
    path: Option<crate::Grid>,
    row: Vec<u8>,
}

impl<'a> Rows<'a> {
    fn new(layout: &'a Layout, path: Option<&Path>) -> Self {
        let squares_of = |path: &Path| {
            let mut squares = layout.grid().blank();
            path.squares().for_each(|square| squares.set_floor(square, true));
            squares
        };
        Self { layout, path: path.map(squares_of), row: Vec::new() }
    }

    fn get(&mut self, row: u32) -> &mut Vec<u8> {
        self.layout.write_row(row, self.layout.start(), &mut self.row);
        let words = self.path.iter().flat_map(|path| path.row_words(row));
        for (squares, word) in self.row.chunks_mut(64).zip(words).filter(|(_, word)| **word != 0) {
            for (bit, square) in squares.iter_mut().enumerate() {
                *square = if word >> bit & 1 == 1 && *square == b'.' { b'*' } else { *square };
            }
        }
        &mut self.row
    }
}
