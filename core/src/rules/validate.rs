//! Checks a ruleset once, so that the tick never has to.

use core::fmt;

use super::choices::{DuckStyle, GravityTiming, LadderStyle, SlidePlanes};
use super::field::{Field, Kind};
use super::prepared::Rules;
use super::ruleset::Ruleset;

/// Why a ruleset, or a change to one, was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// No field has the key that was given.
    UnknownKey,
    /// A field's value is not allowed.
    Field {
        /// The field to change.
        field: Field,
        /// What is wrong with it.
        problem: Problem,
    },
}

/// What is wrong with a field's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Problem {
    /// It is not one of the values that the field takes.
    OutOfRange,
    /// It is larger than this other field.
    Exceeds(Field),
    /// Ducking in the air would raise the head.
    LiftsTheHead,
    /// The ground probe could not reach a floor that the player rests on.
    WithinSkin,
    /// It is switched on, but the mechanism chosen by this other field cannot do it.
    ConflictsWith(Field, Conflict),
}

/// Why two choices cannot be combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Conflict {
    /// The automatic tuck belongs to timed ducking.
    TuckNeedsTimedDuck,
    /// Ramp recovery reads the list of planes since the last progress.
    RecoveryNeedsForgottenPlanes,
    /// Only accumulated planes clip an end velocity alongside the move's.
    MeanGravityNeedsAccumulatedPlanes,
    /// Catching a ladder is a probe.
    CatchNeedsProbe,
    /// Rounding the velocity makes gravity depend on the tick rate.
    ExactArcNeedsExactVelocity,
}

/// The field with this key, found when compiling.
macro_rules! field {
    ($key:literal) => {
        const { Field::named($key).unwrap() }
    };
}

impl Ruleset {
    /// Checks every value and prepares the rules for stepping.
    ///
    /// # Errors
    /// The first field that is out of range or at odds with another.
    ///
    /// ```
    /// let mut ruleset = strafix::Ruleset::HL2;
    /// ruleset.slide.passes = 0;
    /// let message = ruleset.validate().unwrap_err().to_string();
    /// assert_eq!(message, "slide.passes must be a whole number from 1 to 8");
    /// ```
    pub fn validate(&self) -> Result<Rules, RulesError> {
        Field::all().zip(&self.to_raw()).try_for_each(|(field, &raw)| field.check(raw))?;
        match self.first_contradiction() {
            Some((field, problem)) => Err(RulesError::Field { field, problem }),
            None => Ok(Rules::prepare(self)),
        }
    }

    fn first_contradiction(&self) -> Option<(Field, Problem)> {
        use {Conflict::*, Problem::*};
        let Self { hull, duck, slide, .. } = self;
        let accumulates = slide.planes == SlidePlanes::Accumulated;
        Some(if hull.ducked_height > hull.height {
            (field!("hull.ducked_height"), Exceeds(field!("hull.height")))
        } else if hull.ducked_eye_height > hull.eye_height {
            (field!("hull.ducked_eye_height"), Exceeds(field!("hull.eye_height")))
        } else if hull.reach > hull.skin {
            (field!("hull.reach"), Exceeds(field!("hull.skin")))
        } else if self.footing.probe_depth <= hull.skin {
            (field!("footing.probe_depth"), WithinSkin)
        } else if duck.air_lift > hull.height - hull.ducked_height {
            (field!("duck.air_lift"), LiftsTheHead)
        } else if duck.tuck_ms != 0 && duck.style != DuckStyle::Timed {
            (field!("duck.tuck_ms"), ConflictsWith(field!("duck.style"), TuckNeedsTimedDuck))
        } else if slide.ramp_recovery && accumulates {
            let problem = ConflictsWith(field!("slide.planes"), RecoveryNeedsForgottenPlanes);
            (field!("slide.ramp_recovery"), problem)
        } else if self.gravity_timing == GravityTiming::DuringMove && !accumulates {
            let problem = ConflictsWith(field!("slide.planes"), MeanGravityNeedsAccumulatedPlanes);
            (field!("gravity_timing"), problem)
        } else if self.ladder.catch_ms != 0 && self.ladder.style != LadderStyle::Probe {
            (field!("ladder.catch_ms"), ConflictsWith(field!("ladder.style"), CatchNeedsProbe))
        } else if self.jump.exact_arc && self.round_velocity {
            let problem = ConflictsWith(field!("round_velocity"), ExactArcNeedsExactVelocity);
            (field!("jump.exact_arc"), problem)
        } else {
            return None;
        })
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Field { field, problem } = *self else {
            return out.write_str("no rule has that key");
        };
        write!(out, "{} ", field.key())?;
        match problem {
            Problem::OutOfRange => describe_values(field, out),
            Problem::Exceeds(other) => write!(out, "must not exceed {}", other.key()),
            Problem::LiftsTheHead => {
                out.write_str("must not exceed hull.height less hull.ducked_height")
            }
            Problem::WithinSkin => out.write_str("must exceed hull.skin, or no floor is found"),
            Problem::ConflictsWith(other, why) => {
                write!(out, "conflicts with {}: {}", other.key(), why.explanation())
            }
        }
    }
}

fn describe_values(field: Field, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (min, max) = field.range();
    match field.kind() {
        Kind::Flag => out.write_str("must be true or false"),
        Kind::Number(0) => write!(out, "must be a whole number from {min} to {max}"),
        Kind::Number(_) => write!(out, "must be a number from {min} to {max}"),
        Kind::Choice(words) => {
            out.write_str("must be one of")?;
            let separators = core::iter::once(": ").chain(core::iter::repeat(", "));
            separators.zip(words).try_for_each(|(before, word)| write!(out, "{before}{word}"))
        }
    }
}

impl Conflict {
    fn explanation(self) -> &'static str {
        match self {
            Self::TuckNeedsTimedDuck => "only the timed style tucks; choose it, or a tuck of 0",
            Self::RecoveryNeedsForgottenPlanes => {
                "recovery reads the planes hit since the last progress, so they cannot be accumulated"
            }
            Self::MeanGravityNeedsAccumulatedPlanes => {
                "during-move needs accumulated planes, which alone clip an end velocity alongside"
            }
            Self::CatchNeedsProbe => "only the probe style catches; choose it, or a time of 0",
            Self::ExactArcNeedsExactVelocity => {
                "rounding makes gravity depend on the tick rate; switch one of them off"
            }
        }
    }
}

impl core::error::Error for RulesError {}
