//! Each setting's name in the file, and how its value is read and written.
//! Loading, saving and the message for a wrong value all come from this one table.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use toml_edit::{Array, Value};

use super::{
    CAMERA_DISTANCE, CAMERA_HEIGHT, FIELD_OF_VIEW, Ghost, PAD_DEAD_ZONE, Quality, RESOLUTION_SCALE,
    ResolutionScale, Settings, VOLUME, WindowSize,
};
use crate::base::names;
use crate::store::designs::Design;
use crate::store::share::Site;

const AUTO: &str = "auto";
const WINDOW_SIDE: RangeInclusive<u32> = 1..=16_384;
const QUALITIES: [(&str, Quality); 4] =
    [(AUTO, Quality::Auto), ("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)];
const GHOSTS: [(&str, Ghost); 3] = [("off", Ghost::Off), ("best", Ghost::Best), ("author", Ghost::Author)];

/// A setting, borrowed, with its kind.
pub enum SettingField<'a> {
    Flag(&'a mut bool),
    Number(&'a mut f32, RangeInclusive<f32>),
    Name(&'a mut Option<String>),
    Site(&'a mut Option<Site>),
    File(&'a mut Option<PathBuf>),
    Quality(&'a mut Quality),
    Ghost(&'a mut Ghost),
    Design(&'a mut Design),
    Scale(&'a mut ResolutionScale),
    Size(&'a mut Option<WindowSize>),
}

pub fn of(settings: &mut Settings) -> [(&'static str, SettingField<'_>); 19] {
    [
        ("player_name", SettingField::Name(&mut settings.player_name)),
        ("site", SettingField::Site(&mut settings.site)),
        ("music_volume", SettingField::Number(&mut settings.music_volume, VOLUME)),
        ("effects_volume", SettingField::Number(&mut settings.effects_volume, VOLUME)),
        ("muted", SettingField::Flag(&mut settings.muted)),
        ("soundfont", SettingField::File(&mut settings.soundfont)),
        ("quality", SettingField::Quality(&mut settings.quality)),
        ("resolution_scale", SettingField::Scale(&mut settings.resolution_scale)),
        ("vsync", SettingField::Flag(&mut settings.vsync)),
        ("fullscreen", SettingField::Flag(&mut settings.fullscreen)),
        ("window_size", SettingField::Size(&mut settings.window_size)),
        ("prefer_xwayland", SettingField::Flag(&mut settings.prefer_xwayland)),
        ("field_of_view", SettingField::Number(&mut settings.field_of_view, FIELD_OF_VIEW)),
        ("camera_distance", SettingField::Number(&mut settings.camera_distance, CAMERA_DISTANCE)),
        ("camera_height", SettingField::Number(&mut settings.camera_height, CAMERA_HEIGHT)),
        ("reduced_motion", SettingField::Flag(&mut settings.reduced_motion)),
        ("ghost", SettingField::Ghost(&mut settings.ghost)),
        ("marble", SettingField::Design(&mut settings.marble)),
        ("pad_dead_zone", SettingField::Number(&mut settings.pad_dead_zone, PAD_DEAD_ZONE)),
    ]
}

impl SettingField<'_> {
    /// Gives `None`, and leaves the setting as it was, if the value is not one that it can have.
    pub fn set(&mut self, value: &Value) -> Option<()> {
        let text = value.as_str().map(str::trim);
        let is_auto = text.is_some_and(|text| text.eq_ignore_ascii_case(AUTO));
        match self {
            Self::Flag(flag) => **flag = value.as_bool()?,
            Self::Number(slot, range) => **slot = number(value, range)?,
            Self::Name(name) => **name = (!text?.is_empty()).then_some(names::player(text?)),
            Self::Site(site) if text?.is_empty() => **site = None,
            Self::Site(site) => **site = Some(Site::new(text?)?),
            Self::File(path) => **path = (!text?.is_empty()).then_some(text?.into()),
            Self::Quality(quality) => **quality = chosen(&QUALITIES, text?)?,
            Self::Ghost(ghost) => **ghost = chosen(&GHOSTS, text?)?,
            Self::Design(design) => **design = Design::from_word(text?)?,
            Self::Scale(scale) if is_auto => **scale = ResolutionScale::Auto,
            Self::Scale(scale) => **scale = ResolutionScale::Fixed(number(value, &RESOLUTION_SCALE)?),
            Self::Size(size) if is_auto => **size = None,
            Self::Size(size) => **size = Some(window_size(value.as_array()?)?),
        }
        Some(())
    }

    pub fn value(&self) -> Value {
        // By way of its digits, so that 0.7 is not written as 0.699999988079071.
        let decimal = |number: f32| Value::from(number.to_string().parse().unwrap_or(f64::from(number)));
        match self {
            Self::Flag(flag) => (**flag).into(),
            Self::Number(number, _) => decimal(**number),
            Self::Name(name) => name.as_deref().map(names::player).unwrap_or_default().into(),
            Self::Site(site) => site.as_ref().map_or("", Site::as_str).into(),
            Self::File(path) => {
                path.as_ref().map(|path| path.display().to_string()).unwrap_or_default().into()
            }
            Self::Quality(quality) => word_for(&QUALITIES, **quality).into(),
            Self::Ghost(ghost) => word_for(&GHOSTS, **ghost).into(),
            Self::Design(design) => design.word().into(),
            Self::Scale(ResolutionScale::Auto) | Self::Size(None) => AUTO.into(),
            Self::Scale(ResolutionScale::Fixed(scale)) => decimal(*scale),
            Self::Size(Some(size)) => Value::from_iter([size.width, size.height].map(i64::from)),
        }
    }

    /// What to write, for someone who wrote something else.
    pub fn expected(&self) -> String {
        let between =
            |range: &RangeInclusive<f32>| format!("a number from {} to {}", range.start(), range.end());
        match self {
            Self::Flag(_) => "true or false, without quotes".to_owned(),
            Self::Number(_, range) => between(range),
            Self::Name(_) | Self::File(_) => "text in quotes".to_owned(),
            Self::Site(_) => format!("{}, in quotes", Site::EXPECTED),
            Self::Quality(_) => format!("one of {:?}", QUALITIES.map(|(word, _)| word)),
            Self::Ghost(_) => format!("one of {:?}", GHOSTS.map(|(word, _)| word)),
            Self::Design(_) => format!("one of {:?}", Design::ALL.map(Design::word)),
            Self::Scale(_) => format!("\"{AUTO}\" or {}", between(&RESOLUTION_SCALE)),
            Self::Size(_) => format!("\"{AUTO}\" or a width and a height such as [1280, 720]"),
        }
    }
}

fn number(value: &Value, range: &RangeInclusive<f32>) -> Option<f32> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64))? as f32;
    range.contains(&number).then_some(number)
}

fn window_size(sides: &Array) -> Option<WindowSize> {
    let side =
        |index| u32::try_from(sides.get(index)?.as_integer()?).ok().filter(|side| WINDOW_SIDE.contains(side));
    (sides.len() == 2).then_some(WindowSize { width: side(0)?, height: side(1)? })
}

fn chosen<T: Copy>(choices: &[(&str, T)], typed: &str) -> Option<T> {
    choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed)).map(|&(_, choice)| choice)
}

fn word_for<T: PartialEq>(choices: &[(&'static str, T)], choice: T) -> &'static str {
    choices.iter().find(|(_, listed)| *listed == choice).map_or("", |(word, _)| word)
}
