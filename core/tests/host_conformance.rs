//! The check passes our own levels, and catches each kind of broken one.

#![cfg(feature = "bake")]

use std::cell::Cell;

use strafix::bake::Builder;
use strafix::host::conformance::{Fault, check};
use strafix::{BodyId, Bounds, Brush, Collision, Floor, Hit, Keyframe, Nearby, Ratio, Surface};
use strafix::{Sweep, Vec3, World};

const REGION: Bounds = Bounds::new(Vec3::whole(-300, -300, -20), Vec3::whole(300, 300, 200));

fn yard() -> World<'static> {
    let cuboid = |[x, y, z]: [i32; 3]| Bounds::default().grown(Vec3::whole(x, y, z));
    let mut level = Builder::new();
    level.add_box(Floor::BOUNDS, Surface::SOLID);
    level.add_box(cuboid([1, 200, 150]), Surface::LADDER);
    level.add_box(cuboid([99, 99, 40]).moved(Vec3::whole(-150, 0, 0)), Surface::WATER);
    let spike = [[50., 0., 0.], [250., -90., 0.], [230., 80., 0.], [170., 9., 160.]];
    level.add_hull(&spike, Surface::SOLID);
    level.add_triangles(
        &[[[-280., -200., 9.], [-30., -170., 90.], [-99., 0., 190.]]],
        Surface::SOLID,
    );
    let route = [(0, 0), (1_000_000, 100), (2_000_000, 0)]
        .map(|(time_us, z)| Keyframe { time_us, offset: Vec3::whole(0, 250, z) });
    let body = level.add_platform(&route, Vec3::ZERO).unwrap();
    level.add_box(cuboid([99, 50, 8]), Surface { body, ..Surface::SOLID });
    World::from_bytes(level.bake().unwrap().leak()).unwrap()
}

struct Custom<F>(F);

impl<F: Fn(&Sweep) -> Hit> Collision for Custom<F> {
    fn sweep(&self, sweep: &Sweep) -> Hit {
        self.0(sweep)
    }
}

fn fault_of(sweep: impl Fn(&Sweep) -> Hit) -> Fault {
    check(&Custom(sweep), REGION).unwrap_err().fault
}

#[test]
fn a_baked_world_keeps_the_contract() {
    assert_eq!(check(&yard(), REGION), Ok(()));
}

#[test]
fn each_broken_sweep_is_named() {
    let world = yard();
    let after = |change: fn(Hit) -> Hit| fault_of(|sweep| change(world.sweep(sweep)));
    assert_eq!(after(|hit| Hit { normal: -hit.normal, ..hit }), Fault::Normal);
    assert_eq!(after(|hit| Hit { surface: Surface::WATER, ..hit }), Fault::Surface);
    assert_eq!(after(|hit| Hit { started_inside: false, ..hit }), Fault::Malformed);
    assert_eq!(after(|hit| Hit { started_inside: hit.trapped, ..hit }), Fault::StartedInside);
    assert_eq!(after(|hit| if hit.started_inside { Hit::TRAPPED } else { hit }), Fault::Trapped);
    assert_eq!(
        after(|hit| if hit.started_inside { hit } else { Hit::CLEAR }),
        Fault::PassedThrough
    );
    assert_eq!(after(|_| Hit::CLEAR), Fault::NothingHit);
    let early = |hit: Hit| Hit { fraction: hit.fraction / 2, ..hit };
    let timid = |hit: Hit| if hit.fraction < Ratio::ONE { early(hit) } else { hit };
    assert_eq!(fault_of(|sweep| timid(world.sweep(sweep))), Fault::StoppedShort);
    let heedless = |sweep: &Sweep| world.sweep(&Sweep { ignore: BodyId::STATIC, ..*sweep });
    assert_eq!(fault_of(heedless), Fault::Ignore);
    let odd = Cell::new(false);
    let moody =
        |sweep: &Sweep| if odd.replace(!odd.get()) { world.sweep(sweep) } else { Hit::TRAPPED };
    assert_eq!(fault_of(moody), Fault::Unrepeatable);
}

#[test]
fn a_gather_that_forgets_a_brush_is_caught() {
    struct Forgetful;
    impl Collision for Forgetful {
        fn sweep(&self, sweep: &Sweep) -> Hit {
            Floor.sweep(sweep)
        }
        fn gather<'a>(&'a self, _: &mut Nearby<'a>) {}
    }
    assert_eq!(check(&Forgetful, REGION).unwrap_err().fault, Fault::Gather);
}

#[test]
fn volumes_found_only_by_their_centre_are_caught() {
    struct Careless(World<'static>);
    impl Collision for Careless {
        fn sweep(&self, sweep: &Sweep) -> Hit {
            self.0.sweep(sweep)
        }
        fn volumes(&self, region: &Bounds, time_us: u64, visit: &mut dyn FnMut(&Brush<'_>)) {
            let is_near =
                |brush: &Brush<'_>| region.contains(&Bounds::point(brush.bounds.centre()));
            self.0.brushes(time_us).filter(is_near).for_each(|brush| visit(&brush));
        }
    }
    assert_eq!(check(&Careless(yard()), REGION).unwrap_err().fault, Fault::Volumes);
}
