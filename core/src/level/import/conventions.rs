//! What a game's classes and textures mean.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;

use serde::Deserialize;
use serde::de::{self, IntoDeserializer};
use toml::Spanned;
use wildmatch::WildMatch;

use super::ImportError;
use super::error::quoted;
use crate::{Grip, Surface};

const BUILT_IN: &str = include_str!("conventions.toml");
const MOST_PATTERNS: usize = 10_000;
/// Only this much of a name is matched, which bounds the work.
const LONGEST_NAME: usize = 256;

/// What classes and textures mean. The default has the usual Quake conventions.
///
/// ```
/// use strafix::import::{Conventions, Options};
/// let toml = r#"
///     [classes]
///     player_marker = "spawn"
///     [textures]
///     "mud/*" = { role = "solid", grip = 0.5, id = 3 }
/// "#;
/// let conventions = Conventions::from_toml("game.toml", toml.as_bytes())?;
/// let options = Options { conventions, ..Options::default() };
/// # Ok::<(), strafix::import::ImportError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Conventions {
    classes: Vec<(WildMatch, Meaning)>,
    textures: Vec<(WildMatch, Meaning)>,
    /// How far a spawn's origin is above the feet.
    pub(super) spawn_height: f64,
    pub(super) deathmatch: bool,
}

/// What something is baked as. Of the roles of a brush's faces, the first in this list wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    Origin,
    Ignore,
    Kill,
    Water,
    Ladder,
    Slick,
    #[default]
    Solid,
    /// Not solid by itself, but leaves the choice to a brush's other faces.
    Hidden,
    // The rest are for classes only.
    Spawn,
    ExtraSpawn,
    Door,
    Lift,
    Train,
    Conveyor,
    // From here on they are triggers.
    Push,
    Wind,
    Impulse,
    Teleport,
    Hurt,
    Gravity,
    Custom,
    /// Does what the entity that it targets does.
    Relay,
    Start,
    Checkpoint,
    Finish,
}

impl Role {
    pub(super) fn is_trigger(self) -> bool {
        self == Self::Kill || self >= Self::Push
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Meaning {
    pub role: Role,
    pub grip: Option<f64>,
    pub id: Option<u16>,
}

impl Meaning {
    pub(super) fn of(role: Role) -> Self {
        Self { role, ..Self::default() }
    }

    /// What a class's shape is, given its texture. The texture decides in a solid class, and can
    /// remove a shape from a slick one. In any other it only marks the origin.
    pub(super) fn with_texture(self, texture: Self) -> Self {
        let role = match (self.role, texture.role) {
            (Role::Solid, _) | (_, Role::Origin) | (Role::Slick, Role::Ignore | Role::Hidden) => {
                texture.role
            }
            _ => self.role,
        };
        Self { role, grip: self.grip.or(texture.grip), id: self.id.or(texture.id) }
    }

    /// The surface, for the roles that are one.
    pub(super) fn surface(self) -> Option<Surface> {
        let plain = match self.role {
            Role::Solid => Surface::SOLID,
            Role::Slick => Surface { grip: Grip::ZERO, ..Surface::SOLID },
            Role::Ladder => Surface::LADDER,
            Role::Water => Surface::WATER,
            _ => return None,
        };
        let grip = self.grip.map_or(plain.grip, |grip| Grip::from_num(grip.clamp(0.0, 1.0)));
        Some(Surface { id: self.id.unwrap_or(0), grip, ..plain })
    }
}

/// A role's name, or a table.
struct Entry(Meaning);

type Table = BTreeMap<String, Spanned<Entry>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    spawn_height: Option<f64>,
    deathmatch: bool,
    classes: Table,
    textures: Table,
}

impl Conventions {
    /// Reads a game's own conventions, which come before the usual ones.
    ///
    /// # Errors
    /// Names the line and the mistake.
    pub fn from_toml(file_name: &str, bytes: &[u8]) -> Result<Self, ImportError> {
        let own = Self::parse(&super::format::text(bytes));
        let (mut own, usual) = (own.map_err(|error| error.in_file(file_name))?, Self::default());
        own.classes.extend(usual.classes);
        own.textures.extend(usual.textures);
        Ok(own)
    }

    fn parse(text: &str) -> Result<Self, ImportError> {
        if text.trim().is_empty() {
            return Err(ImportError::new("the file is empty; save it again, or leave it out"));
        }
        let file: File = toml::from_str(text).map_err(|error| {
            error_at(text, error.span().unwrap_or_default().start, error.message())
        })?;
        let spawn_height = file.spawn_height.unwrap_or(24.0);
        if !(-1024.0..=1024.0).contains(&spawn_height) {
            return Err(ImportError::new("spawn_height must be between -1024 and 1024"));
        }
        Ok(Self {
            classes: patterns(text, file.classes, Role::Finish)?,
            textures: patterns(text, file.textures, Role::Hidden)?,
            spawn_height,
            deathmatch: file.deathmatch,
        })
    }

    pub(super) fn class(&self, name: &str) -> Option<Meaning> {
        first_match(&self.classes, &[&normalised(name)])
    }

    pub(super) fn texture(&self, name: &str) -> Meaning {
        let name = normalised(name).replace('*', "#");
        let whole = name.strip_prefix("textures/").unwrap_or(&name);
        let last = whole.rsplit('/').next().unwrap_or(whole);
        first_match(&self.textures, &[whole, last]).unwrap_or_default()
    }
}

impl Default for Conventions {
    fn default() -> Self {
        Self::parse(BUILT_IN).expect("the built-in conventions are valid")
    }
}

fn normalised(name: &str) -> String {
    let letters = name.trim().chars().take(LONGEST_NAME);
    letters.map(|letter| if letter == '\\' { '/' } else { letter.to_ascii_lowercase() }).collect()
}

fn first_match(patterns: &[(WildMatch, Meaning)], names: &[&str]) -> Option<Meaning> {
    let fits = |pattern: &WildMatch| names.iter().any(|name| pattern.matches(name));
    patterns.iter().find(|(pattern, _)| fits(pattern)).map(|&(_, meaning)| meaning)
}

/// The entries, most specific first. Roles after `last_role` are refused.
fn patterns(
    text: &str,
    table: Table,
    last_role: Role,
) -> Result<Vec<(WildMatch, Meaning)>, ImportError> {
    if table.len() > MOST_PATTERNS {
        return Err(ImportError::new(format!("a table holds at most {MOST_PATTERNS} patterns")));
    }
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_by_key(|(name, _)| (Reverse(name.replace('*', "").len()), name.len()));
    let checked = entries.into_iter().map(|(name, entry)| {
        let Entry(meaning) = *entry.get_ref();
        let problem = if meaning.role > last_role {
            "has a role that only a class can have; move it to [classes]"
        } else if meaning.grip.is_some_and(|grip| !(0.0..=1.0).contains(&grip)) {
            "needs a grip between 0 and 1"
        } else {
            return Ok((WildMatch::new(&normalised(&name)), meaning));
        };
        Err(error_at(text, entry.span().start, &format!("{} {problem}", quoted(&name))))
    });
    checked.collect()
}

fn error_at(text: &str, offset: usize, message: &str) -> ImportError {
    ImportError::at(1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(), message)
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: de::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> de::Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(r#"a role such as "solid", or a table such as { role = "solid", id = 1 }"#)
    }

    fn visit_str<E: de::Error>(self, role: &str) -> Result<Entry, E> {
        Role::deserialize(normalised(role).into_deserializer()).map(Meaning::of).map(Entry)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Entry, A::Error> {
        Meaning::deserialize(de::value::MapAccessDeserializer::new(table)).map(Entry)
    }
}
