//! Dots and Boxes: rules, an exact solver and computer opponents.
