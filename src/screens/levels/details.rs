//! The right side of the level menu, but for its choices:
//! maps on the left of it, times and medals on the right, or else what is wrong with the file.

use egui::{Align2, Color32, Painter, Rect, Ui, pos2, vec2};

use super::choices::Selected;
use super::facts::{BestTimes, Facts, MOST_COUNTED};
use super::items::{Card, Item, SetCard};
use crate::base::names;
use crate::base::problem::Problem;
use crate::base::problem::RefusedFile;
use crate::level::{HALF_LENGTH, HALF_WIDTH};
use crate::platform::abilities::HAS_FOLDERS;
use crate::race::{Course, Time};
use crate::session::{AuthorRun, Session, daily};
use crate::store::medals::Medal;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ACCENT, GOOD, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, counted, medal, page};

/// The field's width over its length.
const SLENDERNESS: f32 = (HALF_WIDTH / HALF_LENGTH) as f32;
const MAP_GAP: f32 = 6.0;
/// Above and below the maps, for their captions.
const CAPTION: f32 = 16.0;
/// A half of a map that is narrower names only the start and the finish.
const NARROWEST_CAPTIONED: f32 = 62.0;
const MAPS_OF_A_SET: usize = 5;
/// Under a text that fills the plate, for its one choice.
const CHOICE_ROOM: f32 = 40.0;

const NEW_LEVEL: &str = "Start from a small example, with one of each kind of hill and hole. \
    Place your own, test-drive them, and save the level in your levels folder.";
const STORED_FILES: &str = "Open a .dat file, a zip of levels or a friend’s replay. \
    Levels are kept in this browser, and listed under Custom. You can download or remove them too.\n\n\
    With a mouse, you can also drop them on this page.";
const FOLDER: &str = "Put a .dat file there and it is listed under Custom at once. \
    A folder of levels, a zip of one, or a level list, is a set with its own totals. \
    A file with the name of one of the five replaces it.\n\n\
    You can also drop a level, a set or a friend’s replay on this window, or paste a friend’s code.";

pub struct Details<'a> {
    pub selected: &'a Selected,
    /// Which warning to show in place of the map, counting round.
    pub warning: Option<usize>,
}

/// The parts of the details of a level or a set.
struct Rooms {
    maps: Rect,
    /// The name is at its top.
    heading: Rect,
    times: Rect,
}

impl Rooms {
    /// Upright, the name needs all of the width.
    fn new(canvas: Canvas, whole: Rect) -> Self {
        let under_heading = whole.with_min_y(whole.top() + page::HEADING);
        let (beside, widest) =
            if canvas == Canvas::Upright { (under_heading, 136.0) } else { (whole, f32::INFINITY) };
        let width = (4.0 * SLENDERNESS * (beside.height() - 2.0 * CAPTION)).min(widest);
        let maps = Rect::from_min_size(
            beside.min,
            vec2(width + MAP_GAP, width / (4.0 * SLENDERNESS) + 2.0 * CAPTION),
        );
        let times = under_heading.with_min_x(maps.right() + if canvas.is_phone() { 12.0 } else { 18.0 });
        let heading = if canvas == Canvas::Upright { whole } else { whole.with_min_x(times.left()) };
        Self { maps, heading, times }
    }

    /// Writes the heading, and returns where the times go.
    fn begin(&self, ui: &mut Ui, name: &str, about: &str) -> Ui {
        page::heading(ui, self.heading, name, about);
        let mut times = page::inside(ui, self.times);
        if Canvas::of(ui) == Canvas::Sideways {
            times.spacing_mut().item_spacing.y = 2.0;
        }
        times
    }
}

impl Details<'_> {
    /// Returns the room that the choices go at the foot of.
    pub fn show(&self, ui: &mut Ui, session: &mut Session, facts: &mut Facts, rect: Rect) -> Rect {
        let item = &self.selected.item;
        let canvas = Canvas::of(ui);
        let rooms = Rooms::new(canvas, rect);
        let choice_room = if canvas.is_phone() { 0.0 } else { CHOICE_ROOM };
        let words = |ui: &mut Ui, about: &str| {
            let room = page::heading(ui, rect, item.name(), about);
            page::inside(ui, room.with_max_y(room.bottom() - choice_room))
        };
        match (item, self.fault()) {
            (_, Some(refusal)) => {
                ui::refusal(&mut words(ui, "Mend the file and save it, and it is read again"), &refusal)
            }
            (Item::New, _) => {
                drop(ui::paragraph(&mut words(ui, "Make one of your own"), NEW_LEVEL, 15.0, TEXT))
            }
            (Item::Folder | Item::Heading(_), _) => {
                let ui = &mut words(ui, "Where your own levels live");
                if HAS_FOLDERS {
                    ui::path(ui, &session.folders.levels);
                    ui.add_space(8.0);
                }
                ui::paragraph(ui, if HAS_FOLDERS { FOLDER } else { STORED_FILES }, 15.0, TEXT);
            }
            (Item::Set(card), _) => {
                show_set_maps(ui, facts, card, rooms.maps);
                show_set(ui, session, facts, card, &rooms);
                return rooms.times;
            }
            (Item::Level { .. } | Item::Today | Item::Random, _) => {
                let is_warning = self.show_warning(ui, if canvas.is_phone() { rect } else { rooms.maps });
                if !is_warning {
                    self.show_map(ui, facts, rooms.maps);
                }
                if !is_warning || !canvas.is_phone() {
                    self.show_level(ui, session, facts, &rooms);
                }
                return rooms.times;
            }
        }
        rect
    }

    /// What keeps the level or the set from being raced.
    fn fault(&self) -> Option<RefusedFile> {
        let of_level = |card: &Card| Some(refusal(card, card.entry.level.as_ref().err()?));
        match &self.selected.item {
            Item::Level { card, .. } => of_level(card),
            Item::Set(card) => match card.set.problem.clone() {
                Some(problem) => Some(RefusedFile { file: names::shown(card.set.path.as_ref()?), problem }),
                None => card.cards.iter().find_map(of_level),
            },
            _ => None,
        }
    }

    /// Returns whether there is one to show.
    fn show_warning(&self, ui: &mut Ui, rect: Rect) -> bool {
        let Selected { card, warnings, .. } = self.selected;
        let Some((card, turn)) = card.as_ref().zip(self.warning).filter(|_| !warnings.is_empty()) else {
            return false;
        };
        let ui = &mut page::inside(ui, rect);
        let index = turn % warnings.len();
        ui::paragraph(ui, &format!("Warning {} of {}", index + 1, warnings.len()), 16.0, ACCENT);
        ui::refusal(ui, &refusal(card, &warnings[index]));
        true
    }

    /// The course is so long that it is cut in two: up the left half, and on up the right.
    fn show_map(&self, ui: &Ui, facts: &mut Facts, rect: Rect) {
        let card = &self.selected.card;
        let field = rect.shrink2(vec2(0.0, CAPTION));
        let map = card.as_ref().and_then(|card| facts.map(ui, card, 2.0 * field.height()));
        let width = 0.5 * (field.width() - MAP_GAP);
        let first = field.with_max_x(field.left() + width);
        let second = field.with_min_x(field.right() - width);
        let painter = ui.painter();
        paint_map(painter, map, first, 0.5..=1.0);
        paint_map(painter, map, second, 0.0..=0.5);
        let level = card.as_ref().and_then(|card| card.entry.level.as_ref().ok());
        let mut feet = [("↑ Start", TEXT), ("↑ Halfway", MUTED)];
        if level.is_some_and(|level| Course::wanted_start(level).y >= 0.0) {
            feet = [("", MUTED), feet[0]];
        }
        for (at, (words, color)) in [
            (first.center_bottom() + vec2(0.0, 10.0), feet[0]),
            (first.center_top() - vec2(0.0, 10.0), ("Halfway →", MUTED)),
            (second.center_bottom() + vec2(0.0, 10.0), feet[1]),
            (second.center_top() - vec2(0.0, 10.0), ("Finish", TEXT)),
        ] {
            if width > NARROWEST_CAPTIONED || color == TEXT {
                ui::text(painter, at, Align2::CENTER_CENTER, words, 12.0, color);
            }
        }
        paint_finish_line(painter, second);
    }

    fn show_level(&self, ui: &mut Ui, session: &mut Session, facts: &mut Facts, rooms: &Rooms) {
        let Selected { item, day, recipe, card, author, .. } = self.selected;
        let about = match (recipe, card.as_ref().and_then(|card| card.playable())) {
            (Some(recipe), _) => recipe.summary(),
            (None, Some((_, level))) => {
                let holes = level.bumps.iter().filter(|bump| bump.height > 0.0).count();
                let extras = [(level.movers().count(), "moving bump"), (level.rings().count(), "ring")];
                let counts = [(level.bumps.len() - holes, "hill"), (holes, "hole")]
                    .into_iter()
                    .chain(extras.into_iter().filter(|&(count, _)| count > 0));
                Vec::from_iter(counts.map(|(count, name)| counted(count, name))).join(" · ")
            }
            (None, None) => String::new(),
        };
        let ui = &mut rooms.begin(ui, item.name(), &about);
        let Some(card) = card else { return drop(ui::paragraph(ui, "Making the level…", 15.0, TEXT)) };
        let times = facts.times(session, card);
        show_best(ui, times.as_ref());
        let best = times.and_then(|times| times.best).map(|best| best.time);
        let times = author.medals(card.entry.medals);
        for medal in Medal::BEST_FIRST {
            let is_earned = best.and_then(|best| times.earned(best)) >= Some(medal);
            let label = match author {
                AuthorRun::Driven(authorship)
                    if medal == Medal::Author && card.entry.medals.author.is_none() =>
                {
                    format!("Author · {}", authorship.run.player)
                }
                _ => times.name(medal).to_owned(),
            };
            show_medal(ui, medal, &label, is_earned, &time_text(times.time(medal)));
        }
        if let Some(day) = *day {
            ui::paragraph(ui, &daily::streak_line(&session.progress, day), 14.0, GOOD);
        }
        match author {
            AuthorRun::Searching => {
                ui::paragraph(ui, "The solver is racing it…", 12.0, MUTED);
            }
            AuthorRun::NotFound => {
                ui::paragraph(ui, medal::without_solver(&times), 12.0, ACCENT);
            }
            AuthorRun::Found(_) | AuthorRun::Driven(_) => {}
        }
    }
}

fn refusal(card: &Card, problem: &Problem) -> RefusedFile {
    let file = card.entry.path.as_deref().map_or_else(|| card.entry.name.clone(), names::shown);
    RefusedFile { file, problem: problem.clone() }
}

fn show_set_maps(ui: &Ui, facts: &mut Facts, set: &SetCard, rect: Rect) {
    let pitch = (rect.width() + MAP_GAP) / MAPS_OF_A_SET as f32;
    let size = vec2(1.0, 1.0 / SLENDERNESS) * (pitch - MAP_GAP);
    let count = set.cards.len().min(MAPS_OF_A_SET);
    for (index, card) in set.cards.iter().take(count).enumerate() {
        let across = (index as f32 - 0.5 * (count - 1) as f32) * pitch;
        let strip = Rect::from_center_size(rect.center() + vec2(across, -8.0), size);
        paint_map(ui.painter(), facts.map(ui, card, size.y), strip, 0.0..=1.0);
        let more = if index + 1 == count && count < set.cards.len() { "…" } else { "" };
        let at = strip.center_bottom() + vec2(0.0, 12.0);
        ui::text(ui.painter(), at, Align2::CENTER_CENTER, &format!("{}{more}", index + 1), 13.0, MUTED);
    }
}

fn show_set(ui: &mut Ui, session: &mut Session, facts: &mut Facts, card: &SetCard, rooms: &Rooms) {
    let about = format!("{} · the least total wins", counted(card.cards.len(), "level"));
    let ui = &mut rooms.begin(ui, &card.set.name, &about);
    let times = facts.set_best_times(session, card);
    show_best(ui, times.as_ref());
    let clean = ui::strip(ui, 18.0);
    show_pair(
        ui.painter(),
        clean,
        "Best clean run",
        &time_text(times.and_then(|set| set.best_clean)),
        15.0,
        TEXT,
    );
    ui.add_space(4.0);
    ui::paragraph(ui, "A clean run has no time-out and no restart.", 13.0, MUTED);
    if card.cards.len() <= MOST_COUNTED {
        ui.add_space(12.0);
        let earned = Vec::from_iter(card.cards.iter().map(|level| facts.times(session, level)?.medal(level)));
        for medal in Medal::BEST_FIRST {
            let count = earned.iter().filter(|&&best| best >= Some(medal)).count();
            show_medal(ui, medal, medal.name(), count > 0, &format!("{count} of {}", earned.len()));
        }
    }
}

fn show_best(ui: &mut Ui, times: Option<&BestTimes>) {
    let best = times.and_then(|times| times.best.as_ref());
    let label = best.map_or_else(|| "Best".to_owned(), |best| format!("Best · {}", best.player));
    let rect = ui::strip(ui, 28.0);
    ui.painter().rect_filled(rect, 8, RAISED);
    let time = time_text(best.map(|best| best.time));
    show_pair(ui.painter(), rect, &label, &time, 16.0, TEXT);
}

fn show_medal(ui: &mut Ui, medal: Medal, label: &str, is_earned: bool, value: &str) {
    let rect = ui::strip(ui, 18.0);
    medal::draw(ui.painter(), rect.left_center() + vec2(18.0, 0.0), 9.0, medal, is_earned);
    let color = if is_earned { medal::color(medal) } else { MUTED };
    show_pair(ui.painter(), rect.with_min_x(rect.left() + 25.0), label, value, 15.0, color);
}

fn show_pair(painter: &Painter, rect: Rect, label: &str, value: &str, size: f32, color: Color32) {
    let rect = rect.shrink2(vec2(ui::list::INSET, 0.0));
    let room =
        ui::text(painter, rect.right_center(), Align2::RIGHT_CENTER, value, size, color).left() - rect.left();
    ui::fitted_text(painter, rect.left_center(), Align2::LEFT_CENTER, label, size, color, room - 8.0);
}

fn time_text(time: Option<Time>) -> String {
    time.map_or_else(|| "–".to_owned(), |time| time.to_string())
}

/// `part` runs from 0 at the finish to 1 at the start.
fn paint_map(
    painter: &Painter,
    map: Option<egui::TextureId>,
    rect: Rect,
    part: std::ops::RangeInclusive<f32>,
) {
    match map {
        Some(map) => painter.image(map, rect, Rect::from_x_y_ranges(0.0..=1.0, part), Color32::WHITE),
        None => painter.rect_filled(rect, 0, RAISED),
    };
}

fn paint_finish_line(painter: &Painter, map: Rect) {
    const SQUARES: u8 = 28;
    let side = map.width() / f32::from(SQUARES);
    painter.rect_filled(map.with_max_y(map.top() + 2.0 * side), 0, TEXT);
    for square in 0..SQUARES {
        let corner = pos2(map.left() + f32::from(square) * side, map.top() + f32::from(square % 2) * side);
        painter.rect_filled(Rect::from_min_size(corner, vec2(side, side)), 0, INK);
    }
}
