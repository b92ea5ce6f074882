//! The variants of the course's shaders: which there are, and the entry points and constants of each.

use super::terrain::cells::INLINE_COUNTS;
use super::tiles::Shading;
use super::{Quality, decals, shapes};

/// What a pipeline draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Job {
    Cell(CellJob),
    Decal(decals::Kind),
    Shade { shading: Shading, has_decals: bool },
    Mirror,
    Bloom(BloomStep),
    Compose { has_mirrors: bool },
    Shape(shapes::Kind),
    Weather,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CellJob {
    /// With this many bumps, which is one of [`INLINE_COUNTS`].
    Inline(usize),
    Listed,
    Side,
    Platform,
    Plain,
    Pool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BloomStep {
    Source,
    Down,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub job: Job,
    has_effects: bool,
}

impl Job {
    fn all() -> Vec<Self> {
        use CellJob::*;
        let inline = INLINE_COUNTS[1..].iter().map(|&count| Inline(count));
        let mut jobs = Vec::from_iter(inline.chain([Listed, Side, Platform, Plain, Pool]).map(Self::Cell));
        jobs.extend(decals::Kind::ALL.map(Self::Decal));
        for shading in Shading::ALL {
            jobs.push(Self::Shade { shading, has_decals: false });
            jobs.extend(shading.can_have_decals().then_some(Self::Shade { shading, has_decals: true }));
        }
        jobs.push(Self::Mirror);
        jobs.extend([BloomStep::Source, BloomStep::Down, BloomStep::Up].map(Self::Bloom));
        jobs.extend([false, true].map(|has_mirrors| Self::Compose { has_mirrors }));
        jobs.extend(shapes::Kind::ALL.map(Self::Shape));
        jobs.push(Self::Weather);
        jobs
    }

    fn is_an_effect(self) -> bool {
        matches!(
            self,
            Self::Mirror | Self::Bloom(_) | Self::Compose { .. } | Self::Shape(shapes::Kind::Image)
        )
    }

    fn changes_with_effects(self) -> bool {
        matches!(
            self,
            Self::Shade { .. } | Self::Decal(decals::Kind::Hill) | Self::Shape(shapes::Kind::Marble)
        )
    }
}

impl Recipe {
    pub fn new(job: Job, has_effects: bool) -> Self {
        // One pipeline draws both.
        let job = if job == Job::Cell(CellJob::Pool) { Job::Cell(CellJob::Plain) } else { job };
        Self { job, has_effects: job.is_an_effect() || (has_effects && job.changes_with_effects()) }
    }

    /// A preset with effects can also do without them.
    pub fn all(quality: Quality) -> Vec<Self> {
        let both = |job| [false, true].map(|has_effects| Self::new(job, has_effects));
        let mut recipes: Vec<Self> = Job::all().into_iter().flat_map(both).collect();
        recipes.dedup();
        recipes.retain(|recipe| quality.has_effects() || !recipe.has_effects);
        recipes
    }

    pub fn has_effects(self) -> bool {
        self.has_effects
    }

    pub fn is_for_extras(self) -> bool {
        use shapes::Kind::{Barrier, Column};
        matches!(self.job, Job::Decal(_) | Job::Shade { has_decals: true, .. } | Job::Shape(Column | Barrier))
    }

    pub fn vertex(self) -> &'static str {
        match self.job {
            Job::Cell(_) => "cell_corner",
            Job::Decal(_) => "decal_corner",
            Job::Shade { .. } | Job::Mirror | Job::Compose { .. } => "region_corner",
            Job::Bloom(_) => "fill_corner",
            Job::Shape(_) => "shape_corner",
            Job::Weather => "mote_corner",
        }
    }

    pub fn fragment(self) -> &'static str {
        match self.job {
            Job::Cell(CellJob::Inline(_) | CellJob::Listed) => "bumpy",
            Job::Cell(CellJob::Side) => "field_side",
            Job::Cell(CellJob::Platform) => "platform",
            Job::Cell(CellJob::Plain | CellJob::Pool) => "level",
            Job::Decal(kind) => kind.shader(),
            Job::Shade { shading, .. } => shading.shader(),
            Job::Mirror => "mirror",
            Job::Bloom(BloomStep::Source) => "bloom_source",
            Job::Bloom(BloomStep::Down | BloomStep::Up) => "blur",
            Job::Compose { .. } => "compose",
            Job::Shape(kind) => kind.shader(),
            Job::Weather => "mote",
        }
    }

    pub fn constants(self) -> Vec<(&'static str, f64)> {
        let mut constants = vec![("EFFECTS", self.has_effects.into())];
        match self.job {
            Job::Cell(CellJob::Inline(count)) => constants.push(("INLINE", count as f64)),
            Job::Cell(CellJob::Listed | CellJob::Side) => constants.push(("LISTED", 1.0)),
            Job::Shape(shapes::Kind::Marble) => constants.push(("LISTED", self.has_effects.into())),
            Job::Compose { has_mirrors } => constants.push(("WITH_MIRRORS", has_mirrors.into())),
            Job::Shade { shading, has_decals } => constants.extend([
                ("WITH_BUMPS", shading.has_bumps().into()),
                ("WITH_SKY", shading.has_sky().into()),
                ("WITH_SCENERY", (shading == Shading::Scenery).into()),
                ("WITH_DECALS", has_decals.into()),
            ]),
            _ => {}
        }
        constants
    }
}
