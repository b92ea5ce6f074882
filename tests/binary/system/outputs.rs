//! No command writes over an input or another output,
//! and every other output is replaced whole or not at all.

use std::fs;

use super::{Folder, assert_fails_with};

/// Every output flag of every command, less its value, and the files that the command reads.
pub const WRITERS: &[(&str, &[&str])] = &[
    ("generate --seed 1 --difficulty 1 --out", &[]),
    ("map mine.dat --out", &["mine.dat"]),
    ("simulate mine.dat --inputs inputs.txt --out", &["mine.dat", "inputs.txt"]),
    ("solve mine.dat --quick --out", &["mine.dat"]),
    ("solve mine.dat --quick --inputs-out", &["mine.dat"]),
    #[cfg(feature = "client")]
    ("render mine.dat --size 64x48 --out", &["mine.dat"]),
    #[cfg(feature = "client")]
    ("render mine.dat --size 64x48 --out data/view.png --depth", &["mine.dat"]),
    #[cfg(feature = "client")]
    ("music song.mid --soundfont font.sf2 --out", &["song.mid", "font.sf2"]),
];

impl Folder {
    pub fn for_writers() -> Self {
        let folder = Self::new();
        fs::create_dir(folder.path("data")).unwrap();
        folder
    }

    /// Each way to name a file that exists.
    fn names_for(&self, file: &str) -> Vec<String> {
        let mut names = vec![file.to_owned(), format!("./data/../{file}"), format!("hard-{file}")];
        fs::hard_link(self.path(file), self.path(&names[2])).unwrap();
        names.push(self.path(file).to_str().unwrap().to_owned());
        #[cfg(unix)]
        for (target, link, rest) in [(file, format!("soft-{file}"), ""), (".", format!("to-{file}"), file)] {
            std::os::unix::fs::symlink(target, self.path(&link)).unwrap();
            names.push(format!("{link}/{rest}").trim_end_matches('/').to_owned());
        }
        #[cfg(windows)]
        names.push(file.to_uppercase());
        names
    }
}

#[test]
fn the_table_has_every_flag_that_the_help_says_writes_a_file() {
    let help = |args: &str| String::from_utf8(Folder::new().run(args).stdout).unwrap();
    let overview = help("--help");
    let commands = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let mut found = 0;
    for command in commands.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help") {
        for entry in help(&format!("{command} --help")).split("   --").skip(1) {
            if entry.contains(" write") || entry.contains(" Save ") {
                let flag = format!(" --{}", entry.split(' ').next().unwrap());
                let is_it = |writer: &str| writer.starts_with(command) && writer.ends_with(&flag);
                assert!(WRITERS.iter().any(|(writer, _)| is_it(writer)), "{command}{flag}");
                found += 1;
            }
        }
    }
    assert_eq!(found, WRITERS.len());
}

#[test]
fn no_output_may_be_an_input_by_any_path_or_link() {
    for (writer, inputs) in WRITERS {
        let folder = Folder::for_writers();
        for name in inputs.iter().flat_map(|input| folder.names_for(input)) {
            let before = folder.files();
            assert_fails_with(&folder.command(writer).arg(&name).output().unwrap(), "would overwrite");
            assert!(folder.files() == before, "{writer} {name}");
            assert_eq!(fs::read_dir(folder.path("data")).unwrap().count(), 0, "{writer} {name}");
        }
    }
}

#[test]
fn a_file_named_like_a_built_in_level_is_no_input() {
    let folder = Folder::new();
    folder.write("1", "old");
    assert!(folder.run("simulate 1 --inputs inputs.txt --out 1").status.success());
    assert!(folder.run("verify 1").status.success());
}

#[test]
fn two_outputs_may_not_be_one_file_whether_or_not_it_exists() {
    let pairs = [
        "solve mine.dat --out FILE --inputs-out",
        #[cfg(feature = "client")]
        "render mine.dat --out FILE --depth",
    ];
    for pair in pairs {
        let folder = Folder::for_writers();
        folder.write("old", "old");
        let mut cases = Vec::from_iter(folder.names_for("old").into_iter().map(|name| ("old", name)));
        cases.extend(["new", "data/../new"].map(|name| ("new", name.to_owned())));
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("new", folder.path("to-new")).unwrap();
            cases.push(("new", "to-new".to_owned()));
        }
        let before = folder.files();
        for (first, second) in cases {
            let output = folder.command(&pair.replace("FILE", first)).arg(&second).output().unwrap();
            assert_fails_with(&output, "both name");
        }
        assert!(folder.files() == before, "{pair}");
    }
}

#[test]
fn printing_may_not_go_into_an_input_or_an_output() {
    let folder = Folder::new();
    folder.write("run", "old");
    let before = folder.files();
    for command in ["simulate mine.dat --inputs inputs.txt --out run", "solve mine.dat --out run"] {
        for file in ["mine.dat", "run"] {
            let stdout = fs::File::options().append(true).open(folder.path(file)).unwrap();
            assert_fails_with(&folder.command(command).stdout(stdout).output().unwrap(), "standard output");
        }
    }
    assert!(folder.files() == before);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_inputs_are_even_read() {
    let folder = Folder::for_writers();
    folder.write("mine.dat", "not a level");
    folder.write("song.mid", "not a song");
    for (writer, _) in WRITERS {
        assert_fails_with(&folder.run(&format!("{writer} nowhere/out")), "cannot write nowhere/out");
        assert_fails_with(&folder.run(&format!("{writer} data")), "cannot write data: it is a folder");
    }
}

#[cfg(unix)]
#[test]
fn on_a_full_disk_an_old_output_stays_whole_and_a_new_one_is_not_begun() {
    let folder = Folder::for_writers();
    folder.write("old", "old");
    let before = folder.files();
    for (writer, _) in WRITERS {
        // The limit on a file's size spares devices.
        let writer = writer.replace("data/view.png", "/dev/null");
        for name in ["old", "new"] {
            let script = format!("trap '' XFSZ; ulimit -f 0; exec $GAME {writer} {name}");
            let output = folder.shell(&script).output().unwrap();
            assert_fails_with(&output, &format!("cannot save {name}: File too large"));
            assert!(folder.files() == before, "{writer} {name}");
        }
    }
}

#[cfg(feature = "client")]
#[test]
fn an_export_does_not_replace_a_file_that_it_packs() {
    let folder = Folder::for_writers();
    fs::create_dir(folder.path("data/levels")).unwrap();
    fs::write(folder.path("data/levels/cup.zip"), "mine").unwrap();
    assert_fails_with(&folder.run("export data/levels/cup.zip"), "would overwrite");
    assert_eq!(fs::read(folder.path("data/levels/cup.zip")).unwrap(), b"mine");
}
