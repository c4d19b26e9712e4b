//! The commands that only one game has.

// hanoi

// mines

// maze

// dots

// 2048
