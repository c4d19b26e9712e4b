//! The weights while they learn, and how they are cut down to the size that is embedded.

use parlour_core::Rng;
use parlour_twenty48::network::{BANK_ROWS, LINES, Packed, Row, WIDTH, WINDOWS, Weights, patterns, prefetch};

const PATTERNS: usize = 1 << 16;
/// A row that has had few visits learns faster: by this much after 1, 2, 4 and so on.
const BOOSTS: [f32; 32] = {
    let (mut boosts, mut extra, mut doublings) = ([1.0; 32], 26.0, 0);
    while doublings < boosts.len() {
        boosts[doublings] += extra;
        extra *= std::f32::consts::FRAC_1_SQRT_2;
        doublings += 1;
    }
    boosts
};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line<T>([T; WIDTH]);

/// Each weight is kept twice: in 256ths, which gather small updates, and as the whole number that play sees.
pub struct Table {
    /// Each window's row for each pattern. Row 0 stands for patterns that have not been met.
    rows: Box<[[u32; PATTERNS]; WINDOWS]>,
    whole: Vec<Line<i8>>,
    fine: Vec<Line<i16>>,
    visits: Vec<u32>,
}

#[inline(always)]
fn shift(fine: &mut [i16; WIDTH], whole: &mut Row, slopes: &[i16; WIDTH], step: i16) {
    for lane in 0..WIDTH {
        fine[lane] = fine[lane].saturating_add(step.wrapping_mul(slopes[lane]));
        whole[lane] = (fine[lane] >> 8) as i8;
    }
}

impl Weights for Table {
    #[inline(always)]
    fn place(&self, window: usize, pattern: u16) -> u32 {
        self.rows[window][usize::from(pattern)]
    }

    #[inline(always)]
    fn row(&self, place: u32) -> &Row {
        &self.whole[place as usize].0
    }
}

impl Table {
    pub fn new() -> Self {
        let rows = vec![[0; PATTERNS]; WINDOWS].try_into().expect("a map for each window");
        let mut table = Self {
            rows,
            whole: Vec::with_capacity(WINDOWS * PATTERNS + 1),
            fine: Vec::with_capacity(WINDOWS * PATTERNS + 1),
            visits: Vec::new(),
        };
        table.add_row([0; WIDTH], 0);
        table
    }

    fn add_row(&mut self, fine: [i16; WIDTH], visits: u32) -> u32 {
        self.whole.push(Line(fine.map(|weight| (weight >> 8) as i8)));
        self.fine.push(Line(fine));
        self.visits.push(visits);
        self.visits.len() as u32 - 1
    }

    #[cold]
    fn meet(&mut self, window: usize, pattern: u16, rng: &mut Rng) {
        let fine = std::array::from_fn(|_| rng.below(768) as i16 - 256);
        self.rows[window][usize::from(pattern)] = self.add_row(fine, 0);
    }

    #[inline(always)]
    pub fn prepare_to_locate(&self, patterns: &[u16; WINDOWS]) {
        for (rows, &pattern) in self.rows.iter().zip(patterns) {
            prefetch(&rows[usize::from(pattern)]);
        }
    }

    /// Gives rows to the patterns of this board that have none.
    #[inline(always)]
    pub fn admit(&mut self, board: Packed, rng: &mut Rng) -> [u32; WINDOWS] {
        let mut rows = [0; WINDOWS];
        for (window, pattern) in patterns(board).into_iter().enumerate() {
            if self.rows[window][usize::from(pattern)] == 0 {
                self.meet(window, pattern, rng);
            }
            rows[window] = self.rows[window][usize::from(pattern)];
        }
        rows
    }

    #[inline(always)]
    pub fn prepare_to_nudge(&self, rows: &[u32; WINDOWS]) {
        for &row in rows {
            prefetch(&self.fine[row as usize].0[0]);
            prefetch(&self.fine[row as usize].0[WIDTH / 2]);
            prefetch(&self.visits[row as usize]);
        }
    }

    /// Moves every weight that bears on the output by `step` 256ths, the way that raises the risk.
    /// `dither`, from 0 to 1, rounds the step without bias.
    #[inline(always)]
    pub fn nudge(&mut self, rows: &[u32; WINDOWS], sums: &[i16; WIDTH], step: f32, dither: f32) {
        let mut slopes = [0i16; WIDTH];
        for lane in 0..WIDTH {
            slopes[lane] = !(sums[lane] >> 15) & if lane < WIDTH / 2 { 1 } else { -1 };
        }
        for &row in rows {
            let visits = &mut self.visits[row as usize];
            *visits = visits.saturating_add(1);
            let own_step = (step * BOOSTS[visits.ilog2() as usize] + dither).floor() as i16;
            shift(&mut self.fine[row as usize].0, &mut self.whole[row as usize].0, &slopes, own_step);
        }
    }

    /// Keeps the most visited rows, first those of the lines and then those of the squares. Every other pattern
    /// shares the row of the kept pattern that is most like it.
    pub fn compacted(&self) -> Self {
        let mut compact = Self::new();
        for bank in [0..LINES, LINES..WINDOWS] {
            let mut entries: Vec<_> =
                bank.clone().flat_map(|window| (0..PATTERNS).map(move |at| (window, at))).collect();
            let old_row = |(window, pattern): (usize, usize)| self.rows[window][pattern] as usize;
            entries.sort_by_key(|&entry| std::cmp::Reverse(self.visits[old_row(entry)]));
            for &(window, pattern) in &entries[..BANK_ROWS] {
                let row = old_row((window, pattern));
                compact.rows[window][pattern] = compact.add_row(self.fine[row].0, self.visits[row]);
            }
            bank.for_each(|window| crate::likeness::fill_gaps(&mut compact.rows[window]));
        }
        compact
    }

    /// A compacted table as the engine embeds it: the two banks of rows, then each pattern's row within its bank.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.whole[1..].iter().flat_map(|row| row.0).map(i8::cast_unsigned);
        let places = self.rows.as_flattened().iter().map(|&row| ((row as usize - 1) % BANK_ROWS) as u16);
        weights.chain(places.flat_map(u16::to_le_bytes)).collect()
    }
}
