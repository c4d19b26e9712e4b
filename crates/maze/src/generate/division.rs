//! Recursive division: build a wall with one door across a room, and then divide the room on each side of it.

use parlour_core::{Flow, Observer, Step};

use super::{Carver, Work};
use crate::grid::{DOWN, RIGHT};

/// The top left cell, and the size in cells: across, and then down.
#[derive(Clone, Copy)]
struct Room {
    corner: usize,
    size: [usize; 2],
}

pub(super) fn divide(carver: &mut Carver<impl Observer<Work>>) -> Flow {
    let (width, height) = (carver.width, carver.height);
    let row_of = |floor: fn(usize) -> bool| -> Vec<u8> {
        (0..=2 * width).map(|col| u8::from(col % (2 * width) != 0 && floor(col))).collect()
    };
    let rows = [row_of(|col| col % 2 == 1), row_of(|_| true)];
    (1..2 * height).for_each(|row| carver.grid.set_row(row as u32, &rows[row % 2]));
    let whole = Room { corner: carver.cell(0, 0), size: [width, height] };
    report_room(carver, Step::Visit, whole)?;
    split(carver, whole)
}

/// The cuts are random, so the recursion goes about as deep as a quicksort's.
fn split(carver: &mut Carver<impl Observer<Work>>, room: Room) -> Flow {
    let [width, height] = room.size;
    if width == 1 || height == 1 {
        return Ok(());
    }
    report_room(carver, Step::Call, room)?;
    // The longer side is cut.
    let axis = usize::from(2 * height + usize::from(carver.coin()) > 2 * width);
    let strides = [carver.offsets[RIGHT] as usize, carver.offsets[DOWN] as usize];
    let (across, along, length) = (strides[axis], 2 * strides[1 - axis], room.size[1 - axis]);
    let cut = 1 + carver.rng.below(room.size[axis] - 1);
    let wall = room.corner + (2 * cut - 1) * across;
    let door = wall + carver.rng.below(length) * along;
    (0..length).for_each(|cell| carver.grid.floor.clear(wall + cell * along));
    carver.grid.floor.set(door);
    carver.report(|grid| {
        Step::Visit(Work::Wall(grid.square(wall), grid.square(wall + (length - 1) * along), grid.square(door)))
    })?;

    let (mut first, mut second) = (room, Room { corner: wall + across, ..room });
    (first.size[axis], second.size[axis]) = (cut, room.size[axis] - cut);
    split(carver, first)?;
    split(carver, second)?;
    report_room(carver, Step::Return, room)
}

#[inline(always)]
fn report_room(carver: &mut Carver<impl Observer<Work>>, step: fn(Work) -> Step<Work>, room: Room) -> Flow {
    carver.report(|grid| {
        let last = room.corner + 2 * (room.size[0] - 1) + 2 * (room.size[1] - 1) * grid.stride();
        step(Work::Room(grid.square(room.corner), grid.square(last)))
    })
}
