//! The one error of the libraries: a refusal that a person can act on.

/// Why an option, position, file or move was refused. The message names the cause and what is allowed; it starts in
/// lower case and has no full stop, so that callers can put a file name or a move number before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Says where the fault is, as in `line 3` or `move 12`.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    pub fn at_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }

    pub fn game_over() -> Self {
        Self::new("the game is over")
    }
}

/// Returns an [`Error`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}
