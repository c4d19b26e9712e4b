//! Mazes: rules, file formats, generators and solvers.
