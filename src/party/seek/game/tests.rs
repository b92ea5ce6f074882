//! The rules on small maps, what the view may and may not hold,
//! and the odds that the game is tuned to.

use super::*;
use crate::level::Source;
use crate::party::seek::friend::{Friend, Tactics};
use crate::party::seek::map::{BUILT_IN, Obstacles};
use crate::party::seek::sight::is_line_clear;
use crate::party::seek::tuning::{AMBUSH_FACTOR, CHARGE_STEPS, PROWL_STEPS, STRIKE_HARM};

fn game(text: &str, campers: usize) -> SeekGame {
    SeekGame::new(Map::parse(&Source::new(text)).unwrap(), campers, 1).unwrap()
}

fn beats_of(mut game: SeekGame, mut check: impl FnMut(&SeekGame)) -> Vec<ViewUpdate> {
    let mut friend = Friend::new(Tactics::Cover);
    let mut updates = Vec::new();
    while game.view.turn().is_some() {
        updates.extend(game.step(friend.decide(game.view())).unwrap());
        check(&game);
    }
    updates
}

#[test]
fn the_bear_charges_what_it_sees_and_mauls_the_closest() {
    let mut far = game("@...........B", 1);
    far.step(SeekCommand::EndTurn).unwrap();
    assert_eq!((far.bear.cell.x, far.view.campers[0].hearts), (12 - CHARGE_STEPS as i32, HEARTS));

    let mut near = game("@......B", 2);
    near.step(SeekCommand::EndTurn).unwrap();
    near.step(SeekCommand::EndTurn).unwrap();
    assert_eq!(Vec::from_iter(near.view.campers.iter().map(|each| each.hearts)), [HEARTS, HEARTS - 1]);
}

#[test]
fn the_bear_searches_where_it_last_saw_a_camper() {
    let mut game = game("..@.......B\n.##########\n...........", 1);
    for way in [Facing::West, Facing::West, Facing::South, Facing::South, Facing::East] {
        game.step(SeekCommand::Step(way)).unwrap();
    }
    assert_eq!(game.step(SeekCommand::Step(Facing::East)), Err(IllegalCommand::NoSteps));
    game.step(SeekCommand::EndTurn).unwrap();
    assert_eq!(
        (game.bear.lead, game.bear.cell),
        (Some(MapCell::new(0, 0)), MapCell::new(10 - PROWL_STEPS as i32, 0))
    );
}

#[test]
fn a_camper_blocks_the_sight_of_the_one_behind() {
    let mut game = game("@....B", 2);
    game.view.campers[1].facing = Facing::East;
    assert_eq!(game.step(SeekCommand::Attack), Err(IllegalCommand::Unseen));
    game.step(SeekCommand::EndTurn).unwrap();
    assert_eq!(game.view.weapon(), Ok(Weapon::Stone));
}

#[test]
fn one_attack_a_turn_and_an_ambush_does_more() {
    let mut game = game("@B.", 1);
    game.bear.facing = Facing::East;
    game.step(SeekCommand::Attack).unwrap();
    assert_eq!(
        (COURAGE[0] - game.view.courage, game.bear.facing),
        (AMBUSH_FACTOR * STRIKE_HARM, Facing::West)
    );
    assert_eq!(game.step(SeekCommand::Attack), Err(IllegalCommand::HasAttacked));
}

#[test]
fn seeded_games_repeat_and_end() {
    for seed in 0..8 {
        let play =
            |dice| beats_of(SeekGame::new(Map::forest(seed), 1 + seed as usize % 4, dice).unwrap(), |_| ());
        let updates = play(seed);
        assert!(matches!(updates.last().unwrap().view.phase, SeekPhase::Over(_)));
        assert!(updates == play(seed) && updates != play(seed + 1));
    }
    let mut idle = game(&format!("@{}B", ".".repeat(400)), 1);
    (0..LAST_ROUND).for_each(|_| drop(idle.step(SeekCommand::EndTurn).unwrap()));
    assert_eq!(
        (idle.view.phase, idle.step(SeekCommand::EndTurn)),
        (SeekPhase::Over(SeekOutcome::Draw), Err(IllegalCommand::Over))
    );
}

#[test]
fn the_view_holds_the_bear_and_open_ground_only_as_campers_have_seen_them() {
    let mut times_hidden = 0;
    for seed in 0..8 {
        beats_of(
            SeekGame::new(Map::forest(seed), 3, seed).unwrap(),
            |SeekGame { map, bear, view, .. }| {
                let is_blocked =
                    |cell| map.is_solid(cell) || cell == bear.cell || view.standing().contains(&Some(cell));
                let is_seen = |cell| {
                    let mut up = view.campers.iter().filter(|camper| camper.is_up());
                    up.any(|camper| {
                        camper.viewer().covers(cell) && is_line_clear(camper.cell, cell, is_blocked)
                    })
                };
                assert_eq!(view.bear().map(|seen| seen.cell), Some(bear.cell).filter(|&cell| is_seen(cell)));
                assert!(
                    map.tiles
                        .cells()
                        .all(|cell| map.is_solid(cell) || view.is_in_sight(cell) == is_seen(cell))
                );
                assert!(view.sighting.is_none_or(|last| last.is_stale || last.cell == bear.cell));
                times_hidden += u32::from(view.bear().is_none());
            },
        );
    }
    assert!(times_hidden > 100);
}

/// Friends are given nothing but views, so equal views also mean equal play.
#[test]
fn games_that_differ_only_in_what_is_hidden_give_the_same_beats() {
    let [one, other] = ["B..T.......", "....##...B."].map(|hidden| {
        let rows = [
            hidden,
            "...........",
            ".##########",
            "...........",
            "##########.",
            "...........",
            "..@........",
        ];
        let mut game = game(&rows.join("\n"), 2);
        game.view.campers.iter_mut().for_each(|camper| camper.facing = Facing::South);
        game.view.ground = game.map.tiles.map(|_| None);
        game.look();
        let mut friend = Friend::new(Tactics::Cover);
        let mut updates = Vec::new();
        while game.view.round < 3 {
            updates.extend(game.step(friend.decide(game.view())).unwrap());
        }
        updates
    });
    assert!(one == other && one.iter().any(|update| update.event == SeekEvent::Stepped));
    assert_eq!(serde_json::from_str::<Vec<ViewUpdate>>(&serde_json::to_string(&one).unwrap()).unwrap(), one);
}

#[test]
fn standing_nearly_always_loses_and_cover_usually_wins() {
    for campers in 1..=MAX_CAMPERS {
        let [standing, hiding] = [Tactics::Stand, Tactics::Cover].map(|tactics| {
            let is_won = |&seed: &u64| {
                let map =
                    BUILT_IN.get(seed as usize % 4).map_or_else(|| Map::forest(seed), |each| each.map());
                Friend::new(tactics).finish(&mut SeekGame::new(map, campers, seed).unwrap())
                    == SeekOutcome::DrivenOff
            };
            (0..20).filter(is_won).count()
        });
        assert!(standing <= 1 && hiding >= 14, "{campers} campers win {standing} and {hiding} of 20");
    }
}
