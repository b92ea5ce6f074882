//! Settles each frame's scale from the settings, the frame rate and the limit on work,
//! and feeds back what each frame cost, as well as the adapter can tell.

use std::sync::{Arc, Weak};
use std::time::Duration;

use glam::UVec2;

use super::graphics::Drawn;
use super::resolution::{Cost, Resolution, Step};
use super::workload::Workload;
use crate::render::gpu::Gpu;
use crate::render::{Quality, Terrain};
use crate::screens::ViewScene;
use crate::store::settings::ResolutionScale;

/// A GPU's frame that is late waits a whole refresh, so its time is taken as this much longer.
const HEADROOM: f64 = 1.15;

/// What a choice of resolution holds for.
#[derive(Clone, Copy, PartialEq)]
pub struct ScaleConditions {
    pub size: UVec2,
    pub quality: Quality,
    pub refresh: Duration,
}

/// Of a frame that followed a moving one.
#[derive(Clone, Copy)]
pub struct Times {
    pub since_last: Duration,
    pub cpu: Duration,
    /// With the wait for the driver, which in software is the drawing itself.
    pub whole: Duration,
}

pub struct Scaling {
    pub workload: Workload,
    is_software: bool,
    resolution: Resolution,
    conditions: Option<ScaleConditions>,
    terrain: Weak<Terrain>,
}

impl Scaling {
    pub fn new(is_software: bool) -> Self {
        let workload = Workload::new(is_software);
        Self {
            workload,
            is_software,
            resolution: Resolution::default(),
            conditions: None,
            terrain: Weak::new(),
        }
    }

    /// The renderer goes coarser still if this would be more than the workload allows.
    pub fn step_for(
        &mut self,
        views: &[ViewScene],
        conditions: ScaleConditions,
        setting: ResolutionScale,
    ) -> Step {
        let best =
            Step { scale: conditions.quality.best_scale(), has_effects: conditions.quality.has_effects() };
        if self.conditions.replace(conditions) != Some(conditions) {
            self.resolution = Resolution::new(conditions.size, best, conditions.refresh);
        }
        if let Some(ViewScene::Course(scene)) = views.first()
            && self.terrain.as_ptr() != Arc::as_ptr(&scene.terrain)
        {
            self.terrain = Arc::downgrade(&scene.terrain);
            self.resolution.begin_level();
        }
        match setting {
            ResolutionScale::Auto => self.resolution.step(),
            ResolutionScale::Fixed(share) if share < 1.0 => Step { scale: share.into(), ..best },
            ResolutionScale::Fixed(_) => best,
        }
    }

    pub fn add_frame(&mut self, drawn: Drawn, times: Times) {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
        let from_scale = |scale: f64| (self.resolution.step().scale / scale).powi(2);
        let cost = if self.is_software && Gpu::CAN_BE_WAITED_FOR {
            let drawing = drawn.previous.map_or(Duration::ZERO, |frame| frame.cost);
            Cost::Exactly(milliseconds(times.whole.max(drawing)) * from_scale(drawn.effort.scale))
        } else if let Some(reading) = drawn.reading {
            // With one frame in flight, the processor's share and the GPU's come one after the other.
            Cost::Exactly(
                HEADROOM * (milliseconds(times.cpu) + reading.milliseconds * from_scale(reading.scale)),
            )
        } else {
            Cost::AtMost(milliseconds(times.since_last) * from_scale(drawn.effort.scale))
        };
        self.resolution.add_frame(cost);
    }
}
