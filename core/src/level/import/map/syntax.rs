//! Reads a `.map` as entities, brushes and patches, in any mixture of the syntaxes.

use alloc::format;
use alloc::vec::Vec;

use super::entity::{Entity, Face, MapBrush, Patch};
use super::scanner::Scanner;
use crate::level::bake::point::Point;
use crate::level::import::ImportError;
use crate::level::import::error::quoted;
use crate::level::import::level::Level;

const LARGEST_PATCH: usize = 255;

pub(super) fn parse<'a>(text: &'a str, level: &mut Level) -> Result<Vec<Entity<'a>>, ImportError> {
    let mut reader = Reader { words: Scanner::new(text), length: text.len(), level };
    let mut entities = Vec::new();
    while reader.words.peek().is_some() {
        entities.push(reader.entity(entities.len())?);
    }
    Ok(entities)
}

struct Reader<'a, 'l, 'o> {
    words: Scanner<'a>,
    length: usize,
    level: &'l mut Level<'o>,
}

impl<'a> Reader<'a, '_, '_> {
    fn entity(&mut self, index: usize) -> Result<Entity<'a>, ImportError> {
        let mut entity = Entity { index, line: self.words.line, ..Entity::default() };
        if !self.words.eat(b'{') {
            let error = self.words.unexpected("`{` to start an entity");
            let is_doom = self.words.word() == "Version";
            return Err(if is_doom { unsupported(entity.line, "Version") } else { error });
        }
        while !self.words.eat(b'}') {
            match self.words.peek() {
                Some(b'"') => entity.keys.push(self.key_and_value()?),
                Some(b'{') => self.shape(&mut entity)?,
                _ => return Err(self.words.unexpected("a \"key\", a brush or `}`")),
            }
        }
        entity.sort_keys();
        Ok(entity)
    }

    fn key_and_value(&mut self) -> Result<(&'a str, &'a str), ImportError> {
        let (line, key) = (self.words.line, self.words.string()?);
        if self.words.line != line || self.words.peek() != Some(b'"') {
            let message = format!("the key {} has no value; add one in quotes", quoted(key));
            return Err(ImportError::at(line, message));
        }
        Ok((key, self.words.string()?))
    }

    fn shape(&mut self, entity: &mut Entity<'a>) -> Result<(), ImportError> {
        let left = self.words.remaining() as f32 / self.length as f32;
        self.level.surroundings.progress("reading", 1.0 - left);
        let (line, index) = (self.words.line, entity.brushes.len() + entity.patches.len());
        self.words.expect(b'{')?;
        if !self.words.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            entity.brushes.push(MapBrush { index, line, faces: self.faces()? });
            return Ok(());
        }
        let keyword = self.words.word();
        if keyword.eq_ignore_ascii_case("brushDef") {
            self.words.expect(b'{')?;
            entity.brushes.push(MapBrush { index, line, faces: self.faces()? });
        } else if keyword.eq_ignore_ascii_case("patchDef2") {
            entity.patches.push(self.patch(index, line)?);
        } else {
            return Err(unsupported(line, keyword));
        }
        self.words.expect(b'}')
    }

    /// Reads up to and including the closing brace.
    fn faces(&mut self) -> Result<Vec<Face<'a>>, ImportError> {
        let mut faces = Vec::with_capacity(6);
        while !self.words.eat(b'}') {
            if self.words.peek() != Some(b'(') {
                return Err(self.words.unexpected("a face or `}`"));
            }
            faces.push(self.face()?);
        }
        Ok(faces)
    }

    fn face(&mut self) -> Result<Face<'a>, ImportError> {
        let points = [self.point::<3>()?, self.point::<3>()?, self.point::<3>()?];
        let has_matrix = self.words.eat(b'(');
        if has_matrix {
            self.point::<3>()?;
            self.point::<3>()?;
            self.words.expect(b')')?;
        }
        let texture = self.words.name()?;
        // Alignment takes no words after a matrix, 15 with Valve's brackets, and otherwise 5.
        let is_valve = self.words.peek() == Some(b'[');
        let alignment = if has_matrix { 0 } else { 5 + 10 * usize::from(is_valve) };
        let (mut flags, mut count) = ([0; 3], 0_usize);
        while self.words.peek().is_some_and(|next| !b"(){}\"".contains(&next)) {
            let word = self.words.word();
            if let Some(flag) = count.checked_sub(alignment).and_then(|at| flags.get_mut(at)) {
                *flag = word.parse::<i64>().unwrap_or(0) as u32;
            }
            count += 1;
        }
        let [contents, surface, _] = if count >= alignment + 3 { flags } else { [0; 3] };
        Ok(Face { points, texture, contents, surface, has_matrix })
    }

    /// `N` numbers in parentheses, of which the first three are the point.
    fn point<const N: usize>(&mut self) -> Result<Point, ImportError> {
        self.words.expect(b'(')?;
        let point = Point([self.words.number()?, self.words.number()?, self.words.number()?]);
        for _ in 3..N {
            self.words.number()?;
        }
        self.words.expect(b')')?;
        Ok(point)
    }

    fn patch(&mut self, index: usize, line: usize) -> Result<Patch<'a>, ImportError> {
        self.words.expect(b'{')?;
        let texture = self.words.name()?;
        self.point::<5>()?;
        self.words.expect(b'(')?;
        let mut rows = Vec::new();
        while !self.words.eat(b')') {
            self.words.expect(b'(')?;
            let mut row = Vec::new();
            while !self.words.eat(b')') {
                row.push(self.point::<5>()?);
            }
            if row.len().max(rows.len() + 1) > LARGEST_PATCH {
                let limit =
                    format!("a patch has at most {LARGEST_PATCH} points each way; split it");
                return Err(ImportError::at(line, limit));
            }
            rows.push(row);
        }
        self.words.expect(b'}')?;
        Ok(Patch { index, line, texture, rows })
    }
}

fn unsupported(line: usize, keyword: &str) -> ImportError {
    let message = format!(
        "{} is not standard, Valve 220 or Quake 3 syntax (Doom 3's is not read); save the level \
         in one of those, or export it as OBJ",
        quoted(keyword)
    );
    ImportError::at(line, message)
}
