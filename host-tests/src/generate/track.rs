//! Curved surfaces of many pieces, built in each of the ways that mappers build them.

use std::fmt::Write;

use fastrand::Rng;
use strafix::bake::{Builder, faces};
use strafix::import::{Options, bake_level};
use strafix::{Bounds, Surface, Vec3, World};

use crate::reference::{UP, Vector, ZERO, vector};

/// What a track is shaped like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Curve {
    RampUp,
    RampDown,
    RampIn,
    RampOut,
    Spiral,
    Pipe,
    /// An upright wall that bends towards the player, on a floor.
    RoundRoom,
    /// The same, bending away.
    RoundTower,
    Terrain,
}

/// What a track is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Make {
    Brushes,
    /// Each brush's corners go up or down to the grid, whatever its neighbours' do.
    Snapped,
    /// Each brush stands up to a unit proud.
    Lipped,
    Mesh,
    Patch,
}

impl Curve {
    pub const ALL: [Self; 9] = [
        Self::RampUp,
        Self::RampDown,
        Self::RampIn,
        Self::RampOut,
        Self::Spiral,
        Self::Pipe,
        Self::RoundRoom,
        Self::RoundTower,
        Self::Terrain,
    ];

    pub fn has_floor(self) -> bool {
        matches!(self, Self::RoundRoom | Self::RoundTower)
    }
}

impl Make {
    pub const ALL: [Self; 5] =
        [Self::Brushes, Self::Snapped, Self::Lipped, Self::Mesh, Self::Patch];
}

/// A flat part of the surface that is ridden.
#[derive(Clone, Debug)]
pub struct Facet {
    pub corners: Vec<Vector>,
    pub normal: Vector,
}

/// Cross-sections in the order of travel. Along, crossed with across, points at the player.
type Grid = Vec<Vec<Vector>>;

/// A baked surface, and the truth about it.
pub struct Track {
    pub baked: Vec<u8>,
    pub grid: Grid,
    pub facets: Vec<Facet>,
}

const THICKNESS: f64 = 24.0;
/// The floor is this far above a wall's foot.
const FLOOR_HEIGHT: f64 = 64.0;

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

/// `point`, turned about a unit axis through the origin.
pub fn turned(point: Vector, axis: Vector, radians: f64) -> Vector {
    let (sin, cos) = libm::sincos(radians);
    point * cos + axis.cross(point) * sin + axis * (axis.dot(point) * (1.0 - cos))
}

impl Track {
    /// It bends by 0.5 to 10 degrees a piece, and may face any way.
    pub fn new(curve: Curve, make: Make, rng: &mut Rng) -> Self {
        let bend = (0.5 * libm::pow(20.0, rng.f64())).to_radians();
        let heading =
            if rng.u8(..4) == 0 { 90.0 * f64::from(rng.u8(..4)) } else { 360.0 * rng.f64() };
        let home = ZERO.map(|_| f64::from(rng.i32(-8000..8000)));
        let mut grid = grid(curve, bend, rng);
        for point in grid.iter_mut().flatten() {
            *point = turned(*point, UP, heading.to_radians()) + home;
        }
        let floor = curve.has_floor().then(|| {
            let top = Vec3::from_f64([home.x, home.y, home.z + FLOOR_HEIGHT]);
            Bounds::new(top - Vec3::whole(20_000, 20_000, 16), top + Vec3::whole(20_000, 20_000, 0))
        });
        let (baked, facets) = match make {
            Make::Patch => as_patch(&grid, floor),
            _ => as_pieces(&grid, make, floor, rng),
        };
        Self { baked, grid, facets }
    }

    /// The surface's edges.
    pub fn rim(&self) -> Vec<[Vector; 2]> {
        let (rows, last) = (&self.grid, self.grid[0].len() - 1);
        let ends =
            [&rows[0], &rows[rows.len() - 1]].map(|row| row.windows(2).map(|at| [at[0], at[1]]));
        let sides = [0, last].map(|side| rows.windows(2).map(move |at| [at[0][side], at[1][side]]));
        ends.into_iter().flatten().chain(sides.into_iter().flatten()).collect()
    }
}

fn grid(curve: Curve, bend: f64, rng: &mut Rng) -> Grid {
    let slope = between(rng, 47.0, 70.0).to_radians();
    let ramp = [-256.0, 0.0, 256.0].map(|at| vector(0.0, slope.cos(), slope.sin()) * at).to_vec();
    let wall = [0.0, 256.0, 512.0].map(|height| UP * height).to_vec();
    // A piece is long enough that its inner edge does not fold over.
    let length = between(rng, 32.0, 256.0).max(512.0 * bend);
    match curve {
        Curve::RampUp => swept(&ramp, length, bend, 0.0, 0.0),
        Curve::RampDown => swept(&ramp, length, -bend, 0.0, 0.0),
        Curve::RampIn => swept(&ramp, length, 0.0, -bend, 0.0),
        Curve::RampOut => swept(&ramp, length, 0.0, bend, 0.0),
        Curve::Spiral => swept(&ramp, length, 0.0, -bend, between(rng, -0.35, 0.1)),
        Curve::Pipe => {
            swept(&half_pipe(bend, rng), 512.0, between(rng, -0.5, 0.5) * bend, 0.0, 0.0)
        }
        Curve::RoundRoom => swept(&wall, length, 0.0, -bend, 0.0),
        Curve::RoundTower => swept(&wall, length, 0.0, bend, 0.0),
        Curve::Terrain => terrain(bend, rng),
    }
}

/// Carries a section along +x, pitching up and turning left by these angles after each piece.
fn swept(section: &[Vector], length: f64, pitch: f64, turn: f64, climb: f64) -> Grid {
    // An even number, as patches need, that pitches by at most a radian and turns by at most five.
    let most = (1.0 / pitch.abs()).min(5.0 / turn.abs()).min(4096.0 / length).min(48.0);
    let pieces = (most as i32 / 2 * 2).max(4);
    let framed = |point: Vector, at: f64| {
        let raised = climb + pitch * (at - f64::from(pieces) / 2.0);
        turned(turned(point, vector(0.0, -1.0, 0.0), raised), UP, turn * at)
    };
    let mut centre = ZERO;
    let next = |at: f64| {
        let row = section.iter().map(|&point| centre + framed(point, at)).collect();
        centre += framed(vector(length, 0.0, 0.0), at + 0.5);
        row
    };
    (0..=pieces).map(f64::from).map(next).collect()
}

fn half_pipe(bend: f64, rng: &mut Rng) -> Vec<Vector> {
    let radius = between(rng, 32.0, 96.0) / bend;
    let half = ((1.4 / bend) as i32).min(16);
    let tilt = between(rng, 0.0, (1.4 - f64::from(half) * bend).max(0.0));
    let point = |at: i32| {
        let (sin, cos) = libm::sincos(tilt + f64::from(at) * bend);
        vector(0.0, sin - tilt.sin(), tilt.cos() - cos) * radius
    };
    (-half..=half).map(point).collect()
}

/// Hills of up to 30 degrees.
fn terrain(bend: f64, rng: &mut Rng) -> Grid {
    let (cell, steepest) = (between(rng, 32.0, 128.0), between(rng, 0.05, 0.28));
    let waves = [(); 2].map(|()| {
        let across = turned(vector(1.0, 0.0, 0.0), UP, between(rng, 0.0, 6.3));
        (across * (bend / steepest / cell), between(rng, 0.0, 6.3))
    });
    let point = |x: i32, y: i32| {
        let at = vector(f64::from(x), f64::from(y), 0.0) * cell;
        let height = |&(wave, phase): &(Vector, f64)| {
            libm::sin(at.dot(wave) + phase) * steepest / wave.length()
        };
        at.with_z(waves.iter().map(height).sum())
    };
    (0..=16).map(|x| (0..=16).map(|y| point(x, y)).collect()).collect()
}

fn quads(grid: &Grid) -> impl Iterator<Item = [Vector; 4]> {
    let sides = grid.windows(2).flat_map(|rows| rows[0].windows(2).zip(rows[1].windows(2)));
    sides.map(|(near, far)| [near[0], far[0], far[1], near[1]])
}

fn normal_of([a, b, c]: [Vector; 3]) -> Vector {
    (b - a).cross(c - a).unit()
}

/// The two triangles that a brush with these corners shows.
fn convex_halves([a, b, c, d]: [Vector; 4]) -> [[Vector; 3]; 2] {
    let folds_away = (d - a).dot(normal_of([a, b, c])) <= 0.0;
    if folds_away { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
}

fn as_pieces(
    grid: &Grid,
    make: Make,
    floor: Option<Bounds>,
    rng: &mut Rng,
) -> (Vec<u8>, Vec<Facet>) {
    let (mut builder, mut triangles) = (Builder::new(), Vec::new());
    floor.into_iter().for_each(|floor| builder.add_box(floor, Surface::SOLID));
    for quad in quads(grid) {
        let normal = normal_of([quad[0], quad[1], quad[2]]);
        let proud = normal * [0.0, 1.0, rng.f64(), rng.f64()][rng.usize(..4)];
        let front = quad.map(|corner| match make {
            Make::Snapped => corner.map(|at| libm::floor(at) + f64::from(rng.bool())),
            Make::Lipped => corner + proud,
            Make::Mesh => corner.map(|at| f64::from(at as f32)),
            Make::Brushes | Make::Patch => corner,
        });
        triangles.extend(convex_halves(front));
        if make != Make::Mesh {
            let corners =
                front.map(|corner| [corner, corner - normal * THICKNESS].map(Vector::to_array));
            builder.add_hull(corners.as_flattened(), Surface::SOLID);
        }
    }
    if make == Make::Mesh {
        let mesh: Vec<_> = triangles.iter().map(|corners| corners.map(Vector::to_array)).collect();
        builder.add_triangles(&mesh, Surface::SOLID);
    }
    let facet =
        |&corners: &[Vector; 3]| Facet { corners: corners.into(), normal: normal_of(corners) };
    (builder.bake().expect("a valid level"), triangles.iter().map(facet).collect())
}

/// The grid is the patch's control points. The truth is whatever triangles the importer makes.
fn as_patch(grid: &Grid, floor: Option<Bounds>) -> (Vec<u8>, Vec<Facet>) {
    let mut map = String::from("{\n\"classname\" \"worldspawn\"\n");
    write_patch(&mut map, grid);
    if let Some(Bounds { min, max }) = floor {
        let (min, max) = (Vector::from(min), Vector::from(max));
        let at =
            |x: f64, y: f64| min.with_z(max.z) + (max - min).zip(vector(x, y, 0.0), |a, b| a * b);
        let shares = [0.0, 0.5, 1.0];
        write_patch(&mut map, &shares.map(|x| shares.map(|y| at(x, y)).into()).into());
    }
    let baked = bake_level("track.map", (map + "}\n").as_bytes(), &Options::default());
    let baked = baked.expect("a valid level").bytes;
    let world = World::from_bytes(&baked).expect("the baker's own bytes are a world");
    let facet = |corners: Vec<[f64; 3]>| {
        let corners: Vec<_> = corners.into_iter().map(Vector::from).collect();
        let fan = corners.windows(2).map(|at| (at[0] - corners[0]).cross(at[1] - corners[0]));
        let normal = fan.fold(ZERO, |sum, part| sum + part).unit();
        let distance = |quad: &[Vector; 4]| ((quad[0] + quad[2]) / 2.0 - corners[0]).length();
        let [a, b, c, _] = quads(grid).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (normal.dot(normal_of([a, b, c])) > 0.5).then_some(Facet { corners, normal })
    };
    let facets = world.brushes(0).flat_map(|brush| faces(&brush)).filter_map(facet).collect();
    (baked, facets)
}

fn write_patch(map: &mut String, grid: &Grid) {
    let size = format!("( {} {} 0 0 0 )", grid.len(), grid[0].len());
    let point = |Vector { x, y, z }: &Vector| format!("( {x:.6} {y:.6} {z:.6} 0 0 ) ");
    let row = |row: &Vec<Vector>| format!("( {})\n", row.iter().map(point).collect::<String>());
    let rows: String = grid.iter().map(row).collect();
    let _ = write!(map, "{{\npatchDef2\n{{\nramp\n{size}\n(\n{rows})\n}}\n}}\n");
}
