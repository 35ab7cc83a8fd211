//! A `.map` as it is written, and the usual readings of its keys.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::Angle;
use crate::level::bake::point::Point;
use crate::level::import::ImportError;
use crate::level::import::error::quoted;

#[derive(Default)]
pub(super) struct Entity<'a> {
    /// As editors number them.
    pub index: usize,
    pub line: usize,
    pub keys: Vec<(&'a str, &'a str)>,
    pub brushes: Vec<MapBrush<'a>>,
    pub patches: Vec<Patch<'a>>,
}

pub(super) struct MapBrush<'a> {
    pub index: usize,
    pub line: usize,
    pub faces: Vec<Face<'a>>,
}

pub(super) struct Face<'a> {
    /// Clockwise, seen from outside.
    pub points: [Point; 3],
    pub texture: &'a str,
    /// Quake 2's flags.
    pub contents: u32,
    pub surface: u32,
    /// It is in brushDef syntax.
    pub has_matrix: bool,
}

pub(super) struct Patch<'a> {
    pub index: usize,
    pub line: usize,
    pub texture: &'a str,
    pub rows: Vec<Vec<Point>>,
}

impl Face<'_> {
    /// The outward normal and the distance. Editors write points far from the brush, or nearly in
    /// line, so the products are exact and the nearest point gives the distance.
    pub fn plane(&self, scale: f64) -> ([f64; 3], f64) {
        let [a, b, c] = self.points;
        let (u, v) = (a - b, c - b);
        let term = |i: usize, j: usize| {
            let (left, right) = (u[i] * v[j], u[j] * v[i]);
            (left - right) + (libm::fma(u[i], v[j], -left) - libm::fma(u[j], v[i], -right))
        };
        let normal = Point([term(1, 2), term(2, 0), term(0, 1)]).unit().unwrap_or_default();
        let nearer = |a: Point, b: Point| if b.largest() < a.largest() { b } else { a };
        (normal.0, nearer(nearer(a, b), c).dot(normal) * scale)
    }
}

fn compare_keys(a: &str, b: &str) -> Ordering {
    let lower = |byte: u8| byte.to_ascii_lowercase();
    a.bytes().map(lower).cmp(b.bytes().map(lower))
}

impl<'a> Entity<'a> {
    /// Readies the keys for look-up. Of repeated keys the last counts, as in the games.
    pub fn sort_keys(&mut self) {
        self.keys.reverse();
        self.keys.sort_by(|a, b| compare_keys(a.0, b.0));
        self.keys.dedup_by(|a, b| a.0.eq_ignore_ascii_case(b.0));
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        let index = self.keys.binary_search_by(|(name, _)| compare_keys(name, key)).ok()?;
        Some(self.keys[index].1.trim()).filter(|value| !value.is_empty())
    }

    pub fn class(&self) -> &'a str {
        self.get("classname").unwrap_or_default()
    }

    pub fn has_shapes(&self) -> bool {
        !self.brushes.is_empty() || !self.patches.is_empty()
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, ImportError> {
        Ok(self.numbers(key, "a number, such as 1.5")?.map(|[number]| number))
    }

    /// The games take a zero to mean the default.
    pub fn number_or(&self, key: &str, default: f64) -> Result<f64, ImportError> {
        Ok(self.number(key)?.filter(|&number| number != 0.0).unwrap_or(default))
    }

    pub fn vector(&self, key: &str) -> Result<Option<Point>, ImportError> {
        Ok(self.numbers(key, "three numbers, such as 0 -64 1.5")?.map(Point))
    }

    pub fn flags(&self) -> u32 {
        self.number("spawnflags").ok().flatten().unwrap_or(0.0) as u32
    }

    fn numbers<const N: usize>(
        &self,
        key: &str,
        wanted: &str,
    ) -> Result<Option<[f64; N]>, ImportError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        let numbers: Option<Vec<f64>> = value.split_whitespace().take(N + 1).map(number).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.map(Some).ok_or_else(|| self.bad_value(key, wanted))
    }

    pub fn bad_value(&self, key: &str, wanted: &str) -> ImportError {
        let (class, value) = (quoted(self.class()), quoted(self.get(key).unwrap_or_default()));
        ImportError::at(self.line, format!("\"{key}\" of {class} is {value}; write {wanted}"))
    }

    /// Pitch (down is positive) and yaw, in degrees. An `angle` of -1 is up, and -2 is down.
    fn pitch_and_yaw(&self, own_key: &str) -> Result<[f64; 2], ImportError> {
        let angles = self.vector(own_key)?.or(self.vector("angles")?);
        let angles = angles.filter(|&angles| angles != Point::default());
        Ok(match angles.map_or([0.0, self.number_or("angle", 0.0)?], |all| [all[0], all[1]]) {
            [0.0, -1.0] => [-90.0, 0.0],
            [0.0, -2.0] => [90.0, 0.0],
            other => other.map(|degrees| libm::fmod(degrees, 360.0)),
        })
    }

    pub fn yaw(&self) -> Result<Angle, ImportError> {
        Ok(Angle::from_degrees(self.pitch_and_yaw("mangle")?[1]))
    }

    /// The way that it moves or pushes: from `own_key` as in Source, or else from its angles.
    pub fn direction(&self, own_key: &str) -> Result<Point, ImportError> {
        let radians = self.pitch_and_yaw(own_key)?.map(f64::to_radians);
        let [(down, level), (y, x)] = radians.map(libm::sincos);
        let exact = |part: f64| if part.abs() < 1e-12 { 0.0 } else { part };
        Ok(Point([x * level, y * level, -down]).map(exact))
    }
}

/// Finds entities by their `targetname`.
pub(super) struct Names<'a, 'e>(BTreeMap<String, Vec<&'e Entity<'a>>>);

impl<'a, 'e> Names<'a, 'e> {
    /// Bounds the work when very many entities share a name.
    const MOST_TARGETS: usize = 32;

    pub fn new(entities: impl Iterator<Item = &'e Entity<'a>>) -> Self {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for entity in entities {
            if let Some(name) = entity.get("targetname") {
                names.entry(Self::key(name)).or_default().push(entity);
            }
        }
        Self(names)
    }

    fn key(name: &str) -> String {
        name.chars().take(256).map(|letter| letter.to_ascii_lowercase()).collect()
    }

    /// The point entities that this one's `target` names.
    pub fn targets(&self, entity: &Entity<'a>) -> impl Iterator<Item = &'e Entity<'a>> {
        let named = entity.get("target").and_then(|name| self.0.get(&Self::key(name)));
        let named = named.into_iter().flatten().take(Self::MOST_TARGETS);
        named.copied().filter(|target| !target.has_shapes())
    }
}
