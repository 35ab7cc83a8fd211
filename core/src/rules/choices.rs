//! The places where games really differ, each named for its behaviour.

use super::macros::choices;

choices! {
    /// The order of the three stages that change velocity on dry land. Each reads whether the
    /// player is on the ground, and a jump clears that, so the order decides what a hop keeps.
    Order {
        /// A perfect hop meets no friction, and gets air acceleration.
        JumpFrictionAccelerate = "jump-friction-accelerate",
        /// As above, but friction follows acceleration on the ground.
        JumpAccelerateFriction = "jump-accelerate-friction",
        /// A perfect hop meets no friction, and gets ground acceleration.
        AccelerateJumpFriction = "accelerate-jump-friction",
        /// Every hop gets ground acceleration, then friction.
        AccelerateFrictionJump = "accelerate-friction-jump",
        /// Every hop meets friction, and gets air acceleration.
        FrictionJumpAccelerate = "friction-jump-accelerate",
        /// Every hop meets friction, then gets ground acceleration.
        FrictionAccelerateJump = "friction-accelerate-jump",
    }

    /// When a tick's gravity is applied.
    GravityTiming {
        /// Half at the start of the tick and half at its end.
        Split = "split",
        /// All of it just before an airborne move.
        BeforeMove = "before-move",
        /// An airborne move uses the mean velocity, and the end velocity is clipped alongside.
        DuringMove = "during-move",
    }

    /// How the hull meets what it runs into.
    Contact {
        /// As in the games: a move stops at the first solid whose skin it enters. Where a ramp or
        /// a wall bends, that can be a face buried in the seam, which stops the player dead.
        Skin = "skin",
        /// A move stops a skin short of what it would really touch first, and rides over lips of
        /// up to 1 unit. A wedged player comes to rest, and ducking does not leave a trigger.
        Surface = "surface",
    }

    /// How the sprint and walk buttons choose the top speed.
    Gait {
        /// Always the run speed.
        Fixed = "fixed",
        /// Sprint starts on a press and ends on release or on ducking; walk is held.
        SprintAndWalk = "sprint-and-walk",
        /// As above, but ducking ends the sprint before walking is worked out.
        SprintAndWalkAtOnce = "sprint-and-walk-at-once",
        /// Always the walking gait.
        AlwaysWalk = "always-walk",
        /// The sprint button holds the walk speed, and the walk button does nothing.
        SlowKey = "slow-key",
    }

    /// How the three movement axes are kept within the top speed.
    KeyLimit {
        /// All three are scaled together if their length exceeds it.
        AllAxes = "all-axes",
        /// All three are scaled together if the length of forward and side exceeds it.
        Horizontal = "horizontal",
        /// They are left alone, and only the wish speed is limited.
        WishOnly = "wish-only",
        /// Their length becomes the top speed times the largest axis, so the up axis dilutes the
        /// other two. The walk button scales each axis to a whole step.
        LargestAxis = "largest-axis",
        /// As with all axes, but first the keys grow together until one of forward and side asks
        /// for the top speed.
        Stretched = "stretched",
    }

    /// Where the up axis comes from.
    UpAxis {
        /// From the input's own up axis.
        Analog = "analog",
        /// Jump is up and duck is down. Held together, they cancel.
        JumpAndDuck = "jump-and-duck",
    }

    /// How ground friction measures speed and what it slows.
    FrictionModel {
        /// Vertical speed is dropped first. Speeds below 0.1 are left alone.
        Horizontal = "horizontal",
        /// All three axes count and are slowed. Below speed 1, x and y become 0, in the air too.
        AllAxes = "all-axes",
        /// Horizontal speed counts, and all three axes are slowed. Below speed 1, x and y become
        /// 0, in the air too. Wading adds the water's drag.
        HorizontalSlowsAll = "horizontal-slows-all",
        /// Vertical speed is dropped, and the rest falls at `friction` times `stop_speed`.
        Constant = "constant",
    }

    /// What takes a rising player off the ground.
    LiftOff {
        /// Vertical speed above `lift_off_speed`.
        Upward = "upward",
        /// Rising, and leaving the surface along its normal faster than `lift_off_speed`.
        FromSurface = "from-surface",
        /// As upward, except that no slope throws a player who is on the ground at a runner's pace.
        AboveRun = "above-run",
    }

    /// What happens when the whole hull finds only steep ground, but a quarter of it can stand.
    Quarters {
        /// Quarters are not tried.
        Ignore = "ignore",
        /// The player lands.
        Land = "land",
        /// The player neither lands nor leaves.
        Hold = "hold",
        /// In place of quarters, the hull is let down the steep face. The player lands if it
        /// reaches ground or, at a runner's pace, if it wedges between steep faces.
        LetDown = "let-down",
    }

    /// What finding the ground does to the velocity of an airborne player.
    Landing {
        /// Nothing: the fall is still there on the next tick.
        KeepFall = "keep-fall",
        /// Vertical speed becomes 0.
        StopFall = "stop-fall",
        /// The fall is clipped to the slope first. A steep result stays airborne, and a faster one
        /// is kept, so landing downhill gains speed.
        Deflect = "deflect",
        /// Only running into the ground lands, never the probe alone. Slopes then deflect the
        /// same way wherever a tick happens to end, and brushing an edge starts coyote time.
        OnContact = "on-contact",
    }

    /// Whether the ground test moves the player down to the floor that it finds.
    Settle {
        /// It does not, so a player can rest up to the probe's depth above the floor.
        Never = "never",
        /// It does.
        Always = "always",
        /// It does, unless the player is swimming.
        UnlessSwimming = "unless-swimming",
    }

    /// When a press of jump is used up, so that holding it does nothing more.
    JumpLatch {
        /// After any tick.
        AnyTick = "any-tick",
        /// After any tick that is not spent swimming or at a ladder.
        DryTick = "dry-tick",
        /// Only by a jump, so a press in the air fires on landing.
        OnJump = "on-jump",
    }

    /// How a jump changes vertical speed.
    Launch {
        /// It adds the jump speed.
        Add = "add",
        /// It sets the jump speed.
        Set = "set",
        /// It sets the jump speed when ducked or ducking, and otherwise adds it.
        AddUnlessDucking = "add-unless-ducking",
        /// It adds to a push that has just taken the player off the ground, and otherwise sets.
        AddToPush = "add-to-push",
    }

    /// The stance that rules out a jump.
    JumpBlock {
        /// None.
        Never = "never",
        /// Standing up, or recovering from a tuck.
        StandingUp = "standing-up",
        /// Those, and being ducked.
        Ducked = "ducked",
    }

    /// A push along the view on take-off.
    JumpBoost {
        /// None.
        None = "none",
        /// A share of the forward key, whatever the speed.
        Unlimited = "unlimited",
        /// The same, less any speed above a limit. The excess is taken off along the view, so it
        /// is added to a player who moves backwards: the accelerated back hop.
        Limited = "limited",
    }

    /// How a slide turns the velocity after hitting a plane.
    SlidePlanes {
        /// Planes are forgotten on any progress, and the velocity since then is clipped. An
        /// airborne player takes the first plane without question.
        SinceProgress = "since-progress",
        /// Planes are forgotten on any progress, and the velocity at the start is clipped.
        FromStart = "from-start",
        /// Planes add up, starting with the ground and the direction of travel, and the current
        /// velocity is clipped.
        Accumulated = "accumulated",
    }

    /// Which route a blocked move takes.
    StepRoute {
        /// Over the step if that lands on walkable ground and gets at least as far.
        Farther = "farther",
        /// Always over the step, unless rising with no ground below.
        High = "high",
    }

    /// How a walking player follows ground that falls away.
    Stick {
        /// Only as far as the ground test reaches.
        None = "none",
        /// Each ground move ends with a pull down of up to a step.
        AfterMove = "after-move",
        /// The ground test reaches a step deeper, and moves the player down.
        DeepProbe = "deep-probe",
        /// Each ground move ends on the ground, down any step that could be climbed. At a runner's
        /// pace, a face too steep to stand on is a wall, or a step if it is no taller than one.
        Follow = "follow",
    }

    /// How ducking and standing up unfold.
    DuckStyle {
        /// There is no ducking.
        None = "none",
        /// Both are instant, and the feet stay put. Being ducked limits the wish speed on the
        /// ground.
        Instant = "instant",
        /// Ducking takes time and standing is instant; letting go early pops the player up.
        /// Being ducked scales the keys, in the air too.
        TimedDown = "timed-down",
        /// Both take time. Being ducked scales the keys on the ground.
        Timed = "timed",
        /// Both take time, and either can be reversed midway. Any part of ducking scales the
        /// keys, in the air too.
        Reversible = "reversible",
    }

    /// Where the waist is, for the water level.
    Waist {
        /// At half the hull's height.
        HalfHull = "half-hull",
        /// At half the height of the eyes.
        HalfEyes = "half-eyes",
    }

    /// What lifts a swimmer's wish, beyond the view and the up axis.
    SwimRise {
        /// Nothing.
        None = "none",
        /// Jump adds the top speed, and looking up counts three times.
        Boosted = "boosted",
        /// The same, but only while the slow key is held.
        WithSlowKey = "with-slow-key",
    }

    /// How a swimmer moves.
    SwimTravel {
        /// A clear move drops in from a step above its end; a blocked one steps or slides.
        SweepThenDrop = "sweep-then-drop",
        /// The move drops in from a step above its end, and slides if there is no room there.
        Drop = "drop",
        /// It slides, and keeps its speed along the bottom.
        Slide = "slide",
        /// It steps or slides. Drag, paddling and crossing the surface give the same outcome at
        /// every tick rate.
        Even = "even",
    }

    /// How a swimmer finds a ledge, and leaves the water over it.
    WaterJumpStyle {
        /// Never.
        None = "none",
        /// Sweeps of the hull find a wall with ground on top. The push into the wall is then held.
        Sweeps = "sweeps",
        /// Two rays find a wall with room above. The push into the wall is then held.
        Rays = "rays",
        /// Two points find a ledge. The player is thrown along the heading, and moves as usual but
        /// without friction or acceleration. The timer runs only while jump is held.
        PointsThenCoast = "points-then-coast",
        /// Two points find a ledge. The player is thrown along the view, and flies under double
        /// gravity until falling.
        PointsThenFly = "points-then-fly",
        /// Sweeps find a bank at most `solid_height` above the water. The player is thrown just
        /// high and far enough to land on it, at every tick rate.
        Climb = "climb",
    }

    /// How a ladder is found.
    LadderStyle {
        /// Ladders are walls.
        None = "none",
        /// By a short sweep along the wish.
        Probe = "probe",
        /// By touching the ladder's bounds, grown sideways by the reach.
        Touch = "touch",
    }
}
