//! Towers of Hanoi: rules, notation and shortest solutions.
