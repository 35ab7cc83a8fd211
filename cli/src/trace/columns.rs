//! The state columns, and the part of a player that each one holds.

use strafix::rules::{DuckStyle, WaterJumpStyle};
use strafix::{BodyId, Buttons, Grip, Player, Rules, RunPhase, Scalar, ratio, units};

/// What a column's numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    /// 0 up to this, compared exactly: a flag or a small state.
    Flag(u8),
    /// A whole number from 0 up to this.
    Count(u32),
    /// A coordinate or a speed.
    Units,
    Milliseconds,
    Seconds,
    /// From 0 to 1.
    Share,
    /// Part of a direction.
    Component,
}

impl Unit {
    /// How many decimals give back the exact bits.
    pub fn decimals(self) -> u32 {
        match self {
            Self::Flag(_) | Self::Count(_) => 0,
            Self::Milliseconds => 3,
            Self::Units => 5,
            Self::Seconds => 6,
            Self::Share | Self::Component => 10,
        }
    }

    pub fn range(self) -> (f64, f64) {
        const LONGEST_TIMER_S: f64 = u32::MAX as f64 / 1e6;
        match self {
            Self::Flag(max) => (0.0, max.into()),
            Self::Count(max) => (0.0, max.into()),
            Self::Units => (-131_072.0, 131_072.0),
            // The games let some timers run below zero, which means the same as zero.
            Self::Milliseconds => (-1e3 * LONGEST_TIMER_S, 1e3 * LONGEST_TIMER_S),
            Self::Seconds => (-LONGEST_TIMER_S, LONGEST_TIMER_S),
            Self::Share => (0.0, 1.0),
            Self::Component => (-1.001, 1.001),
        }
    }
}

/// A player being filled in from a row. A normal is valid only once all three parts are known.
pub(super) struct Draft<'a> {
    pub player: Player,
    pub ladder_normal: [f64; 3],
    pub rules: &'a Rules,
}

pub(super) struct Column {
    pub name: &'static str,
    pub unit: Unit,
    pub get: fn(&Player, &Rules) -> f64,
    pub set: fn(&mut Draft<'_>, f64),
    /// Some games spell a field their own way. Every spelling is read, and the game's is written.
    pub written: fn(&Rules) -> bool,
}

impl Column {
    const fn new(
        name: &'static str,
        unit: Unit,
        get: fn(&Player, &Rules) -> f64,
        set: fn(&mut Draft<'_>, f64),
    ) -> Self {
        Self { name, unit, get, set, written: |_| true }
    }

    const fn only_if(self, written: fn(&Rules) -> bool) -> Self {
        Self { written, ..self }
    }
}

macro_rules! column {
    ($name:literal, $unit:expr, [$($field:tt)+], $get:expr, $set:expr) => {
        Column::new(
            $name,
            $unit,
            |player, _| $get(player.$($field)+),
            |draft, value| draft.player.$($field)+ = $set(value),
        )
    };
    ($name:literal: flag $($field:tt)+) => {
        column!($name, Unit::Flag(1), [$($field)+], f64::from, |value| value != 0.0)
    };
    ($name:literal: units $($field:tt)+) => {
        column!($name, Unit::Units, [$($field)+], Scalar::to_num::<f64>, units)
    };
    ($name:literal: ms $($field:tt)+) => {
        column!($name, Unit::Milliseconds, [$($field)+], milliseconds, |ms| microseconds(ms / 1e3))
    };
    ($name:literal: seconds $($field:tt)+) => {
        column!($name, Unit::Seconds, [$($field)+], |us| milliseconds(us) / 1e3, microseconds)
    };
    ($name:literal: count $type:ident $($field:tt)+) => {
        column!($name, Unit::Count($type::MAX as _), [$($field)+], f64::from, |n| n as $type)
    };
    ($name:literal: ladder $axis:literal) => {
        Column::new(
            $name,
            Unit::Component,
            |player, _| player.ladder_normal.to_f64()[$axis],
            |draft, value| draft.ladder_normal[$axis] = value,
        )
    };
}

/// Position and velocity come first. Columns are applied in this order.
pub(super) const COLUMNS: &[Column] = &[
    column!("x": units position.x),
    column!("y": units position.y),
    column!("z": units position.z),
    column!("vx": units velocity.x),
    column!("vy": units velocity.y),
    column!("vz": units velocity.z),
    column!("on_ground": flag on_ground),
    column!("ducked": flag ducked),
    column!("duck_moving": flag duck_moving).only_if(|rules| !ducks_about_centre(rules)),
    column!("ducking": flag duck_moving).only_if(ducks_about_centre),
    Column::new("duck_held", Unit::Flag(1), duck_held, set_duck_held).only_if(ducks_about_centre),
    column!("duck_ms": ms timers.duck_us),
    column!("tuck_ms": ms timers.tuck_us),
    column!("tuck_pending": flag tuck_pending),
    column!("eye_ms": ms timers.eye_us),
    Column::new("eye_z", Unit::Units, eye_z, |draft, z| draft.player.eye_z = units(z))
        .only_if(|rules| !ducks_about_centre(rules)),
    Column::new("eye", Unit::Units, eye_from_centre, set_eye_from_centre)
        .only_if(ducks_about_centre),
    column!("friction", Unit::Share, [grip], Grip::to_num::<f64>, Grip::saturating_from_num),
    column!("water_level", Unit::Flag(3), [water_level], f64::from, |level| level as u8),
    column!("water_jump_ms": ms timers.water_jump_us)
        .only_if(|rules| !counts_seconds(rules) && !shares_one_timer(rules)),
    column!("water_jump_s": seconds timers.water_jump_us).only_if(counts_seconds),
    Column::new("timer_ms", Unit::Milliseconds, shared_timer, set_shared_timer)
        .only_if(shares_one_timer),
    Column::new("water_jump", Unit::Flag(1), water_jump, set_water_jump).only_if(shares_one_timer),
    column!("water_jump_vx": units water_jump_push[0]),
    column!("water_jump_vy": units water_jump_push[1]),
    column!("on_ladder": flag on_ladder),
    column!("ladder_nx": ladder 0),
    column!("ladder_ny": ladder 1),
    column!("ladder_nz": ladder 2),
    column!("sprinting": flag sprinting),
    column!("walking": flag walking),
    column!("ladder_grab_s": seconds timers.ladder_catch_us),
    column!("jump_held": flag jump_held),
    column!("landing_ms": ms timers.landing_us),
    column!("coyote_ms": ms timers.coyote_us),
    column!("jump_buffer_ms": ms timers.jump_buffer_us),
    column!("double_jump_ms": ms timers.double_jump_us),
    column!("base_vx": units base_velocity.x),
    column!("base_vy": units base_velocity.y),
    column!("base_vz": units base_velocity.z),
    column!("base_renewed": flag base_renewed),
    column!("gravity_scale": units gravity_scale),
    column!("ground_body", Unit::Count(0xffff), [ground_body], body_number, |n| BodyId(n as u16)),
    column!("noclip": flag noclip),
    column!("run_phase", Unit::Flag(2), [run.phase], |phase| f64::from(phase as u8), run_phase),
    column!("run_checkpoints": count u16 run.checkpoints),
    column!("run_ticks": count u32 run.time.ticks),
    column!("run_fraction", Unit::Share, [run.time.fraction], strafix::Ratio::to_num, below_one),
    column!("tick": count u32 tick),
    column!("ducked_out_of": count u32 ducked_out_of),
    column!("pushed_off": flag pushed_off),
];

pub(super) fn index_of(name: &str) -> Option<usize> {
    COLUMNS.iter().position(|column| column.name == name)
}

fn ducks_about_centre(rules: &Rules) -> bool {
    rules.duck.style == DuckStyle::TimedDown
}

fn counts_seconds(rules: &Rules) -> bool {
    rules.water_jump.style == WaterJumpStyle::PointsThenCoast
}

fn shares_one_timer(rules: &Rules) -> bool {
    rules.water_jump.style == WaterJumpStyle::PointsThenFly
}

fn milliseconds(microseconds: u32) -> f64 {
    f64::from(microseconds) / 1e3
}

fn microseconds(seconds: f64) -> u32 {
    (seconds * 1e6).round() as u32
}

fn body_number(body: BodyId) -> f64 {
    body.0.into()
}

fn run_phase(number: f64) -> RunPhase {
    [RunPhase::NotStarted, RunPhase::Running, RunPhase::Finished][number as usize]
}

fn below_one(fraction: f64) -> strafix::Ratio {
    ratio(fraction.min(1.0 - 1e-9))
}

fn duck_held(player: &Player, _: &Rules) -> f64 {
    player.buttons.contains(Buttons::DUCK).into()
}

fn set_duck_held(draft: &mut Draft<'_>, held: f64) {
    draft.player.buttons = draft.player.buttons.with(Buttons::DUCK, held != 0.0);
}

fn eye_z(player: &Player, rules: &Rules) -> f64 {
    player.eye_height(rules).to_num()
}

fn half_height(player: &Player, rules: &Rules) -> f64 {
    rules.hull(player.ducked).max.z.to_num::<f64>() / 2.0
}

fn eye_from_centre(player: &Player, rules: &Rules) -> f64 {
    eye_z(player, rules) - half_height(player, rules)
}

fn set_eye_from_centre(draft: &mut Draft<'_>, eye: f64) {
    draft.player.eye_z = units(eye + half_height(&draft.player, draft.rules));
}

fn shared_timer(Player { timers, .. }: &Player, _: &Rules) -> f64 {
    milliseconds(if timers.water_jump_us > 0 { timers.water_jump_us } else { timers.landing_us })
}

fn set_shared_timer(draft: &mut Draft<'_>, ms: f64) {
    draft.player.timers.landing_us = microseconds(ms / 1e3);
    draft.player.timers.water_jump_us = 0;
}

fn water_jump(player: &Player, _: &Rules) -> f64 {
    (player.timers.water_jump_us > 0).into()
}

/// The flag says that the shared timer, already read as a landing's, is a water jump's.
fn set_water_jump(draft: &mut Draft<'_>, jumping: f64) {
    let timers = &mut draft.player.timers;
    if jumping != 0.0 && timers.water_jump_us == 0 {
        timers.water_jump_us = std::mem::take(&mut timers.landing_us);
    }
}
