//! A shape's plan as a remark in a level's file: `// shape wall WIDTH HEIGHT X Y X Y…`.

use glam::DVec2;

use super::{Form, MAX_POINTS, Plan};

const OPENING: &str = "// shape ";
const WORDS: [(Form, &str); 5] = [
    (Form::Wall, "wall"),
    (Form::Ridge, "ridge"),
    (Form::Channel, "channel"),
    (Form::Descent, "descent"),
    (Form::Island, "island"),
];

impl Plan {
    pub fn to_remark(&self) -> String {
        let word = WORDS.iter().find(|(form, _)| *form == self.form).map_or("", |(_, word)| word);
        let points = String::from_iter(self.points.iter().map(|point| format!("  {} {}", point.x, point.y)));
        format!("{OPENING}{word} {} {}{points}\n", self.width, self.height)
    }

    /// `None` for any other line.
    pub fn from_remark(line: &str) -> Option<Self> {
        let mut words = line.trim().strip_prefix(OPENING)?.split_whitespace();
        let word = words.next()?;
        let &(form, _) = WORDS.iter().find(|(_, known)| *known == word)?;
        // One point too many is enough to be refused.
        let numbers = words.take(2 * MAX_POINTS + 4).map(|word| word.parse().ok());
        let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
        let ([[width, height], points @ ..], []) = numbers.as_chunks() else { return None };
        Some(Self {
            form,
            width: *width,
            height: *height,
            points: points.iter().copied().map(DVec2::from).collect(),
        })
    }
}
