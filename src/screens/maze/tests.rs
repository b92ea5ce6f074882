//! Magic Maze played through the screens, with keys, a gamepad and the mouse.
//! A copy of the game, dealt from the same seed, says what the moves should be.

use egui::{Pos2, pos2};
use glam::{UVec2, Vec2, Vec3};

use super::*;
use crate::party::maze::{
    Computer, Direction, MazeCell, MazeCommand, MazeGame, MazePhase, Options, PlayedBy, Skill, TilePush,
};
use crate::screens::Route;
use crate::screens::testing::Harness;
use crate::store::maze_scores::ScoreTable;
use crate::ui::input::MenuKey;
use crate::view::maze::geometry;

const SEED: u64 = 5;

pub fn open(seats: &[PlayedBy], options: Options) -> Harness {
    Harness::new(Some(Route::Maze(MazeSetup::new(seats, options, Some(SEED)))))
}

pub fn started(seats: &[PlayedBy], options: Options) -> (Harness, MazeGame) {
    let mut screen = open(seats, options);
    screen.tap("Enter");
    screen.wait(3.0);
    (screen, MazeGame::new(options, seats.len(), SEED))
}

pub fn marble(screen: &Harness) -> Vec2 {
    screen.diorama.as_ref().unwrap().marbles[0].center.truncate()
}

pub fn place(game: &MazeGame) -> Vec2 {
    let cell = game.players[0].cell;
    Vec2::new((cell.column - 3).into(), (3 - cell.row).into())
}

pub fn in_window(screen: &Harness, point: Vec2) -> Pos2 {
    let size = UVec2::new(screen.size.x as u32, screen.size.y as u32);
    let clip = screen.diorama.as_ref().unwrap().camera.view(size).clip(point.extend(0.0).as_dvec3());
    let Vec3 { x, y, z } = clip.as_vec3();
    pos2((0.5 + 0.5 * x / z) * screen.size.x, (0.5 - 0.5 * y / z) * screen.size.y)
}

pub fn saved(screen: &mut Harness) -> Vec<(String, u32)> {
    let table = ScoreTable::read(&screen.session().folders.maze_scores);
    table.scores.into_iter().map(|score| (score.player, score.treasures)).collect()
}

/// A push that opens no way to the coin, the spare's turns for it, and a tile to walk to after it.
pub fn plain_turn(game: &MazeGame) -> (TilePush, usize, MazeCell) {
    let goal = |game: &MazeGame| game.board.reachable(game.here()).iter().find(|&cell| cell != game.here());
    let after = |push| {
        let mut game = game.clone();
        game.step(MazeCommand::Push(push)).unwrap();
        game
    };
    let is_plain =
        |game: MazeGame| goal(&game).is_some() && game.board.route(game.here(), game.treasure).is_none();
    let push = game.board.pushes().find(|&push| is_plain(after(push))).unwrap();
    let turns = (0..4).find(|&turns| game.board.spare.turned(turns) == push.tile).unwrap();
    (push, turns, goal(&after(push)).unwrap())
}

#[test]
fn digits_change_the_seats_and_nothing_else_and_one_seat_stays_taken() {
    let mut screen = open(&[PlayedBy::Human], Options::default());
    let overlays = screen.session().overlays;
    ["Digit2", "Digit2", "Digit2", "Digit4"].into_iter().for_each(|key| screen.tap(key));
    screen.expect("Keen computer");
    assert_eq!(screen.session().overlays, overlays);
    screen.tap("Enter");
    assert_eq!(screen.diorama.as_ref().unwrap().marbles.len(), 0, "the board is still face down");
    screen.wait(2.0);
    assert_eq!(screen.diorama.as_ref().unwrap().marbles.len(), 3);

    let mut screen = open(&[PlayedBy::Human], Options::default());
    (0..4).for_each(|_| screen.tap("Digit1"));
    screen.expect("Human");
}

#[test]
fn a_whole_game_by_keys_from_a_turned_camera_ends_in_a_name_that_no_early_enter_skips() {
    let (mut screen, mut game) = started(&[PlayedBy::Human], Options::default());
    screen.tap("KeyR");
    let mut adviser = Computer::new(0);
    let mut at = 0;
    while game.phase != MazePhase::Won {
        for command in adviser.plan(&game, Skill::Expert).commands() {
            let index = |entrance| game.board.entrances().position(|each| each == entrance).unwrap();
            match command {
                MazeCommand::Push(push) => {
                    (0..(12 + index(push.entrance) - at) % 12).for_each(|_| screen.tap("ArrowRight"));
                    let turns = (0..4).find(|&turns| game.board.spare.turned(turns) == push.tile).unwrap();
                    (0..turns).for_each(|_| screen.tap("ArrowUp"));
                    at = index(push.entrance.opposite());
                    screen.tap("Enter");
                }
                // From the east, north is to the right.
                MazeCommand::Walk(way) => {
                    screen.tap(["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"][way as usize])
                }
                MazeCommand::EndTurn => screen.tap("Enter"),
            }
            game.step(command).unwrap();
            screen.wait(0.6);
        }
        assert!(marble(&screen).distance(place(&game)) < 1e-3);
        screen.wait(0.5);
    }
    screen.expect("The Joiner wins!");
    screen.tap("Enter");
    screen.expect("your name");
    assert_eq!(saved(&mut screen), [("Joiner".to_owned(), 10)]);
    screen.wait(1.5);
    screen.assert_fits("the maze's question of the name");
    assert_eq!(screen.keys_offered(), [""; 0]);
    screen.type_text("Zoë");
    screen.tap("Enter");
    screen.assert_fits("the maze's high scores");
    assert_eq!(saved(&mut screen), [("Zoë".to_owned(), 10)]);
    screen.tap("Enter");
    screen.expect("How to play");
}

#[test]
fn the_mouse_pushes_walks_and_ends_the_turn() {
    let (mut screen, mut game) = started(&[PlayedBy::Human, PlayedBy::Human], Options::default());
    let (push, turns, goal) = plain_turn(&game);
    game.step(MazeCommand::Push(push)).unwrap();
    (0..turns).for_each(|_| screen.click("Turn the spare"));
    screen.click_at(in_window(&screen, geometry::beside(&game.board, push.entrance)));
    screen.wait(1.0);
    game.players[0].cell = goal;
    screen.click_at(in_window(&screen, place(&game)));
    screen.wait(3.0);
    assert_eq!(marble(&screen), place(&game));
    screen.click_at(in_window(&screen, place(&game)));
    screen.expect("Miller: push");
}

#[test]
fn a_loser_on_a_gamepad_enters_the_table_and_a_computer_does_not() {
    let (mut screen, _) = started(&[PlayedBy::Human, PlayedBy::Computer(Skill::Expert)], Options::default());
    let mut was_sponsored = false;
    for _ in 0..5000 {
        if screen.shows("The Miller wins!") {
            break;
        }
        screen.input.is_pad_in_use = true;
        screen.input.menu = vec![MenuKey::Accept];
        screen.frame(0.5);
        was_sponsored |= screen.shows("Thanks to");
    }
    screen.settle();
    screen.expect("your name");
    assert!(was_sponsored);
    assert_eq!(saved(&mut screen), [("Joiner".to_owned(), 0)]);
}

#[test]
fn a_banned_push_says_why_and_the_keys_are_the_mazes_own() {
    let (mut screen, game) =
        started(&[PlayedBy::Human], Options { bans_repeats: true, ..Options::default() });
    screen.session().settings.maze_keys.bind(MazeAction::Confirm, vec!["KeyM".into()]);
    screen.tap("KeyM");
    assert!(screen.session().settings.muted, "M is taken, and no longer switches the sound");
    screen.tap("KeyM");
    screen.wait(1.0);
    let first = game.board.entrances().next().unwrap();
    assert_eq!(first.way, Direction::South);
    screen.click_at(in_window(&screen, geometry::beside(&game.board, first)));
    screen.expect("just pushed that way");
}

#[test]
fn a_pause_stops_the_clock_and_every_page_fits_the_smallest_window() {
    let mut screen = open(&[PlayedBy::Human; 4], Options::default());
    screen.size = theme::CANVAS;
    for key in ["ArrowDown", "Enter", "KeyH", "Escape", "Escape"] {
        screen.tap(key);
        assert!(screen.is_all_in_sight(), "{:?}", screen.words());
    }
    screen.expect("Paused");
    screen.wait(5.0);
    screen.tap("Escape");
    screen.expect("0:00");
}

#[test]
fn the_first_person_at_the_table_has_the_players_name() {
    let mut screen =
        open(&[PlayedBy::Computer(Skill::Keen), PlayedBy::Human, PlayedBy::Human], Options::default());
    screen.session().settings.player_name = Some("Zoë".to_owned());
    screen.settle();
    assert!(screen.shows("Zoë") && !screen.shows("Miller") && screen.shows("Turner"));
    screen.tap("Enter");
    screen.wait(12.0);
    screen.expect("Zoë: push");
    assert!(!screen.shows("Miller"));
}

#[test]
fn the_usual_computer_wins_against_a_person_who_only_presses_enter() {
    let (mut screen, _) = started(&[PlayedBy::Human, PlayedBy::Computer(Skill::Classic)], Options::default());
    let mut turns = 0;
    while !screen.shows("The Miller wins!") {
        turns += u32::from(screen.shows("Joiner: push"));
        assert!(turns < 80);
        screen.tap("Enter");
        screen.frame(0.5);
    }
}

#[test]
fn with_reduced_motion_nothing_moves_for_show() {
    for reduced_motion in [false, true] {
        let (mut screen, _) = started(&[PlayedBy::Human], Options::default());
        screen.session().settings.reduced_motion = reduced_motion;
        let [first, later] = [(); 2].map(|()| {
            screen.wait(5.0);
            format!("{:?}", screen.diorama)
        });
        assert_eq!(first == later, reduced_motion);
    }
}
