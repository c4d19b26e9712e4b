//! Game IDs of Simon Tatham's Mines: `WxH:x,y,m<hex>`.

use parlour_core::{Cell, Error, Result, refuse, text};
use sha1::{Digest, Sha1};

use super::{dimensions, from_bitmap, to_bitmap};
use crate::{Layout, Shape};

/// The ID on this line, alone or at the end of a link to the puzzle's web page.
pub(super) fn find(line: &str) -> Option<&str> {
    let line = line.trim().trim_matches('"');
    let id = if line.starts_with("http") { line.rsplit_once('#')?.1 } else { line };
    size(id.split_once(':')?.0).map(|_| id)
}

/// Parameters such as `n99` may follow the size.
fn size(parameters: &str) -> Option<[u32; 2]> {
    dimensions(parameters.split(['n', 'N', 'a', 'A']).next()?)
}

pub(crate) fn read_game_id(id: &str) -> Result<(Layout, Option<Cell>)> {
    let malformed = || Error::new(format!("{} is not a game ID: expected WxH:x,y,m and hex digits", text::quote(id)));
    let lower_case: String = id.to_ascii_lowercase().split_whitespace().collect();
    let (parameters, description) = lower_case.split_once(':').ok_or_else(malformed)?;
    let [width, height] = size(parameters).ok_or_else(malformed)?;
    let shape = Shape::new(width, height)?;
    if description.starts_with('r') {
        refuse!("this game ID was copied before the first click, so it holds no mines: open a cell and copy it again");
    }
    let (first, bitmap) = match description.splitn(4, ',').collect::<Vec<_>>()[..] {
        [bitmap] => (None, bitmap),
        [x, y, bitmap] => {
            let (col, row) = x.parse().ok().zip(y.parse().ok()).ok_or_else(malformed)?;
            (Some(shape.check(Cell::new(row, col)).map_err(|fault| fault.at("the first click"))?), bitmap)
        }
        _ => return Err(malformed()),
    };
    let digits = bitmap.strip_prefix(['m', 'u']).unwrap_or(bitmap);
    let needed = shape.area().div_ceil(4);
    if digits.len() != needed {
        let (needed, found) = (text::counted(needed, "hex digit"), digits.len());
        refuse!("the game ID of a {shape} board has {needed}, not {found}; a position starts with WIDTHxHEIGHTxMINES");
    }
    let padding = if needed % 2 == 1 { "0" } else { "" };
    let mut bytes = hex::decode(format!("{digits}{padding}")).map_err(|_| malformed())?;
    if bitmap.starts_with('m') {
        unmask(&mut bytes, shape.area());
    }
    Ok((from_bitmap(shape, &bytes)?, first))
}

/// An unmasked ID, which Tatham's Mines reads too.
pub fn write_game_id(layout: &Layout, first: Option<Cell>) -> String {
    let first = first.map_or_else(String::new, |cell| format!("{},{},", cell.col, cell.row));
    let digits = hex::encode(to_bitmap(layout));
    format!("{}:{first}u{}", layout.shape(), &digits[..layout.shape().area().div_ceil(4)])
}

fn unmask(bytes: &mut [u8], bits: usize) {
    let padding = bytes.len() * 8 - bits;
    let (front, back) = bytes.split_at_mut(bytes.len() / 2);
    mask(back, front);
    if let Some(last) = back.last_mut() {
        *last &= 0xff << padding;
    }
    mask(front, back);
}

fn mask(target: &mut [u8], key: &[u8]) {
    let keyed = Sha1::new_with_prefix(key);
    let stream = (0u32..).flat_map(|block| keyed.clone().chain_update(block.to_string()).finalize());
    target.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
}
