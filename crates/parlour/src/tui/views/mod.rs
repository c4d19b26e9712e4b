//! One view for each game.

// hanoi

// mines

// maze

// dots

// 2048
