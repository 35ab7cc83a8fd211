//! What holds after every tick, whatever the rules, the level, the state and the input.

use strafix::{
    Action, Body, BodyId, Bounds, Brush, Collision, Event, Hit, Motion, Player, Rules, Scene,
    Shape, Spawn, Sweep, Vec3, World, ratio,
};
use strafix_cli::rules::describe;

use crate::generate::{Case, Draw, Range, any_player, inputs, rules, valid};
use crate::reference::Vector;
use crate::sim::{Level, step_crowd};

/// Plays the case that `bytes` stand for, and then a player made of anything at all.
///
/// # Panics
/// If an invariant is broken.
pub fn play(bytes: &[u8]) {
    let draw = &mut Draw::new(bytes);
    let case = Case::under(rules(draw, Range::Extreme), draw, Range::Extreme);
    let level = Level::new(&case.plan);
    follow(&case, &level);
    // A driven body has a smaller range than a player.
    if Vector::from(case.plan.spawn.position).largest() < 64_000.0 {
        drive_a_box(&case, &level, draw);
    }

    let mut stray = any_player(draw);
    if draw.one_in(2) {
        stray.position = case.players[0].position + draw.vector(300);
    }
    for input in inputs(draw, 3) {
        stray.step(input, &case.rules, &level.world());
        let at_edge = stray.position.to_array().iter().any(|at| at.saturating_abs() > 130_000);
        assert!(
            stray.noclip || at_edge || !touches_a_solid(&stray, &case.rules, &level.world()),
            "left in a solid: {stray:?}"
        );
    }
}

fn follow(case: &Case, level: &Level) {
    let (rules, world) = (&case.rules, level.world());
    let mut players = case.players.clone();
    for tick in 0..case.inputs.len() {
        let (before, inputs) = (players.clone(), case.inputs_at(tick));
        let events = step_crowd(&mut players, &inputs, rules, &world);
        let context = || {
            let rules = describe(rules);
            format!("under {rules}\nfrom {before:?}\nwith {inputs:?}\nto {players:?}\n{events:?}")
        };

        let mut again: Vec<_> = before.iter().map(saved_and_restored).collect();
        let same_events = step_crowd(&mut again, &inputs, rules, &EveryBrush(&world)) == events;
        assert!(
            same_events && again == players,
            "the tree or a save matters {}\n{again:?}",
            context()
        );

        for player in &players {
            assert!(!touches_a_solid(player, rules, &world), "touching a solid {}", context());
            if let Some(fault) = level.judge.fault(player, rules) {
                panic!("{fault} {}", context());
            }
        }
        let relocated =
            |event: &Event| matches!(event, Event::Teleported { .. } | Event::Respawned { .. });
        if !case.plan.has_platforms() && !events.iter().flatten().any(relocated) {
            let met = overlapping_pairs(&players, rules)
                .any(|pair| overlapping_pairs(&before, rules).all(|old| old != pair));
            assert!(!met, "one player went into another {}", context());
        }
    }
}

/// The host wanders a box about the lower part of the room, through whatever is there.
fn drive_a_box(case: &Case, level: &Level, draw: &mut Draw) {
    let (rules, world, mut player) = (&case.rules, level.world(), case.players[0]);
    let slab =
        Bounds::default().grown(Vec3::whole(draw.int(1..=60), draw.int(1..=60), draw.int(1..=30)));
    let home = case.plan.spawn.position - Vec3::whole(0, 0, 150);
    let mut body = Body::new(Shape::Box(slab), home);
    for leg in case.inputs.chunks(16) {
        let step = (home + draw.vector(100) - body.position).times(ratio(1.0 / 16.0));
        for &input in leg {
            let before = player;
            body.move_to(body.position + step);
            let events = player.step(input, rules, &Scene::new(&world, &[body]));
            let in_the_box = player.bounds(rules).overlaps(&slab.moved(body.position));
            if let Some(fault) =
                level.judge.fault(&player, rules).or(in_the_box.then_some("in the box"))
            {
                panic!(
                    "{fault} under {}\n{body:?}\nfrom {before:?}\nto {player:?}\n{events:?}",
                    describe(rules)
                );
            }
        }
    }
}

/// A player with a field that no tick can give cannot be saved, and stays as it is.
fn saved_and_restored(player: &Player) -> Player {
    if valid(*player) != *player {
        return *player;
    }
    Player::from_bytes(&player.to_bytes()).unwrap_or_else(|error| panic!("{error}: {player:?}"))
}

fn overlapping_pairs(players: &[Player], rules: &Rules) -> impl Iterator<Item = (usize, usize)> {
    let pairs = (0..players.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
    pairs.filter(|&(a, b)| players[a].bounds(rules).overlaps(&players[b].bounds(rules)))
}

/// Tests the baked planes themselves, in 128-bit integers and with no allowance at all.
pub fn touches_a_solid(player: &Player, rules: &Rules, world: &World) -> bool {
    touches_any(&player.bounds(rules), world.brushes(rules.time_us(player.tick)))
}

/// [`touches_a_solid`], for some of a world's brushes.
pub fn touches_any<'a>(hull: &Bounds, mut brushes: impl Iterator<Item = Brush<'a>>) -> bool {
    let ends = hull.min.to_bits().into_iter().zip(hull.max.to_bits());
    let is_behind = |plane: strafix::Plane| {
        let nearest = ends.clone().zip(plane.normal.to_bits()).map(|((low, high), normal)| {
            (i128::from(low) * i128::from(normal)).min(i128::from(high) * i128::from(normal))
        });
        nearest.sum::<i128>() <= i128::from(plane.offset.to_bits())
    };
    brushes.any(|brush| {
        brush.surface.kind.blocks() && brush.bounds.overlaps(hull) && brush.planes().all(is_behind)
    })
}

/// A world without its tree or its list of nearby brushes.
pub struct EveryBrush<'a>(pub &'a World<'a>);

impl Collision for EveryBrush<'_> {
    fn sweep(&self, sweep: &Sweep) -> Hit {
        sweep.through(self.0.brushes(sweep.time_us))
    }

    fn volumes(&self, _: &Bounds, time_us: u64, visit: &mut dyn FnMut(&Brush<'_>)) {
        self.0.brushes(time_us).for_each(|brush| visit(&brush));
    }

    fn action(&self, trigger: u16) -> Option<Action> {
        self.0.action(trigger)
    }

    fn motion(&self, body: BodyId, from_us: u64, to_us: u64) -> Motion {
        self.0.motion(body, from_us, to_us)
    }

    fn respawn_point(&self) -> Option<Spawn> {
        self.0.respawn_point()
    }
}
