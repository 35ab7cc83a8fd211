//! Shoves from the game, between ticks. Replays do not record them.

use crate::math::{Dir, Fixed32, Ratio, Scalar, Vec3};
use crate::movement::player::Player;
use crate::rules::Rules;

impl Player {
    /// Adds to the velocity. An upward push takes the player off the ground or a ladder.
    /// Under [`Launch::AddToPush`](crate::rules::Launch::AddToPush) the next tick can still jump.
    pub fn push(&mut self, velocity: Vec3) {
        self.velocity += velocity;
        if velocity.z.is_positive() {
            self.pushed_off |= self.on_ground || self.timers.coyote_us != 0;
            (self.on_ground, self.timers.coyote_us) = (false, 0);
            (self.on_ladder, self.ladder_normal) = (false, Dir::ZERO);
        }
    }

    /// Pushes the middle of the hull away from a blast, and returns the push.
    ///
    /// The push is `speed` where the blast touches the hull, and falls evenly to nothing at
    /// `radius` from it. Walls do not shield: test [`Sweep::ray`](crate::Sweep::ray) first if they
    /// should.
    ///
    /// ```
    /// use strafix::{Player, Ruleset, Vec3, units};
    /// let rules = Ruleset::QUAKE3.validate()?;
    /// let mut player = Player::at(Vec3::ZERO);
    /// player.knock_back(Vec3::whole(0, 0, -30), units(120.0), units(500.0), &rules);
    /// assert_eq!(player.velocity, Vec3::whole(0, 0, 375));
    /// # Ok::<(), strafix::RulesError>(())
    /// ```
    pub fn knock_back(
        &mut self,
        blast: Vec3,
        radius: Scalar,
        speed: Scalar,
        rules: &Rules,
    ) -> Vec3 {
        let hull = self.bounds(rules);
        let nearest = blast.zip(hull.min, Scalar::max).zip(hull.max, Scalar::min);
        let distance = (nearest - blast).speed();
        if distance >= radius {
            return Vec3::ZERO;
        }
        let away = (hull.centre() - blast).direction();
        let away = if away.is_zero() { Dir::UP } else { away };
        let push = away.times(speed.times(Ratio::ONE.minus(distance.share_of(radius))));
        self.push(push);
        push
    }
}
