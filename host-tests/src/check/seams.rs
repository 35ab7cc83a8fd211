//! Slides across the three seams of the ridge in `data/maps/surf.map`.

use strafix::import::{Options, bake_level};
use strafix::{Collision, Input, Player, Rules, Sweep, Vec3, World};

use super::invariants::touches_a_solid;
use crate::generate::{Draw, seeded_bytes};
use crate::reference::{Vector, vector};

/// Where each seam is along x, and the ridge's height and its way just before it.
const SEAMS: [(f64, f64, Vector); 3] = [
    (2048.0, -128.0, vector(1.0, 0.0, 0.0)),
    (4096.0, -128.0, vector(1.0, 0.0, 0.0)),
    (6144.0, -384.0, vector(1.0, 0.0, -0.125)),
];

/// What a batch of slides found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slides {
    pub count: u64,
    /// How many were on the ramp within two ticks of the seam, and not in flight.
    pub in_contact: u64,
    /// How many lost a quarter of their speed in one tick.
    pub stopped: u64,
    /// The largest share of its speed that any lost in one tick.
    pub worst_loss: f64,
}

/// Slides on both faces at 800 to 3000 units a second, or up to the rules' cap, pressing into the ramp.
pub fn slide(rules: &Rules, per_seam: u64) -> Slides {
    let map = include_bytes!("../../data/maps/surf.map");
    let baked = bake_level("surf.map", map, &Options::default()).expect("a valid level");
    let world = World::from_bytes(&baked.bytes).expect("the baker's own bytes are a world");
    let mut slides = Slides::default();
    for seed in 0..3 * per_seam {
        let (loss, in_contact) = cross(&world, rules, seed);
        slides.count += 1;
        slides.in_contact += u64::from(in_contact);
        slides.stopped += u64::from(loss > 0.25);
        slides.worst_loss = slides.worst_loss.max(loss);
    }
    slides
}

fn cross(world: &World, rules: &Rules, seed: u64) -> (f64, bool) {
    let bytes = seeded_bytes(seed, 32);
    let draw = &mut Draw::new(&bytes);
    let (seam, ridge, way) = SEAMS[seed as usize % 3];
    let fastest =
        Some(rules.max_velocity.to_num()).filter(|&cap| cap != 0).unwrap_or(3000).min(3000);
    let (side, speed) = (draw.pick(&[-1, 1]), f64::from(draw.int(800..=fastest)));
    let above = vector(
        seam - f64::from(draw.int(100..=300)),
        f64::from(side * draw.int(100..=350)),
        ridge + 100.0,
    );
    let mut player = Player::at(on_ramp(world, above, rules));
    player.velocity = Vec3::from_f64((way.unit() * speed).to_array());

    let into_ramp = Input { side: 127 * side as i8, ..Input::IDLE };
    let (mut worst, mut in_contact) = (0.0_f64, false);
    while player.position.x < seam + 300.0 && worst <= 0.25 {
        let before = Vector::from(player.velocity).length();
        player.step(into_ramp, rules, world);
        assert!(!touches_a_solid(&player, rules, world), "slide {seed} is in the ramp");
        worst = worst.max(1.0 - Vector::from(player.velocity).length() / before);
        let at = Vector::from(player.position);
        let gap = at.z - Vector::from(on_ramp(world, at, rules)).z;
        in_contact |= gap < 1.0 && (at.x - seam).abs() < 0.03 * speed;
    }
    (worst, in_contact)
}

fn on_ramp(world: &World, above: Vector, rules: &Rules) -> Vec3 {
    let above = Vec3::from_f64(above.to_array());
    let drop = Sweep {
        skin: rules.hull.skin,
        ..Sweep::new(rules.hull(false).moved(above), Vec3::whole(0, 0, -1000))
    };
    above + drop.travelled(&world.sweep(&drop))
}
