//! The way that a beginner would take through a level, and what a few tries would teach about its speeds.
//! `docs/tour.md` has the format of its file.

use glam::DVec2;

/// Units between its points.
pub const STEP: f64 = 20.0;
/// Each point is the mean of this many, which rounds off the corners.
const ROUNDING: usize = 9;
/// The line turns back at a corner whose cosine is less than this.
const REVERSAL: f64 = -0.5;

/// How fast a stretch is driven, in units/s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pace {
    /// As the driver sees fit.
    #[default]
    Free,
    AtMost(f64),
    /// Whatever bends lie ahead, and without braking.
    AtLeast(f64),
    /// Whatever bends lie ahead.
    Exactly(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    TurnBack,
    /// Until the moving ground ahead will let it through.
    Wait,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LinePoint {
    pub at: DVec2,
    pub pace: Pace,
    pub stop: Option<Stop>,
    /// After a failure here, the driver goes back to the point of this index.
    pub run_up: Option<usize>,
}

/// A row of the file.
#[derive(Clone, Copy, Default)]
struct Corner {
    at: DVec2,
    new_pace: Option<Pace>,
    stop: Option<Stop>,
    begins_run_up: bool,
}

/// Evenly spaced points, from the start to beyond the finish.
pub struct SafeLine {
    pub points: Vec<LinePoint>,
}

impl Pace {
    /// Whether the line, and not the driver's own caution, sets the speed.
    pub fn is_forced(self) -> bool {
        matches!(self, Self::AtLeast(_) | Self::Exactly(_))
    }
}

impl Corner {
    fn parse(row: &str) -> Option<Self> {
        let mut words = row.split_whitespace();
        let number = |word: Option<&str>| word?.parse::<f64>().ok();
        let at = DVec2::new(number(words.next())?, number(words.next())?);
        let mut corner = Self { at, ..Self::default() };
        while let Some(word) = words.next() {
            match word {
                "free" => corner.new_pace = Some(Pace::Free),
                "max" => corner.new_pace = Some(Pace::AtMost(number(words.next())?)),
                "min" => corner.new_pace = Some(Pace::AtLeast(number(words.next())?)),
                "speed" => corner.new_pace = Some(Pace::Exactly(number(words.next())?)),
                "flat" => corner.new_pace = Some(Pace::AtLeast(f64::INFINITY)),
                "runup" => corner.begins_run_up = true,
                "stop" => corner.stop = Some(Stop::TurnBack),
                "wait" => corner.stop = Some(Stop::Wait),
                _ => return None,
            }
        }
        Some(corner)
    }
}

impl SafeLine {
    pub fn parse(text: &str) -> Self {
        let rows =
            text.lines().filter_map(|line| line.split('#').next()).filter(|row| !row.trim().is_empty());
        let corner = |row| Corner::parse(row).unwrap_or_else(|| panic!("`{row}` is no row of a safe line"));
        Self::of_corners(rows.map(corner).collect())
    }

    pub fn through(corners: &[DVec2]) -> Self {
        Self::of_corners(corners.iter().map(|&at| Corner { at, ..Corner::default() }).collect())
    }

    fn of_corners(mut corners: Vec<Corner>) -> Self {
        for index in 2..corners.len() {
            let way_in = (corners[index - 1].at - corners[index - 2].at).normalize_or_zero();
            let way_out = (corners[index].at - corners[index - 1].at).normalize_or_zero();
            if way_in.dot(way_out) < REVERSAL {
                corners[index - 1].stop.get_or_insert(Stop::TurnBack);
            }
        }
        let mut sharp: Vec<LinePoint> = Vec::new();
        let mut next = LinePoint::default();
        for [from, to] in corners.array_windows() {
            if let Some(pace) = from.new_pace {
                next.pace = pace;
                next.run_up = None;
            }
            if from.begins_run_up {
                next.run_up = Some(sharp.len().saturating_sub(ROUNDING / 2));
            }
            next.stop = from.stop.or(next.stop);
            let steps = (from.at.distance(to.at) / STEP).round();
            for step in 0..steps as u32 {
                sharp.push(LinePoint { at: from.at.lerp(to.at, f64::from(step) / steps), ..next });
                next.stop = None;
            }
        }
        let rounded = |points: &[LinePoint]| LinePoint {
            at: points.iter().map(|point| point.at).sum::<DVec2>() / ROUNDING as f64,
            ..points[ROUNDING / 2]
        };
        Self { points: sharp.windows(ROUNDING).map(rounded).collect() }
    }

    pub fn last(&self) -> usize {
        self.points.len() - 1
    }

    /// The index so many units on, or back, but no further than the line goes.
    pub fn index_ahead(&self, index: usize, distance: f64) -> usize {
        index.saturating_add_signed((distance / STEP) as isize).min(self.last())
    }

    pub fn ahead(&self, index: usize, distance: f64) -> DVec2 {
        self.points[self.index_ahead(index, distance)].at
    }

    /// Of these indices, which must not be none.
    pub fn nearest(&self, among: impl Iterator<Item = usize>, at: DVec2) -> usize {
        let distance = |index: &usize| self.points[*index].at.distance_squared(at);
        among.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
    }

    /// The point nearest to the middle of a circle, where the line first passes through that from `from` on.
    pub fn passage(&self, from: usize, center: DVec2, radius: f64) -> Option<usize> {
        let is_inside = |index: &usize| self.points[*index].at.distance(center) <= radius;
        let entry = (from..self.points.len()).find(is_inside)?;
        Some(self.nearest((entry..self.points.len()).take_while(is_inside), center))
    }

    /// In radians a unit, so many units on from a point.
    pub fn curvature(&self, index: usize, distance: f64) -> f64 {
        let [a, b, c] = [-CHORD, 0.0, CHORD].map(|offset| self.ahead(index, distance + offset));
        (b - a).normalize_or(DVec2::Y).distance((c - b).normalize_or(DVec2::Y)) / CHORD
    }
}

/// A bend is measured over this many units to either side.
pub const CHORD: f64 = 160.0;
