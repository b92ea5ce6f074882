//! The numbers of the selection's lead, which the mouse drags or types and a finger asks to type.

use std::cell::Cell;

use egui::{DragValue, Ui, vec2};

use super::{EditorCommand, GAP, Panels, ROW, plain};
use crate::level::ExtraKind;
use crate::level::extra_limits::{PERIOD_SECONDS, SPRING_HEIGHT};
use crate::level_tools::document::{Document, Edit};
use crate::level_tools::drawing::{Measure, Piece};
use crate::level_tools::shape::MIN_WIDTH;
use crate::screens::editor::handles;

pub const ADVICE: &str = "Type a number such as 1200 or 12.5";

/// A number to drag or to type.
pub struct Field {
    pub name: &'static str,
    pub value: f64,
    /// Dragging takes it no lower than this. Typing is held only to the level's own limits.
    least: f64,
    /// Dragging keeps it to so many steps a unit, and takes two of them for each point.
    steps: f64,
    pub edit: Box<dyn Fn(f64) -> Edit>,
}

impl Field {
    fn new(name: &'static str, value: f64, edit: impl Fn(f64) -> Edit + 'static) -> Self {
        Self { name, value, least: f64::MIN, steps: 1.0, edit: Box::new(edit) }
    }

    fn of(lead: &Piece, measure: Measure) -> Option<Self> {
        let value = lead.measure(measure)?;
        let (name, value) = match measure {
            Measure::Height | Measure::Throw => handles::stature(lead)?,
            Measure::Radius => ("Radius", value),
            Measure::Width => ("Width", value),
            Measure::Heading => ("Heading", value),
            Measure::SweepX => ("Sweep X", value),
            Measure::SweepY => ("Sweep Y", value),
            Measure::Period => ("Period", value),
            Measure::Phase => ("Phase", value),
        };
        let (least, steps) = match measure {
            Measure::Radius => (10.0, 1.0),
            Measure::Width => (MIN_WIDTH, 1.0),
            Measure::Height => (1.0, 1.0),
            Measure::Throw => (*SPRING_HEIGHT.start(), 1.0),
            Measure::Period => (*PERIOD_SECONDS.start(), 100.0),
            Measure::Phase => (f64::MIN, 200.0),
            Measure::Heading | Measure::SweepX | Measure::SweepY => (f64::MIN, 1.0),
        };
        Some(Self { least, steps, ..Self::new(name, value, move |value| Edit::Set(measure, value)) })
    }
}

pub fn fields(document: &Document) -> Vec<Field> {
    let Some(lead) = document.lead() else { return Vec::new() };
    let center = lead.center();
    let mut fields = vec![
        Field::new("X", center.x, move |x| Edit::MoveTo(center.with_x(x))),
        Field::new("Y", center.y, move |y| Edit::MoveTo(center.with_y(y))),
    ];
    fields.extend(Measure::ALL.into_iter().filter_map(|measure| Field::of(lead, measure)));
    if let Some(index) = document.selection().lead().filter(|_| lead.is_extra(ExtraKind::Ring)) {
        let number =
            document.pieces()[..=index].iter().filter(|piece| piece.is_extra(ExtraKind::Ring)).count();
        fields.push(Field::new("Order", number as f64, |number| Edit::Reorder((number - 1.0) as usize)));
    }
    fields
}

impl Panels<'_> {
    pub(super) fn number(&mut self, ui: &mut Ui, field: &Field) {
        if self.is_for_fingers {
            let label = format!("{}  {}", field.name, (field.value * 1000.0).round() / 1000.0);
            let button = plain(&label).min_size(self.cell(2));
            return self.button(ui, button, "Type it", EditorCommand::AskNumber(field.name));
        }
        let caption_width = if field.name.len() == 1 { 12.0 } else { 51.0 };
        let mut value = field.value;
        let is_unreadable = Cell::new(false);
        let widget = DragValue::new(&mut value)
            .speed(2.0 / field.steps)
            .update_while_editing(false)
            .min_size(vec2(self.cell(2).x - caption_width - GAP, ROW))
            .clip_text(true)
            .custom_formatter(|number, _| number.to_string())
            .custom_parser(|text| {
                let number = parse(text);
                is_unreadable.set(number.is_none());
                number
            });
        self.caption(ui, field.name, caption_width);
        let response = ui.add(widget).accessible_name(field.name);
        if is_unreadable.get() {
            self.notices.flash(ADVICE);
        } else if response.dragged() && value != field.value {
            let stepped = (value * field.steps).round() / field.steps;
            self.commands.push(EditorCommand::TryOut((field.edit)(stepped.max(field.least))));
        } else if value != field.value {
            self.commands.push(EditorCommand::Edit((field.edit)(value)));
        }
    }
}

/// Takes a decimal comma, except in `1,200`, where it may as well part the thousands.
pub fn parse(text: &str) -> Option<f64> {
    let text: String = text.replace(['−', '–'], "-").split_whitespace().collect();
    let is_ambiguous = text.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && !is_ambiguous)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn numbers_are_read_as_people_type_them_and_never_guessed() {
        let typed = [" −1 200 ", "12,5", "+1e2", "0.1234567890123", "1,200", "nan", "12o", ""];
        let read = [Some(-1200.0), Some(12.5), Some(100.0), Some(0.1234567890123), None, None, None, None];
        assert_eq!(typed.map(parse), read);
    }
}
