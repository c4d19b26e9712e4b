//! The full-screen interface. Data goes one way: key or click, move, rules, events, journal, draw.

pub mod action;
pub mod app;
pub mod canvas;
mod chrome;
pub mod input;
pub mod job;
pub mod keymap;
pub mod lesson;
mod painter;
pub mod reel;
pub mod screen;
pub mod screens;
pub mod self_play;
pub mod terminal;
pub mod theme;
pub mod view;
pub mod views;
pub mod widgets;
