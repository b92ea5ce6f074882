//! A level list: a TOML file that gives a set of levels their order, names, music and medal times.
//! The `.dat` files themselves stay as they were in 1998.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::limits::{FINISH_SECONDS, LEAST_PLAIN_FINISH_SECONDS};
use super::{Source, World, portable};
use crate::base::problem::{Problem, printable};

const VERSION: u32 = 1;
const FORMAT: &str = "a list has a `name`, then a [[level]] table for each level with `file` and, if you like, \
                      `name`, `about`, `music`, `world`, and `bronze`, `silver`, `gold` and `author` in seconds";

#[derive(Clone, Debug, PartialEq)]
pub struct LevelList {
    pub name: Option<String>,
    /// Never empty.
    pub levels: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// Relative to the list's folder, with `/` between folders.
    pub file: String,
    pub name: String,
    /// Its idea, in one line.
    pub about: Option<String>,
    /// The name of a MIDI file.
    pub music: Option<String>,
    /// For a level whose file names none.
    pub world: Option<World>,
    pub medals: ListedMedals,
    /// About its lines in the list.
    pub warnings: Vec<Problem>,
}

/// The medal times that a list sets, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ListedMedals {
    pub bronze: Option<f64>,
    pub silver: Option<f64>,
    pub gold: Option<f64>,
    pub author: Option<f64>,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    world: Option<Spanned<String>>,
    #[serde(default)]
    level: Vec<LevelTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelTable {
    file: String,
    name: Option<String>,
    about: Option<String>,
    music: Option<String>,
    world: Option<Spanned<String>>,
    bronze: Option<Spanned<f64>>,
    silver: Option<Spanned<f64>>,
    gold: Option<Spanned<f64>>,
    author: Option<Spanned<f64>>,
}

impl LevelList {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let has_extras = |file: &str| {
            super::read(&portable::find(folder, file)).is_ok_and(|parsed| !parsed.level.is_plain())
        };
        Self::parse(&Source::read(path)?, has_extras)
    }

    /// `has_extras` is asked about a level's file only if a medal time is too short for a plain level.
    pub fn parse(source: &Source, has_extras: impl Fn(&str) -> bool) -> Result<Self, Problem> {
        if let Versioned { version: Some(version) } = from_toml(source)?
            && *version.get_ref() > VERSION
        {
            return Err(source.problem(
                version.span(),
                "this list is for a newer Crazy Marbles",
                "update the game",
            ));
        }
        let file: ListFile = from_toml(source)?;
        if file.level.is_empty() {
            return Err(Problem::new("the list names no level", FORMAT));
        }
        let levels = file
            .level
            .into_iter()
            .map(|table| LevelTable { world: table.world.or(file.world.clone()), ..table })
            .map(|table| table.into_listed(source, &has_extras))
            .collect::<Result<_, _>>()?;
        Ok(Self { name: file.name.as_deref().map(printable), levels })
    }
}

impl LevelTable {
    fn into_listed(self, source: &Source, has_extras: impl Fn(&str) -> bool) -> Result<Listed, Problem> {
        let file = portable::with_slashes(&self.file);
        let given = [&self.author, &self.gold, &self.silver, &self.bronze];
        let has_short_time =
            given.into_iter().flatten().any(|time| *time.get_ref() < LEAST_PLAIN_FINISH_SECONDS);
        let least = if has_short_time && has_extras(&file) {
            *FINISH_SECONDS.start()
        } else {
            LEAST_PLAIN_FINISH_SECONDS
        };
        let mut times = TimeChecker { source, least, better: None, warnings: Vec::new() };
        let medals = ListedMedals {
            author: times.check("author", self.author)?,
            gold: times.check("gold", self.gold)?,
            silver: times.check("silver", self.silver)?,
            bronze: times.check("bronze", self.bronze)?,
        };
        let name = self.name.as_deref().map_or_else(|| name_of(Path::new(&file)), printable);
        let mut warnings = times.warnings;
        let world = self.world.map(|name| World::read(name.get_ref(), source, name.span()));
        let world = world.and_then(|world| world.map_err(|warning| warnings.push(warning)).ok());
        let about = self.about.as_deref().map(printable).filter(|about| !about.trim().is_empty());
        Ok(Listed { file, name, about, music: self.music, world, medals, warnings })
    }
}

/// Takes one level's medal times, the best first.
struct TimeChecker<'a> {
    source: &'a Source,
    /// The shortest time that a run of this level can take.
    least: f64,
    /// The last medal whose time was kept.
    better: Option<(&'static str, f64)>,
    warnings: Vec<Problem>,
}

impl TimeChecker<'_> {
    /// Returns the time if it is to be used.
    fn check(&mut self, medal: &'static str, time: Option<Spanned<f64>>) -> Result<Option<f64>, Problem> {
        let Some(time) = time else { return Ok(None) };
        let seconds = *time.get_ref();
        let problem = |message: &str, help: &str| self.source.problem(time.span(), message, help);
        let least = self.least;
        let most = *FINISH_SECONDS.end();
        if !(least..=most).contains(&seconds) {
            let fault =
                if seconds > most { "is over the time limit" } else { "is not one that a run can take" };
            let message = format!("the {medal} time {fault}, and is ignored");
            self.warnings.push(problem(&message, &format!("give seconds, from {least} to {most}")));
            return Ok(None);
        }
        const IN_ORDER: &str = "give seconds that rise from author through gold and silver to bronze";
        if let Some((better, better_seconds)) = self.better {
            if seconds < better_seconds {
                return Err(problem("this medal time is out of order", IN_ORDER));
            }
            if seconds == better_seconds {
                let message = format!("the {medal} time equals the {better} time, so no run earns {medal}");
                self.warnings.push(problem(&message, IN_ORDER));
            }
        }
        self.better = Some((medal, seconds));
        Ok(Some(seconds))
    }
}

/// What a level or a set is called when no list names it.
pub fn name_of(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn from_toml<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    toml::from_str(source.text()).map_err(|error| match error.span() {
        Some(span) => source.toml_problem(span, error.message(), FORMAT),
        None => Problem::new(error.message(), FORMAT),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<LevelList, Problem> {
        LevelList::parse(&Source::decode(text.as_bytes())?, |_| false)
    }

    #[test]
    fn only_the_file_is_needed() {
        let list =
            parse("\u{feff}[[level]]\r\nfile = 'easy\\Pits.dat'\r\ngold = 20\r\nbronze = 30.5\r\n").unwrap();
        let medals = ListedMedals { gold: Some(20.0), bronze: Some(30.5), ..ListedMedals::default() };
        let listed = Listed {
            file: "easy/Pits.dat".into(),
            name: "Pits".into(),
            about: None,
            music: None,
            world: None,
            medals,
            warnings: Vec::new(),
        };
        assert_eq!(list, LevelList { name: None, levels: vec![listed] });
    }

    #[test]
    fn a_list_names_a_world_for_all_its_levels_or_for_one() {
        let tables = ["", "world = 'Cosmos'", "world = 'mars'"]
            .map(|key| format!("[[level]]\nfile = 'a.dat'\n{key}\n"));
        let levels = parse(&format!("world = 'storm'\n{}", tables.concat())).unwrap().levels;
        let read = Vec::from_iter(levels.iter().map(|listed| (listed.world, listed.warnings.len())));
        assert_eq!(read, [(Some(World::Storm), 0), (Some(World::Cosmos), 0), (None, 1)]);
    }

    #[test]
    fn a_medal_time_that_makes_no_sense_gets_a_warning_and_costs_no_other() {
        let level =
            |times: &str| parse(&format!("[[level]]\nfile = 'a.dat'\n{times}")).unwrap().levels.remove(0);
        let bronze_only = ListedMedals { bronze: Some(45.0), ..ListedMedals::default() };
        for (time, words) in [
            ("gold = 50", "gold time is over the time limit"),
            ("author = 1e300", "author time is over the time limit"),
            ("silver = inf", "over the time limit"),
            ("silver = 45.001", "over the time limit"),
            ("gold = 0.25", "not one that a run can take"),
            ("gold = -20", "not one that a run can take"),
            ("gold = nan", "not one that a run can take"),
        ] {
            let Listed { medals, warnings, .. } = level(&format!("{time}\nbronze = 45"));
            assert_eq!((medals, warnings.len(), warnings[0].line()), (bronze_only, 1, Some(3)), "{time}");
            assert!(warnings[0].message.contains(words), "{}", warnings[0]);
        }
        let tied = level("gold = 20\nsilver = 20");
        assert_eq!(
            tied.warnings[0].to_string(),
            "line 4: the silver time equals the gold time, so no run earns silver"
        );
    }

    #[test]
    fn a_time_under_three_seconds_counts_only_on_a_level_with_extras() {
        let folder = tempfile::tempdir().unwrap();
        let plain = "9 9 9\n99 99 99\n255 0 0\n0\n";
        let list =
            "[[level]]\nfile = 'long.dat'\ngold = 1.5\n[[level]]\nfile = 'short.dat'\nauthor = 0\ngold = 1.5";
        for (name, text) in
            [("long.dat", plain), ("short.dat", &format!("{plain}start 0 5800")), ("cup.toml", list)]
        {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let levels = LevelList::read(&folder.path().join("cup.toml")).unwrap().levels;
        assert_eq!(levels[0].medals, ListedMedals::default());
        assert_eq!(levels[1].medals, ListedMedals { gold: Some(1.5), ..ListedMedals::default() });
        assert_eq!(levels[0].warnings[0].help, "give seconds, from 3 to 45");
        assert_eq!(levels[1].warnings[0].help, "give seconds, from 0.001 to 45");
    }

    #[test]
    fn a_mistake_names_its_line() {
        for (text, line, words) in [
            ("[[level]]\nfile = 'a.dat'\nmusik = 'a.mid'", 3, "musik"),
            ("name = 'Set'\n[[level]]\nname = 'A'", 2, "file"),
            ("[[level]]\nfile = a.dat", 2, "quoted"),
            ("[[level]]\nfile = 'a.dat'\ngold = 30\nsilver = 20", 4, "out of order"),
            ("[[level]]\nfile = \"Sub\\pits.dat\"", 2, "single quotes"),
            ("[[level]]\nfile =\u{a0}'a.dat'", 2, "no-break space"),
            ("[[level]]\nfile = “a.dat”", 2, "curly"),
            ("[[level]]\nfile = 'a.dat'\ngold = '20'", 3, "a number, without quotes"),
            ("version = 2\nshiny = true", 1, "newer"),
        ] {
            let problem = parse(text).unwrap_err();
            assert_eq!(problem.line(), Some(line), "{text}");
            assert!(problem.render("list").contains(words), "{problem}");
        }
    }
}
