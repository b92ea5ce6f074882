//! Comparing two versions of a list.

use std::ops::Range;

/// What is left of each without the start and the end that they share.
pub fn differing<T: PartialEq>(old: &[T], new: &[T]) -> [Range<usize>; 2] {
    let is_same = |(old, new): &(&T, &T)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    [head..old.len() - tail, head..new.len() - tail]
}
