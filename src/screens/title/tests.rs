//! The main menu by keys alone.

use crate::screens::testing::Harness;
use crate::ui::input::MenuKey::{self, Accept, Down, Left, Right, Up};

#[test]
fn the_arrows_lead_to_every_screen() {
    let ways: [(&[MenuKey], &str); _] = [
        (&[Down, Down], "Your levels folder"),
        (&[Down, Down, Right], "Race rivals"),
        (&[Down, Down, Left], "Clean runs"),
        (&[Down, Down, Down], "How many"),
        (&[Down, Down, Right, Down], "Join by address"),
        (&[Down, Down, Left, Down], "Press to join"),
        (&[Up, Up], "Sight lab"),
        (&[Up, Up, Left], "How to play"),
        (&[Up, Left], "Gamepad dead zone"),
        (&[Up, Right], "Save as"),
    ];
    for (keys, words) in ways {
        let mut game = Harness::new(None);
        game.moves(keys);
        game.moves(&[Accept]);
        game.expect(words);
    }
}

#[test]
fn up_from_play_is_quit_and_f1_plays_from_anywhere() {
    let mut game = Harness::new(None);
    game.moves(&[Up]);
    game.tap("F1");
    game.expect("Level 1 of 5");
    game.tap("Escape");
    game.moves(&[Accept]);
    assert!(game.screens.has_quit());
}
