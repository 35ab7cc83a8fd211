//! Faults that other character controllers have had. Each holds under `modern`, and under every
//! other preset but those named, whose games do otherwise.

use strafix::{Action, Angle, Input, Preset, Ruleset, TickMs, Vec3};
use strafix_host_tests::generate::{Plan, Role, Shape};
use strafix_host_tests::reference::Real;
use strafix_host_tests::sim::{Level, Sim};

const IDLE: Input = Input::IDLE;
const STILL: [f64; 3] = [0.0; 3];

type Outcome = Result<(), String>;

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}

mod bodies;
mod contact;
mod footing;
mod slopes;
mod tick_rates;
mod triggers;
mod walking;

/// The scenario must hold under all presets but `exceptions`, and must fail under those.
fn holds_except(exceptions: &[&str], scenario: impl Fn(&Ruleset) -> Outcome) {
    let surprise =
        |preset: &Preset| match (scenario(preset.ruleset), exceptions.contains(&preset.name)) {
            (Err(fault), false) => Some(format!("{}: {fault}", preset.name)),
            (Ok(()), true) => Some(format!("{} is no exception", preset.name)),
            _ => None,
        };
    let surprises: Vec<_> = Preset::ALL.iter().filter_map(surprise).collect();
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

/// 64 offsets spread over one tick's travel at `speed`.
fn every_phase(rules: &Ruleset, speed: f64, scenario: impl Fn(f64) -> Outcome) -> Outcome {
    let travel = speed * rules.tick_ms.real() / 1000.0;
    (0..64).try_for_each(|phase| scenario(travel * f64::from(phase) / 64.0))
}

fn level(shapes: impl IntoIterator<Item = Shape>) -> Level {
    Level::new(&Plan::open(shapes))
}

fn floor() -> Shape {
    Shape::block([-4096, -4096, -64], [4096, 4096, 0])
}

/// A slope that rises along +x through the origin.
fn slope(degrees: f64) -> Shape {
    let rise = 1024.0 * degrees.to_radians().tan();
    let side = [[-1024.0, -512.0, -rise], [1024.0, -512.0, rise], [1024.0, -512.0, -rise]];
    Shape::prism(&side.map(Vec3::from_f64), Vec3::whole(0, 1024, 0))
}

/// A solid with this outline in x and z, wide along y.
fn extruded(outline: &[(f64, f64)]) -> Shape {
    let side: Vec<_> = outline.iter().map(|&(x, z)| Vec3::from_f64([x, -4096.0, z])).collect();
    Shape::prism(&side, Vec3::whole(0, 8192, 0))
}

/// Two faces of this steepness that meet along y.
fn gully(degrees: [f64; 2]) -> Level {
    level([-1.0, 1.0].into_iter().zip(degrees).map(|(side, degrees): (f64, f64)| {
        let run = side * 600.0 / degrees.to_radians().tan();
        extruded(&[(0.0, 0.0), (run, 600.0), (run, 0.0)])
    }))
}

fn heading(degrees: f64) -> Input {
    IDLE.yaw(Angle::from_degrees(degrees))
}

/// The presets with surface contact.
const RIDERS: [Ruleset; 4] = [Ruleset::MODERN, Ruleset::SURF, Ruleset::BHOP, Ruleset::AHOP];

fn modern_at_each_tick_rate() -> [Ruleset; 7] {
    [4.0, 7.8125, 10.0, 15.0, 20.0, 31.25, 40.0]
        .map(|tick_ms| Ruleset { tick_ms: TickMs::from_num(tick_ms), ..Ruleset::MODERN })
}

fn half_width(rules: &Ruleset) -> f64 {
    rules.hull.width.real() / 2.0
}

/// A player who has come to rest on the floor at `x`.
fn standing<'a>(level: &'a Level, rules: &Ruleset, x: f64) -> Sim<'a> {
    let mut sim = level.play(rules, [x, 0.0, rules.hull.skin.real()], STILL);
    sim.hold(IDLE, 0.1);
    sim
}

fn trigger(action: Action, near: i32, far: i32) -> Shape {
    Shape::block([near, -512, -2048], [far, 512, 2048]).with(Role::Trigger(action))
}
