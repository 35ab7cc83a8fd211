//! Reads Wavefront OBJ: corners, faces, and the names of objects and materials.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Meshes, Parts};
use crate::level::bake::point::Point;
use crate::level::import::error::quoted;
use crate::level::import::level::Triangle;
use crate::level::import::{ImportError, Remark};

const MOST_CORNERS: usize = 4096;

#[derive(Default)]
struct Reader {
    corners: Vec<Point>,
    object: String,
    /// Files that name objects use groups for other things.
    names_objects: bool,
    material: String,
    parts: Parts,
}

pub(in crate::level::import) fn read(text: &str, meshes: &mut Meshes) -> Result<(), ImportError> {
    let mut reader = Reader::default();
    let (mut statement, mut done) = (String::new(), 0);
    let lines = text.lines().flat_map(|line| line.split('\r')).chain([""]);
    for (line, number) in lines.zip(1..) {
        done += line.len() + 1;
        if number % 4096 == 0 {
            meshes.level.surroundings.progress("reading", done as f32 / text.len() as f32);
        }
        let line = line.trim();
        if let Some(start) = line.strip_suffix('\\').filter(|_| !line.starts_with('#')) {
            statement.extend([start, " "]);
            continue;
        }
        statement.push_str(line);
        reader.statement(&statement, number, meshes)?;
        statement.clear();
    }
    reader.end_object(meshes)
}

impl Reader {
    fn statement(
        &mut self,
        text: &str,
        line: usize,
        meshes: &mut Meshes,
    ) -> Result<(), ImportError> {
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let words = rest.split('#').next().unwrap_or_default().split_whitespace();
        let at_line = |message| ImportError::at(line, message);
        match keyword {
            "v" | "V" => self.corners.push(corner(words).map_err(at_line)?),
            "f" | "F" => {
                let triangles = triangulated(&self.face(words).map_err(at_line)?);
                meshes.level.allow_triangles(triangles.len())?;
                match self.parts.last_mut() {
                    Some((material, all)) if *material == self.material => all.extend(triangles),
                    _ => self.parts.push((self.material.clone(), triangles)),
                }
            }
            "g" | "G" if self.names_objects => {}
            "o" | "O" | "g" | "G" => {
                self.end_object(meshes)?;
                self.names_objects = keyword.eq_ignore_ascii_case("o");
                self.object = name(rest);
            }
            _ if keyword.eq_ignore_ascii_case("usemtl") => self.material = name(rest),
            "l" | "p" | "curv" | "surf" => {
                let text = "a line, point or free-form surface: only faces are solid";
                meshes.level.skip(Remark::new(Some(line), text));
            }
            _ => {}
        }
        Ok(())
    }

    fn face<'a>(&self, words: impl Iterator<Item = &'a str>) -> Result<Vec<Point>, String> {
        let look_up = |word: &str| {
            let index = match word.split('/').next()?.parse::<isize>().ok()? {
                from_end @ ..0 => self.corners.len().checked_add_signed(from_end)?,
                from_one => from_one.unsigned_abs().checked_sub(1)?,
            };
            self.corners.get(index).copied()
        };
        let missing = |word| {
            let (word, count) = (quoted(word), self.corners.len());
            format!("{word} names none of the {count} `v` lines so far; export the mesh again")
        };
        let corners = words.map(|word| look_up(word).ok_or_else(|| missing(word)));
        let corners: Vec<Point> = corners.take(MOST_CORNERS + 1).collect::<Result<_, _>>()?;
        if !(3..=MOST_CORNERS).contains(&corners.len()) {
            return Err(format!("a face needs 3 to {MOST_CORNERS} corners; export triangles"));
        }
        Ok(corners)
    }

    fn end_object(&mut self, meshes: &mut Meshes) -> Result<(), ImportError> {
        let parts = core::mem::take(&mut self.parts);
        if parts.is_empty() { Ok(()) } else { meshes.add_object(&self.object, parts) }
    }
}

fn name(text: &str) -> String {
    text.trim().chars().take(256).collect()
}

/// A weight or a colour may follow the three numbers.
fn corner<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Point, String> {
    let mut number = || {
        let word = words.next().ok_or("a `v` line needs three numbers, with spaces between")?;
        let number = word.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| format!("{} is not a number; write it like -1.5", quoted(word)))
    };
    Ok(Point([number()?, number()?, number()?]))
}

/// A fan from the first corner, as modelling programs show a face, unless that would spill out of
/// a concave one.
fn triangulated(corners: &[Point]) -> Vec<Triangle> {
    let fan = corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
    let normals = fan.clone().map(|[a, b, c]| (b - a).cross(c - a));
    let normal = normals.clone().fold(Point::default(), |sum, next| sum + next);
    if !normals.clone().any(|own| own.dot(normal) < 0.0) {
        return fan.map(|triangle| triangle.map(|corner| corner.0)).collect();
    }
    let axis = (0..3).find(|&axis| normal[axis].abs() == normal.largest()).unwrap_or(2);
    let flat = corners.iter().map(|corner| [corner[(axis + 1) % 3], corner[(axis + 2) % 3]]);
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    let wound = |&indices: &[usize; 3]| {
        let [a, b, c] = indices.map(|index| corners[index]);
        if (b - a).cross(c - a).dot(normal) < 0.0 { [a.0, c.0, b.0] } else { [a.0, b.0, c.0] }
    };
    indices.as_chunks().0.iter().map(wound).collect()
}
