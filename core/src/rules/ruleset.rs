//! Every value that movement reads, grouped by mechanic.
//!
//! Replays store the values in this order, so new ones go at the end of the last group.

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
        tick_ms: TickMs = 1..=50,
        /// Downward acceleration.
        gravity: Scalar = 0..=20000,
        /// When gravity is applied.
        gravity_timing: GravityTiming,
        /// The order of jumping, friction and acceleration.
        order: Order,
        /// The limit of each axis of the velocity; 0 for none.
        max_velocity: Scalar = 0..=131071,
        /// Round the velocity to whole units at the end of each tick.
        round_velocity: bool,
        /// Let acceleration slow a player who is already above the wish speed.
        brake_above_limit: bool,
    }

    /// The player's box, and how near it gets to a surface.
    hull: HullRules {
        /// Its size along x and y.
        width: Scalar = 2..=256,
        /// Its height when standing.
        height: Scalar = 2..=512,
        /// Its height when ducked.
        ducked_height: Scalar = 2..=512,
        /// The height of the eyes when standing.
        eye_height: Scalar = 1..=512,
        /// The height of the eyes when ducked.
        ducked_eye_height: Scalar = 1..=512,
        /// The gap left after running into a surface.
        skin: Scalar = 0.0078125..=0.5,
        /// An approach that ends within this gap of a surface hits it.
        reach: Scalar = 0..=0.5,
    }

    /// The top speeds.
    speed: SpeedRules {
        /// How the buttons choose between them.
        gait: Gait,
        /// With no button held.
        run: Scalar = 1..=10000,
        /// When walking.
        walk: Scalar = 1..=10000,
        /// When sprinting.
        sprint: Scalar = 1..=10000,
    }

    /// How the input's axes become a wish.
    keys: KeyRules {
        /// The speed asked for by a full forward or back key.
        forward: Scalar = 0..=10000,
        /// The speed asked for by a full side key.
        side: Scalar = 0..=10000,
        /// The speed asked for by a full up axis.
        up: Scalar = 0..=10000,
        /// How the axes are kept within the top speed.
        limit: KeyLimit,
        /// Where the up axis comes from.
        up_axis: UpAxis,
        /// Scales the axes while the walk button is held.
        walk_scale: Ratio = 0..=1,
        /// The steepest pitch, in steps of 65536 to the turn.
        pitch_limit: u16 = 0..=16384,
    }

    /// Moving on the ground.
    ground: GroundRules {
        /// Wish speeds gained per second.
        acceleration: Scalar = 0..=2000,
        /// The acceleration on ground with no grip, which also has no friction.
        slick_acceleration: Scalar = 0..=2000,
        /// Speeds lost per second.
        friction: Scalar = 0..=100,
        /// Friction acts as if the player were at least this fast.
        stop_speed: Scalar = 0..=10000,
        /// How friction measures speed and what it slows.
        friction_model: FrictionModel,
        /// Scales friction just before a deep drop.
        edge_friction: Scalar = 1..=10,
        /// How far below the feet the probe for a drop starts, as a share of the hull's height.
        edge_probe_drop: Ratio = 0..=1,
        /// A player slower than this after accelerating stops.
        halt_speed: Scalar = 0..=10,
        /// Wish and move along the slope, at undiminished speed.
        follow_slope: bool,
        /// Cut any speed above the top speed at once.
        cap_speed: bool,
        /// The share of the top speed allowed backwards.
        backpedal_share: Ratio = 0..=1,
        /// The backward limit applies above this speed.
        backpedal_above: Scalar = 0..=10000,
        /// Raise the acceleration of a wish too slow to beat friction.
        assist_slow_wish: bool,
    }

    /// Finding and leaving the ground.
    footing: FootingRules {
        /// The least upward part of the normal of ground that can be stood on.
        min_normal_z: Ratio = 0.05..=1,
        /// How far below the feet ground is found.
        probe_depth: Scalar = 0.015625..=64,
        /// Test for ground at the start of each tick, as well as after the move.
        test_first: bool,
        /// Without that test, the vertical speed that leaves the ground at the start of a tick.
        launch_speed: Scalar = 0..=131071,
        /// What takes a rising player off the ground.
        lift_off: LiftOff,
        /// The speed that does so.
        lift_off_speed: Scalar = 0..=131071,
        /// What ground under only a quarter of the hull does.
        quarters: Quarters,
        /// What finding the ground does to the velocity.
        landing: Landing,
        /// Whether finding the ground moves the player down to it.
        settle: Settle,
        /// Scales acceleration while rising in the air more slowly than the lift-off speed.
        rising_grip: Ratio = 0.015625..=1,
        /// Keep that reduced grip until landing.
        keep_grip: bool,
        /// A faster fall than this is a hard landing.
        hard_landing_speed: Scalar = 0..=131071,
        /// For this long after a hard landing, walls turn the player but take no speed.
        hard_landing_ms: u16 = 0..=5000,
    }

    /// Moving in the air.
    air: AirRules {
        /// Wish speeds gained per second.
        acceleration: Scalar = 0..=2000,
        /// Acceleration stops at this speed along the wish; 0 for the wish speed itself.
        speed_cap: Scalar = 0..=10000,
        /// The acceleration against the direction of travel; 0 for the usual one.
        reverse_acceleration: Scalar = 0..=2000,
        /// The acceleration with only a side key held; 0 for the usual one.
        strafe_acceleration: Scalar = 0..=2000,
        /// The wish speed that goes with it.
        strafe_speed: Scalar = 0..=10000,
        /// How fast a forward or back key alone turns the velocity towards the wish.
        control: Scalar = 0..=2000,
        /// Above this speed, the wish cannot oppose an axis that has half of it; 0 for never.
        no_braking_above: Scalar = 0..=10000,
    }

    /// Jumping.
    jump: JumpRules {
        /// The upward speed of a jump.
        speed: Scalar = 0..=10000,
        /// Whether that speed is added or set.
        launch: Launch,
        /// Take half a tick of gravity off the jump as well.
        extra_gravity: bool,
        /// Fly the same arc at every tick rate, whatever the two values above say.
        exact_arc: bool,
        /// Holding jump hops again on landing.
        auto_hop: bool,
        /// When a press is used up.
        latch: JumpLatch,
        /// The stance that rules out a jump.
        blocked_when: JumpBlock,
        /// A push along the view on take-off.
        boost: JumpBoost,
        /// The share of the forward key that it adds, and of the top speed that it allows on top.
        boost_share: Ratio = 0..=1,
        /// That share when sprinting or ducked.
        small_boost_share: Ratio = 0..=1,
        /// A take-off faster than this many top speeds is slowed; 0 for never.
        cap_above: Ratio = 0..=1.999,
        /// It is slowed to this many top speeds.
        cap_to: Ratio = 0..=1.999,
        /// A jump starts this far above the floor; 0 to start where the player is.
        start_height: Scalar = 0..=16,
        /// A jump this soon after another is a double jump.
        double_jump_ms: u16 = 0..=5000,
        /// The upward speed that a double jump adds.
        double_jump_speed: Scalar = 0..=10000,
        /// Coyote time: a player can still jump for this long after losing the ground.
        coyote_ms: u16 = 0..=5000,
        /// Jump buffering: a press in the air waits this long for the ground.
        buffer_ms: u16 = 0..=5000,
    }

    /// Sliding along what is in the way.
    slide: SlideRules {
        /// The most sweeps in one slide.
        passes: u16 = 1..=8,
        /// How the velocity is turned after a hit.
        planes: SlidePlanes,
        /// Scales the speed that a plane takes away; above 1 bounces a little.
        overclip: Ratio = 1..=1.5,
        /// After clipping, components smaller than this become 0.
        zero_below: Scalar = 0..=1,
        /// Keep the full speed along a crease, however sharp it is.
        normalise_crease: bool,
        /// With jump held, hitting a gentle rise costs no horizontal speed.
        hop_keeps_uphill_speed: bool,
        /// An airborne slide that makes no progress backs off the ramp and tries again.
        ramp_recovery: bool,
    }

    /// Stairs.
    step: StepRules {
        /// The tallest step.
        height: Scalar = 0..=128,
        /// How much higher than that a step is tried.
        margin: Scalar = 0..=1,
        /// Which route a blocked move takes.
        route: StepRoute,
        /// Step while airborne too.
        in_air: bool,
        /// How ground that falls away is followed.
        stick: Stick,
    }

    /// Ducking.
    duck: DuckRules {
        /// How ducking and standing up unfold.
        style: DuckStyle,
        /// The time to duck.
        down_ms: u16 = 10..=900,
        /// The time to stand up.
        up_ms: u16 = 10..=900,
        /// The share of the speed left when ducked.
        speed_share: Ratio = 0..=1,
        /// How far the feet rise on ducking in the air.
        air_lift: Scalar = 0..=512,
        /// Every jump tucks the legs for this long; 0 for no tuck.
        tuck_ms: u16 = 0..=5000,
        /// Ducking again while standing up completes, and a transition ends only after its time.
        finish_again: bool,
        /// The eyes are lowered to keep this much room above them.
        eye_clearance: Scalar = 0..=64,
    }

    /// The water level, and swimming.
    water: WaterRules {
        /// Where the waist is.
        waist: Waist,
        /// Look at the eyes before the waist.
        eyes_first: bool,
        /// Within a tick, a point this near to the last look reuses its answer.
        reuse_within: Scalar = 0..=8,
        /// Measure the level again before each half of gravity.
        measure_for_gravity: bool,
        /// Wish speeds gained per second.
        acceleration: Scalar = 0..=2000,
        /// Acceleration stops on the whole speed, not on the speed along the wish.
        limit_whole_speed: bool,
        /// The share of the top speed that a swimmer may wish for.
        top_share: Ratio = 0..=1,
        /// Scales the wish speed after that.
        wish_share: Ratio = 0..=1,
        /// The share of the top speed left when wading.
        wade_share: Ratio = 0..=1,
        /// Speeds lost per second.
        drag: Scalar = 0..=100,
        /// Multiply the drag by the water level.
        drag_by_level: bool,
        /// A swimmer slower than this after the drag stops.
        halt_speed: Scalar = 0..=10,
        /// The downward wish with no key held.
        sink_speed: Scalar = 0..=10000,
        /// Jump sets this upward speed; 0 to leave it alone.
        paddle_speed: Scalar = 0..=10000,
        /// What else lifts the wish.
        rise: SwimRise,
        /// How a swimmer moves.
        travel: SwimTravel,
    }

    /// Jumping out of water on to a ledge.
    water_jump: WaterJumpRules {
        /// How the ledge is found and reached.
        style: WaterJumpStyle,
        /// How far ahead the ledge is looked for.
        reach: Scalar = 0..=256,
        /// For the styles with points, the height that must be solid.
        solid_height: Scalar = 0..=512,
        /// For the styles with points, the height that must be empty.
        clear_height: Scalar = 0..=512,
        /// The upward speed.
        up_speed: Scalar = 0..=10000,
        /// The forward speed.
        push_speed: Scalar = 0..=10000,
        /// The longest that it lasts.
        duration_ms: u16 = 1..=5000,
        /// For the styles that hold a push, apply the first half of split gravity.
        half_gravity: bool,
    }

    /// Ladders.
    ladder: LadderRules {
        /// How a ladder is found.
        style: LadderStyle,
        /// From how far it is found.
        reach: Scalar = 0..=64,
        /// From how far a probe keeps hold of it.
        hold_reach: Scalar = 0..=64,
        /// The climbing speed.
        speed: Scalar = 0..=10000,
        /// The share of that left with duck held, or for the touch style when ducked.
        ducked_share: Ratio = 0..=1,
        /// The speed of a jump away from it.
        jump_speed: Scalar = 0..=10000,
        /// Its level top face can be grabbed too.
        grab_top: bool,
        /// The share of sideways speed left when heading mostly into it.
        sideways_share: Ratio = 0..=1,
        /// For this long after walking off an edge, a ladder behind is caught.
        catch_ms: u16 = 0..=5000,
    }
}
