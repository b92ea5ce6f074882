//! `render` and `bench`, and what the game says when it has no adapter or no display.
//! They draw for real: without an adapter they fail, and `scripts/test` installs a software one.

use std::fs;
use std::process::Output;

use tempfile::TempDir;

use crate::game;

fn run(folder: &TempDir, args: &str, environment: &[(&str, &str)]) -> Output {
    let mut command = game();
    command.current_dir(folder).args(["--data-dir", "data"]).args(args.split(' '));
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .envs(environment.iter().copied())
        .output()
        .unwrap()
}

fn depths(folder: &TempDir, args: &str, environment: &[(&str, &str)]) -> Vec<f32> {
    let output =
        run(folder, &format!("render {args} --size 96x64 --out view.png --depth view.pfm"), environment);
    assert!(output.status.success(), "{output:?}");
    assert!(fs::read(folder.path().join("view.png")).unwrap().starts_with(b"\x89PNG"));
    let bytes = fs::read(folder.path().join("view.pfm")).unwrap();
    let values = bytes.strip_prefix(b"Pf\n96 64\n-1.0\n").unwrap();
    values.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect()
}

#[test]
fn the_depth_file_runs_from_the_bottom_row_and_holds_only_the_ground() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("plain.dat"), "9 9 9\n99 99 99\n255 0 0\n0\n").unwrap();
    let depths =
        depths(&folder, "plain.dat --eye -100,5700,100 --target=-100,5800,100 --fov 90 --quality high", &[]);
    let (across, down) = (0.5 / 32.0_f32, 31.5 / 32.0_f32);
    let expected = 100.0 / down * (1.0 + across * across + down * down).sqrt();
    assert!((depths[48] - expected).abs() < 0.01, "{} for {expected}", depths[48]);
    assert!(depths[96 * 22..].iter().all(|&depth| depth == 0.0), "the platform, the gate and the sky");
}

#[test]
fn render_draws_the_ground_as_it_is_at_a_time() {
    let folder = TempDir::new().unwrap();
    let colors = "9 9 9\n99 99 99\n255 0 0\n";
    fs::write(folder.path().join("moving.dat"), format!("{colors}0\nslide 0 0 200 -150 300 0 6\n")).unwrap();
    fs::write(folder.path().join("then.dat"), format!("{colors}1\n150 0 200 -150\n")).unwrap();
    let [moving, then] = ["moving.dat --time 0.5", "then.dat"]
        .map(|level| depths(&folder, &format!("{level} --eye 0,-500,600 --target 0,0,0"), &[]));
    assert!(moving.iter().zip(then).all(|(one, other)| (one - other).abs() < 0.5));
}

#[cfg(target_os = "linux")]
#[test]
fn opengl_finds_the_same_ground_as_vulkan() {
    let folder = TempDir::new().unwrap();
    let view = "5 --far --eye 0,-3000,300 --target 0,-2300,0";
    let [vulkan, opengl] =
        ["vulkan", "gl"].map(|backend| depths(&folder, view, &[("WGPU_BACKEND", backend)]));
    assert!(vulkan.iter().filter(|&&depth| depth > 0.0).count() > 3000);
    assert!(vulkan.iter().zip(opengl).filter(|&(one, other)| (one - other).abs() > 1.0).count() <= 2);
}

#[test]
fn bench_reports_its_figures() {
    let output = run(&TempDir::new().unwrap(), "bench 2 --size 64x48 --frames 5 --json", &[]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let figure = |name: &str| report["frame_ms"][name].as_f64().unwrap();
    assert!(0.0 < figure("median") && figure("median") <= figure("p99") && figure("mean") <= figure("p99"));
    assert!(report["adapter"].is_string() && report["tick_us"].is_f64());
}

#[test]
fn bench_compares_a_level_with_itself_standing_still() {
    let folder = TempDir::new().unwrap();
    let level = "9 9 9\n99 99 99\n255 0 0\n0\nstart 0 4500\npulse 400 5500 200 -150 3\n";
    fs::write(folder.path().join("moving.dat"), level).unwrap();
    let output = run(&folder, "bench moving.dat --size 64x48 --frames 5 --against-still --json", &[]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let still = &report["against_still"];
    let [own_mean, still_mean] = [&report, still].map(|each| each["frame_ms"]["mean"].as_f64().unwrap());
    assert!((still["ratio"].as_f64().unwrap() - own_mean / still_mean).abs() < 1e-6, "{report}");
    assert!(still.get("cpu_ratio").is_some());
}

#[test]
fn bench_compares_several_views_with_one() {
    let output = run(&TempDir::new().unwrap(), "bench --size 66x48 --frames 4 --views 4 --json", &[]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let one = &report["against_one_view"];
    let [own_mean, one_mean] = [&report, one].map(|each| each["frame_ms"]["mean"].as_f64().unwrap());
    assert!((one["ratio"].as_f64().unwrap() - own_mean / one_mean).abs() < 1e-6, "{report}");
    assert_eq!(report["views"], 4);
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_missing_or_wrong_is_named_with_its_status() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("bad.dat"), "1 2 3\n4 5 6\n7 8 9\n1\n0 0 O 10\n").unwrap();
    let cases = [
        ("render 1 --out view.png", 1, "graphics driver"),
        ("1", 1, "DISPLAY"),
        ("bench --window", 1, "DISPLAY"),
        ("bench --views 5", 2, "1..=4"),
        ("--mute solve 1", 2, "does not take --mute"),
        ("bad.dat", 1, "bad.dat:5"),
        ("render 1 --out view.png --size 0x10", 2, "WIDTHxHEIGHT"),
        ("render 1 --out view.png --time -1", 2, "seconds from 0"),
        ("render 1 --out view.png --eye 0,0,NaN --target 0,0,0", 2, "3 numbers"),
    ];
    for (args, status, words) in cases {
        let output = run(&folder, args, &[("WGPU_BACKEND", "metal")]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(words), "{args}: {output:?}");
    }
}
