//! A drawing as text, for its file and for the clipboard: a level's own rows, then a remark for each shape.
//! Only the rows make the level. A remark counts while its bumps stand among them unchanged.

use std::sync::Arc;

use super::{Drawing, Look, Piece};
use crate::base::problem::Problem;
use crate::level::{self, Bump, Color, Parsed};
use crate::level_tools::shape::{Plan, Shape};

/// These bound what a file's remarks can ask for: so many are tried, for about a second's [`Plan::work`] in all.
const MAX_SHAPES: usize = 2000;
const MAX_WORK: f64 = 5e8;
/// The colours and the count.
const HEADER_LINES: usize = 4;
const GREY: Look = Look { colors: [Color([128; 3]); 3], world: None };

impl Drawing {
    pub fn to_dat(&self) -> String {
        let remarks = self.pieces.iter().filter_map(Piece::shape).map(|shape| shape.plan().to_remark());
        self.level.to_dat() + &String::from_iter(remarks)
    }

    pub fn of_file(parsed: &Parsed) -> Self {
        let plans = parsed.text().lines().filter_map(Plan::from_remark).take(MAX_SHAPES);
        let mut work = 0.0;
        let plans = plans.take_while(|plan| {
            work += plan.work();
            work <= MAX_WORK
        });
        let mut shapes = Vec::from_iter(plans.filter_map(|plan| Shape::new(plan).ok()));
        let mut pieces = Vec::new();
        let mut bumps = &parsed.level.bumps[..];
        while let Some(&bump) = bumps.first() {
            let piece = take_leading(&mut shapes, bumps).map_or(Piece::Bump(bump), Piece::Shape);
            bumps = &bumps[piece.bumps().len()..];
            pieces.push(piece);
        }
        pieces.extend(parsed.level.extras.iter().copied().map(Piece::Extra));
        Self { pieces, level: Arc::new(parsed.level.clone()) }
    }
}

fn take_leading(shapes: &mut Vec<Arc<Shape>>, bumps: &[Bump]) -> Option<Arc<Shape>> {
    let index = shapes.iter().position(|shape| bumps.starts_with(shape.bumps()))?;
    Some(shapes.remove(index))
}

/// Whether a file has text that saving it from the editor would lose.
pub fn has_authors_text(parsed: &Parsed) -> bool {
    let others = parsed.text().split_inclusive('\n').filter(|line| Plan::from_remark(line).is_none());
    parsed.has_text && level::parse(String::from_iter(others).as_bytes()).is_ok_and(|rest| rest.has_text)
}

/// Their rows, without colours or a count.
pub fn pieces_to_text(pieces: Vec<Piece>) -> String {
    Drawing::new(GREY, pieces).to_dat().split_inclusive('\n').skip(HEADER_LINES).collect()
}

/// From some rows of a level, or from a whole one.
pub fn pieces_from_text(text: &str) -> Result<Vec<Piece>, Problem> {
    let as_rows = level::parse(format!("9 9 9\n9 9 9\n9 9 9\n{text}").as_bytes());
    let parsed = as_rows.or_else(|problem| level::parse(text.as_bytes()).map_err(|_| problem))?;
    let pieces = Drawing::of_file(&parsed).pieces;
    if pieces.is_empty() {
        return Err(Problem::new("there are no rows in it", "copy rows such as `0 -4300 140 -60`"));
    }
    Ok(pieces)
}
