//! Mirroring, quarter turns and moves by whole units, which lose no bits.

use strafix::{Action, Angle, Dir, Input, Keyframe, Player, Spawn, Vec3};

use super::{Draw, Plan, Role, Shape};

/// Applied in the order of its fields.
#[derive(Clone, Copy, Debug, Default)]
pub struct Isometry {
    pub swap_axes: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub offset: Vec3,
}

impl Isometry {
    /// Any that keeps a generated room in range. Platforms have the smaller range.
    pub fn any(draw: &mut Draw, plan: &Plan) -> Self {
        let farthest = if plan.has_platforms() { 63_000 } else { 129_900 };
        let mut coordinate = || {
            let anywhere = draw.signed(farthest);
            draw.pick(&[0, anywhere, anywhere, farthest, -farthest])
        };
        let offset = Vec3::whole(coordinate(), coordinate(), coordinate());
        Self { swap_axes: draw.one_in(2), flip_x: draw.one_in(2), flip_y: draw.one_in(2), offset }
    }

    fn bits(&self, [x, y, z]: [i32; 3]) -> [i32; 3] {
        let (x, y) = if self.swap_axes { (y, x) } else { (x, y) };
        let flipped = |value: i32, flip| if flip { value.saturating_neg() } else { value };
        [flipped(x, self.flip_x), flipped(y, self.flip_y), z]
    }

    fn mirrors(&self) -> bool {
        self.swap_axes ^ self.flip_x ^ self.flip_y
    }

    pub fn vector(&self, vector: Vec3) -> Vec3 {
        Vec3::from_bits(self.bits(vector.to_bits()))
    }

    pub fn point(&self, point: Vec3) -> Vec3 {
        self.vector(point) + self.offset
    }

    fn yaw(&self, yaw: Angle) -> Angle {
        let yaw = if self.swap_axes { Angle::QUARTER - yaw } else { yaw };
        let yaw = if self.flip_x { Angle::HALF - yaw } else { yaw };
        if self.flip_y { -yaw } else { yaw }
    }

    fn spawn(&self, spawn: Spawn) -> Spawn {
        Spawn { position: self.point(spawn.position), yaw: self.yaw(spawn.yaw) }
    }

    pub fn input(&self, input: Input) -> Input {
        let side = if self.mirrors() { input.side.saturating_neg() } else { input.side };
        Input { side, yaw: self.yaw(input.yaw), ..input }
    }

    pub fn player(&self, player: &Player) -> Player {
        let [x, y] = player.water_jump_push;
        let push = self.vector(Vec3::new(x, y, x));
        let normal = Dir::from_bits(self.bits(player.ladder_normal.to_bits()));
        Player {
            position: self.point(player.position),
            velocity: self.vector(player.velocity),
            base_velocity: self.vector(player.base_velocity),
            ladder_normal: normal.expect("its length is unchanged"),
            water_jump_push: [push.x, push.y],
            ..*player
        }
    }

    fn shape(&self, shape: &Shape) -> Shape {
        let mut corners: Vec<_> = shape.corners.iter().map(|&corner| self.point(corner)).collect();
        // A triangle keeps its front only if its winding is turned too.
        if self.mirrors() {
            corners.swap(1, 2);
        }
        Shape { corners, role: self.role(&shape.role) }
    }

    pub fn plan(&self, plan: &Plan) -> Plan {
        Plan {
            room: plan.room.iter().map(|&corner| self.point(corner)).collect(),
            shapes: plan.shapes.iter().map(|shape| self.shape(shape)).collect(),
            spawn: self.spawn(plan.spawn),
        }
    }

    fn role(&self, role: &Role) -> Role {
        match role {
            Role::Still(surface) => Role::Still(*surface),
            Role::Trigger(action) => Role::Trigger(self.action(*action)),
            Role::Platform { route, conveyor } => {
                let frame =
                    |frame: &Keyframe| Keyframe { offset: self.vector(frame.offset), ..*frame };
                Role::Platform {
                    route: route.iter().map(frame).collect(),
                    conveyor: self.vector(*conveyor),
                }
            }
        }
    }

    fn action(&self, action: Action) -> Action {
        match action {
            Action::Push { velocity } => Action::Push { velocity: self.vector(velocity) },
            Action::Impulse { velocity } => Action::Impulse { velocity: self.vector(velocity) },
            Action::Launch { velocity } => Action::Launch { velocity: self.vector(velocity) },
            Action::JumpPad { apex } => Action::JumpPad { apex: self.vector(apex) },
            Action::Teleport { destination, velocity } => {
                Action::Teleport { destination: self.spawn(destination), velocity }
            }
            other => other,
        }
    }
}
