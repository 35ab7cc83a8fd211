//! Writes a sealed arena of boxes, ramps and turned pillars as a `.map`, for timing bakes and ticks.
//!
//! `cargo run --release --example arena -- BRUSHES [SEED] > arena.map`

use std::io::{self, BufWriter, Write};

use clap::Parser;

/// Each obstacle has a square of this size to itself.
const PLOT: i32 = 224;
const HEIGHT: i32 = 1024;
const WALL: i32 = 64;

#[derive(Parser)]
struct Args {
    /// How many obstacles
    #[arg(value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
    brushes: i32,
    /// The same seed gives the same level
    #[arg(default_value_t = 1)]
    seed: u64,
}

struct Random(u64);

impl Random {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        low + (self.0 >> 33) as i32 % (high - low + 1)
    }
}

/// Upright walls on an anticlockwise base, under a flat top that may slope.
struct Prism {
    base: [[i32; 2]; 4],
    bottom: i32,
    /// Above the first two corners, and above the others.
    tops: [i32; 2],
}

impl Prism {
    fn block([x0, y0, bottom]: [i32; 3], [x1, y1, top]: [i32; 3]) -> Self {
        Self { base: [[x0, y0], [x1, y0], [x1, y1], [x0, y1]], bottom, tops: [top; 2] }
    }

    fn obstacle([x, y]: [i32; 2], random: &mut Random) -> Self {
        let (along, kind) = (random.between(24, 72), random.between(0, 3));
        let across = if kind >= 2 { random.between(-32, 32) } else { 0 };
        let corners = [[along, across], [-across, along], [-along, -across], [across, -along]];
        let mut base = corners.map(|[u, v]| [x + u - v, y + u + v]);
        base.rotate_left(random.between(0, 3) as usize);
        let top = random.between(8, 192);
        Self { base, bottom: -WALL, tops: [if kind % 2 == 1 { 0 } else { top }, top] }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let low = |at: usize| (self.base[at % 4], self.bottom);
        let high = |at: usize| (self.base[at], self.tops[at / 2]);
        let walls = (0..4).map(|at| [low(at), high(at), low(at + 1)]);
        writeln!(out, "{{")?;
        for face in walls.chain([[low(0), low(1), low(2)], [high(2), high(1), high(0)]]) {
            for ([x, y], z) in face {
                write!(out, "( {x} {y} {z} ) ")?;
            }
            writeln!(out, "wall 0 0 0 1 1")?;
        }
        writeln!(out, "}}")
    }
}

/// The floor, the ceiling and four walls.
fn shell(half: i32) -> impl Iterator<Item = Prism> {
    (0..3).flat_map(move |axis| {
        let (low, high) = ([-half - WALL, -half - WALL, -WALL], [half + WALL, half + WALL, HEIGHT]);
        let (mut near, mut far) = (high, low);
        (near[axis], far[axis]) = (low[axis] + WALL, high[axis] - WALL);
        [Prism::block(low, near), Prism::block(far, high)]
    })
}

fn main() -> io::Result<()> {
    let Args { brushes, seed } = Args::parse();
    let (mut random, mut out) = (Random(seed), BufWriter::new(io::stdout().lock()));
    let side = (brushes - 1).isqrt() + 1;
    let centre = |index: i32| [index % side, index / side].map(|at| (2 * at + 1 - side) * PLOT / 2);
    writeln!(out, "{{\n\"classname\" \"worldspawn\"")?;
    let obstacles = (0..brushes).map(|index| Prism::obstacle(centre(index), &mut random));
    for prism in shell(side * PLOT / 2).chain(obstacles) {
        prism.write(&mut out)?;
    }
    writeln!(out, "}}\n{{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 256\"\n}}")?;
    out.flush()
}
