//! Every number that decides how the marble feels. Lengths are in field units.
//! Changing one changes every run, so it also needs a new `race::PHYSICS_VERSION`.

pub const TICKS_PER_SECOND: u32 = 120;
/// One tick, in seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

pub const RADIUS: f64 = 20.0;
/// Of a solid sphere of mass 1.
pub const INERTIA: f64 = 0.4 * RADIUS * RADIUS;

/// units/s²
pub const GRAVITY: f64 = 1500.0;
/// units/s². A rolling marble gains 5/7 of it, and can hold still on a slope of `PUSH / GRAVITY`.
pub const PUSH: f64 = 980.0;
/// The speed, in units/s, at which pushing forward has faded to nothing.
pub const PUSH_FADE_SPEED: f64 = 1000.0;
/// The share of the push that acts in the air.
pub const AIR_CONTROL: f64 = 0.25;

/// The share of its speed that a rolling marble loses each second.
pub const ROLLING_DRAG: f64 = 0.15;
/// units/s². Drag alone would never bring the marble to a true stop.
pub const ROLLING_RESISTANCE: f64 = 10.0;
/// The share of its spin about the normal that it loses each second.
pub const TWIST_DRAG: f64 = 2.0;
/// Coulomb's coefficient.
pub const FRICTION: f64 = 0.9;

/// On ice: the push, and Coulomb's coefficient, which is just enough for that push to roll the marble.
pub const ICE_PUSH: f64 = 0.3 * PUSH;
pub const ICE_FRICTION: f64 = 0.06;
/// In sand, these take the place of `ROLLING_DRAG` and `ROLLING_RESISTANCE`.
pub const SAND_DRAG: f64 = 2.0;
pub const SAND_RESISTANCE: f64 = 40.0;
/// A boost adds this many units/s² along its heading, until the marble has this many units/s that way.
pub const BOOST_ACCELERATION: f64 = 6000.0;
pub const BOOST_SPEED: f64 = 1500.0;

/// The share of an impact's speed that comes back.
pub const BOUNCE: f64 = 0.4;
/// Impacts slower than this, in units/s, do not bounce.
pub const BOUNCE_THRESHOLD: f64 = 120.0;
/// Ground that turns by less than this cosine (25°) in a substep is rolled along, not hit.
pub const SAME_SLOPE: f64 = 0.9;

/// Between two marbles: the share of their closing speed that comes back,
pub const KNOCK_BOUNCE: f64 = 0.7;
/// the speed in units/s below which they only lean on each other,
pub const KNOCK_THRESHOLD: f64 = 30.0;
/// and Coulomb's coefficient.
pub const KNOCK_FRICTION: f64 = 0.15;

/// The farthest that the marble moves between two checks for contact.
pub const MAX_SUBSTEP: f64 = 6.0;
/// units/s. It bounds the substeps of a tick after a drop from the tallest hills.
pub const TERMINAL_SPEED: f64 = 8000.0;
