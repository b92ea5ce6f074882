//! The settings as the menu offers them: their pages, their words,
//! and how a press or a drag changes each.

use std::ops::RangeInclusive;

use crate::platform::abilities;
use crate::session::Session;
use crate::store::settings::{
    CAMERA_DISTANCE, CAMERA_HEIGHT, FIELD_OF_VIEW, Ghost, PAD_DEAD_ZONE, Quality, ResolutionScale, Settings,
    VOLUME,
};
use crate::ui::form::{Field, Step, Widget};

const QUALITIES: [(Quality, &str); 4] = [
    (Quality::Auto, "Automatic"),
    (Quality::Low, "Low"),
    (Quality::Medium, "Medium"),
    (Quality::High, "High"),
];
const GHOSTS: [(Ghost, &str); 3] =
    [(Ghost::Off, "None"), (Ghost::Best, "Your best"), (Ghost::Author, "The author")];
const FULL_SCREEN: &str = "Full screen";
const SCALES: [f32; 6] = [0.25, 0.33, 0.5, 0.67, 0.75, 1.0];

pub struct SettingsSection {
    pub name: &'static str,
    pub about: &'static str,
    pub options: &'static [Setting],
}

pub struct Setting {
    pub label: &'static str,
    pub help: &'static str,
    pub kind: SettingKind,
}

pub enum SettingKind {
    Switch(fn(&mut Settings) -> &mut bool),
    Slider(Slider),
    Choice(Choice),
    Text(Text),
    Button(fn(&mut Session)),
}

pub struct Slider {
    pub value: fn(&mut Settings) -> &mut f32,
    pub range: RangeInclusive<f32>,
    /// How many steps make 1. Dividing by it gives the nearest number to what is written in the file.
    pub steps_per_unit: f32,
    pub words: fn(f32) -> String,
}

#[derive(Clone, Copy)]
pub enum Choice {
    Quality,
    Scale,
    Ghost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Name,
    Site,
    SoundFont,
}

const fn share(
    value: fn(&mut Settings) -> &mut f32,
    range: RangeInclusive<f32>,
    steps_per_unit: f32,
) -> SettingKind {
    SettingKind::Slider(Slider { value, range, steps_per_unit, words: percent })
}

fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub static SECTIONS: [SettingsSection; 5] = [
    SettingsSection {
        name: "Player",
        about: "You, your ghost and your gamepad",
        options: &[
            Setting {
                label: "Name",
                help: "The name on your records and replays from now on.",
                kind: SettingKind::Text(Text::Name),
            },
            Setting {
                label: "Ghost",
                help: "Who rolls beside you in a race.",
                kind: SettingKind::Choice(Choice::Ghost),
            },
            Setting {
                label: "Gamepad dead zone",
                help: "The share of the stick’s travel that is ignored. Raise it if the marble drifts by itself.",
                kind: share(|settings| &mut settings.pad_dead_zone, PAD_DEAD_ZONE, 20.0),
            },
        ],
    },
    SettingsSection {
        name: "Sound",
        about: "The music and the marble",
        options: &[
            Setting {
                label: "Music",
                help: "The volume of the music.",
                kind: share(|settings| &mut settings.music_volume, VOLUME, 20.0),
            },
            Setting {
                label: "Effects",
                help: "The volume of the marble, the clock and the menus.",
                kind: share(|settings| &mut settings.effects_volume, VOLUME, 20.0),
            },
            Setting {
                label: "Mute",
                help: "Silences everything, and keeps the volumes.",
                kind: SettingKind::Switch(|settings| &mut settings.muted),
            },
            #[cfg(not(web))]
            Setting {
                label: "SoundFont",
                help: "The instruments. Type the path of an .sf2 file, or step through those in your music folder.",
                kind: SettingKind::Text(Text::SoundFont),
            },
        ],
    },
    SettingsSection {
        name: "Picture",
        about: "Sharpness against speed",
        options: &[
            Setting {
                label: "Quality",
                help: "Lower is faster. Automatic suits it to the graphics adapter.",
                kind: SettingKind::Choice(Choice::Quality),
            },
            Setting {
                label: "Resolution",
                help: "The share of the window’s resolution that the course is drawn at. Automatic keeps the game smooth.",
                kind: SettingKind::Choice(Choice::Scale),
            },
            #[cfg(not(web))]
            Setting {
                label: "Vsync",
                help: "Draws in step with the screen, without tearing.",
                kind: SettingKind::Switch(|settings| &mut settings.vsync),
            },
            Setting {
                label: FULL_SCREEN,
                help: "Fills the screen.",
                kind: SettingKind::Switch(|settings| &mut settings.fullscreen),
            },
            #[cfg(target_os = "linux")]
            Setting {
                label: "Prefer XWayland",
                help: "Under Wayland, files can be dropped on the window only with this on. It counts from the next start.",
                kind: SettingKind::Switch(|settings| &mut settings.prefer_xwayland),
            },
        ],
    },
    SettingsSection {
        name: "Camera",
        about: "A paused race behind shows each change",
        options: &[
            Setting {
                label: "Field of view",
                help: "From the top of the picture to the bottom.",
                kind: SettingKind::Slider(Slider {
                    value: |settings| &mut settings.field_of_view,
                    range: FIELD_OF_VIEW,
                    steps_per_unit: 1.0,
                    words: |degrees| format!("{degrees:.0}°"),
                }),
            },
            Setting {
                label: "Distance",
                help: "How far behind the marble the camera follows.",
                kind: share(|settings| &mut settings.camera_distance, CAMERA_DISTANCE, 10.0),
            },
            Setting {
                label: "Height",
                help: "From higher up you see more of what is just ahead, and less of the horizon.",
                kind: share(|settings| &mut settings.camera_height, CAMERA_HEIGHT, 10.0),
            },
            Setting {
                label: "Reduced motion",
                help: "A steady camera, without shakes or flashes.",
                kind: SettingKind::Switch(|settings| &mut settings.reduced_motion),
            },
        ],
    },
    SettingsSection {
        name: "Files",
        about: "Your records, levels and settings",
        options: &[
            Setting {
                label: "Export everything",
                help: "Saves it all as one archive, for another computer or browser.",
                kind: SettingKind::Button(Session::export),
            },
            Setting {
                label: "Import an archive",
                help: "Adds what it holds. Nothing of yours is replaced.",
                kind: SettingKind::Button(Session::ask_for_archive),
            },
            Setting {
                label: abilities::OPEN_FOLDER,
                help: "Your levels, to add to or take from.",
                kind: SettingKind::Button(|session| session.open_folder(&session.folders.levels.clone())),
            },
            #[cfg(not(web))]
            Setting {
                label: "Site for links",
                help: "The address of the game in a browser. With one, Share gives a link in place of a code.",
                kind: SettingKind::Text(Text::Site),
            },
        ],
    },
];

impl Setting {
    pub fn is_offered(&self) -> bool {
        self.label != FULL_SCREEN || abilities::can_fill_screen()
    }

    pub fn field(&self, row: usize, settings: &mut Settings) -> Field<usize> {
        let widget = match &self.kind {
            SettingKind::Switch(flag) => Widget::Switch(*flag(settings)),
            SettingKind::Slider(slider) => Widget::Slider {
                share: slider.share(settings),
                words: (slider.words)(*(slider.value)(settings)),
            },
            SettingKind::Choice(choice) => Widget::Picker(choice.words(settings)),
            SettingKind::Text(text) => text.widget(settings),
            SettingKind::Button(_) => Widget::Button,
        };
        Field::new(row, self.label, widget).with_help(self.help)
    }
}

impl Slider {
    pub fn step(&self, settings: &mut Settings, step: Step) {
        let steps = if step == Step::Next { 1.0 } else { -1.0 };
        let value = *(self.value)(settings) + steps / self.steps_per_unit;
        self.set(settings, value);
    }

    /// From 0 to 1.
    fn share(&self, settings: &mut Settings) -> f32 {
        egui::remap_clamp(*(self.value)(settings), self.range.clone(), 0.0..=1.0)
    }

    pub fn slide_to(&self, settings: &mut Settings, share: f32) {
        self.set(settings, egui::lerp(self.range.clone(), share));
    }

    fn set(&self, settings: &mut Settings, value: f32) {
        let value = value.clamp(*self.range.start(), *self.range.end());
        *(self.value)(settings) = (value * self.steps_per_unit).round() / self.steps_per_unit;
    }
}

impl Choice {
    fn words(self, settings: &Settings) -> String {
        match (self, settings.resolution_scale) {
            (Self::Quality, _) => word_for(&QUALITIES, settings.quality),
            (Self::Ghost, _) => word_for(&GHOSTS, settings.ghost),
            (Self::Scale, ResolutionScale::Auto) => "Automatic".to_owned(),
            (Self::Scale, ResolutionScale::Fixed(share)) => percent(share),
        }
    }

    pub fn step(self, settings: &mut Settings, step: Step) {
        match self {
            Self::Quality => step.cycle(&mut settings.quality, &QUALITIES.map(|(quality, _)| quality)),
            Self::Ghost => step.cycle(&mut settings.ghost, &GHOSTS.map(|(ghost, _)| ghost)),
            Self::Scale => {
                let scales = [ResolutionScale::Auto].into_iter().chain(SCALES.map(ResolutionScale::Fixed));
                step.cycle(&mut settings.resolution_scale, &Vec::from_iter(scales));
            }
        }
    }
}

fn word_for<T: PartialEq>(choices: &[(T, &str)], value: T) -> String {
    choices.iter().find(|(choice, _)| *choice == value).map_or("", |(_, word)| word).to_owned()
}
