//! The clock, the mouse, the camera and the conversions.

use std::time::Duration;

use strafix::host::{Camera, Clock, Frame, Look};
use strafix::{Angle, Bounds, Brush, Collision, Event, Floor, Hit, Input, Player, Preset};
use strafix::{Rules, Ruleset, Spawn, Surface, Sweep, Vec3};

fn quake3() -> Rules {
    Ruleset::QUAKE3.validate().unwrap()
}

#[test]
fn an_hour_of_frames_at_any_rate_gives_an_hour_of_ticks() {
    for frame_us in [1000, 6250, 20_000, 240_000] {
        let mut clock = Clock::new(&quake3());
        let frames = 0..3_600_000_000 / frame_us;
        let ticks: u32 = frames.map(|_| clock.advance(Duration::from_micros(frame_us))).sum();
        assert_eq!((ticks, clock.blend()), (450_000, 0.0));
    }
}

#[test]
fn a_stall_is_not_caught_up() {
    assert_eq!(Clock::new(&quake3()).advance(Duration::MAX), 31);
}

#[test]
fn mouse_movement_finer_than_an_angle_adds_up() {
    let mut look = Look { degrees_per_count: 0.001, ..Look::default() };
    (0..45_000).for_each(|_| look.turn(-1.0, 1.0, &quake3()));
    look.turn(f64::NAN, 0.0, &quake3());
    let input = look.aim(Input::IDLE);
    assert_eq!((input.yaw, input.pitch), (Angle::degrees(45), Angle::degrees(45)));
}

#[test]
fn the_pitch_stops_at_the_limit_and_comes_straight_back() {
    let mut look = Look { degrees_per_count: 1.0, ..Look::default() };
    look.turn(0.0, 1e9, &quake3());
    assert_eq!(look.aim(Input::IDLE).pitch, Angle(quake3().keys.pitch_limit));
    look.turn(0.0, -80.0, &quake3());
    assert!(look.pitch < 10.1);
}

#[test]
fn a_teleport_turns_the_view_and_cuts_the_camera() {
    let (rules, events) = (quake3(), [Event::Teleported { yaw: Angle::QUARTER }]);
    let (mut look, mut camera) = (Look::default(), Camera::new(&Player::at(Vec3::ZERO), &rules));
    look.follow(&events);
    camera.follow(&Player::at(Vec3::whole(900, 0, 0)), &events, &rules);
    assert_eq!((look.yaw, camera.eye(0.0).x.to_num()), (90.0, 900));
}

struct Ledge;

impl Collision for Ledge {
    fn sweep(&self, sweep: &Sweep) -> Hit {
        let ledge = Bounds::new(Vec3::whole(100, -99, 0), Vec3::whole(9999, 99, 16));
        sweep.through([Floor::BOUNDS, ledge].map(|bounds| Brush::cuboid(bounds, Surface::SOLID)))
    }
}

#[test]
fn the_camera_eases_over_a_step_or_a_duck_and_ends_at_the_eyes() {
    for preset in Preset::ALL {
        for input in [Input::IDLE.forward(), Input::IDLE.duck()] {
            let rules = preset.ruleset.validate().unwrap();
            let mut player = Player::spawned(Spawn::default(), &rules, &Ledge);
            let mut camera = Camera::new(&player, &rules);
            let first = camera.eye(0.0);
            for _ in 0..300 {
                let events = player.step(input, &rules, &Ledge);
                camera.follow(&player, &events, &rules);
                let rise = camera.eye(1.0).z - camera.eye(0.0).z;
                assert!(rise.abs() < 6, "{}: {rise}", preset.name);
            }
            assert_eq!(camera.eye(1.0), player.position.raised(player.eye_height(&rules)));
            assert!(input.forward == 0 || camera.eye(1.0).z - first.z > 15, "{}", preset.name);
        }
    }
}

#[test]
fn a_camera_looks_where_the_player_does_in_every_frame() {
    let cross = |a: [f32; 3], b: [f32; 3]| {
        [(1, 2), (2, 0), (0, 1)].map(|(first, second)| a[first] * b[second] - a[second] * b[first])
    };
    for frame in [Frame::Z_UP, Frame::Y_UP, Frame::Z_UP_METRES, Frame::Y_UP_METRES] {
        let [x, y, z, w] = frame.camera_rotation(30.0, 60.0);
        let turned = |vector: [f32; 3]| {
            let once = cross([x, y, z], vector);
            let twice = cross([x, y, z], once);
            let turned = [0, 1, 2].map(|axis| vector[axis] + 2.0 * (w * once[axis] + twice[axis]));
            frame.from_host(turned.map(|part| part * 1000.0 / frame.scale as f32))
        };
        assert!((turned([0.0, 0.0, -1.0]) - Vec3::whole(433, 250, -866)).length() < 0.5);
        assert!((turned([1.0, 0.0, 0.0]) - Vec3::whole(500, -866, 0)).length() < 0.5);
    }
}

#[test]
fn vectors_come_back_from_the_host() {
    let vector = Vec3::from_f64([100.5, -2.25, 72.0]);
    for frame in [Frame::Z_UP, Frame::Y_UP, Frame::Z_UP_METRES, Frame::Y_UP_METRES] {
        assert_eq!(frame.from_host(frame.to_host::<[f32; 3]>(vector)), vector);
    }
    assert_eq!(<[f32; 3]>::from(vector), [100.5, -2.25, 72.0]);
    #[cfg(feature = "glam")]
    assert_eq!(Vec3::from(glam::Vec3::from(vector) * 2.0), vector + vector);
    #[cfg(feature = "mint")]
    assert_eq!(mint::Point3::<f64>::from(vector), mint::Point3 { x: 100.5, y: -2.25, z: 72.0 });
}
