//! Which offers a race makes before its start and after its finish, and what taking one does.

use egui::{Align2, Ui, vec2};

use super::offers::{self, Offer};
use super::{Phase, RaceScreen};
use crate::audio::Cue;
use crate::session::{AuthorRun, Session};
use crate::store::author_runs::SOLVER;
use crate::store::replay::Replay;
use crate::ui;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::view::hud::HudLayout;

const PANEL_WIDTH: f32 = 140.0;

impl RaceScreen {
    pub(super) fn offers(&self, session: &Session) -> Vec<Offer> {
        let level = self.level();
        let is_unlisted = level.entry.path.is_none() && session.catalog.find(&level.level).is_none();
        let keep = (is_unlisted && !self.is_test_drive()).then_some(Offer::Keep);
        let Some(run) = self.finish() else { return Vec::from_iter(keep) };
        let is_new = self.targets.author.replay().is_none_or(|author| author.commands() != run.commands());
        let is_own_level = level.entry.own_file().is_some() && level.level.plays_like(&run.level);
        let be_author =
            (is_own_level && is_new && self.targets.is_open_to_author()).then_some(Offer::BeAuthor);
        let is_answer = self.targets.challenge.as_ref().is_some_and(|theirs| {
            self.plan.is_from_code || ![&run.player, SOLVER].contains(&&*theirs.player)
        });
        let share = if is_answer { Offer::Answer } else { Offer::Share };
        std::iter::once(share).chain(keep).chain(be_author).collect()
    }

    /// A level from a code can be kept without a finish.
    pub(super) fn show_offers_before_start(
        &self,
        ui: &Ui,
        session: &Session,
        input: &Input,
    ) -> Option<Offer> {
        if !matches!(self.phase, Phase::Ready) || !self.plan.is_from_code {
            return None;
        }
        let offers = Some(self.offers(session)).filter(|offers| !offers.is_empty())?;
        let layout = HudLayout::of(ui);
        let down = if layout.canvas == Canvas::Upright { 125.0 } else { 60.0 };
        let at = layout.room.left_center() + vec2(0.0, down);
        ui::panel(ui, "offers", Align2::LEFT_CENTER, at, PANEL_WIDTH, |ui| {
            offers::show(ui, session, input, &offers)
        })
    }

    pub(super) fn take(&mut self, offer: Offer, session: &mut Session) {
        session.audio.cue(Cue::MenuSelect);
        let entry = &self.level().entry;
        match (offer, self.finish()) {
            (Offer::Keep, _) => session.keep_level(entry),
            // The file may have been saved again since the finish.
            (Offer::Share | Offer::Answer, Some(run)) if !entry.plays_like(&run.level) => {
                session.share(&session.entry_of(run), Some(run));
            }
            (Offer::Share | Offer::Answer, run) => session.share(entry, run),
            (Offer::BeAuthor, run) => {
                if run.is_some_and(|run| session.become_author(run)) {
                    self.targets.author = AuthorRun::Searching;
                    self.targets.ask_for_author(session);
                }
            }
        }
    }

    fn finish(&self) -> Option<&Replay> {
        match &self.phase {
            Phase::Finished(results) => Some(&results.done.replay),
            _ => None,
        }
    }
}
