//! The look that a level or a list asks for. It changes no run, and is no part of a level's key.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Source;
use crate::base::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum World {
    Meadow,
    Canyon,
    Glacier,
    Lagoon,
    Inferno,
    Summit,
    Garden,
    Aurora,
    Storm,
    Cosmos,
}

impl World {
    pub const ALL: [Self; 10] = [
        Self::Meadow,
        Self::Canyon,
        Self::Glacier,
        Self::Lagoon,
        Self::Inferno,
        Self::Summit,
        Self::Garden,
        Self::Aurora,
        Self::Storm,
        Self::Cosmos,
    ];

    /// As files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Meadow => "meadow",
            Self::Canyon => "canyon",
            Self::Glacier => "glacier",
            Self::Lagoon => "lagoon",
            Self::Inferno => "inferno",
            Self::Summit => "summit",
            Self::Garden => "garden",
            Self::Aurora => "aurora",
            Self::Storm => "storm",
            Self::Cosmos => "cosmos",
        }
    }

    /// In any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|world| world.name().eq_ignore_ascii_case(name.trim()))
    }

    /// The error is only a warning, since a later release may know the name.
    pub(super) fn read(name: &str, source: &Source, span: Range<usize>) -> Result<Self, Problem> {
        Self::from_name(name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            source.problem(span, "no world has this name, so it is ignored", format!("write one of {names}"))
        })
    }
}
