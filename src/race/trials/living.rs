//! Seeded families of levels with rings, surfaces and moving ground. Each but the mix is short, and asks one thing.

use std::ops::Range;

use glam::DVec2;

use super::families::{self, across, line};
use crate::base::dice::Dice;

use crate::level::{Bump, Disc, DiscKind, Extra, HALF_LENGTH, Level, Motion, Mover, Ring};
use crate::race::Course;

/// Walls and chasms run this far to each side, well past the edges.
const SIDE: f64 = 900.0;
/// The level ground before the first obstacle, in units.
const RUN_UP: f64 = 700.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Living {
    /// Rings on alternate sides.
    Slalom,
    /// The second ring lies back down the course, across a trench from the first.
    DoubleBack,
    /// A long hill leads at great speed to a ring and to the one gap in a trench.
    Descent,
    /// Trenches from alternate sides, close together.
    Hairpins,
    /// A narrow lane between pits, with two right angles.
    Ledge,
    /// A spring off to one side is the only way over a chasm.
    SpringJump,
    /// A ramp clears a chasm only at the speed of the boost before it.
    BoostJump,
    /// An S between trenches, all on ice.
    IceBend,
    /// Sand lies on the straight way, and a ring in the sand.
    Sand,
    /// Hills slide to and fro over the gaps in two walls.
    Gates,
    /// Rows of holes from edge to edge open and close.
    PulsingHoles,
    /// A bridge rises out of a chasm and sinks again.
    Bridge,
    /// A hill slides over the floor of a long chasm, and the marble must keep on top of it.
    Ferry,
    /// Six of the others in a row, which take about 30 s.
    Mix,
}

impl Living {
    pub const ALL: [Self; 14] = [
        Self::Slalom,
        Self::DoubleBack,
        Self::Descent,
        Self::Hairpins,
        Self::Ledge,
        Self::SpringJump,
        Self::BoostJump,
        Self::IceBend,
        Self::Sand,
        Self::Gates,
        Self::PulsingHoles,
        Self::Bridge,
        Self::Ferry,
        Self::Mix,
    ];

    pub fn level(self, seed: u64) -> Level {
        let mut dice = Dice::new(seed, self as u64);
        let mut draft = Draft {
            side: dice.side(),
            dice,
            y: HALF_LENGTH - self.length(),
            level: families::level(Vec::new()),
        };
        draft.level.extras.push(Extra::Start(DVec2::new(0.0, draft.y - RUN_UP)));
        draft.add(self);
        draft.level
    }

    pub fn course(self, seed: u64) -> Course {
        Course::new(&self.level(seed)).unwrap()
    }

    /// How much of the course it takes up, in units.
    fn length(self) -> f64 {
        match self {
            Self::Bridge => 1200.0,
            Self::SpringJump | Self::Ledge | Self::Gates | Self::Hairpins => 1800.0,
            Self::DoubleBack | Self::IceBend | Self::Sand | Self::PulsingHoles | Self::Ferry => 2200.0,
            Self::Slalom | Self::BoostJump => 3000.0,
            Self::Descent => 4400.0,
            Self::Mix => MIX.map(Self::length).iter().sum(),
        }
    }
}

const MIX: [Living; 6] =
    [Living::DoubleBack, Living::SpringJump, Living::IceBend, Living::Gates, Living::Bridge, Living::Ledge];

/// A level that is filled in from its start on. Places are given as if each obstacle began at y = 0.
struct Draft {
    dice: Dice,
    /// 1, or −1 for the mirror image.
    side: f64,
    /// Where the present obstacle begins.
    y: f64,
    level: Level,
}

impl Draft {
    fn add(&mut self, family: Living) {
        match family {
            Living::Slalom => self.slalom(),
            Living::DoubleBack => self.double_back(),
            Living::Descent => self.descent(),
            Living::Hairpins => self.hairpins(),
            Living::Ledge => self.ledge(),
            Living::SpringJump => self.spring_jump(),
            Living::BoostJump => self.boost_jump(),
            Living::IceBend => self.ice_bend(),
            Living::Sand => self.sand(),
            Living::Gates => self.gates(),
            Living::PulsingHoles => self.pulsing_holes(),
            Living::Bridge => self.bridge(),
            Living::Ferry => self.ferry(),
            Living::Mix => self.mix(),
        }
    }

    fn slalom(&mut self) {
        for (y, side) in [(400.0, 1.0), (1100.0, -1.0), (1800.0, 1.0), (2500.0, -1.0)] {
            let x = side * self.within(200.0..450.0);
            self.ring(x, y);
        }
    }

    fn double_back(&mut self) {
        let x = self.within(300.0..480.0);
        let near = self.within(300.0..700.0);
        self.trench((0.0, 500.0), (0.0, 1300.0));
        self.ring(x, 1700.0);
        self.ring(-x, near);
    }

    fn descent(&mut self) {
        let height = self.within(900.0..1200.0);
        let x = self.within(150.0..300.0);
        self.bumps(vec![Bump { x: 0.0, y: -RUN_UP, radius: 3400.0, height: -height }]);
        self.ring(x, 2800.0);
        self.trench((-x + 220.0, 3900.0), (SIDE, 3900.0));
        self.trench((-x - 220.0, 3900.0), (-SIDE, 3900.0));
    }

    fn hairpins(&mut self) {
        for (y, side) in [(400.0, 1.0), (900.0, -1.0), (1400.0, 1.0)] {
            let end = self.within(150.0..330.0);
            self.trench((-side * SIDE, y), (side * end, y));
        }
    }

    fn ledge(&mut self) {
        let x = self.within(200.0..350.0);
        let half = self.within(150.0..175.0);
        for side in [-1.0, 1.0] {
            let offset = side * half;
            let corners = [
                (side * SIDE, 400.0),
                (offset - x, 400.0),
                (offset - x, 950.0 - offset),
                (offset + x, 950.0 - offset),
                (offset + x, 1500.0),
                (side * SIDE, 1500.0),
            ];
            corners.windows(2).for_each(|ends| self.trench(ends[0], ends[1]));
        }
    }

    fn spring_jump(&mut self) {
        let radius = self.within(220.0..280.0);
        let x = self.within(200.0..480.0);
        let height = self.within(200.0..300.0);
        self.bumps(across(1000.0, radius, 400.0));
        self.disc(x, 900.0 - radius, 70.0, DiscKind::Spring { height });
    }

    fn boost_jump(&mut self) {
        let radius = self.within(240.0..290.0);
        let x = self.within(200.0..450.0);
        self.bumps(across(1600.0, radius, 400.0));
        self.bumps(vec![Bump { x, y: 1550.0 - radius, radius: 200.0, height: -75.0 }]);
        self.disc(x, 1000.0 - radius, 120.0, DiscKind::Boost { heading: 0.0 });
    }

    fn ice_bend(&mut self) {
        for (y, side) in [(700.0, 1.0), (1600.0, -1.0)] {
            let end = self.within(50.0..200.0);
            self.trench((-side * SIDE, y), (side * end, y));
            self.disc(side * 200.0, y, 600.0, DiscKind::Ice);
        }
    }

    fn sand(&mut self) {
        let x = self.within(0.0..150.0);
        self.disc(x, 600.0, 380.0, DiscKind::Sand);
        self.disc(-x, 1600.0, 400.0, DiscKind::Sand);
        self.ring(-x - 200.0, 1600.0);
    }

    fn gates(&mut self) {
        for (y, side) in [(500.0, 1.0), (1400.0, -1.0)] {
            let x = side * self.within(50.0..200.0);
            self.bumps(line((x - 200.0, y), (-SIDE, y), 110.0, -300.0));
            self.bumps(line((x + 200.0, y), (SIDE, y), 110.0, -300.0));
            let gate = Bump { x: x + 200.0, y, radius: 240.0, height: -600.0 };
            self.movers(vec![gate], Motion::Slide { sweep: DVec2::new(200.0, 0.0) }, 3.0..5.0);
        }
    }

    fn pulsing_holes(&mut self) {
        for y in [400.0, 1100.0, 1800.0] {
            let holes =
                [-560.0, -280.0, 0.0, 280.0, 560.0].map(|x| Bump { x, y, radius: 260.0, height: 250.0 });
            self.movers(holes.to_vec(), Motion::Pulse, 2.5..4.0);
        }
    }

    fn bridge(&mut self) {
        let x = 100.0 * self.within(1.0..3.0);
        self.bumps(across(700.0, 200.0, 150.0));
        self.movers(line((x - 200.0, 700.0), (x + 200.0, 700.0), 200.0, -150.0), Motion::Pulse, 3.0..6.0);
    }

    fn ferry(&mut self) {
        for y in [800.0, 1000.0, 1200.0, 1400.0, 1600.0] {
            self.bumps(across(y, 400.0, 40.0));
        }
        let ferry = Bump { x: self.within(0.0..300.0), y: 1200.0, radius: 400.0, height: -170.0 };
        self.movers(vec![ferry], Motion::Slide { sweep: DVec2::new(0.0, 600.0) }, 6.0..9.0);
    }

    fn mix(&mut self) {
        let mut families = MIX;
        self.dice.shuffle(&mut families);
        for family in families {
            self.side = self.dice.side();
            self.add(family);
            self.y += family.length();
        }
    }

    /// A whole number.
    fn within(&mut self, range: Range<f64>) -> f64 {
        self.dice.within(range).round()
    }

    fn place(&self, x: f64, y: f64) -> DVec2 {
        DVec2::new(x * self.side, y + self.y)
    }

    fn placed(&self, bump: Bump) -> Bump {
        let DVec2 { x, y } = self.place(bump.x, bump.y);
        Bump { x, y, ..bump }
    }

    fn bumps(&mut self, bumps: Vec<Bump>) {
        for bump in bumps {
            self.level.bumps.push(self.placed(bump));
        }
    }

    fn trench(&mut self, from: (f64, f64), to: (f64, f64)) {
        self.bumps(line(from, to, 110.0, 320.0));
    }

    fn ring(&mut self, x: f64, y: f64) {
        let ring = Ring { center: self.place(x, y), radius: self.within(70.0..110.0) };
        self.level.extras.push(Extra::Ring(ring));
    }

    fn disc(&mut self, x: f64, y: f64, radius: f64, kind: DiscKind) {
        self.level.extras.push(Extra::Disc(Disc { center: self.place(x, y), radius, kind }));
    }

    /// They move in step with each other.
    fn movers(&mut self, bumps: Vec<Bump>, motion: Motion, periods: Range<f64>) {
        let period = self.dice.within(periods);
        let phase = self.dice.share();
        for bump in bumps {
            self.level.extras.push(Extra::Mover(Mover { bump: self.placed(bump), motion, period, phase }));
        }
    }
}

#[test]
fn each_is_a_lawful_level_that_its_seed_decides() {
    for family in Living::ALL {
        let level = family.level(3);
        let read_back = crate::level::parse(level.to_dat().as_bytes()).unwrap();
        assert_eq!(read_back.level.extras.len(), level.extras.len(), "{family:?}");
        assert!(level == family.level(3) && level != family.level(4), "{family:?}");
        assert!(!family.course(3).is_plain(), "{family:?}");
    }
}
