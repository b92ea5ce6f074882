//! The rules on levels with extras: the start, rings and the way back after a fall.
