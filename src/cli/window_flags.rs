//! The flags of the window. As the usage line says, they may come before a command as well as after it,
//! if that command takes them.

use std::path::PathBuf;

use glam::UVec2;

use super::{Command, values};
use crate::store::settings::{Settings, WindowSize};

#[derive(clap::Args, Debug, Default, PartialEq)]
pub struct WindowFlags {
    /// The window's size, in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<UVec2>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Start without sound
    #[arg(long)]
    mute: bool,
    /// Play the music on this SoundFont, in place of the game's own
    #[arg(long, value_name = "FILE.sf2")]
    soundfont: Option<PathBuf>,
}

impl WindowFlags {
    pub fn apply(self, settings: &mut Settings) {
        settings.muted |= self.mute;
        settings.soundfont = self.soundfont.or(settings.soundfont.take());
        settings.fullscreen = self.fullscreen || (settings.fullscreen && self.size.is_none());
        settings.window_size =
            self.size.map(|size| WindowSize { width: size.x, height: size.y }).or(settings.window_size);
    }

    /// Gives these to the command that they came before. Its own win. The error is a flag that it does not take.
    pub(super) fn pass_to(mut self, command: &mut Command) -> Result<(), &'static str> {
        match command {
            Command::Edit(args) => self.move_into(&mut args.window),
            #[cfg(not(offline))]
            Command::Join(args) => self.move_into(&mut args.window),
            Command::Maze(args) => self.move_into(&mut args.window),
            Command::Seek(args) => self.move_into(&mut args.window),
            Command::Render(args) => fill(&mut args.size, &mut self.size),
            Command::Bench(args) => fill(&mut args.size, &mut self.size),
            Command::Music(args) => fill(&mut args.soundfont, &mut self.soundfont),
            _ => {}
        }
        match self {
            Self { size: Some(_), .. } => Err("--size"),
            Self { fullscreen: true, .. } => Err("--fullscreen"),
            Self { mute: true, .. } => Err("--mute"),
            Self { soundfont: Some(_), .. } => Err("--soundfont"),
            _ => Ok(()),
        }
    }

    fn move_into(&mut self, later: &mut Self) {
        fill(&mut later.size, &mut self.size);
        fill(&mut later.soundfont, &mut self.soundfont);
        later.fullscreen |= std::mem::take(&mut self.fullscreen);
        later.mute |= std::mem::take(&mut self.mute);
    }
}

/// Uses up the earlier value, whether or not it is needed.
fn fill<T>(later: &mut Option<T>, earlier: &mut Option<T>) {
    *later = later.take().or(earlier.take());
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    fn parse(line: &str) -> Result<Cli, clap::Error> {
        Cli::read(["crazy-marbles"].into_iter().chain(line.split_whitespace()).map(Into::into))
    }

    fn flags(line: &str) -> WindowFlags {
        match parse(line).unwrap().command.unwrap() {
            Command::Edit(args) => args.window,
            Command::Join(args) => args.window,
            Command::Maze(args) => args.window,
            Command::Seek(args) => args.window,
            Command::Render(args) => WindowFlags { size: args.size, ..WindowFlags::default() },
            Command::Bench(args) => WindowFlags { size: args.size, ..WindowFlags::default() },
            Command::Music(args) => WindowFlags { soundfont: args.soundfont, ..WindowFlags::default() },
            _ => panic!("{line}"),
        }
    }

    fn required_arguments(command: &str) -> &'static str {
        match command {
            "simulate" => "1 --inputs a",
            "render" | "map" | "music" => "1 --out a",
            "generate" => "--seed 1 --out a",
            "solve" | "check" | "verify" | "share" | "export" | "import" => "1",
            "join" => "localhost",
            "sight" => "1 --from 0,0",
            "completions" => "bash",
            _ => "",
        }
    }

    #[test]
    fn a_flag_means_before_a_command_what_it_means_after_it() {
        let mut accepted = 0;
        for name in Cli::command().get_subcommands().map(clap::Command::get_name) {
            let command = format!("{name} {}", required_arguments(name));
            assert!(parse(&command).is_ok(), "{command}");
            for flag in ["--size=800x450", "--fullscreen", "--mute", "--soundfont=a.sf2"] {
                let before = format!("{flag} {command}");
                let after = format!("{command} {flag}");
                if parse(&after).is_ok() {
                    assert_eq!(flags(&before), flags(&after), "{before}");
                    assert_ne!(flags(&before), WindowFlags::default(), "{before}");
                    accepted += 1;
                } else {
                    let refusal = parse(&before).err().expect(&before).to_string();
                    assert!(refusal.contains(flag.split('=').next().unwrap()), "{refusal}");
                }
            }
        }
        assert_eq!(accepted, 4 * 4 + 3);
    }

    #[test]
    fn flags_on_both_sides_add_up_and_the_later_wins() {
        assert_eq!(flags("--mute --size 1x1 seek --size 2x2"), flags("seek --mute --size 2x2"));
        assert_eq!(flags("--size 1x1 bench --size 2x2"), flags("bench --size 2x2"));
    }

    #[test]
    fn a_path_before_a_command_is_refused() {
        assert!(parse("mine.dat edit").err().unwrap().to_string().contains("after the command"));
    }
}
