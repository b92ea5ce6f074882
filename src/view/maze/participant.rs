//! One of the players, as they are shown.

use glam::Quat;

use super::characters::Character;
use crate::party::maze::PlayedBy;

pub struct Participant {
    pub character: &'static Character,
    pub seat: PlayedBy,
    /// A person's own, in place of the character's.
    pub own_name: Option<String>,
    /// Online, what its card says in place of the seat.
    pub note: Option<&'static str>,
    /// How its marble lies once it has stopped rolling.
    pub rotation: Quat,
}

impl Participant {
    pub fn new(character: &'static Character, seat: PlayedBy) -> Self {
        Self { character, seat, own_name: None, note: None, rotation: Quat::from_rotation_x(1.0) }
    }

    pub fn name(&self) -> &str {
        self.own_name.as_deref().unwrap_or(self.character.name)
    }

    /// To begin a sentence with.
    pub fn subject(&self) -> String {
        self.own_name.clone().unwrap_or_else(|| format!("The {}", self.character.name))
    }
}
