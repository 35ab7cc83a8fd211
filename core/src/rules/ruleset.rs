//! Every value that movement reads, grouped by mechanic.
//!
//! The number before each is its id, under which replays store it. A new rule joins its group with
//! the next free id, and its raw value 0 must mean "as before". `feel` marks the values that a
//! designer tunes; the rest are quirks, which make a preset match its game.

use super::choices::*;
use super::field::{Kind, Storable};
use super::macros::ruleset;
use crate::math::{Ratio, Scalar, TickMs};

ruleset! {
    /// A game's movement as data. Start from a preset, change what you like, then
    /// [`validate`](Ruleset::validate) it. Lengths are in units and speeds in units per second.
    ///
    /// ```
    /// use strafix::{Ruleset, units};
    /// let mut moon = Ruleset::HL2;
    /// moon.gravity = units(100.0);
    /// moon.jump.auto_hop = true;
    /// moon.set("tick_ms", "7.8125")?;
    /// let rules = moon.validate()?;
    /// # Ok::<(), strafix::RulesError>(())
    /// ```
    Ruleset {
        /// The tick's length in milliseconds; 7.8125 is 128 Hz.
        0 feel => tick_ms: TickMs = 1..=50,
        /// Downward acceleration.
        1 feel => gravity: Scalar = 0..=20000,
        /// When gravity is applied.
        2 => gravity_timing: GravityTiming,
        /// The order of jumping, friction and acceleration.
        3 => order: Order,
        /// The limit of each axis of the velocity; 0 for none.
        4 feel => max_velocity: Scalar = 0..=131071,
        /// Round the velocity to whole units at the end of each tick.
        5 => round_velocity: bool,
        /// Let acceleration slow a player who is already above the wish speed.
        6 => brake_above_limit: bool,
    }

    /// The player's box, and how near it gets to a surface.
    hull: HullRules {
        /// Its size along x and y.
        7 feel => width: Scalar = 2..=256,
        /// Its height when standing.
        8 feel => height: Scalar = 2..=512,
        /// Its height when ducked.
        9 feel => ducked_height: Scalar = 2..=512,
        /// The height of the eyes when standing.
        10 => eye_height: Scalar = 1..=512,
        /// The height of the eyes when ducked.
        11 => ducked_eye_height: Scalar = 1..=512,
        /// The gap left after running into a surface.
        12 => skin: Scalar = 0.0078125..=0.5,
        /// An approach that ends within this gap of a surface hits it.
        13 => reach: Scalar = 0..=0.5,
        /// How the hull meets solids and triggers.
        128 => #[default] contact: Contact,
    }

    /// The top speeds.
    speed: SpeedRules {
        /// How the buttons choose between them.
        14 => gait: Gait,
        /// With no button held.
        15 feel => run: Scalar = 1..=10000,
        /// When walking.
        16 feel => walk: Scalar = 1..=10000,
        /// When sprinting.
        17 feel => sprint: Scalar = 1..=10000,
    }

    /// How the input's axes become a wish.
    keys: KeyRules {
        /// The speed asked for by a full forward or back key.
        18 => forward: Scalar = 0..=10000,
        /// The speed asked for by a full side key.
        19 => side: Scalar = 0..=10000,
        /// The speed asked for by a full up axis.
        20 => up: Scalar = 0..=10000,
        /// How the axes are kept within the top speed.
        21 => limit: KeyLimit,
        /// Where the up axis comes from.
        22 => up_axis: UpAxis,
        /// Scales the axes while the walk button is held.
        23 => walk_scale: Ratio = 0..=1,
        /// The steepest pitch, in steps of 65536 to the turn.
        24 => pitch_limit: u16 = 0..=16384,
    }

    /// Moving on the ground.
    ground: GroundRules {
        /// Wish speeds gained per second.
        25 feel => acceleration: Scalar = 0..=2000,
        /// The acceleration on ground with no grip, which also has no friction.
        26 => slick_acceleration: Scalar = 0..=2000,
        /// Speeds lost per second.
        27 feel => friction: Scalar = 0..=100,
        /// Friction acts as if the player were at least this fast.
        28 feel => stop_speed: Scalar = 0..=10000,
        /// How friction measures speed and what it slows.
        29 => friction_model: FrictionModel,
        /// Scales friction just before a deep drop.
        30 => edge_friction: Scalar = 1..=10,
        /// How far below the feet the probe for a drop starts, as a share of the hull's height.
        31 => edge_probe_drop: Ratio = 0..=1,
        /// A player slower than this after accelerating stops.
        32 => halt_speed: Scalar = 0..=10,
        /// Wish and move along the slope, at undiminished speed.
        33 => follow_slope: bool,
        /// Cut any speed above the top speed at once.
        34 => cap_speed: bool,
        /// The share of the top speed allowed backwards.
        35 => backpedal_share: Ratio = 0..=1,
        /// The backward limit applies above this speed.
        36 => backpedal_above: Scalar = 0..=10000,
        /// Raise the acceleration of a wish too slow to beat friction.
        37 => assist_slow_wish: bool,
    }

    /// Finding and leaving the ground.
    footing: FootingRules {
        /// The least upward part of the normal of ground that can be stood on.
        38 feel => min_normal_z: Ratio = 0.05..=1,
        /// How far below the feet ground is found.
        39 => probe_depth: Scalar = 0.015625..=64,
        /// Test for ground at the start of each tick, as well as after the move.
        40 => test_first: bool,
        /// Without that test, the vertical speed that leaves the ground at the start of a tick.
        41 => launch_speed: Scalar = 0..=131071,
        /// What takes a rising player off the ground.
        42 => lift_off: LiftOff,
        /// The speed that does so.
        43 => lift_off_speed: Scalar = 0..=131071,
        /// What ground under only a quarter of the hull does.
        44 => quarters: Quarters,
        /// What finding the ground does to the velocity.
        45 => landing: Landing,
        /// Whether finding the ground moves the player down to it.
        46 => settle: Settle,
        /// Scales acceleration while rising in the air more slowly than the lift-off speed.
        47 => rising_grip: Ratio = 0.015625..=1,
        /// Keep that reduced grip until landing.
        48 => keep_grip: bool,
        /// A faster fall than this is a hard landing.
        49 => hard_landing_speed: Scalar = 0..=131071,
        /// For this long after a hard landing, walls turn the player but take no speed.
        50 => hard_landing_ms: u16 = 0..=5000,
    }

    /// Moving in the air.
    air: AirRules {
        /// Wish speeds gained per second.
        51 feel => acceleration: Scalar = 0..=2000,
        /// Acceleration stops at this speed along the wish; 0 for the wish speed itself.
        52 feel => speed_cap: Scalar = 0..=10000,
        /// The acceleration against the direction of travel; 0 for the usual one.
        53 => reverse_acceleration: Scalar = 0..=2000,
        /// The acceleration with only a side key held; 0 for the usual one.
        54 => strafe_acceleration: Scalar = 0..=2000,
        /// The wish speed that goes with it.
        55 => strafe_speed: Scalar = 0..=10000,
        /// How fast a forward or back key alone turns the velocity towards the wish.
        56 feel => control: Scalar = 0..=2000,
        /// Above this speed, the wish cannot oppose an axis that has half of it; 0 for never.
        57 => no_braking_above: Scalar = 0..=10000,
    }

    /// Jumping.
    jump: JumpRules {
        /// The upward speed of a jump.
        58 feel => speed: Scalar = 0..=10000,
        /// Whether that speed is added or set.
        59 => launch: Launch,
        /// Take half a tick of gravity off the jump as well.
        60 => extra_gravity: bool,
        /// Fly the same arc at every tick rate, whether it adds or takes extra gravity or not.
        61 => exact_arc: bool,
        /// Holding jump hops again on landing.
        62 feel => auto_hop: bool,
        /// When a press is used up.
        63 => latch: JumpLatch,
        /// The stance that rules out a jump.
        64 => blocked_when: JumpBlock,
        /// A push along the view on take-off.
        65 feel => boost: JumpBoost,
        /// The share of the forward key that it adds, and of the top speed that it allows on top.
        66 => boost_share: Ratio = 0..=1,
        /// That share when sprinting or ducked.
        67 => small_boost_share: Ratio = 0..=1,
        /// A take-off faster than this many top speeds is slowed; 0 for never.
        68 => cap_above: Ratio = 0..=1.999,
        /// It is slowed to this many top speeds.
        69 => cap_to: Ratio = 0..=1.999,
        /// A jump starts this far above the floor; 0 to start where the player is.
        70 => start_height: Scalar = 0..=16,
        /// A jump this soon after another is a double jump.
        71 => double_jump_ms: u16 = 0..=5000,
        /// The upward speed that a double jump adds.
        72 => double_jump_speed: Scalar = 0..=10000,
        /// Coyote time: a player can still jump for this long after losing the ground.
        73 feel => coyote_ms: u16 = 0..=5000,
        /// Jump buffering: a press in the air waits this long for the ground.
        74 feel => buffer_ms: u16 = 0..=5000,
    }

    /// Sliding along what is in the way.
    slide: SlideRules {
        /// The most sweeps in one slide.
        75 => passes: u16 = 1..=8,
        /// How the velocity is turned after a hit.
        76 => planes: SlidePlanes,
        /// Scales the speed that a plane takes away; above 1 bounces a little.
        77 => overclip: Ratio = 1..=1.5,
        /// After clipping, components smaller than this become 0.
        78 => zero_below: Scalar = 0..=1,
        /// Keep the full speed along a crease, however sharp it is.
        79 => normalise_crease: bool,
        /// With jump held, hitting a gentle rise costs no horizontal speed.
        80 => hop_keeps_uphill_speed: bool,
        /// An airborne slide that makes no progress backs off the ramp and tries again.
        81 => ramp_recovery: bool,
    }

    /// Stairs.
    step: StepRules {
        /// The tallest step.
        82 feel => height: Scalar = 0..=128,
        /// How much higher than that a step is tried.
        83 => margin: Scalar = 0..=1,
        /// Which route a blocked move takes.
        84 => route: StepRoute,
        /// Step while airborne too.
        85 => in_air: bool,
        /// How ground that falls away is followed.
        86 => stick: Stick,
    }

    /// Ducking.
    duck: DuckRules {
        /// How ducking and standing up unfold.
        87 => style: DuckStyle,
        /// The time to duck.
        88 => down_ms: u16 = 10..=900,
        /// The time to stand up.
        89 => up_ms: u16 = 10..=900,
        /// The share of the speed left when ducked.
        90 feel => speed_share: Ratio = 0..=1,
        /// How far the feet rise on ducking in the air.
        91 => air_lift: Scalar = 0..=512,
        /// Every jump tucks the legs for this long; 0 for no tuck.
        92 => tuck_ms: u16 = 0..=5000,
        /// Ducking again while standing up completes, and a transition ends only after its time.
        93 => finish_again: bool,
        /// The eyes are lowered to keep this much room above them.
        94 => eye_clearance: Scalar = 0..=64,
    }

    /// The water level, and swimming.
    water: WaterRules {
        /// Where the waist is.
        95 => waist: Waist,
        /// Look at the eyes before the waist.
        96 => eyes_first: bool,
        /// Within a tick, a point this near to the last look reuses its answer.
        97 => reuse_within: Scalar = 0..=8,
        /// Measure the level again before each half of gravity.
        98 => measure_for_gravity: bool,
        /// Wish speeds gained per second.
        99 => acceleration: Scalar = 0..=2000,
        /// Acceleration stops on the whole speed, not on the speed along the wish.
        100 => limit_whole_speed: bool,
        /// The share of the top speed that a swimmer may wish for.
        101 => top_share: Ratio = 0..=1,
        /// Scales the wish speed after that.
        102 => wish_share: Ratio = 0..=1,
        /// The share of the top speed left when wading.
        103 => wade_share: Ratio = 0..=1,
        /// Speeds lost per second.
        104 => drag: Scalar = 0..=100,
        /// Multiply the drag by the water level.
        105 => drag_by_level: bool,
        /// A swimmer slower than this after the drag stops.
        106 => halt_speed: Scalar = 0..=10,
        /// The downward wish with no key held.
        107 => sink_speed: Scalar = 0..=10000,
        /// Jump sets this upward speed; 0 to leave it alone.
        108 => paddle_speed: Scalar = 0..=10000,
        /// What else lifts the wish.
        109 => rise: SwimRise,
        /// How a swimmer moves.
        110 => travel: SwimTravel,
    }

    /// Jumping out of water on to a ledge.
    water_jump: WaterJumpRules {
        /// How the ledge is found and reached.
        111 => style: WaterJumpStyle,
        /// How far ahead the ledge is looked for.
        112 => reach: Scalar = 0..=256,
        /// For the styles with points, the height that must be solid. For a climb, the tallest bank.
        113 => solid_height: Scalar = 0..=512,
        /// For the styles with points, the height that must be empty.
        114 => clear_height: Scalar = 0..=512,
        /// The upward speed.
        115 => up_speed: Scalar = 0..=10000,
        /// The forward speed.
        116 => push_speed: Scalar = 0..=10000,
        /// The longest that it lasts.
        117 => duration_ms: u16 = 1..=5000,
        /// For the styles that hold a push, apply the first half of split gravity.
        118 => half_gravity: bool,
    }

    /// Ladders.
    ladder: LadderRules {
        /// How a ladder is found.
        119 => style: LadderStyle,
        /// From how far it is found.
        120 => reach: Scalar = 0..=64,
        /// From how far a probe keeps hold of it.
        121 => hold_reach: Scalar = 0..=64,
        /// The climbing speed.
        122 feel => speed: Scalar = 0..=10000,
        /// The share of that left with duck held, or for the touch style when ducked.
        123 => ducked_share: Ratio = 0..=1,
        /// The speed of a jump away from it.
        124 => jump_speed: Scalar = 0..=10000,
        /// Its level top face can be grabbed too.
        125 => grab_top: bool,
        /// The share of sideways speed left when heading mostly into it.
        126 => sideways_share: Ratio = 0..=1,
        /// For this long after walking off an edge, a ladder behind is caught.
        127 => catch_ms: u16 = 0..=5000,
    }
}
