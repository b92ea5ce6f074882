//! The designs that a player's marble can have, and how many of the Tour's medals earn each.
//! They are only for show: no run depends on one.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Design {
    /// The pattern that the marble has anyway.
    #[default]
    Classic,
    Star,
    Eye,
    Flame,
    Lightning,
    Galaxy,
    GoldLeaf,
}

impl Design {
    /// In the order in which they are earned.
    pub const ALL: [Self; 7] =
        [Self::Classic, Self::Star, Self::Eye, Self::Flame, Self::Lightning, Self::Galaxy, Self::GoldLeaf];

    /// As the settings and the network spell it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Star => "star",
            Self::Eye => "eye",
            Self::Flame => "flame",
            Self::Lightning => "lightning",
            Self::Galaxy => "galaxy",
            Self::GoldLeaf => "gold-leaf",
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|design| design.word().eq_ignore_ascii_case(word))
    }

    /// The last takes as many as gold on every level, so none needs an author's time.
    #[cfg(feature = "client")]
    pub fn medals_needed(self) -> usize {
        match self {
            Self::Classic => 0,
            Self::Star => 3,
            Self::Eye => 12,
            Self::Flame => 25,
            Self::Lightning => 40,
            Self::Galaxy => 55,
            Self::GoldLeaf => 75,
        }
    }

    /// The first that so many medals do not yet earn.
    #[cfg(feature = "client")]
    pub fn next_after(medals: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|design| design.medals_needed() > medals)
    }
}
