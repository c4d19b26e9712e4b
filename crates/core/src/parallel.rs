//! Sharing work between threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Works on all the items at once, with a thread for each, and returns the results in any order. The caller's thread
/// is one of them, so a single item starts none.
pub fn in_parallel<I: Send, T: Send>(items: impl IntoIterator<Item = I>, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    let items: Vec<I> = items.into_iter().collect();
    if items.len() <= 1 {
        return items.into_iter().map(work).collect();
    }
    let (threads, waiting) = (items.len(), Mutex::new(items.into_iter()));
    let claim = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let lane = || std::iter::from_fn(claim).map(&work).collect::<Vec<T>>();
    thread::scope(|scope| {
        // A thread that cannot start only leaves more for the rest.
        let others: Vec<_> =
            (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, lane).ok()).collect();
        let mut results = lane();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn every_item_is_worked_on_once_and_at_the_same_time() {
        for count in [0, 1, 5] {
            let all_began = Barrier::new(count);
            let mut doubled = in_parallel(0..count, |item| {
                all_began.wait();
                2 * item
            });
            doubled.sort_unstable();
            assert!(doubled.into_iter().eq((0..count).map(|item| 2 * item)));
        }
    }
}
