//! Players and what they press.

use strafix::{
    Angle, BodyId, Buttons, Grip, Input, Player, Ratio, Rules, Run, RunPhase, RunTime, Scalar,
    Timers, Vec3,
};

use super::{Draw, Judge, Plan, Range};

/// A player outside every solid, usually just short of the room's first feature, or
/// `index` places back in the queue for it.
pub fn player(
    draw: &mut Draw,
    rules: &Rules,
    plan: &Plan,
    range: Range,
    index: i32,
    tick: u32,
) -> Player {
    let mut player = Player { tick, ..Player::at(plan.spawn.position) };
    if range == Range::Extreme && draw.one_in(3) {
        player = Player { position: player.position, tick, noclip: false, ..any_player(draw) };
    } else {
        let fastest = if range == Range::Extreme { 131_071 } else { 3500 };
        let speed = draw.pick(&[0, 0, 100, 300, 300, 1000, fastest]);
        let velocity = draw.vector(speed);
        player.velocity = if draw.one_in(2) { velocity.horizontal() } else { velocity };
    }

    let judge = Judge::of(plan);
    let back = -rules.hull.width / 2 - draw.scalar(30).abs() - Scalar::ONE / 4;
    let height = if draw.one_in(3) { draw.scalar(120).abs() } else { rules.hull.skin };
    let wanted = Vec3::new(back - rules.hull.width * index, draw.scalar(24), height);
    let is_free = |position: &Vec3| {
        let hull = rules.hull(false).moved(*position).grown(Vec3::splat(rules.hull.skin / 2));
        !judge.is_in_solid(&hull, rules.time_us(player.tick)) && judge.is_in_room(&hull)
    };
    let mut spots = [0, 1, 4, 16, 40, 80].into_iter().map(|rise| wanted + Vec3::whole(0, 0, rise));
    Player { position: spots.find(is_free).unwrap_or(player.position), ..player }
}

/// A player whose every field holds anything that its type allows.
pub fn any_player(draw: &mut Draw) -> Player {
    let vector = |draw: &mut Draw| Vec3::from_bits([(); 3].map(|()| draw.word()));
    let scalar = |draw: &mut Draw| Scalar::from_bits(draw.word());
    let timer = |draw: &mut Draw| if draw.one_in(2) { draw.word() as u32 } else { 0 };
    Player {
        position: vector(draw),
        velocity: vector(draw),
        base_velocity: vector(draw),
        ladder_normal: vector(draw).direction(),
        water_jump_push: [scalar(draw), scalar(draw)],
        eye_z: scalar(draw),
        gravity_scale: scalar(draw),
        tick: draw.word() as u32,
        timers: Timers {
            duck_us: timer(draw),
            tuck_us: timer(draw),
            eye_us: timer(draw),
            water_jump_us: timer(draw),
            ladder_catch_us: timer(draw),
            landing_us: timer(draw),
            coyote_us: timer(draw),
            jump_buffer_us: timer(draw),
            double_jump_us: timer(draw),
        },
        run: Run {
            time: RunTime { ticks: draw.word() as u32, fraction: Ratio::from_bits(draw.word()) },
            checkpoints: draw.word() as u16,
            phase: draw.pick(&[RunPhase::NotStarted, RunPhase::Running, RunPhase::Finished]),
        },
        grip: Grip::from_bits(draw.word() as u16),
        ground_body: BodyId(draw.word() as u16),
        buttons: Buttons::from_bits(draw.int(0..=15) as u8).unwrap_or_default(),
        water_level: draw.word() as u8,
        on_ground: draw.one_in(2),
        on_ladder: draw.one_in(4),
        ducked: draw.one_in(2),
        duck_moving: draw.one_in(2),
        tuck_pending: draw.one_in(2),
        jump_held: draw.one_in(2),
        sprinting: draw.one_in(2),
        walking: draw.one_in(2),
        base_renewed: draw.one_in(2),
        noclip: draw.one_in(8),
        ducked_out_of: draw.word() as u32,
        pushed_off: draw.one_in(2),
    }
}

/// The nearest player that can be saved. A host can set fields to values that no tick gives.
pub fn valid(mut player: Player) -> Player {
    let symmetric = |value: Scalar| value.max(-Scalar::MAX);
    for vector in [&mut player.position, &mut player.velocity, &mut player.base_velocity] {
        *vector = Vec3::new(symmetric(vector.x), symmetric(vector.y), symmetric(vector.z));
    }
    player.water_jump_push = player.water_jump_push.map(symmetric);
    (player.water_level, player.grip) = (player.water_level.min(3), player.grip.min(Grip::ONE));
    player.run.time.fraction =
        player.run.time.fraction.clamp(Ratio::ZERO, Ratio::ONE - Ratio::DELTA);
    player
}

/// Keys held for a few ticks at a time, starting out along +x.
pub fn inputs(draw: &mut Draw, ticks: usize) -> Vec<Input> {
    let mut inputs = Vec::with_capacity(ticks);
    let mut yaw = if draw.one_in(8) { Angle::ZERO } else { Angle(draw.signed(6000) as u16) };
    while inputs.len() < ticks {
        let (mut input, hops) = (held_keys(draw), draw.one_in(6));
        let turn = if draw.one_in(3) { Angle(draw.signed(600) as u16) } else { Angle::ZERO };
        for _ in 0..draw.pick(&[16, 1, 2, 4, 8, 16, 32]) {
            yaw = yaw + turn;
            if hops {
                input.buttons = input.buttons.with(Buttons::JUMP, inputs.len() % 2 == 0);
            }
            inputs.push(input.yaw(yaw));
        }
        if draw.one_in(8) {
            yaw = Angle(draw.int(0..=65535) as u16);
        }
    }
    inputs.truncate(ticks);
    inputs
}

fn held_keys(draw: &mut Draw) -> Input {
    let mut axis =
        |keys: &[i8]| if draw.one_in(8) { draw.int(-128..=127) as i8 } else { draw.pick(keys) };
    let forward = axis(&[127, 127, 127, 127, 0, -127]);
    let (side, up) = (axis(&[0, 0, 0, 127, -127]), axis(&[0]));
    let odds = [(Buttons::JUMP, 5), (Buttons::DUCK, 4), (Buttons::SPRINT, 4), (Buttons::WALK, 10)];
    let hold = |buttons: Buttons, (button, odds)| buttons.with(button, draw.one_in(odds));
    let buttons = odds.into_iter().fold(Buttons::NONE, hold);
    let steepest = draw.pick(&[0, 0, 8000, 20000]);
    Input {
        forward,
        side,
        up,
        buttons,
        pitch: Angle(draw.signed(steepest) as u16),
        yaw: Angle::ZERO,
    }
}
