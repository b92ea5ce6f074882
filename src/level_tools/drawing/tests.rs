use glam::DVec2;

use super::*;
use crate::ground::testing::{bump, level_of};
use crate::level::parse;
use crate::level_tools::brush::Brush;

/// A hill, a wall, a ring, a channel and a hole.
fn mixed() -> Drawing {
    let line = |y| vec![DVec2::new(-300.0, y), DVec2::new(0.0, y + 90.0), DVec2::new(300.0, y)];
    let pieces = vec![
        Piece::Bump(bump(0.25, -900.0, 50.0, -20.0)),
        Brush::Wall.shape(line(0.0), None).unwrap(),
        Piece::Extra(level_of("0\nring 5 6 70").extras[0]),
        Brush::Channel.shape(line(2000.0), None).unwrap(),
        Piece::Bump(bump(0.0, 900.0, 50.0, 200.0)),
    ];
    Drawing::new(Drawing::from(level_of("0\nworld storm")).look(), pieces)
}

fn names(pieces: &[Piece]) -> Vec<&str> {
    pieces.iter().map(Piece::name).collect()
}

#[test]
fn its_file_is_the_plain_level_and_then_remarks_by_which_the_shapes_are_known_again() {
    let drawing = mixed();
    let text = drawing.to_dat();
    assert!(text.strip_prefix(&drawing.level().to_dat()).unwrap().lines().all(|line| line.starts_with("//")));
    let parsed = parse(text.replace('\n', "\r\n").as_bytes()).unwrap();
    assert!(parsed.warnings.is_empty() && !has_authors_text(&parsed));
    assert!(has_authors_text(&parse(format!("// By Zoë\n{text}").as_bytes()).unwrap()));
    let again = Drawing::of_file(&parsed);
    assert_eq!(names(again.pieces()), ["Hill", "Wall", "Channel", "Hole", "Ring"]);
    assert_eq!(again.to_dat(), text);
}

#[test]
fn a_shape_whose_rows_were_changed_by_hand_is_only_its_rows() {
    let drawing = mixed();
    let own = drawing.pieces()[1].bumps()[3];
    let text = drawing.to_dat().replace(&format!("\n{} {} ", own.x, own.y), "\n1 2 ");
    let parsed = parse(text.as_bytes()).unwrap();
    let again = Drawing::of_file(&parsed);
    assert_eq!(**again.level(), parsed.level);
    assert!(!names(again.pieces()).contains(&"Wall") && names(again.pieces()).contains(&"Channel"));
}

#[test]
fn each_row_is_traced_to_its_piece() {
    let drawing = mixed();
    let last = drawing.level().bumps.len() - 1;
    let rows =
        [Row::Bump(0), Row::Bump(2), Row::Extra(0), Row::Bump(last - 1), Row::Bump(last), Row::Extra(1)];
    assert_eq!(rows.map(|row| drawing.piece_of(row)), [Some(0), Some(1), Some(2), Some(3), Some(4), None]);
}

#[test]
fn text_is_pasted_from_a_copy_from_rows_or_from_a_whole_level_and_the_rest_is_refused() {
    let drawing = mixed();
    for text in [pieces_to_text(drawing.pieces().to_vec()), drawing.to_dat()] {
        let pasted = pieces_from_text(&text).unwrap();
        assert!(pasted.len() == 5 && pasted.iter().all(|piece| drawing.pieces().contains(piece)));
    }
    assert_eq!(names(&pieces_from_text("0, 10, 50, -20\nICE 0 0 90").unwrap()), ["Hill", "Ice"]);
    for text in ["", "Dear Zoë,", "0 10 50", "0 10 0 -20", "12"] {
        assert!(pieces_from_text(text).is_err(), "{text}");
    }
}

#[test]
fn remarks_that_would_take_too_long_are_not_tried() {
    // Each counts as the longest that a shape can be, and is then refused as longer still.
    let costly = "// shape wall 40 -9  0 -6000  0 6000\n".repeat(16);
    let parsed = parse(format!("{costly}{}", mixed().to_dat()).as_bytes()).unwrap();
    assert!(Drawing::of_file(&parsed).pieces().iter().all(|piece| piece.shape().is_none()));
}
