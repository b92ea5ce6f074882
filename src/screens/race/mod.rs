mod plan;
use super::*;
pub use plan::{Mode, Plan};
pub struct RaceScreen;
impl RaceScreen {
    pub fn new(_: Plan, _: &mut Services) -> Self {
        Self
    }
}
impl Screen for RaceScreen {
    fn frame(&mut self, _: &mut egui::Ui, _: &mut Services, _: &Input) -> Next {
        Next::Back
    }
}
