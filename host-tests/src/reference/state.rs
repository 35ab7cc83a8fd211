//! A player in doubles, and the result of a tick.

use strafix::{
    BodyId, Buttons, Dir, Event, Grip, Player, Rules, RunPhase, RunTime, Timers, Vec3, units,
};

use super::vector::{Real, Vector, vector};

/// [`Player`], field for field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub position: Vector,
    pub velocity: Vector,
    pub base_velocity: Vector,
    pub ladder_normal: Vector,
    pub water_jump_push: Vector,
    pub eye_z: f64,
    pub gravity_scale: f64,
    pub grip: f64,
    /// In ticks: when the run started, or once it is finished, how long it took.
    pub run_time: f64,
    pub run_phase: RunPhase,
    pub checkpoints: u16,
    pub tick: u32,
    pub timers: Timers,
    pub ground_body: BodyId,
    pub buttons: Buttons,
    pub water_level: u8,
    pub on_ground: bool,
    pub on_ladder: bool,
    pub ducked: bool,
    pub duck_moving: bool,
    pub tuck_pending: bool,
    pub jump_held: bool,
    pub sprinting: bool,
    pub walking: bool,
    pub base_renewed: bool,
    pub noclip: bool,
    pub ducked_out_of: u32,
    pub pushed_off: bool,
}

impl Real for RunTime {
    fn real(self) -> f64 {
        f64::from(self.ticks) + self.fraction.real()
    }
}

impl State {
    pub fn of(player: &Player, rules: &Rules) -> Self {
        let [push_x, push_y] = player.water_jump_push.map(Real::real);
        Self {
            position: player.position.into(),
            velocity: player.velocity.into(),
            base_velocity: player.base_velocity.into(),
            ladder_normal: player.ladder_normal.into(),
            water_jump_push: vector(push_x, push_y, 0.0),
            eye_z: player.eye_height(rules).real(),
            gravity_scale: player.gravity_scale.real(),
            grip: player.grip.real(),
            run_time: player.run.time.real(),
            run_phase: player.run.phase,
            checkpoints: player.run.checkpoints,
            tick: player.tick,
            timers: player.timers,
            ground_body: player.ground_body,
            buttons: player.buttons,
            water_level: player.water_level,
            on_ground: player.on_ground,
            on_ladder: player.on_ladder,
            ducked: player.ducked,
            duck_moving: player.duck_moving,
            tuck_pending: player.tuck_pending,
            jump_held: player.jump_held,
            sprinting: player.sprinting,
            walking: player.walking,
            base_renewed: player.base_renewed,
            noclip: player.noclip,
            ducked_out_of: player.ducked_out_of,
            pushed_off: player.pushed_off,
        }
    }

    /// The nearest [`Player`], with the fields that recordings of the games hold.
    pub fn rounded(&self) -> Player {
        let nearest = |vector: Vector| Vec3::from_f64(vector.to_array());
        Player {
            velocity: nearest(self.velocity),
            ladder_normal: Dir::from_f64(self.ladder_normal.to_array()),
            water_jump_push: [self.water_jump_push.x, self.water_jump_push.y].map(units),
            eye_z: units(self.eye_z),
            grip: Grip::from_num(self.grip),
            timers: self.timers,
            buttons: self.buttons,
            water_level: self.water_level,
            on_ground: self.on_ground,
            on_ladder: self.on_ladder,
            ducked: self.ducked,
            duck_moving: self.duck_moving,
            tuck_pending: self.tuck_pending,
            jump_held: self.jump_held,
            sprinting: self.sprinting,
            walking: self.walking,
            ..Player::at(nearest(self.position))
        }
    }
}

/// Something that a tick can exercise. The tests count them, so that none is starved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mechanic {
    Wall,
    Crease,
    RampRecovery,
    Step,
    Duck,
    Jump,
    Boost,
    Water,
    WaterJump,
    Ladder,
    Trigger,
    BaseVelocity,
    Platform,
    Player,
    Unstick,
    Lip,
    Wedge,
    Kerb,
    DuckedOut,
}

impl Mechanic {
    pub const ALL: [Self; 19] = [
        Self::Wall,
        Self::Crease,
        Self::RampRecovery,
        Self::Step,
        Self::Duck,
        Self::Jump,
        Self::Boost,
        Self::Water,
        Self::WaterJump,
        Self::Ladder,
        Self::Trigger,
        Self::BaseVelocity,
        Self::Platform,
        Self::Player,
        Self::Unstick,
        Self::Lip,
        Self::Wedge,
        Self::Kerb,
        Self::DuckedOut,
    ];
}

/// How a tick ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub state: State,
    pub events: Vec<Event>,
    pub mechanics: Vec<Mechanic>,
}
