//! What a page tells its form about each row, and what the form tells the page in return.

/// One row. `Id` is the page's own name for it.
pub struct Field<Id> {
    pub id: Id,
    pub label: String,
    pub widget: Widget,
    /// Shown under the rows of a plate while the cursor is on this one.
    pub help: String,
    /// Room before the label, for the page to draw in.
    pub indent: f32,
}

pub enum Widget {
    Button,
    /// One of several values, between two arrows.
    Picker(String),
    Switch(bool),
    /// `share` is from 0 to 1.
    Slider {
        share: f32,
        words: String,
    },
    Text(Text),
    /// The arrows step through some values, and any other can be typed.
    PickerOrText(Text),
    /// A value that this player may not change. The cursor passes over it.
    ReadOnly(String),
    /// The page draws the whole row. These are the hints for the keys that work on it.
    Custom {
        arrows: Option<&'static str>,
        enter: Option<&'static str>,
    },
}

pub struct Text {
    /// What the row shows.
    pub words: String,
    /// What typing starts from.
    pub value: String,
    pub most_letters: usize,
}

/// What the player did, whether by key, gamepad or mouse.
#[derive(Clone, Debug, PartialEq)]
pub enum FormEvent<Id> {
    /// For a switch, [`Step::Next`] is on.
    Stepped(Id, Step),
    /// To this share of a slider, from 0 to 1.
    Slid(Id, f32),
    Pressed(Id),
    Typed(Id, String),
    /// The player wants to leave the page.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Previous,
    Next,
}

impl<Id> Field<Id> {
    pub fn new(id: Id, label: impl Into<String>, widget: Widget) -> Self {
        Self { id, label: label.into(), widget, help: String::new(), indent: 0.0 }
    }

    pub fn button(id: Id, label: impl Into<String>) -> Self {
        Self::new(id, label, Widget::Button)
    }

    pub fn picker(id: Id, label: impl Into<String>, value: impl Into<String>) -> Self {
        Self::new(id, label, Widget::Picker(value.into()))
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn with_indent(self, indent: f32) -> Self {
        Self { indent, ..self }
    }

    pub(super) fn is_read_only(&self) -> bool {
        matches!(self.widget, Widget::ReadOnly(_))
    }

    /// What Left and Right do here, if anything.
    pub(super) fn arrows_hint(&self) -> Option<&'static str> {
        match self.widget {
            Widget::Picker(_) | Widget::PickerOrText(_) | Widget::Slider { .. } => Some("Change"),
            Widget::Switch(_) => Some("Off, on"),
            Widget::Custom { arrows, .. } => arrows,
            Widget::Button | Widget::Text(_) | Widget::ReadOnly(_) => None,
        }
    }

    /// What Enter does here, if anything.
    pub(super) fn enter_hint(&self) -> Option<&str> {
        match self.widget {
            Widget::Button => Some(&self.label),
            Widget::Picker(_) => Some("Next"),
            Widget::Switch(_) => Some("Switch"),
            Widget::Text(_) | Widget::PickerOrText(_) => Some("Type"),
            Widget::Custom { enter, .. } => enter,
            Widget::Slider { .. } | Widget::ReadOnly(_) => None,
        }
    }
}

impl Step {
    /// Goes round the ends. From a value that is not among the `choices`, it goes to the first.
    pub fn cycle<T: Clone + PartialEq>(self, value: &mut T, choices: &[T]) {
        let places = match self {
            Self::Previous => choices.len() - 1,
            Self::Next => 1,
        };
        let next = choices.iter().position(|choice| choice == value).map_or(0, |index| index + places);
        *value = choices[next % choices.len()].clone();
    }
}
