//! Properties of the rules over seeded games of every kind,
//! and the order of the computers' strength.

use super::*;

const SKILLS: [Skill; 4] = [Skill::Expert, Skill::Classic, Skill::Keen, Skill::Expert];

fn every_kind() -> impl Iterator<Item = (Options, u64)> {
    (0..24).map(|seed| {
        let size = [Size::Seven, Size::Nine, Size::Eleven][seed as usize % 3];
        (Options { size, more_corners: seed & 1 == 1, bans_repeats: seed & 2 == 2 }, seed)
    })
}

/// Each tile as its least rotation, in order.
fn inventory(board: &Board) -> Vec<MazeTile> {
    let tiles = board.cells().map(|cell| board.tile(cell)).chain([board.spare]);
    let mut kinds: Vec<MazeTile> =
        tiles.filter_map(|tile| (0..4).map(|turn| tile.turned(turn)).min()).collect();
    kinds.sort();
    kinds
}

#[test]
fn a_board_has_its_entrances_and_fixed_crossings() {
    for (options, seed) in every_kind() {
        let board = MazeGame::new(options, 2, seed).board;
        assert_eq!(board.pushes().count(), 8 * (options.size as usize - 1));
        for cell in board.cells().filter(|cell| cell.is_fixed()) {
            assert!((0..4).any(|turn| board.tile(cell) == MazeTile::CROSSING.turned(turn)));
            assert!(board.entrances().all(|entrance| !entrance.moves(cell)));
        }
    }
    let corners = |more_corners| {
        let board = MazeGame::new(Options { more_corners, ..Options::default() }, 1, 0).board;
        inventory(&board).into_iter().filter(|&tile| tile == MazeTile::CORNER).count()
    };
    assert_eq!([corners(false), corners(true)], [12, 23]);
}

#[test]
fn a_push_keeps_every_tile_carries_its_riders_and_is_undone_by_its_opposite() {
    for (options, seed) in every_kind() {
        let before = MazeGame::new(options, 4, seed).board;
        for push in before.pushes() {
            let after = before.pushed(push);
            let back = push.entrance.opposite();
            assert_eq!(inventory(&after), inventory(&before));
            let mut undone = after.pushed(TilePush { entrance: back, tile: after.spare });
            assert_eq!(std::mem::replace(&mut undone.spare, before.spare), push.tile);
            assert_eq!(undone, before);
            for cell in before.cells() {
                let carried = before.carried(cell, push.entrance);
                let fell_off = cell == before.first_cell(back);
                assert_eq!(after.tile(carried), if fell_off { push.tile } else { before.tile(cell) });
                assert_eq!(after.carried(carried, back), cell);
            }
        }
    }
}

#[test]
fn floods_and_routes_agree_with_a_plain_search() {
    for (options, seed) in every_kind() {
        let board = MazeGame::new(options, 1, seed).board;
        for from in board.cells() {
            let mut found = vec![(from, 0)];
            let mut next = 0;
            while let Some(&(cell, steps)) = found.get(next) {
                for neighbor in Direction::CLOCKWISE.into_iter().filter_map(|way| board.through(cell, way)) {
                    if found.iter().all(|&(seen, _)| seen != neighbor) {
                        found.push((neighbor, steps + 1));
                    }
                }
                next += 1;
            }
            assert_eq!(board.reachable(from).count() as usize, found.len());
            for (to, steps) in found {
                let route = board.route(from, to).unwrap();
                assert_eq!(route.len(), steps);
                assert_eq!(route.into_iter().try_fold(from, |cell, way| board.through(cell, way)), Some(to));
            }
        }
    }
}

#[test]
fn seeded_games_are_legal_repeat_and_end() {
    for (options, seed) in every_kind() {
        for skills in [&SKILLS[..=seed as usize / 6], &[SKILLS[seed as usize % 3]; 2]] {
            let game = play_out(options, skills, seed).unwrap();
            assert_eq!(game.players[game.turn].treasures, TREASURES_TO_WIN);
            assert_eq!(game.players.iter().filter(|player| player.treasures >= TREASURES_TO_WIN).count(), 1);
            assert_eq!(play_out(options, skills, seed), Ok(game));
        }
    }
}

#[test]
fn an_illegal_command_changes_nothing() {
    let mut game = MazeGame::new(Options { bans_repeats: true, ..Options::default() }, 2, 1);
    let entrance = Entrance { line: 3, way: Direction::East };
    let push = |game: &MazeGame, entrance| MazeCommand::Push(TilePush { entrance, tile: game.board.spare });
    let refusal = |game: &MazeGame, command| {
        let mut tried = game.clone();
        let outcome = tried.step(command).unwrap_err();
        assert_eq!(&tried, game);
        outcome
    };
    assert_eq!(refusal(&game, MazeCommand::EndTurn), IllegalMove::OutOfTurn);
    assert_eq!(refusal(&game, push(&game, Entrance { line: 2, ..entrance })), IllegalMove::NoSuchPush);
    game.step(push(&game, entrance)).unwrap();
    assert_eq!(refusal(&game, MazeCommand::Walk(Direction::West)), IllegalMove::Wall);
    game.step(MazeCommand::EndTurn).unwrap();
    assert_eq!(refusal(&game, push(&game, entrance)), IllegalMove::Repeated);
    assert_eq!(game.step(push(&game, entrance.opposite())), Ok(MazeEvent::Pushed(entrance.opposite())));
}

#[test]
fn each_skill_beats_the_one_below_from_either_seat() {
    let wins = |strong, weak| {
        let is_won = |&seed: &u64| {
            let seat = seed as usize % 2;
            let skills = if seat == 0 { [strong, weak] } else { [weak, strong] };
            play_out(Options::default(), &skills, seed).unwrap().turn == seat
        };
        (0..200).filter(is_won).count()
    };
    assert!(wins(Skill::Expert, Skill::Classic) >= 160);
    assert!(wins(Skill::Expert, Skill::Keen) >= 120);
    assert!(wins(Skill::Keen, Skill::Classic) >= 120);
}

/// The most turns of the computer's in a row without a score, against a person in the first seat
/// who pushes the spare in where it lies and never walks.
fn longest_wait_against_enter(options: Options, skill: Skill, seed: u64) -> u32 {
    let mut game = MazeGame::new(options, 2, seed);
    let mut computer = Computer::new(seed);
    let mut entrance = game.board.entrances().next().unwrap();
    let mut longest = 0;
    while game.phase != MazePhase::Won && longest < 1000 {
        game.step(MazeCommand::Push(TilePush { entrance, tile: game.board.spare })).unwrap();
        game.step(MazeCommand::EndTurn).unwrap();
        let plan = computer.plan_among_people(&game, skill);
        entrance = plan.spare_left_at;
        for command in plan.commands() {
            game.step(command).unwrap();
        }
        longest = longest.max(game.turns_without_score / 2);
    }
    longest
}

#[test]
fn every_computer_gets_round_a_person_who_undoes_each_push() {
    for skill in [Skill::Classic, Skill::Keen, Skill::Expert] {
        let waits = every_kind().map(|(options, seed)| longest_wait_against_enter(options, skill, seed));
        let waits = Vec::from_iter(waits);
        assert!(waits.iter().all(|&wait| wait <= 10), "{skill:?} {waits:?}");
    }
}
