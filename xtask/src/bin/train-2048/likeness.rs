//! Finds, for a pattern too rare to keep, the kept pattern that is most like it.

/// Where each rank lies on a scale on which small tiles differ more than large ones.
const SCALE: [u8; 16] = [0, 14, 24, 32, 39, 45, 50, 54, 58, 62, 65, 68, 71, 74, 77, 80];
/// How far apart it puts two cells to be equal, which lets them merge, or in the other order.
const ORDER: u8 = 10;

/// The four tiles, then how each pair of them compares.
fn traits(pattern: usize) -> [u8; 16] {
    let ranks = [0, 4, 8, 12].map(|shift| pattern >> shift & 15);
    let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    let mut traits = [0; 16];
    traits[..4].copy_from_slice(&ranks.map(|rank| SCALE[rank]));
    traits[4..10].copy_from_slice(&pairs.map(|(one, other)| ORDER * u8::from(ranks[one] == ranks[other])));
    traits[10..].copy_from_slice(&pairs.map(|(one, other)| ORDER / 2 * u8::from(ranks[one] > ranks[other])));
    traits
}

/// Gives each pattern whose row is 0 the row of the nearest one that has a row.
pub fn fill_gaps(rows: &mut [u32]) {
    let kept: Vec<_> = (0..rows.len()).filter(|&at| rows[at] != 0).map(|at| (traits(at), rows[at])).collect();
    for (pattern, row) in rows.iter_mut().enumerate().filter(|(_, row)| **row == 0) {
        let own = traits(pattern);
        let distance = |other: &[u8; 16]| (0..16).map(|at| u32::from(own[at].abs_diff(other[at]))).sum::<u32>();
        *row = kept.iter().map(|(other, row)| distance(other) << 20 | row).min().unwrap_or(0) % (1 << 20);
    }
}
