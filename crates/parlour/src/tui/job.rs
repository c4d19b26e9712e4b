//! Work that the screen does not wait for.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use parlour_core::{Analysis, Budget, Cancel, Engine, Game, Options, Result, Seed};

use super::terminal;

/// A wait too short to notice.
pub const BLINK: Duration = Duration::from_micros(500);

/// Starts a thread that gives way to the screen when the cores are busy, as do the threads that it starts.
pub fn spawn_behind<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) {
    std::thread::spawn(|| {
        // Only on Linux is a priority the thread's own, and not the whole process's.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(5);
        work()
    });
}

/// A result on its way from another thread. Dropping the job cancels it, so only the newest request counts.
pub struct Job<T> {
    result: Receiver<T>,
    cancel: Cancel,
}

impl<T: Send + 'static> Job<T> {
    /// The budget that `work` gets is the usual one, with this job's cancel flag.
    pub fn spawn(work: impl FnOnce(&Budget) -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        let budget = Budget::default();
        let cancel = budget.cancel.clone();
        spawn_behind(move || {
            if sender.send(work(&budget)).is_ok() {
                terminal::wake();
            }
        });
        Self { result, cancel }
    }

    /// Takes the result out of a finished job, and empties its slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        Self::finish_within(slot, Duration::ZERO)
    }

    /// A short wait saves a frame that would only flicker.
    pub fn finish_within(slot: &mut Option<Self>, wait: Duration) -> Option<T> {
        let result = slot.as_ref()?.result.recv_timeout(wait).ok()?;
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// One engine whose tables serve a screen's jobs in turn.
pub struct Thinker<G: Game>(Arc<Mutex<G::Engine>>);

impl<G: Game> Thinker<G> {
    pub fn new(options: &Options, seed: Seed) -> Self {
        Self(Arc::new(Mutex::new(G::Engine::seeded(options, seed))))
    }

    /// Asks the engine about a copy of the position.
    pub fn ask<T: Send + 'static>(
        &self,
        game: &G,
        question: impl FnOnce(&mut G::Engine, &G::Position, &Budget) -> Result<T> + Send + 'static,
    ) -> Job<Result<T>> {
        let (engine, position) = (Arc::clone(&self.0), game.position().clone());
        Job::spawn(move |budget| {
            question(&mut engine.lock().unwrap_or_else(PoisonError::into_inner), &position, budget)
        })
    }

    pub fn analyse(&self, game: &G) -> Job<Result<Analysis<G>>> {
        self.ask(game, G::Engine::analyse)
    }
}
