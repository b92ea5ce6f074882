//! A member's copy of the room's level.

/// How far a member is with the room's level. One level at a time is on its way, however often it changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LevelCopy {
    #[default]
    Due,
    Sent,
    Loaded,
    /// An earlier level is still on its way.
    Superseded,
}

impl LevelCopy {
    pub fn confirmed(self) -> Self {
        match self {
            Self::Sent | Self::Loaded => Self::Loaded,
            Self::Due | Self::Superseded => Self::Due,
        }
    }

    pub fn superseded(self) -> Self {
        match self {
            Self::Sent | Self::Superseded => Self::Superseded,
            Self::Due | Self::Loaded => Self::Due,
        }
    }
}
