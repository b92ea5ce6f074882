//! Every page of options under the same presses and clicks: the arrows, a gamepad and the mouse
//! must do the same on each, and Enter must do what the page says.

use super::testing::Harness;
use crate::ui::input::MenuKey::{self, Accept, Back, Down, Left, Right, Up};

/// A page, and one of its pickers.
struct Page {
    name: &'static str,
    /// Leaves the keys on the form.
    open: fn() -> Harness,
    /// How many rows the picker is below the cursor then.
    rows_down: usize,
    label: &'static str,
    /// Before its first value, that value, and after it.
    values: [&'static str; 3],
    enter: Enter,
}

enum Enter {
    Changes,
    /// These words come up.
    Starts(&'static str),
}

const PAGES: [Page; 6] = [
    Page {
        name: "Magic Maze",
        open: || after(&["Magic Maze"], &[]),
        rows_down: 5,
        label: "Board",
        values: ["11 × 11", "7 × 7", "9 × 9"],
        enter: Enter::Starts("0:00"),
    },
    Page {
        name: "Hide'n Seek",
        open: || after(&["Hide'n Seek"], &[]),
        rows_down: 1,
        label: "Map",
        values: ["Random forest", "Pine Hollow", "Standing Stones"],
        enter: Enter::Changes,
    },
    Page {
        name: "rivals",
        open: || after(&["Rivals"], &[Accept]),
        rows_down: 1,
        label: "How many",
        values: ["6 rivals", "7 rivals", "1 rival"],
        enter: Enter::Changes,
    },
    Page {
        name: "the network's front page",
        open: || after(&["Network"], &[Accept]),
        rows_down: 3,
        label: "Open to",
        values: ["This computer", "The network", "This computer"],
        enter: Enter::Changes,
    },
    Page {
        name: "the lobby",
        open: lobby,
        rows_down: 4,
        label: "Bots",
        values: ["Up to 7", "None", "Up to 1"],
        enter: Enter::Changes,
    },
    Page {
        name: "the settings",
        open: || after(&["Settings"], &[Accept]),
        rows_down: 1,
        label: "Ghost",
        values: ["None", "Your best", "The author"],
        enter: Enter::Changes,
    },
];

#[derive(Clone, Copy, Debug)]
enum Device {
    Keyboard,
    Gamepad,
}

impl Device {
    fn press(self, game: &mut Harness, key: MenuKey) {
        match self {
            Self::Keyboard => game.tap(match key {
                Up => "ArrowUp",
                Down => "ArrowDown",
                Left => "ArrowLeft",
                Right => "ArrowRight",
                MenuKey::PageUp => "PageUp",
                MenuKey::PageDown => "PageDown",
                Accept => "Enter",
                Back => "Escape",
            }),
            Self::Gamepad => {
                game.input.menu.push(key);
                for _ in 0..3 {
                    game.input.is_pad_in_use = true;
                    game.frame(0.0);
                }
            }
        }
    }

    fn accept_legend(self) -> &'static str {
        match self {
            Self::Keyboard => "Enter",
            Self::Gamepad => "A",
        }
    }
}

impl Page {
    /// A lobby's server may answer one change after the next has been made, so this waits.
    #[track_caller]
    fn expect_value(&self, game: &mut Harness, value: &str) {
        game.wait_until(|game| word_after(game, self.label) == Some(value));
    }

    fn open_at_picker(&self, device: Device) -> Harness {
        let mut game = (self.open)();
        for _ in 0..self.rows_down {
            device.press(&mut game, Down);
        }
        game
    }
}

/// From the title screen.
fn after(clicks: &[&str], moves: &[MenuKey]) -> Harness {
    let mut game = Harness::new(None);
    for words in clicks {
        game.click(words);
    }
    game.moves(moves);
    game
}

/// Of a game that is open to this computer only.
fn lobby() -> Harness {
    let mut game = after(&["Network", "The network"], &[]);
    game.expect("This computer");
    game.click("Open the lobby");
    game.wait_until(|game| game.shows("0 of 1 ready"));
    game
}

/// A row's value is drawn right after its label, and a hint right after its key.
fn word_after<'a>(game: &'a Harness, words: &str) -> Option<&'a str> {
    game.words().into_iter().skip_while(|&each| each != words).nth(1)
}

#[test]
fn the_arrows_and_a_gamepad_move_change_and_leave_on_every_page() {
    for page in &PAGES {
        for device in [Device::Keyboard, Device::Gamepad] {
            let mut game = page.open_at_picker(device);
            let [before, first, after] = page.values;
            assert_eq!(word_after(&game, "← →"), Some("Change"), "{} by {device:?}", page.name);
            for (key, value) in [(Right, after), (Left, first), (Left, before), (Up, before), (Down, before)]
            {
                device.press(&mut game, key);
                page.expect_value(&mut game, value);
            }
            device.press(&mut game, Right);
            page.expect_value(&mut game, first);

            device.press(&mut game, Back);
            if word_after(&game, device.accept_legend()) == Some("Select") {
                // That went to the list beside the form.
                device.press(&mut game, Back);
            }
            assert!(!game.words().contains(&page.label), "{} stays open by {device:?}", page.name);
        }
    }
}

#[test]
fn enter_does_what_every_page_says() {
    for page in &PAGES {
        for device in [Device::Keyboard, Device::Gamepad] {
            let mut game = page.open_at_picker(device);
            let hint = word_after(&game, device.accept_legend()).map(str::to_owned);
            device.press(&mut game, Accept);
            match page.enter {
                Enter::Changes => {
                    assert_eq!(hint.as_deref(), Some("Next"), "{} by {device:?}", page.name);
                    page.expect_value(&mut game, page.values[2]);
                }
                Enter::Starts(words) => {
                    assert_eq!(hint.as_deref(), Some("Start"), "{} by {device:?}", page.name);
                    game.expect(words);
                }
            }
        }
    }
}

#[test]
fn the_mouse_changes_a_value_by_its_row_and_by_its_arrows_on_every_page() {
    for page in &PAGES {
        let mut game = (page.open)();
        let [before, first, after] = page.values;
        game.click(page.label);
        page.expect_value(&mut game, after);
        for (arrow, value) in [("◀", first), ("◀", before), ("▶", first)] {
            game.click_after(page.label, arrow);
            page.expect_value(&mut game, value);
        }
        // The mouse has brought the cursor along.
        Device::Keyboard.press(&mut game, Right);
        page.expect_value(&mut game, after);
    }
}

#[test]
fn every_row_of_every_page_fits_the_smallest_windows() {
    const MOST_ROWS: usize = 11;
    for page in &PAGES {
        let mut game = (page.open)();
        for _ in 0..MOST_ROWS {
            game.moves(&[Down]);
            game.assert_fits(page.name);
        }
    }
    let mut maze = after(&["Magic Maze"], &[Up; 7]);
    for seat in ["Human", "Classic computer", "Keen computer", "Expert computer"] {
        maze.moves(&[Right]);
        assert_eq!(word_after(&maze, "Innkeeper"), Some(seat));
        maze.assert_fits(seat);
    }
    maze.session().settings.player_name = Some("Bartholomew Jr".to_owned());
    maze.assert_fits("a long name");
    after(&["Hide'n Seek"], &[Down, Right]).assert_fits("the longest name of a map");
}

#[test]
fn left_on_a_row_without_arrows_goes_back_to_the_list() {
    for name in ["Rivals", "Network", "Settings"] {
        let mut game = after(&[name], &[Right]);
        assert_ne!(word_after(&game, "Enter"), Some("Select"), "{name}");
        game.moves(&[Left]);
        assert_eq!(word_after(&game, "Enter"), Some("Select"), "{name}");
    }
}

#[test]
fn a_refused_text_can_be_corrected_after_enter_and_is_dropped_after_a_click_elsewhere() {
    let mut game = after(&["Settings", "Sound", "The game’s own"], &[]);
    game.type_text("nowhere.sf2");
    game.tap("Enter");
    assert_eq!(word_after(&game, "Enter"), Some("Done"));
    game.click("Music");
    assert!(!game.words().contains(&"Done"));
    assert_eq!(game.session().settings.soundfont, None);
}
