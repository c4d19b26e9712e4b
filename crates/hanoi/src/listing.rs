//! Solutions as text, streamed in constant memory.

use std::io::{self, BufWriter, Write};

use parlour_core::{Step, Stopped};
use rustc_hash::FxHashMap;

use crate::{Leg, Shift, Solution, Transfer};

/// A transfer of at most this many moves is spelt out once and then copied.
const BLOCK_MOVES: u128 = 1 << 12;
/// A quarter of a usual pipe, so that the reader drains one write while the next is made.
const BUFFER_BYTES: usize = 1 << 14;

impl Solution {
    /// Writes the moves after the first `skip`, a line each.
    pub fn write_moves(&self, skip: u128, out: impl Write) -> io::Result<()> {
        let mut blocks = FxHashMap::default();
        self.write_steps(skip, BLOCK_MOVES, out, |step, out| match step {
            Step::Visit(Leg::Shift(shift)) => out.write_all(&line(shift)),
            Step::Visit(leg @ Leg::Transfer(transfer)) => {
                // The text does not say which discs move.
                let block = blocks.entry(Transfer { smallest: 0, ..transfer }).or_insert_with(|| {
                    let mut block = Vec::new();
                    leg.for_each_shift(|shift| block.extend(line(shift)));
                    block
                });
                out.write_all(block)
            }
            _ => Ok(()),
        })
    }

    /// Writes each call of the recursion and each move after the first `skip`, indented by the calls that are open.
    pub fn write_trace(&self, skip: u128, out: impl Write) -> io::Result<()> {
        let (mut indent, mut number) = (0, skip);
        self.write_steps(skip, 0, out, |step, out| match step {
            Step::Call(_) => {
                indent += 2;
                writeln!(out, "{:1$}{step}", "", indent - 2)
            }
            Step::Visit(leg) => {
                number += 1;
                writeln!(out, "{:indent$}move {number}: {leg}", "")
            }
            _ => {
                indent -= 2;
                Ok(())
            }
        })
    }

    fn write_steps<W: Write>(
        &self,
        skip: u128,
        grain: u128,
        out: W,
        mut write: impl FnMut(Step<Leg>, &mut BufWriter<W>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
        let mut outcome = Ok(());
        let _stopped_by_outcome = self.stride(skip, grain, &mut |step| {
            outcome = write(step, &mut out);
            if outcome.is_ok() { Ok(()) } else { Err(Stopped) }
        });
        outcome.and_then(|()| out.flush())
    }
}

fn line(shift: Shift) -> [u8; 4] {
    [b'1' + shift.play.from, b'-', b'1' + shift.play.to, b'\n']
}
