//! The top of the panel: tabs of things to place, and one for the level's look.

use egui::{Align2, Ui, vec2};

use super::{EditorCommand, GAP, Panels, lit, picker, plain};
use crate::level::{ExtraKind, World};
use crate::level_tools::brush::Brush;
use crate::level_tools::document::{Edit, Part};
use crate::level_tools::drawing::Look;
use crate::ui;
use crate::ui::theme::{ACCENT, MUTED, TEXT};

const CAPTION: f32 = 54.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Bumps,
    Shapes,
    Extras,
    Look,
}

impl Tab {
    const ALL: [(Self, &str, &str); 4] = [
        (Self::Bumps, "Bumps", "Hills and holes, placed with a click"),
        (Self::Shapes, "Shapes", "Walls, channels and the like, drawn with a drag"),
        (Self::Extras, "Extras", "Rings, ground that moves, surfaces and the start"),
        (Self::Look, "Look", "The colours and the world"),
    ];

    pub fn of(brush: Brush) -> Self {
        let mut tabs = Self::ALL.into_iter().map(|(tab, ..)| tab);
        tabs.find(|tab| tab.brushes().contains(&brush)).unwrap_or_default()
    }

    pub fn brushes(self) -> &'static [Brush] {
        match self {
            Self::Bumps => Brush::BUMPS,
            Self::Shapes => Brush::SHAPES,
            Self::Extras => Brush::EXTRAS,
            Self::Look => &[],
        }
    }
}

impl Panels<'_> {
    pub(super) fn tools(&mut self, ui: &mut Ui, open: Tab, in_hand: Brush, look: Look) {
        ui.horizontal(|ui| Tab::ALL.into_iter().for_each(|tab| self.tab(ui, tab, open)));
        // With two rows under every tab, the tabs of a sheet stay where the finger found them.
        let columns = if self.is_for_fingers { open.brushes().len().div_ceil(2).max(1) } else { 3 };
        for row in open.brushes().chunks(columns) {
            ui.horizontal(|ui| {
                for &brush in row {
                    let button = lit(brush.name(), brush == in_hand).min_size(self.cell(columns));
                    self.button(ui, button, tip(brush), EditorCommand::Take(brush));
                }
            });
        }
        if open == Tab::Look {
            self.colors(ui, look);
            self.world(ui, look.world);
        }
    }

    fn tab(&mut self, ui: &mut Ui, (tab, name, tip): (Tab, &str, &str), open: Tab) {
        let (rect, response) = ui.allocate_exact_size(self.cell(4), egui::Sense::CLICK);
        let color = if tab == open || response.hovered() { TEXT } else { MUTED };
        ui::text(
            ui.painter(),
            rect.center() - vec2(0.0, 2.0),
            Align2::CENTER_CENTER,
            name,
            self.lettering(),
            color,
        );
        if tab == open {
            ui.painter().rect_filled(rect.with_min_y(rect.bottom() - 2.0), 1, ACCENT);
        }
        self.offer(response, tip, EditorCommand::OpenTab(tab));
    }

    fn colors(&mut self, ui: &mut Ui, look: Look) {
        ui.horizontal(|ui| {
            self.caption(ui, "Colours", CAPTION);
            let size = vec2((self.width - CAPTION - 3.0 * GAP) / 3.0, self.row());
            for (part, name) in
                [(Part::Even, "Even squares"), (Part::Odd, "Odd squares"), (Part::Marble, "Marble")]
            {
                let picked = picker::swatch(ui, name, look.colors[part as usize], size);
                self.commands.extend(picked.map(|color| EditorCommand::TryOut(Edit::Paint(part, color))));
            }
        });
    }

    fn world(&mut self, ui: &mut Ui, world: Option<World>) {
        let choices = Vec::from_iter([None].into_iter().chain(World::ALL.map(Some)));
        let index = choices.iter().position(|&choice| choice == world).unwrap_or(0);
        let step = |by: usize| EditorCommand::Restyle(Edit::SetWorld(choices[(index + by) % choices.len()]));
        let name = world.map_or("By colour".to_owned(), |world| ui::sentence(world.name()));
        let row = self.row();
        ui.horizontal(|ui| {
            self.caption(ui, "World", CAPTION);
            let arrow = |sign| plain(sign).min_size(vec2(row, row));
            self.button(ui, arrow("◀"), "The world before", step(choices.len() - 1));
            let room = ui.allocate_space(vec2(self.width - CAPTION - 2.0 * row - 3.0 * GAP, row)).1;
            ui::text(ui.painter(), room.center(), Align2::CENTER_CENTER, &name, 13.0, TEXT);
            self.button(ui, arrow("▶"), "The next world", step(1));
        });
    }
}

fn tip(brush: Brush) -> &'static str {
    match brush {
        Brush::Hill => "To steer round",
        Brush::Hole => "To fall into",
        Brush::Spike => "A post, or a landmark",
        Brush::Ramp => "To jump from",
        Brush::Mountain => "A slope for half the course",
        Brush::Sea => "Floods the field. Cross it on ridges and islands",
        Brush::Wall => "Drag it out. A low one is a wide ramp",
        Brush::Trench => "Drag out a chasm",
        Brush::Ridge => "Drag out a raised road",
        Brush::Channel => "Drag out a way between two banks",
        Brush::Descent => "Drag from its top to its foot",
        Brush::Island => "Raised ground with a level top",
        Brush::Extra(ExtraKind::Start) => "Where the marble starts",
        Brush::Extra(ExtraKind::Ice) => "Little grip, and no drag",
        Brush::Extra(ExtraKind::Sand) => "Slows the marble",
        Brush::Extra(ExtraKind::Boost) => "Drives the marble along its arrows",
        Brush::Extra(ExtraKind::Spring) => "Throws the marble up",
        Brush::Extra(ExtraKind::Ring) => "The finish opens once all are taken, in order",
        Brush::Extra(ExtraKind::Slide) => "A hill or a hole that swings to and fro",
        Brush::Extra(ExtraKind::Pulse) => "A hole or a hill that comes and goes",
    }
}
