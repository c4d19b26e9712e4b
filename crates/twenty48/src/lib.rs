//! 2048: rules, notation and an expectimax engine.
