//! Everything that a key or a button can do. An action is declared once: its keys, footer label and help line.

use parlour_core::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// Its name under `[keys]` in the settings.
    pub name: &'static str,
    /// The default keys, parted by spaces. The footer shows the first.
    pub keys: &'static str,
    pub label: &'static str,
    pub help: &'static str,
}

/// An action that works now on a screen, in that screen's words. A key that nothing offers is an ordinary character.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub action: Action,
    pub label: &'static str,
    pub help: &'static str,
    pub in_footer: bool,
}

impl Action {
    pub const fn new(name: &'static str, keys: &'static str, label: &'static str, help: &'static str) -> Self {
        Self { name, keys, label, help }
    }

    pub const fn offer(self) -> Offer {
        self.offer_as(self.label, self.help)
    }

    pub const fn offer_as(self, label: &'static str, help: &'static str) -> Offer {
        Offer { action: self, label, help, in_footer: true }
    }

    pub fn direction(self) -> Option<Direction> {
        ARROWS.iter().position(|arrow| arrow.action == self).map(|index| Direction::ALL[index])
    }
}

impl Offer {
    /// Listed in the help, and in the footer only if `shown`.
    pub const fn footer(self, shown: bool) -> Self {
        Self { in_footer: shown, ..self }
    }
}

macro_rules! actions {
    ($($id:ident = $name:literal, $keys:literal, $label:literal, $help:literal;)*) => {
        $(pub const $id: Action = Action::new($name, $keys, $label, $help);)*

        /// The actions that mean the same on every screen. A game's own are in its view.
        pub const SHARED: &[Action] = &[$($id),*];
    };
}

actions! {
    UP = "up", "up k w", "Up", "Move up";
    DOWN = "down", "down j s", "Down", "Move down";
    LEFT = "left", "left h a", "Left", "Move left";
    RIGHT = "right", "right l d", "Right", "Move right";
    CONFIRM = "confirm", "enter space", "Choose", "Choose";
    UNDO = "undo", "u", "Undo", "Take back a move";
    REDO = "redo", "r", "Redo", "Make that move again";
    NEW = "new", "n", "New", "New game at once";
    OPTIONS = "options", "o", "Options", "New game with options";
    HINT = "hint", "t", "Hint", "Hint; again for more";
    OVERLAY = "overlay", "v", "Overlay", "Show or hide the overlay";
    TYPE = "type", ":", "Type", "Type a move";
    WATCH = "watch", "g", "Watch", "Watch the engine go on";
    PAUSE = "pause", "p", "Pause", "Pause";
    START = "start", "f1", "Start", "Start or pause";
    STEP_BACK = "step-back", ",", "Back", "Step back";
    STEP_ON = "step-on", ".", "Step", "Step on";
    SLOWER = "slower", "-", "Slower", "Slower";
    FASTER = "faster", "+ =", "Faster", "Faster";
    FIRST = "first", "home", "First", "Go to the start";
    LAST = "last", "end", "Last", "Go to the end";
    PAGE_UP = "page-up", "pageup", "Page up", "Jump back";
    PAGE_DOWN = "page-down", "pagedown", "Page down", "Jump on";
    REVIEW = "review", "i", "Review", "Review the game";
    PREVIOUS_MISTAKE = "previous-mistake", "[", "Previous", "Previous mistake";
    NEXT_MISTAKE = "next-mistake", "]", "Next mistake", "Next mistake";
    TAKE_OVER = "take-over", "y", "Take over", "Play on from here";
    SHARE = "share", "c", "Code", "Share code of this game";
    HELP = "help", "?", "Help", "Help and rules";
    BACK = "back", "esc", "Back", "Go back";
    QUIT = "quit", "q", "Quit", "Quit";
}

/// The four directions, in the order of [`Direction::ALL`].
pub const ARROWS: [Offer; 4] =
    [UP.offer().footer(false), DOWN.offer().footer(false), LEFT.offer().footer(false), RIGHT.offer().footer(false)];

/// The jumps through a list or a game.
pub const JUMPS: [Offer; 4] = [
    PAGE_UP.offer().footer(false),
    PAGE_DOWN.offer().footer(false),
    FIRST.offer().footer(false),
    LAST.offer().footer(false),
];
