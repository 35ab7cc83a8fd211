//! The games. No other part of the engine knows their names.

use super::choices::*;
use super::ruleset::*;
use crate::math::{Ratio, Scalar, TickMs, ratio, units};

/// A ruleset with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// What `--rules` and trace files call it.
    pub name: &'static str,
    /// What it is, in one line.
    pub about: &'static str,
    /// Its values.
    pub ruleset: &'static Ruleset,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[
        Self::new("modern", &Ruleset::MODERN, "for new games: Source's feel without its luck"),
        Self::new("hl2", &Ruleset::HL2, "Half-Life 2, with the accelerated back hop"),
        Self::new("hl2-2004", &Ruleset::HL2_2004, "Half-Life 2's old engine: an uncapped boost"),
        Self::new("hl2mp", &Ruleset::HL2MP, "Source multiplayer: no boost and no tuck"),
        Self::new("portal", &Ruleset::PORTAL, "Portal: slow on foot, freer in the air"),
        Self::new("ahop", &Ruleset::AHOP, "Momentum Mod's Ahop: Half-Life 2 with auto-hop"),
        Self::new("bhop", &Ruleset::BHOP, "Momentum Mod's Counter-Strike-style bunny hop"),
        Self::new("surf", &Ruleset::SURF, "Momentum Mod's Counter-Strike-style surf"),
        Self::new("tf2", &Ruleset::TF2, "Team Fortress 2, at the speed of most classes"),
        Self::new("quakeworld", &Ruleset::QUAKEWORLD, "QuakeWorld: the first bunny hop"),
        Self::new("goldsrc", &Ruleset::GOLDSRC, "Half-Life, with its bunny-hop cap"),
        Self::new("quake3", &Ruleset::QUAKE3, "Quake III at 125 Hz, as in Defrag's VQ3"),
        Self::new("cpma", &Ruleset::CPMA, "Quake III promode: air control and double jumps"),
        Self::new("textbook", &Ruleset::TEXTBOOK, "the bunny hop as it is usually explained"),
    ];

    const fn new(name: &'static str, ruleset: &'static Ruleset, about: &'static str) -> Self {
        Self { name, about, ruleset }
    }

    /// The preset with this name, in any letter case.
    ///
    /// ```
    /// use strafix::{Preset, Ruleset};
    /// assert_eq!(Preset::named("Surf").unwrap().ruleset, &Ruleset::SURF);
    /// ```
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// The preset that has exactly these values.
    pub fn matching(ruleset: &Ruleset) -> Option<&'static Self> {
        Self::ALL.iter().find(|preset| preset.ruleset == ruleset)
    }
}

const OFF: Scalar = Scalar::ZERO;
/// The speed that rises 45 units under gravity 800.
const RISE_45: Scalar = units(268.328_157_299_974_8);
/// The speed that rises 57 units under gravity 800.
const RISE_57: Scalar = units(301.993_377_410_83);

const fn one_speed(speed: f64) -> SpeedRules {
    SpeedRules { gait: Gait::Fixed, run: units(speed), walk: units(speed), sprint: units(speed) }
}

impl Ruleset {
    /// Source multiplayer. The other presets are differences from it.
    pub const HL2MP: Self = Self {
        tick_ms: TickMs::const_from_int(15),
        gravity: units(600.0),
        gravity_timing: GravityTiming::Split,
        order: Order::JumpFrictionAccelerate,
        max_velocity: units(3500.0),
        round_velocity: false,
        brake_above_limit: false,
        hull: HullRules {
            width: units(32.0),
            height: units(72.0),
            ducked_height: units(36.0),
            eye_height: units(64.0),
            ducked_eye_height: units(28.0),
            skin: units(1.0 / 32.0),
            reach: OFF,
            contact: Contact::Skin,
        },
        speed: SpeedRules {
            gait: Gait::SprintAndWalk,
            run: units(190.0),
            walk: units(150.0),
            sprint: units(320.0),
        },
        keys: KeyRules {
            forward: units(450.0),
            side: units(450.0),
            up: units(320.0),
            limit: KeyLimit::AllAxes,
            up_axis: UpAxis::Analog,
            walk_scale: Ratio::ONE,
            pitch_limit: 16384,
        },
        ground: GroundRules {
            acceleration: units(10.0),
            slick_acceleration: units(1.0),
            friction: units(4.0),
            stop_speed: units(100.0),
            friction_model: FrictionModel::Horizontal,
            edge_friction: units(1.0),
            edge_probe_drop: ratio(0.5),
            halt_speed: units(1.0),
            follow_slope: false,
            cap_speed: false,
            backpedal_share: Ratio::ONE,
            backpedal_above: OFF,
            assist_slow_wish: false,
        },
        footing: FootingRules {
            min_normal_z: ratio(0.7),
            probe_depth: units(2.0),
            test_first: false,
            launch_speed: units(250.0),
            lift_off: LiftOff::Upward,
            lift_off_speed: units(140.0),
            quarters: Quarters::Land,
            landing: Landing::StopFall,
            settle: Settle::Never,
            rising_grip: ratio(0.25),
            keep_grip: false,
            hard_landing_speed: units(200.0),
            hard_landing_ms: 0,
        },
        air: AirRules {
            acceleration: units(10.0),
            speed_cap: units(30.0),
            reverse_acceleration: OFF,
            strafe_acceleration: OFF,
            strafe_speed: units(30.0),
            control: OFF,
            no_braking_above: OFF,
        },
        jump: JumpRules {
            speed: units(160.0),
            launch: Launch::AddUnlessDucking,
            extra_gravity: true,
            exact_arc: false,
            auto_hop: false,
            latch: JumpLatch::AnyTick,
            blocked_when: JumpBlock::StandingUp,
            boost: JumpBoost::None,
            boost_share: ratio(0.5),
            small_boost_share: ratio(0.1),
            cap_above: Ratio::ZERO,
            cap_to: Ratio::ONE,
            start_height: OFF,
            double_jump_ms: 0,
            double_jump_speed: units(100.0),
            coyote_ms: 0,
            buffer_ms: 0,
        },
        slide: SlideRules {
            passes: 4,
            planes: SlidePlanes::SinceProgress,
            overclip: Ratio::ONE,
            zero_below: OFF,
            normalise_crease: true,
            hop_keeps_uphill_speed: false,
            ramp_recovery: false,
        },
        step: StepRules {
            height: units(18.0),
            margin: units(1.0 / 32.0),
            route: StepRoute::Farther,
            in_air: false,
            stick: Stick::AfterMove,
        },
        duck: DuckRules {
            style: DuckStyle::Timed,
            down_ms: 400,
            up_ms: 200,
            speed_share: ratio(1.0 / 3.0),
            air_lift: units(36.0),
            tuck_ms: 0,
            finish_again: false,
            eye_clearance: OFF,
        },
        water: WaterRules {
            waist: Waist::HalfHull,
            eyes_first: false,
            reuse_within: units(1.0),
            measure_for_gravity: true,
            acceleration: units(10.0),
            limit_whole_speed: true,
            top_share: Ratio::ONE,
            wish_share: ratio(0.8),
            wade_share: Ratio::ONE,
            drag: units(4.0),
            drag_by_level: false,
            halt_speed: units(0.1),
            sink_speed: units(60.0),
            paddle_speed: units(100.0),
            rise: SwimRise::Boosted,
            travel: SwimTravel::SweepThenDrop,
        },
        water_jump: WaterJumpRules {
            style: WaterJumpStyle::Sweeps,
            reach: units(24.0),
            solid_height: units(32.0),
            clear_height: units(56.0),
            up_speed: units(256.0),
            push_speed: units(50.0),
            duration_ms: 2000,
            half_gravity: true,
        },
        ladder: LadderRules {
            style: LadderStyle::Probe,
            reach: units(2.0),
            hold_reach: units(2.0),
            speed: units(200.0),
            ducked_share: Ratio::ONE,
            jump_speed: units(270.0),
            grab_top: true,
            sideways_share: Ratio::ONE,
            catch_ms: 0,
        },
    };

    /// Half-Life 2 since the Orange Box, whose limit on the jump boost makes the back hop.
    pub const HL2: Self = {
        let mut rules = Self::HL2MP;
        rules.jump.boost = JumpBoost::Limited;
        rules.duck.tuck_ms = 510;
        rules
    };

    /// Half-Life 2 as first released: every forward hop gains speed.
    pub const HL2_2004: Self = {
        let mut rules = Self::HL2;
        rules.jump.boost = JumpBoost::Unlimited;
        rules
    };

    /// A model of Portal: the Half-Life 2 player without the suit.
    pub const PORTAL: Self = {
        let mut rules = Self::HL2;
        rules.speed = SpeedRules { gait: Gait::AlwaysWalk, ..one_speed(150.0) };
        rules.air.acceleration = units(15.0);
        rules.air.speed_cap = units(60.0);
        rules.air.no_braking_above = units(300.0);
        rules.footing.keep_grip = true;
        rules
    };

    /// Momentum Mod's Ahop mode.
    pub const AHOP: Self = {
        let mut rules = Self::HL2;
        rules.hull.contact = Contact::Surface;
        rules.speed.gait = Gait::SprintAndWalkAtOnce;
        rules.keys.forward = units(400.0);
        rules.keys.side = units(400.0);
        rules.keys.limit = KeyLimit::Horizontal;
        rules.ground.halt_speed = units(0.001);
        rules.footing.quarters = Quarters::Hold;
        rules.footing.landing = Landing::Deflect;
        rules.jump.auto_hop = true;
        rules.slide.passes = 8;
        rules.slide.hop_keeps_uphill_speed = true;
        rules.slide.ramp_recovery = true;
        rules.duck.finish_again = true;
        rules.duck.eye_clearance = units(12.0);
        rules.water.eyes_first = true;
        rules.water.measure_for_gravity = false;
        rules.water_jump.half_gravity = false;
        rules.ladder.hold_reach = units(10.0);
        rules.ladder.ducked_share = ratio(0.34);
        rules.ladder.grab_top = false;
        rules.ladder.sideways_share = ratio(0.2);
        rules
    };

    /// Momentum Mod's surf mode: Counter-Strike style, without its stamina.
    pub const SURF: Self = {
        let mut rules = Self::AHOP;
        rules.gravity = units(800.0);
        rules.hull.height = units(62.0);
        rules.hull.ducked_height = units(45.0);
        rules.hull.eye_height = units(64.0);
        rules.hull.ducked_eye_height = units(47.0);
        rules.speed = SpeedRules { gait: Gait::SlowKey, walk: units(135.0), ..one_speed(260.0) };
        rules.ground.acceleration = units(5.0);
        rules.ground.stop_speed = units(75.0);
        rules.footing.probe_depth = units(1.0);
        rules.air.acceleration = units(150.0);
        rules.jump.speed = RISE_57;
        rules.jump.launch = Launch::Add;
        rules.jump.blocked_when = JumpBlock::Never;
        rules.jump.boost = JumpBoost::None;
        rules.jump.start_height = units(1.5);
        rules.duck.style = DuckStyle::Reversible;
        rules.duck.speed_share = ratio(0.34);
        rules.duck.air_lift = units(8.5);
        rules.duck.tuck_ms = 0;
        rules.water.acceleration = units(5.0);
        rules.water.rise = SwimRise::WithSlowKey;
        rules.ladder.catch_ms = 100;
        rules
    };

    /// Momentum Mod's bunny-hop mode: Counter-Strike style, without its stamina.
    pub const BHOP: Self = {
        let mut rules = Self::SURF;
        rules.tick_ms = TickMs::const_from_int(10);
        rules.max_velocity = units(100_000.0);
        rules.air.acceleration = units(1000.0);
        rules
    };

    /// A model of Team Fortress 2. Set `speed.run` for a class that is not at 300.
    pub const TF2: Self = {
        let mut rules = Self::HL2MP;
        rules.gravity = units(800.0);
        rules.hull.width = units(48.0);
        rules.hull.height = units(82.0);
        rules.hull.ducked_height = units(62.0);
        rules.hull.eye_height = units(75.0);
        rules.hull.ducked_eye_height = units(45.0);
        rules.speed = one_speed(300.0);
        rules.ground.cap_speed = true;
        rules.ground.backpedal_share = ratio(0.9);
        rules.ground.backpedal_above = units(100.0);
        rules.ground.assist_slow_wish = true;
        rules.footing.lift_off_speed = units(250.0);
        rules.jump.speed = units(289.0);
        rules.jump.blocked_when = JumpBlock::Ducked;
        rules.jump.cap_above = ratio(1.2);
        rules.jump.cap_to = ratio(1.2);
        rules.step.stick = Stick::DeepProbe;
        rules.duck.down_ms = 200;
        rules.duck.air_lift = units(20.0);
        rules
    };

    /// Half-Life.
    pub const GOLDSRC: Self = {
        let mut rules = Self::HL2MP;
        rules.tick_ms = TickMs::const_from_int(10);
        rules.gravity = units(800.0);
        rules.max_velocity = units(2000.0);
        rules.hull.ducked_eye_height = units(30.0);
        rules.speed = one_speed(320.0);
        rules.keys.forward = units(400.0);
        rules.keys.side = units(400.0);
        rules.keys.walk_scale = ratio(0.3);
        rules.ground.edge_friction = units(2.0);
        rules.footing.test_first = true;
        rules.footing.lift_off_speed = units(180.0);
        rules.footing.quarters = Quarters::Ignore;
        rules.footing.landing = Landing::KeepFall;
        rules.footing.settle = Settle::UnlessSwimming;
        rules.footing.rising_grip = Ratio::ONE;
        rules.jump.speed = RISE_45;
        rules.jump.launch = Launch::Set;
        rules.jump.latch = JumpLatch::DryTick;
        rules.jump.blocked_when = JumpBlock::Never;
        rules.jump.cap_above = ratio(1.7);
        rules.jump.cap_to = ratio(1.7 * 0.65);
        rules.slide.zero_below = units(0.1);
        rules.slide.normalise_crease = false;
        rules.step.margin = OFF;
        rules.step.stick = Stick::None;
        rules.duck.style = DuckStyle::TimedDown;
        rules.duck.speed_share = ratio(0.333);
        rules.duck.air_lift = units(18.0);
        rules.water.reuse_within = OFF;
        rules.water.measure_for_gravity = false;
        rules.water.halt_speed = OFF;
        rules.water.rise = SwimRise::None;
        rules.water.travel = SwimTravel::Drop;
        rules.water_jump.style = WaterJumpStyle::Rays;
        rules.water_jump.up_speed = units(225.0);
        rules.water_jump.half_gravity = false;
        rules.ladder.style = LadderStyle::Touch;
        rules.ladder.ducked_share = ratio(0.333);
        rules
    };

    /// QuakeWorld, with "always run".
    pub const QUAKEWORLD: Self = {
        let mut rules = Self::GOLDSRC;
        rules.tick_ms = TickMs::const_from_int(13);
        rules.gravity_timing = GravityTiming::BeforeMove;
        rules.max_velocity = OFF;
        rules.hull.height = units(56.0);
        rules.hull.ducked_height = units(56.0);
        rules.hull.eye_height = units(46.0);
        rules.hull.ducked_eye_height = units(46.0);
        rules.keys.side = units(350.0);
        rules.keys.up = units(200.0);
        rules.keys.limit = KeyLimit::WishOnly;
        rules.keys.walk_scale = Ratio::ONE;
        rules.ground.friction_model = FrictionModel::AllAxes;
        rules.ground.edge_probe_drop = ratio(24.0 / 56.0);
        rules.ground.halt_speed = OFF;
        rules.footing.probe_depth = units(1.0);
        rules.footing.settle = Settle::Always;
        rules.jump.speed = units(270.0);
        rules.jump.launch = Launch::Add;
        rules.jump.extra_gravity = false;
        rules.jump.latch = JumpLatch::OnJump;
        rules.jump.cap_above = Ratio::ZERO;
        rules.slide.planes = SlidePlanes::FromStart;
        rules.duck.style = DuckStyle::None;
        rules.duck.air_lift = OFF;
        rules.water.limit_whole_speed = false;
        rules.water.wish_share = ratio(0.7);
        rules.water.drag_by_level = true;
        rules.water_jump.style = WaterJumpStyle::PointsThenCoast;
        rules.water_jump.up_speed = units(310.0);
        rules.ladder.style = LadderStyle::None;
        rules
    };

    /// Quake III at a fixed 125 Hz, as in Defrag's VQ3.
    pub const QUAKE3: Self = {
        let mut rules = Self::QUAKEWORLD;
        rules.tick_ms = TickMs::const_from_int(8);
        rules.gravity_timing = GravityTiming::DuringMove;
        rules.round_velocity = true;
        rules.hull = HullRules {
            width: units(30.0),
            height: units(56.0),
            ducked_height: units(40.0),
            eye_height: units(50.0),
            ducked_eye_height: units(36.0),
            skin: units(0.125),
            reach: units(0.125),
            contact: Contact::Skin,
        };
        rules.keys = KeyRules {
            forward: units(127.0),
            side: units(127.0),
            up: units(127.0),
            limit: KeyLimit::LargestAxis,
            up_axis: UpAxis::JumpAndDuck,
            walk_scale: ratio(64.0 / 127.0),
            pitch_limit: 16000,
        };
        rules.ground.friction = units(6.0);
        rules.ground.friction_model = FrictionModel::HorizontalSlowsAll;
        rules.ground.edge_friction = units(1.0);
        rules.ground.follow_slope = true;
        rules.footing.probe_depth = units(0.25);
        rules.footing.lift_off = LiftOff::FromSurface;
        rules.footing.lift_off_speed = units(10.0);
        rules.footing.settle = Settle::Never;
        rules.footing.hard_landing_ms = 250;
        rules.air.acceleration = units(1.0);
        rules.air.speed_cap = OFF;
        rules.jump.launch = Launch::Set;
        rules.slide.planes = SlidePlanes::Accumulated;
        rules.slide.overclip = ratio(1.001);
        rules.slide.zero_below = OFF;
        rules.slide.normalise_crease = true;
        rules.step.route = StepRoute::High;
        rules.step.in_air = true;
        rules.duck.style = DuckStyle::Instant;
        rules.duck.speed_share = ratio(0.25);
        rules.water.waist = Waist::HalfEyes;
        rules.water.acceleration = units(4.0);
        rules.water.top_share = ratio(0.5);
        rules.water.wish_share = Ratio::ONE;
        rules.water.wade_share = ratio(5.0 / 6.0);
        rules.water.drag = units(1.0);
        rules.water.paddle_speed = OFF;
        rules.water.travel = SwimTravel::Slide;
        rules.water_jump.style = WaterJumpStyle::PointsThenFly;
        rules.water_jump.reach = units(30.0);
        rules.water_jump.solid_height = units(28.0);
        rules.water_jump.clear_height = units(44.0);
        rules.water_jump.up_speed = units(350.0);
        rules.water_jump.push_speed = units(200.0);
        rules
    };

    /// A model of Quake III promode (CPMA).
    pub const CPMA: Self = {
        let mut rules = Self::QUAKE3;
        rules.ground.acceleration = units(15.0);
        rules.ground.friction = units(8.0);
        rules.air.reverse_acceleration = units(2.5);
        rules.air.strafe_acceleration = units(70.0);
        rules.air.control = units(150.0);
        rules.jump.double_jump_ms = 400;
        rules
    };

    /// The bunny hop as tutorials write it: accelerate, jump, then friction, with one speed limit
    /// that also brakes. The constants are Quake's.
    pub const TEXTBOOK: Self = {
        let mut rules = Self::HL2MP;
        rules.gravity = units(800.0);
        rules.order = Order::AccelerateJumpFriction;
        rules.brake_above_limit = true;
        rules.speed = one_speed(320.0);
        rules.ground.friction_model = FrictionModel::Constant;
        rules.footing.rising_grip = Ratio::ONE;
        rules.air.acceleration = units(0.7);
        rules.air.speed_cap = OFF;
        rules.jump.speed = units(270.0);
        rules.jump.exact_arc = true;
        rules
    };

    /// Our recommendation for new games: Source's feel with auto-hop, no back hop, and no outcome
    /// that depends on the tick rate or on where a tick happens to end.
    pub const MODERN: Self = {
        let mut rules = Self::HL2MP;
        rules.gravity = units(800.0);
        rules.max_velocity = units(10_000.0);
        rules.hull.contact = Contact::Surface;
        rules.speed = SpeedRules { walk: units(150.0), ..one_speed(320.0) };
        rules.speed.gait = Gait::SprintAndWalk;
        rules.keys.limit = KeyLimit::Stretched;
        rules.ground.assist_slow_wish = true;
        rules.footing.lift_off = LiftOff::AboveRun;
        rules.footing.quarters = Quarters::LetDown;
        rules.footing.landing = Landing::OnContact;
        rules.footing.rising_grip = Ratio::ONE;
        rules.air.acceleration = units(100.0);
        rules.jump.speed = RISE_45;
        rules.jump.launch = Launch::AddToPush;
        rules.jump.exact_arc = true;
        rules.jump.auto_hop = true;
        rules.jump.blocked_when = JumpBlock::Never;
        rules.jump.coyote_ms = 100;
        rules.jump.buffer_ms = 100;
        rules.slide.passes = 8;
        rules.step.stick = Stick::Follow;
        rules.duck.finish_again = true;
        rules.water.reuse_within = OFF;
        rules.water.paddle_speed = units(130.0);
        rules.water.rise = SwimRise::None;
        rules.water.travel = SwimTravel::Even;
        rules.water_jump.style = WaterJumpStyle::Climb;
        rules
    };

    /// The presets that have changed since a release, as that release had them. Stored replays
    /// hold these values, and are still runs under a preset.
    pub(crate) const RELEASED: [Self; 4] = {
        let mut modern = Self::MODERN;
        let source = Self::HL2MP;
        modern.max_velocity = source.max_velocity;
        (modern.keys, modern.ground, modern.step) = (source.keys, source.ground, source.step);
        (modern.water, modern.water_jump) = (source.water, source.water_jump);
        modern.footing.lift_off = source.footing.lift_off;
        modern.footing.quarters = source.footing.quarters;
        modern.jump.launch = source.jump.launch;
        [modern.with_skin(), Self::AHOP.with_skin(), Self::SURF.with_skin(), Self::BHOP.with_skin()]
    };

    const fn with_skin(mut self) -> Self {
        self.hull.contact = Contact::Skin;
        self
    }
}
