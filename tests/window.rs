//! The game in a real window on a private X server, played with real key presses
//! and followed through its `--verbose` log.
#![cfg(all(feature = "client", target_os = "linux"))]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
const PLAIN: &str = "40 110 200\n235 235 225\n230 50 40\n0\n";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    game: Running,
    _window_manager: Running,
    _server: Running,
    display: String,
    window: String,
    log: Receiver<String>,
    folder: TempDir,
}

fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn xdotool(display: &str, words: &str) -> Option<String> {
    let output = Command::new("xdotool").env("DISPLAY", display).args(words.split(' ')).output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap().trim().to_owned())
}

impl Desktop {
    fn open(args: &[&str]) -> Self {
        Self::on_backend("vulkan", args)
    }

    fn on_backend(backend: &str, args: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("mine.dat"), PLAIN).unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x480x24"]);
        server.arg("-fbdir").arg(folder.path());
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let start = |program: &str, args: &[&str], log: Stdio| {
            let mut command = Command::new(program);
            command.args(args).current_dir(&folder).env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
            Running(command.env("WGPU_BACKEND", backend).stderr(log).spawn().unwrap())
        };
        let window_manager = start("openbox", &[], Stdio::null());
        eventually("the window manager", || xdotool(&display, "get_num_desktops"));

        let args = [&["--data-dir", "data", "--verbose", "--mute", "--size", "320x240"], args].concat();
        let mut game = start(env!("CARGO_BIN_EXE_crazy-marbles"), &args, Stdio::piped());
        let (lines, (sender, log)) = (BufReader::new(game.0.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let window =
            eventually("the window", || xdotool(&display, "search --onlyvisible --class crazy-marbles"));
        let desktop =
            Self { game, _window_manager: window_manager, _server: server, display, window, log, folder };
        desktop.activate();
        desktop
    }

    fn send(&self, words: &str) {
        xdotool(&self.display, &words.replace("WINDOW", &self.window)).unwrap();
    }

    /// Keys that go down before the game knows that it has the focus are not its own, so this waits
    /// until a screenshot shows that it takes them.
    fn activate(&self) {
        self.send("windowactivate --sync WINDOW");
        let count = || fs::read_dir(self.folder.path().join("data/screenshots")).map_or(0, Iterator::count);
        let before = count();
        eventually("a screenshot", || {
            self.send("key F9 sleep 0.4");
            (count() > before).then_some(())
        });
    }

    /// The server's file ends with the screen, as blue, green, red and a spare byte.
    fn blue_pixels(&self) -> usize {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let is_blue = |pixel: &&[u8]| pixel[0].saturating_sub(pixel[2]) > 60;
        file.rchunks_exact(4).take(640 * 480).filter(is_blue).count()
    }

    /// The clock of the next event, which must be this one.
    #[track_caller]
    fn event(&self, name: &str) -> f64 {
        let lines = std::iter::from_fn(|| self.log.recv_timeout(PATIENCE).ok());
        let line = lines.inspect(|line| println!("{line}")).find(|line| line.starts_with("event="));
        let clock = line.as_ref().and_then(|line| line.strip_prefix(&format!("event={name} clock=")));
        clock.unwrap_or_else(|| panic!("expected {name}, got {line:?}")).parse().unwrap()
    }
}

#[test]
fn the_keys_start_pause_give_up_and_quit_and_the_window_survives_rough_handling() {
    let mut desktop = Desktop::open(&[]);
    desktop.send("key F1");
    desktop.event("ready");
    desktop.send("key Up F2 F3 F4 F5");
    desktop.event("started");
    desktop.send("key BackSpace");
    assert!(desktop.event("fell") >= 4.0);

    desktop.send("windowminimize --sync WINDOW");
    let paused = desktop.event("paused");
    desktop.activate();
    desktop.send("windowsize WINDOW 1 1 sleep 0.5 windowsize WINDOW 200 300 sleep 0.5 key F12");
    assert_eq!(desktop.event("resumed"), paused);

    desktop.send("key r");
    desktop.event("ready");
    desktop.send("key w");
    desktop.event("started");
    desktop.send("key Escape");
    desktop.event("paused");
    desktop.send("key Escape");
    assert!(eventually("the game to quit", || desktop.game.0.try_wait().unwrap()).success());
}

#[test]
fn a_level_on_the_command_line_reloads_when_saved_and_its_finish_is_recorded() {
    let desktop = Desktop::open(&["mine.dat"]);
    desktop.event("ready");
    let [draft, level] = ["draft", "mine.dat"].map(|name| desktop.folder.path().join(name));
    fs::write(&draft, PLAIN.replace("\n0\n", "\n1\n500 0 100 -300\n")).unwrap();
    fs::rename(draft, level).unwrap();
    desktop.event("reloaded");

    desktop.send("keydown Up");
    desktop.event("started");
    assert_eq!(desktop.event("finished"), 15.826);
    let mut scores = Command::new(env!("CARGO_BIN_EXE_crazy-marbles"));
    scores.current_dir(&desktop.folder).args(["--data-dir", "data", "scores"]);
    eventually("the record", || String::from_utf8(scores.output().unwrap().stdout).unwrap().find("15.826"));
}

/// In software, Vulkan's frames go through shared memory and OpenGL's through a swapchain, as a GPU's do.
#[test]
fn frames_reach_the_screen_in_their_true_colours_by_either_way_and_follow_a_resize() {
    for backend in ["vulkan", "gl"] {
        let desktop = Desktop::on_backend(backend, &["mine.dat"]);
        desktop.event("ready");
        eventually("the blue squares", || (desktop.blue_pixels() > 320 * 240 / 4).then_some(()));
        desktop.send("windowmove WINDOW 0 0 windowsize WINDOW 633 450");
        eventually("a larger picture", || (desktop.blue_pixels() > 320 * 240).then_some(()));
    }
}
