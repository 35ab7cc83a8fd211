//! Reading and writing a ruleset's values by name.

use core::fmt;

use super::ruleset::{DOCS, IDS, IS_FEEL, KEYS, KINDS, RANGES, Ruleset};
use super::validate::{Problem, RulesError};
use crate::math::{Ratio, Scalar, TickMs};

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `true` or `false`.
    Flag,
    /// A number whose raw value has this many fraction bits; 0 for a whole number.
    Number(u32),
    /// One of these words. The raw value is its index.
    Choice(&'static [&'static str]),
}

impl Kind {
    pub(super) const fn raw_range(self, limits: &[f64]) -> (i32, i32) {
        match self {
            Self::Flag => (0, 1),
            Self::Choice(words) => (0, words.len() as i32 - 1),
            Self::Number(bits) => {
                let scale = (1 << bits) as f64;
                ((limits[0] * scale + 0.5) as i32, (limits[1] * scale + 0.5) as i32)
            }
        }
    }
}

/// A type that a ruleset can hold.
pub(super) trait Storable: Copy {
    const KIND: Kind;
    fn to_raw(self) -> i32;
    /// For a raw value within the field's range.
    fn from_raw(raw: i32) -> Self;
}

macro_rules! storable {
    ($($type:ty: $kind:expr, $to_raw:expr, $from_raw:expr;)+) => {$(
        impl Storable for $type {
            const KIND: Kind = $kind;
            fn to_raw(self) -> i32 {
                $to_raw(self)
            }
            fn from_raw(raw: i32) -> Self {
                $from_raw(raw)
            }
        }
    )+};
}

storable! {
    bool: Kind::Flag, i32::from, |raw| raw != 0;
    u16: Kind::Number(0), i32::from, |raw| raw as u16;
    Scalar: Kind::Number(Scalar::FRAC_NBITS), Scalar::to_bits, Scalar::from_bits;
    Ratio: Kind::Number(Ratio::FRAC_NBITS), Ratio::to_bits, Ratio::from_bits;
    TickMs: Kind::Number(TickMs::FRAC_NBITS), TickMs::to_bits, TickMs::from_bits;
}

/// One value of a [`Ruleset`], for editors, files and command lines.
///
/// ```
/// use strafix::{Ruleset, rules::Field};
/// let field = Field::named("jump.speed").unwrap();
/// assert_eq!(Ruleset::HL2.get(field).to_string(), "160");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Field(u8);

impl Field {
    /// How many fields a ruleset has.
    pub const COUNT: usize = KEYS.len();

    /// Every field: the ruleset's own, then each group's.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The field with this key, in any letter case.
    pub const fn named(key: &str) -> Option<Self> {
        let mut index = 0;
        while index < Self::COUNT {
            if KEYS[index].as_bytes().eq_ignore_ascii_case(key.as_bytes()) {
                return Some(Self(index as u8));
            }
            index += 1;
        }
        None
    }

    /// Its path in the ruleset, such as `gravity` or `jump.speed`.
    pub fn key(self) -> &'static str {
        KEYS[self.index()]
    }

    /// What it means, in a sentence.
    pub fn description(self) -> &'static str {
        DOCS[self.index()].trim_start()
    }

    /// Whether it is one of the two dozen values that set how a game feels, which an editor shows
    /// first. The rest are quirks, which make a preset match its game.
    pub fn is_feel(self) -> bool {
        IS_FEEL[self.index()]
    }

    /// What it holds.
    pub fn kind(self) -> Kind {
        KINDS[self.index()]
    }

    /// Its lowest and highest value.
    pub fn range(self) -> (Value, Value) {
        let (min, max) = RANGES[self.index()];
        (Value { field: self, raw: min }, Value { field: self, raw: max })
    }

    /// Its place in [`Ruleset::to_raw`].
    pub fn index(self) -> usize {
        usize::from(self.0).min(Self::COUNT - 1)
    }

    /// Its place in a replay, which is the same in every release.
    pub fn id(self) -> usize {
        IDS[self.index()].into()
    }

    pub(super) fn check(self, raw: i32) -> Result<(), RulesError> {
        let (min, max) = self.range();
        if (min.raw..=max.raw).contains(&raw) { Ok(()) } else { Err(self.invalid()) }
    }

    fn invalid(self) -> RulesError {
        RulesError::Field { field: self, problem: Problem::OutOfRange }
    }

    fn parse(self, text: &str) -> Option<i32> {
        let index_in = |words: &[&str]| {
            words.iter().position(|word| word.eq_ignore_ascii_case(text)).map(|index| index as i32)
        };
        match self.kind() {
            Kind::Flag => index_in(&["false", "true", "0", "1"]).map(|index| index % 2),
            Kind::Choice(words) => index_in(words),
            Kind::Number(Scalar::FRAC_NBITS) => text.parse().ok().map(Scalar::to_bits),
            Kind::Number(Ratio::FRAC_NBITS) => text.parse().ok().map(Ratio::to_bits),
            Kind::Number(TickMs::FRAC_NBITS) => text.parse().ok().map(TickMs::to_bits),
            Kind::Number(_) => {
                let number: Scalar = text.parse().ok()?;
                number.frac().is_zero().then(|| number.to_num())
            }
        }
    }
}

/// The value of one field. It displays as the shortest text that [`Ruleset::set`] reads back
/// exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    field: Field,
    raw: i32,
}

impl Value {
    /// Its raw bits; see [`Kind`].
    pub fn to_raw(self) -> i32 {
        self.raw
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field.kind() {
            Kind::Flag => (self.raw != 0).fmt(out),
            Kind::Choice(words) => words.get(self.raw as usize).unwrap_or(&"").fmt(out),
            Kind::Number(Scalar::FRAC_NBITS) => Scalar::from_bits(self.raw).fmt(out),
            Kind::Number(Ratio::FRAC_NBITS) => Ratio::from_bits(self.raw).fmt(out),
            Kind::Number(TickMs::FRAC_NBITS) => TickMs::from_bits(self.raw).fmt(out),
            Kind::Number(_) => self.raw.fmt(out),
        }
    }
}

impl Ruleset {
    /// The value of one field.
    pub fn get(&self, field: Field) -> Value {
        Value { field, raw: self.to_raw()[field.index()] }
    }

    /// Sets the field named `key` from text such as `800`, `true` or `before-move`.
    ///
    /// # Errors
    /// If there is no such field, or the text is not a value in its range.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), RulesError> {
        let field = Field::named(key.trim()).ok_or(RulesError::UnknownKey)?;
        let value = field.parse(text.trim()).ok_or(field.invalid())?;
        field.check(value)?;
        let mut raw = self.to_raw();
        raw[field.index()] = value;
        self.overwrite(&raw);
        Ok(())
    }

    /// The inverse of [`Ruleset::to_raw`].
    ///
    /// # Errors
    /// If a value is outside its field's range.
    pub fn from_raw(raw: &[i32; Field::COUNT]) -> Result<Self, RulesError> {
        Field::all().zip(raw).try_for_each(|(field, &value)| field.check(value))?;
        let mut ruleset = Self::MODERN;
        ruleset.overwrite(raw);
        Ok(ruleset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ids_run_from_zero_with_no_gap_or_repeat() {
        assert!((0..Field::COUNT).all(|id| Field::all().any(|field| field.id() == id)));
    }
}
