//! Friction and acceleration, on the ground and in the air.

use strafix::rules::{DuckStyle, FrictionModel, KeyLimit};

use super::Tick;
use super::vector::{Real, UP, Vector, ZERO};

impl Tick<'_> {
    /// Takes `amount` off `speed`, by scaling the whole velocity.
    pub(super) fn lose(&mut self, speed: f64, amount: f64) {
        self.set_velocity(self.player.velocity * ((speed - amount).max(0.0) / speed));
    }

    pub(super) fn apply_friction(&mut self) {
        if self.is_coasting() {
            return;
        }
        let (model, grounded) = (self.rules.ground.friction_model, self.player.on_ground);
        if grounded && matches!(model, FrictionModel::Horizontal | FrictionModel::Constant) {
            self.player.velocity.z = 0.0;
        }
        let velocity = self.player.velocity;
        let level_only = grounded && model == FrictionModel::HorizontalSlowsAll;
        let speed = if level_only { velocity.flat().length() } else { velocity.length() };
        let stop_speed = self.rules.ground.stop_speed.real();
        match model {
            FrictionModel::Horizontal if grounded && speed >= 0.1 => {
                self.lose(speed, speed.max(stop_speed) * self.ground_drag(speed));
            }
            FrictionModel::Constant if grounded && speed >= 0.1 => {
                self.lose(speed, stop_speed * self.ground_drag(speed));
            }
            FrictionModel::Horizontal | FrictionModel::Constant => {}
            _ if speed < 1.0 => self.player.velocity = UP * velocity.z,
            FrictionModel::AllAxes | FrictionModel::HorizontalSlowsAll => {
                let mut loss = 0.0;
                if grounded {
                    loss += speed.max(stop_speed) * self.ground_drag(speed);
                }
                if model == FrictionModel::HorizontalSlowsAll && self.player.water_level > 0 {
                    loss += speed * self.water_drag();
                }
                self.lose(speed, loss);
            }
        }
    }

    /// The share of the speed that the ground takes in a tick.
    fn ground_drag(&self, speed: f64) -> f64 {
        let (ground, player) = (&self.rules.ground, &self.player);
        let ahead = player.position + player.velocity.flat() * (16.0 / speed);
        let probe = ahead - UP * (self.hull().max.z * ground.edge_probe_drop.real());
        let drop = self.sweep(probe, UP * -34.0);
        let at_edge = drop.is_clear() && !drop.started_inside;
        let edge = if at_edge { ground.edge_friction.real() } else { 1.0 };
        ground.friction.real() * edge * player.grip * self.dt
    }

    /// Speeds up along `direction`, by at most `gain`, until the speed that way is `limit`.
    pub(super) fn accelerate(&mut self, direction: Vector, limit: f64, gain: f64) {
        let room = limit - self.player.velocity.dot(direction);
        if room > 0.0 || self.rules.brake_above_limit {
            self.set_velocity(self.player.velocity + direction * room.min(gain));
        }
    }

    fn wish_speed(&self, wish: Vector) -> f64 {
        match self.rules.keys.limit {
            KeyLimit::WishOnly => wish.length().min(self.top_speed),
            _ => wish.length(),
        }
    }

    pub(super) fn accelerate_on_land(&mut self) {
        match self.player.on_ground {
            _ if self.is_coasting() => {}
            true => self.accelerate_on_ground(),
            false => self.accelerate_in_air(),
        }
    }

    /// The grip in air and water, which slick ground does not take away.
    pub(super) fn fluid_grip(&self) -> f64 {
        if self.player.grip == 0.0 { 1.0 } else { self.player.grip }
    }

    fn accelerate_on_ground(&mut self) {
        let ground = &self.rules.ground;

        let wish = if ground.follow_slope {
            let along = |axis: Vector| self.project(axis, self.contact).unit();
            along(self.view.heading) * self.keys.x + along(self.view.right) * self.keys.y
        } else {
            self.level_wish()
        };
        let mut speed = self.wish_speed(wish);
        if self.player.ducked && self.rules.duck.style == DuckStyle::Instant {
            speed = speed.min(self.top_speed * self.rules.duck.speed_share.real());
        }
        if self.player.water_level > 0 {
            speed = speed.min(self.top_speed * self.rules.water.wade_share.real());
        }
        self.accelerate(wish.unit(), speed, self.ground_acceleration(speed) * speed * self.dt);
        self.cap_ground_speed();
    }

    fn ground_acceleration(&self, wish_speed: f64) -> f64 {
        let (ground, grip) = (&self.rules.ground, self.player.grip);
        if grip == 0.0 {
            return ground.slick_acceleration.real();
        }
        let (usual, friction) = (ground.acceleration.real(), ground.friction.real() * grip);
        let stop_speed = ground.stop_speed.real();
        if ground.assist_slow_wish && wish_speed > 0.0 && wish_speed * usual < stop_speed * friction
        {
            let speed = self.player.velocity.length().max(stop_speed);
            return (speed * friction / wish_speed + 1.0) * grip;
        }
        usual * grip
    }

    fn cap_ground_speed(&mut self) {
        let ground = &self.rules.ground;
        if ground.cap_speed && self.player.velocity.length() > self.top_speed {
            self.set_velocity(self.player.velocity.unit() * self.top_speed);
        }
        let (velocity, heading) = (self.player.velocity, self.view.heading);
        let excess = -velocity.dot(heading) - self.top_speed * ground.backpedal_share.real();
        if ground.backpedal_share.real() < 1.0
            && velocity.length() > ground.backpedal_above.real()
            && excess > 0.0
        {
            self.set_velocity(velocity + heading * excess);
        }
    }

    fn accelerate_in_air(&mut self) {
        let air = &self.rules.air;
        let wish = self.without_braking(self.level_wish());
        let (direction, mut speed) = (wish.unit(), self.wish_speed(wish));
        let (forward, side) = (self.keys.x != 0.0, self.keys.y != 0.0);
        let mut acceleration = air.acceleration.real();
        if air.reverse_acceleration != 0 && self.player.velocity.dot(direction) < 0.0 {
            acceleration = air.reverse_acceleration.real();
        }
        if air.strafe_acceleration != 0 && side && !forward {
            acceleration = air.strafe_acceleration.real();
            speed = speed.min(air.strafe_speed.real());
        }
        let limit = if air.speed_cap == 0 { speed } else { speed.min(air.speed_cap.real()) };
        self.accelerate(direction, limit, acceleration * speed * self.fluid_grip() * self.dt);
        if forward && !side {
            self.steer(direction);
        }
    }

    fn without_braking(&self, wish: Vector) -> Vector {
        let (limit, velocity) = (self.rules.air.no_braking_above.real(), self.player.velocity);
        if limit == 0.0 || velocity.flat().length() <= limit {
            return wish;
        }
        let brakes = |wish: f64, speed: f64| speed.abs() > limit / 2.0 && wish * speed < 0.0;
        wish.zip(velocity, |wish, speed| if brakes(wish, speed) { 0.0 } else { wish })
    }

    /// Air control: turns the velocity towards the wish, at the same speed.
    fn steer(&mut self, direction: Vector) {
        let level = self.player.velocity.flat();
        let alignment = level.unit().dot(direction);
        let turn = 32.0 * self.rules.air.control.real() * alignment * alignment * self.dt;
        if alignment > 0.0 && turn > 0.0 && direction != ZERO {
            let turned = (level + direction * turn).unit() * level.length();
            self.set_velocity(turned.with_z(self.player.velocity.z));
        }
    }
}
