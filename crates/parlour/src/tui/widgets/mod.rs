//! Pieces that several screens or views draw.

pub mod form;
pub mod graph;
pub mod line_editor;
pub mod list;
pub mod pace;
pub mod panel;
pub mod structure;
pub mod table;
pub mod viewport;
