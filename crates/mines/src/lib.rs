//! Minesweeper: rules, board formats, an exact solver and no-guess boards.
