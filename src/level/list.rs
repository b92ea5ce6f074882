//! A level list: a TOML file that gives a set of levels their order, names, music and medal times.
//! The `.dat` files themselves stay as they were in 1998.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::{Problem, Source, printable};

const VERSION: u32 = 1;
const FORMAT: &str = "a list has a `name`, then a [[level]] table for each level with `file` and, if you like, \
                      `name`, `music`, and `bronze`, `silver`, `gold` and `author` in seconds";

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
    /// The name of a MIDI file.
    pub music: Option<String>,
    pub medals: ListedMedals,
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
    #[serde(default)]
    level: Vec<LevelTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelTable {
    file: String,
    name: Option<String>,
    music: Option<String>,
    bronze: Option<Spanned<f64>>,
    silver: Option<Spanned<f64>>,
    gold: Option<Spanned<f64>>,
    author: Option<Spanned<f64>>,
}

impl LevelList {
    pub fn parse(source: &Source) -> Result<Self, Problem> {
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
        let levels =
            file.level.into_iter().map(|table| table.into_listed(source)).collect::<Result<_, _>>()?;
        Ok(Self { name: file.name.as_deref().map(printable), levels })
    }
}

impl LevelTable {
    fn into_listed(self, source: &Source) -> Result<Listed, Problem> {
        let fastest_first = [self.author, self.gold, self.silver, self.bronze];
        let mut faster = f64::MIN_POSITIVE;
        for time in fastest_first.iter().flatten() {
            if !(faster..f64::INFINITY).contains(time.get_ref()) {
                let help = "give seconds above 0, rising from author through gold and silver to bronze";
                return Err(source.problem(time.span(), "this medal time is out of order", help));
            }
            faster = *time.get_ref();
        }
        let [author, gold, silver, bronze] = fastest_first.map(|time| time.map(Spanned::into_inner));
        // A list made on Windows has to work everywhere.
        let file = self.file.replace('\\', "/");
        let name = self.name.as_deref().map_or_else(|| name_of(Path::new(&file)), printable);
        Ok(Listed { file, name, music: self.music, medals: ListedMedals { bronze, silver, gold, author } })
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
        LevelList::parse(&Source::decode(text.as_bytes())?)
    }

    #[test]
    fn only_the_file_is_needed() {
        let list =
            parse("\u{feff}[[level]]\r\nfile = 'easy\\Pits.dat'\r\ngold = 20\r\nbronze = 30.5\r\n").unwrap();
        let medals = ListedMedals { gold: Some(20.0), bronze: Some(30.5), ..ListedMedals::default() };
        let listed = Listed { file: "easy/Pits.dat".into(), name: "Pits".into(), music: None, medals };
        assert_eq!(list, LevelList { name: None, levels: vec![listed] });
    }

    #[test]
    fn a_mistake_names_its_line() {
        for (text, line, words) in [
            ("[[level]]\nfile = 'a.dat'\nmusik = 'a.mid'", 3, "musik"),
            ("name = 'Set'\n[[level]]\nname = 'A'", 2, "file"),
            ("[[level]]\nfile = a.dat", 2, "quoted"),
            ("[[level]]\nfile = 'a.dat'\ngold = 30\nsilver = 20", 4, "out of order"),
            ("[[level]]\nfile = 'a.dat'\ngold = nan", 3, "out of order"),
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
