//! The picture of a game in the menu: the one in progress, or else a sample.

use parlour_core::{Game, Session, text};
use ratatui::layout::Rect;

use crate::store::Store;
use crate::store::sitting::Found;
use crate::tui::canvas::Canvas;
use crate::tui::view::{Scene, View};

pub trait Preview: Send {
    fn draw(&mut self, canvas: &mut Canvas, area: Rect);

    /// The game in progress, in a few words.
    fn progress(&self) -> Option<&str>;
}

struct Still<V: View> {
    session: Session<V::Game>,
    view: V,
    progress: Option<String>,
}

pub fn preview<V: View>(store: &Store) -> Option<Box<dyn Preview>> {
    let saved = store.latest_journal(V::Game::INFO.name).and_then(|path| Found::<V::Game>::peek(&path).ok());
    let unfinished = saved
        .map(|found| found.session)
        .filter(|session| !session.game().status().is_over() && !session.turns().is_empty());
    let progress = unfinished
        .as_ref()
        .map(|session| format!("{}, {}", session.game().setting(), text::counted(session.turns().len(), "move")));
    let session = unfinished.or_else(|| V::preview().ok())?;
    let mut view = V::new(session.start());
    view.jumped(session.game());
    Some(Box::new(Still { session, view, progress }))
}

impl<V: View> Preview for Still<V> {
    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let least = self.view.least_size(self.session.game());
        if area.width >= least.width && area.height >= least.height {
            // The picture is only to look at: a click on it opens the game.
            canvas.clipped(area, |canvas| self.view.draw(canvas, area, &Scene::of(&self.session)));
        } else {
            canvas.centred(area, V::Game::INFO.title, canvas.theme.style(crate::tui::theme::Tone::Dim));
        }
    }

    fn progress(&self) -> Option<&str> {
        self.progress.as_deref()
    }
}
