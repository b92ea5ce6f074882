//! The viewer's cameras on the five levels and on moving ground: what they see, and that they stay in the open.

use std::sync::Arc;

use super::*;
use crate::base::dice::Dice;
use crate::store::author_runs;
use crate::store::replay::Replay;
use crate::store::testing::run;
use crate::view::camera::{Lens, is_in_sight};
use crate::view::source::RecordedRace;
use crate::view::testing::field_with;

const FRAME: f64 = 0.05;

struct Watching {
    replay: Arc<Replay>,
    race: RecordedRace,
    camera: ReplayCamera,
    lens: Lens,
}

impl Watching {
    fn new(replay: Replay, kind: CameraKind) -> Self {
        let replay = Arc::new(replay);
        let race = RecordedRace::new(Arc::clone(&replay), Lens::default());
        let mut camera = ReplayCamera::default();
        while camera.kind() != kind {
            camera.switch(race.view(), &replay.trajectory);
        }
        Self { replay, race, camera, lens: Lens::default() }
    }

    /// The eye must be clear of the ground after it.
    fn frame(&mut self, seconds: f64, steering: Steering) -> Camera {
        let _ = self.race.advance(seconds, self.lens);
        self.camera.update(self.race.view(), &self.replay.trajectory, steering);
        let camera = self.camera.camera(self.race.view());
        let ground = self.race.view().ground();
        let floor = ground.height(camera.eye.xy().clamp(-FIELD, FIELD));
        assert!(camera.eye.z > floor + 20.0, "{camera:?} over {floor} at {} s", self.race.seconds());
        camera
    }
}

/// The five levels' own runs, and one between tall hills that slide and swell.
fn runs() -> impl Iterator<Item = Replay> {
    let rows = "start 0 2000\nslide 420 3200 380 -500 0 600 4\npulse -420 4600 380 -700 3\npulse 420 5200 380 -700 3";
    (0..5).map(author_runs::built_in).chain([run(&field_with(rows), 0)])
}

#[test]
fn trackside_cameras_stand_still_cut_and_see_the_marble() {
    for replay in runs() {
        let mut watching = Watching::new(replay, CameraKind::Trackside);
        let mut eyes = Vec::new();
        let mut hidden = 0;
        while !watching.race.is_over() {
            let Camera { eye, target, .. } = watching.frame(FRAME, Steering::default());
            assert!(target.distance(watching.race.pose().position) < 20.0 && eye.distance(target) < 2200.0);
            hidden += usize::from(!is_in_sight(&watching.race.view().ground(), eye, target));
            eyes.push(eye);
        }
        assert!(hidden * 50 <= eyes.len(), "hidden in {hidden} of {} frames", eyes.len());
        let shots = Vec::from_iter(eyes.chunk_by(|one, next| one == next).map(<[_]>::len));
        assert!(shots.len() > 1 && shots.iter().all(|&frames| frames as f64 * FRAME > 1.0), "{shots:?}");
    }
}

#[test]
fn seeking_finds_the_same_trackside_camera_and_reduced_motion_stops_its_zoom() {
    let mut watching = Watching::new(author_runs::built_in(1), CameraKind::Trackside);
    let played = Vec::from_iter((0..200).map(|_| watching.frame(FRAME, Steering::default())));
    assert!(played.iter().any(|camera| camera.fov < 30.0));
    watching.lens.is_calm = true;
    for frame in [150, 30, 90] {
        watching.race.seek((frame + 1) as f64 * FRAME, watching.lens);
        let sought = watching.frame(0.0, Steering::default());
        assert_eq!((sought.eye, sought.fov), (played[frame].eye, watching.lens.fov));
    }
}

#[test]
fn no_steering_takes_a_camera_into_the_ground_or_far_away() {
    let mut dice = Dice::from_seed(1);
    for kind in [CameraKind::Orbit, CameraKind::Free] {
        for replay in runs() {
            let mut watching = Watching::new(replay, kind);
            for _ in 0..30 {
                let [x, y, steps] = [(); 3].map(|()| dice.index(3) as f64 - 1.0);
                let steering = Steering { push: FRAME * DVec2::new(x, y), steps, ..Steering::default() };
                for _ in 0..12 {
                    let camera = watching.frame(FRAME, steering);
                    assert!(camera.eye.xy().abs().cmplt(FIELD + 3400.0).all() && camera.eye.z < 4000.0);
                    assert!((camera.target - camera.eye).xy().length() > 1.0, "{camera:?}");
                }
            }
        }
    }
}
