//! Every rule does something, unless the ruleset says which other rule overrules it.

use strafix::rules::{Field, Kind};
use strafix::{Player, Preset, Ruleset, Timers, Vec3, World};
use strafix_host_tests::generate::{Case, Draw, Range, seeded_bytes};

/// The eyes and the velocity after each tick.
type Course = Vec<[Vec3; 2]>;

/// Some generated cases, and where they lead under the rules that they were made for.
struct Trial {
    rules: Ruleset,
    cases: Vec<(Case, Vec<u8>, Course)>,
}

impl Trial {
    fn new(rules: &Ruleset, count: u64) -> Self {
        let case = |seed| {
            let bytes = seeded_bytes(seed, Case::BYTES);
            let case =
                Case::under(rules.validate().unwrap(), &mut Draw::new(&bytes), Range::Playable);
            let baked = case.plan.bake();
            let course = course(rules, &case, &baked);
            (case, baked, course)
        };
        Self { rules: *rules, cases: (0..count).map(case).collect() }
    }

    /// Whether some other value of the field changes some case.
    fn feels(&self, field: Field) -> bool {
        let (min, max) = field.range();
        let (min, max, own) = (min.to_raw(), max.to_raw(), self.rules.get(field).to_raw());
        let values = match field.kind() {
            Kind::Number(_) => vec![own / 2, own.saturating_mul(4).min(max), min, max / 50, max],
            Kind::Flag | Kind::Choice(_) => (min..=max).collect(),
        };
        let changed = values.into_iter().filter(|&value| value != own).filter_map(|value| {
            let mut raw = self.rules.to_raw();
            raw[field.index()] = value;
            Ruleset::from_raw(&raw).ok().filter(|rules| rules.validate().is_ok())
        });
        changed.into_iter().any(|rules| {
            self.cases.iter().any(|(case, baked, plain)| course(&rules, case, baked) != *plain)
        })
    }
}

fn course(rules: &Ruleset, case: &Case, baked: &[u8]) -> Course {
    let (rules, world) = (rules.validate().unwrap(), World::from_bytes(baked).unwrap());
    let start = Player { timers: Timers::default(), ..case.players[0] };
    let (mut alone, mut shoved) = (start, start);
    let step = |&input| {
        // Some rules are about what the game does between ticks.
        match shoved.tick % 32 {
            0 => shoved.push(Vec3::whole(0, 0, 100)),
            16 => shoved.velocity += Vec3::whole(0, 0, 300),
            _ => {}
        }
        [&mut alone, &mut shoved].map(|player| {
            player.step(input, &rules, &world);
            [player.position.raised(player.eye_height(&rules)), player.velocity]
        })
    };
    case.inputs.iter().flat_map(step).collect()
}

#[test]
fn an_overruled_value_changes_nothing() {
    for preset in Preset::ALL {
        let trial = Trial::new(preset.ruleset, 60);
        let overruled = Field::all().filter(|&field| preset.ruleset.overruled_by(field).is_some());
        let felt: Vec<_> = overruled.filter(|&field| trial.feels(field)).map(Field::key).collect();
        assert!(felt.is_empty(), "{felt:?} under {}", preset.name);
    }
}

#[test]
fn every_other_value_of_modern_changes_something() {
    let trial = Trial::new(&Ruleset::MODERN, 1000);
    let live = Field::all().filter(|&field| Ruleset::MODERN.overruled_by(field).is_none());
    let unfelt: Vec<_> = live.filter(|&field| !trial.feels(field)).map(Field::key).collect();
    // The first cannot be switched on. Without the second, extra gravity gives the same arc.
    assert_eq!(unfelt, ["round_velocity", "jump.exact_arc"]);
}
