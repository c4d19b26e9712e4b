//! What the maintenance commands under `bin/` and the tests share.

pub mod pty;
