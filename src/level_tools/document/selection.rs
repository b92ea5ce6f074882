//! The pieces that the editor's next edit applies to.

use std::collections::BTreeSet;

/// Indexes of pieces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    all: BTreeSet<usize>,
    /// The one that has the handles, and that the others follow. `None` only when there are none.
    pub(super) lead: Option<usize>,
    /// If these are duplicates, the piece that the first is a copy of.
    pub(super) original: Option<usize>,
}

impl FromIterator<usize> for Selection {
    /// The last one leads.
    fn from_iter<Indexes: IntoIterator<Item = usize>>(indexes: Indexes) -> Self {
        let mut selection = Self::default();
        for index in indexes {
            selection.all.insert(index);
            selection.lead = Some(index);
        }
        selection
    }
}

impl Selection {
    pub fn contains(&self, index: usize) -> bool {
        self.all.contains(&index)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.all.iter().copied()
    }

    pub fn lead(&self) -> Option<usize> {
        self.lead
    }

    /// Duplicates that are only given another lead are still duplicates.
    pub(super) fn replace(&mut self, other: Self) {
        let original = self.original.filter(|_| self.all == other.all);
        *self = Self { original, ..other };
    }
}
