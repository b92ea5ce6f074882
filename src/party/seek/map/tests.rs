//! Maps as people type and save them,
//! and the places that a game is given on them.

use super::*;
use crate::base::problem::Problem;

fn parse(text: &str) -> Result<Map, Problem> {
    Map::parse(&Source::new(text))
}

#[test]
fn every_way_of_typing_a_map_gives_the_same_one() {
    let plain = parse("...#\n@T.B\n").unwrap();
    for text in [
        "My big map\n=====\n\n  ...#  // north\r\n\r\n  @T.B",
        ". . . #\r@ t . b",
        "\".\",\".\",\".\",\"#\",,\n\"@\",\"T\",\".\",\"B\",,\n,,,,,",
        "0\t0\t0\t1\n@\tT\t0\tB",
        "+----+\n|…#|\n|@T.B|\n+----+",
        &plain.to_text(),
    ] {
        assert_eq!(parse(text).as_ref(), Ok(&plain), "{text:?}");
    }
}

#[test]
fn a_refusal_names_its_line() {
    let wide = ".".repeat(MAX_SIDE + 1);
    let tall = ".\n".repeat(MAX_SIDE + 1);
    for (text, line, words) in [
        ("// map\n....\n..é.", Some(3), "`é`"),
        ("# my forest\n....", Some(1), "`m`"),
        ("...\n....\n....", Some(1), "length is 3"),
        ("....\n\n.....", Some(3), "length is 5"),
        (&wide, Some(1), "limit of 1024"),
        (&tall, Some(1025), "limit of 1024"),
        ("// nothing", None, "no map"),
    ] {
        let problem = parse(text).unwrap_err();
        assert!(problem.line() == line && problem.message.contains(words), "{problem}");
    }
}

#[test]
fn built_in_maps_and_forests_can_be_played_and_forests_repeat() {
    for map in BUILT_IN.iter().map(BuiltInMap::map).chain((0..50).map(Map::forest)) {
        let places = map.places(4).unwrap();
        assert_eq!((map.find(Tile::Camp), map.find(Tile::Cave)), (Some(places.camp), Some(places.cave)));
    }
    assert_eq!(Map::forest(7), Map::forest(7));
    assert_ne!(Map::forest(7), Map::forest(8));
}

#[test]
fn a_map_without_marks_is_played_in_its_largest_clearing() {
    let places = parse("..#......").unwrap().places(2).unwrap();
    assert_eq!(
        (places.camper_cells, places.cave),
        (vec![MapCell::new(4, 0), MapCell::new(5, 0)], MapCell::new(8, 0))
    );
    for (text, words) in [("###", "too little"), ("@.B", "too little"), ("@....#B", "no path")] {
        assert!(parse(text).unwrap().places(3).unwrap_err().message.contains(words));
    }
}
