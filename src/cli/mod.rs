//! The command line: a file for each command, with its `Args` and its `run`.
//! Results go to standard output and messages to standard error.

#[cfg(feature = "client")]
mod archive;
#[cfg(feature = "client")]
mod bench;
#[cfg(not(offline))]
mod bench_network;
mod check;
mod completions;
#[cfg(feature = "client")]
mod edit;
mod generate;
#[cfg(not(offline))]
mod join;
mod level_arg;
mod map;
mod maze;
#[cfg(feature = "client")]
mod music;
mod outputs;
#[cfg(feature = "client")]
mod play;
#[cfg(feature = "client")]
mod render;
#[cfg(not(offline))]
mod reports;
mod scores;
mod seek;
#[cfg(not(offline))]
mod serve;
mod share;
mod sight;
mod simulate;
mod solve;
mod stored_settings;
mod values;
mod verify;
#[cfg(feature = "client")]
mod window_flags;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::platform::atomic;
#[cfg(feature = "client")]
use crate::platform::{console, fatal};
use crate::platform::{logging, quit};
use crate::store::Folders;

/// Race a marble over hills and holes: five levels, 45 seconds each.
#[derive(Parser)]
#[command(name = "crazy-marbles", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "client")]
    #[command(flatten)]
    play: play::Args,
    #[command(flatten)]
    global: Global,
}

/// The flags that every command takes.
#[derive(clap::Args, Clone, Default)]
struct Global {
    /// Keep settings, records, levels and music here, in place of the platform's folders
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Log each race event, and more about the devices
    #[arg(long, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Run a race from a file of inputs, without a window, and print every tick
    Simulate(simulate::Args),
    /// Search for a run that finishes a level
    Solve(solve::Args),
    /// Draw one frame with the game's own shaders
    #[cfg(feature = "client")]
    Render(render::Args),
    /// Time frames along a course
    #[cfg(feature = "client")]
    Bench(bench::Args),
    /// Draw a level from above
    Map(map::Args),
    /// Make a level from a seed
    Generate(generate::Args),
    /// Open the level editor
    #[cfg(feature = "client")]
    Edit(edit::Args),
    /// Read levels and say what is wrong with them
    Check(check::Args),
    /// Render a MIDI file to a WAV file, as the game would play it
    #[cfg(feature = "client")]
    Music(music::Args),
    /// Simulate a replay again, to see whether it is genuine
    Verify(verify::Args),
    /// Print a level or a replay as a code to paste into a message
    Share(share::Args),
    /// List the records
    Scores(scores::Args),
    /// Save your records, levels and settings as one archive, for another computer or a browser
    #[cfg(feature = "client")]
    Export(archive::Args),
    /// Add what an archive holds to your records, levels and settings
    #[cfg(feature = "client")]
    Import(archive::Args),
    /// Host network races and party games without a window
    #[cfg(not(offline))]
    Serve(serve::Args),
    /// Join a network race
    #[cfg(not(offline))]
    Join(join::Args),
    /// Measure network races
    #[cfg(not(offline))]
    BenchNetwork(bench_network::Args),
    /// Play Magic Maze, or have computers play it
    Maze(maze::Args),
    /// Play Hide'n Seek with the Bear, or open its line-of-sight lab
    Seek(seek::Args),
    /// Print a Hide'n Seek map with ? on every cell that a viewer cannot see
    Sight(sight::Args),
    /// Print a shell's script for completing commands and flags
    Completions(completions::Args),
}

impl Cli {
    fn read(args: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let cli = Self::try_parse_from(args)?;
        #[cfg(feature = "client")]
        let cli = cli.with_flags_passed_on()?;
        Ok(cli)
    }

    #[cfg(feature = "client")]
    fn with_flags_passed_on(mut self) -> Result<Self, clap::Error> {
        let Some(command) = &mut self.command else { return Ok(self) };
        let refuse = |message: &str| Self::command().error(ErrorKind::ArgumentConflict, message);
        if self.play.path.is_some() {
            return Err(refuse("a path goes after the command that takes it"));
        }
        let passed = std::mem::take(&mut self.play.window).pass_to(command);
        passed.map_err(|flag| refuse(&format!("this command does not take {flag}")))?;
        Ok(self)
    }

    #[cfg(feature = "client")]
    fn opens_game(&self) -> bool {
        match &self.command {
            None | Some(Command::Edit(_)) => true,
            #[cfg(not(offline))]
            Some(Command::Join(args)) => args.opens_game(),
            Some(Command::Maze(args)) => args.opens_game(),
            Some(Command::Seek(args)) => args.opens_game(),
            Some(_) => false,
        }
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::read(env::args_os()).unwrap_or_else(|refusal| refuse_usage(&refusal));
    logging::start(cli.global.verbose);
    quit::watch_signals();
    let outcome = match cli {
        #[cfg(feature = "client")]
        cli if cli.opens_game() => as_game(&cli.global.clone(), || run(cli)),
        cli => run(cli),
    };
    // A thread in the background may be in the middle of a save.
    atomic::abandon_all();
    match outcome {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The game may have been started by a click, with nobody to read what it prints.
#[cfg(feature = "client")]
fn as_game<T>(global: &Global, play: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    if !global.verbose {
        console::close_if_own();
    }
    let log_file = Folders::new(global.data_dir.as_deref()).ok().map(|folders| folders.error_log);
    fatal::reported(log_file, play)
}

fn refuse_usage(refusal: &clap::Error) -> ! {
    #[cfg(feature = "client")]
    if are_dropped_files(&Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))) {
        let _ = as_game::<()>(&Global::default(), || anyhow::bail!("it opens one file or folder at a time"));
    }
    refusal.exit()
}

/// Files that are dropped on the program's icon arrive as whole paths.
#[cfg(feature = "client")]
fn are_dropped_files(args: &[PathBuf]) -> bool {
    args.len() > 1 && args.iter().all(|path| path.is_absolute() && path.exists())
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        Some(command) => match command {
            Command::Simulate(args) => simulate::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Generate(args) => generate::run(args),
            #[cfg(feature = "client")]
            Command::Render(args) => render::run(args),
            #[cfg(feature = "client")]
            Command::Edit(args) => edit::run(args, Folders::new(cli.global.data_dir.as_deref())?),
            #[cfg(feature = "client")]
            Command::Bench(args) => bench::run(args),
            Command::Map(args) => map::run(args),
            Command::Check(args) => check::run(args),
            #[cfg(feature = "client")]
            Command::Music(args) => music::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Share(args) => share::run(args, &Folders::new(cli.global.data_dir.as_deref())?),
            Command::Scores(args) => scores::run(args, &Folders::new(cli.global.data_dir.as_deref())?),
            #[cfg(feature = "client")]
            Command::Export(args) => archive::export(&args, &Folders::new(cli.global.data_dir.as_deref())?),
            #[cfg(feature = "client")]
            Command::Import(args) => archive::import(&args, &Folders::new(cli.global.data_dir.as_deref())?),
            #[cfg(not(offline))]
            Command::Serve(args) => serve::run(args, &Folders::new(cli.global.data_dir.as_deref())?),
            #[cfg(not(offline))]
            Command::Join(args) => join::run(args, Folders::new(cli.global.data_dir.as_deref())?),
            #[cfg(not(offline))]
            Command::BenchNetwork(args) => bench_network::run(args),
            Command::Maze(args) => maze::run(args, &cli.global),
            Command::Seek(args) => seek::run(args, cli.global.data_dir.as_deref()),
            Command::Sight(args) => sight::run(args),
            Command::Completions(args) => completions::run(args),
        },
        #[cfg(feature = "client")]
        None => play::run(cli.play, Folders::new(cli.global.data_dir.as_deref())?),
        #[cfg(not(feature = "client"))]
        None => anyhow::bail!("this build has no window: name a command (see --help)"),
    }
}

/// A reader such as `head` that has seen enough is no failure of ours.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe)
}
