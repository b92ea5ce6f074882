//! Who plays each camper. The party has no gaps, so that each camper keeps a name and a colour.

use super::tuning::MAX_CAMPERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedBy {
    Human,
    Computer,
}

/// The first is always taken, and no empty one comes before a taken one.
#[derive(Clone, Copy, Debug)]
pub struct Seats([Option<PlayedBy>; MAX_CAMPERS]);

impl Seats {
    /// One human, and computers for the rest.
    pub fn new(campers: usize) -> Self {
        Self(std::array::from_fn(|index| match index {
            0 => Some(PlayedBy::Human),
            _ if index < campers => Some(PlayedBy::Computer),
            _ => None,
        }))
    }

    pub fn get(self, index: usize) -> Option<PlayedBy> {
        self.0[index]
    }

    pub fn players(self) -> Vec<PlayedBy> {
        self.0.into_iter().flatten().collect()
    }

    /// What this seat can be set to.
    pub fn choices(index: usize) -> &'static [Option<PlayedBy>] {
        match index {
            0 => &[Some(PlayedBy::Human), Some(PlayedBy::Computer)],
            _ => &[Some(PlayedBy::Human), Some(PlayedBy::Computer), None],
        }
    }

    /// Emptying a seat empties those after it. Taking one gives the empty ones before it to computers.
    pub fn set(&mut self, index: usize, player: Option<PlayedBy>) {
        if player.is_none() {
            return self.0[index..].fill(None);
        }
        self.0[index] = player;
        for seat in &mut self.0[..index] {
            seat.get_or_insert(PlayedBy::Computer);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PlayedBy::{Computer, Human};
    use super::*;

    #[test]
    fn the_party_has_no_gaps() {
        let mut seats = Seats::new(1);
        seats.set(3, Some(Human));
        assert_eq!(seats.players(), [Human, Computer, Computer, Human]);
        seats.set(2, None);
        assert_eq!(seats.players(), [Human, Computer]);
        assert!(!Seats::choices(0).contains(&None));
    }
}
