//! Valid rulesets.

use strafix::rules::{Field, Kind, Problem};
use strafix::{Preset, Rules, RulesError, Ruleset};

use super::{Draw, Range};

/// A preset, or a preset with some or all of its values changed.
pub fn rules(draw: &mut Draw, range: Range) -> Rules {
    let mut raw = draw.pick(Preset::ALL).ruleset.to_raw();
    let changes = draw.pick(&[0, 0, 0, 2, 8, 24, 64, 200]);
    let fields: Vec<_> = Field::all().collect();
    for _ in 0..changes {
        let field = draw.pick(&fields);
        raw[field.index()] = value(draw, field, range);
    }
    mended(raw)
}

fn value(draw: &mut Draw, field: Field, range: Range) -> i32 {
    let (min, max) = (field.range().0.to_raw(), field.range().1.to_raw());
    if !matches!(field.kind(), Kind::Number(_)) || field.key() == "tick_ms" {
        return draw.int(min..=max);
    }
    if range == Range::Extreme && draw.one_in(2) {
        let anywhere = draw.int(min..=max);
        return draw.pick(&[anywhere, min, max]);
    }
    let known = draw.pick(Preset::ALL).ruleset.get(field).to_raw();
    let eighths = if draw.one_in(2) { draw.int(4..=16) } else { 8 };
    (i64::from(known) * i64::from(eighths) / 8).clamp(min.into(), max.into()) as i32
}

/// Gives way on each field that validation objects to.
fn mended(mut raw: [i32; Field::COUNT]) -> Rules {
    loop {
        let ruleset = Ruleset::from_raw(&raw).expect("every value was drawn from its range");
        let (field, problem) = match ruleset.validate() {
            Ok(rules) => return rules,
            Err(RulesError::Field { field, problem }) => (field, problem),
            Err(other) => panic!("{other}"),
        };
        let value = match problem {
            Problem::Exceeds(other) => raw[other.index()],
            Problem::WithinSkin => 2 * ruleset.hull.skin.to_bits(),
            Problem::LiftsTheHead => (ruleset.hull.height - ruleset.hull.ducked_height).to_bits(),
            _ => field.range().0.to_raw(),
        };
        assert_ne!(raw[field.index()], value, "{} cannot be mended", field.key());
        raw[field.index()] = value;
    }
}
