//! What the maintenance commands under `bin/` share.
