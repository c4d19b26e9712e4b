//! Tests of the maze crate through its public interface, in one binary.

mod engine;
mod formats;
mod generators;
mod rules;
mod samples;
mod solvers;
mod support;
mod trail;
