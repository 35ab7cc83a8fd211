//! The reference against recordings of the games' own code.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use strafix::World;
use strafix::import::{Options, bake_level};
use strafix_cli::trace::Reader;
use strafix_host_tests::reference::{self, Level, Nudge, State};

/// Runs spent wedged between two planes, where the games' own results turn on a last bit.
const WEDGES: [&str; 4] = ["v_trough", "acute_corner", "trough", "corner_acute"];

/// How many of how many.
#[derive(Clone, Copy, Debug, Default)]
struct Score(u32, u32);

impl Score {
    fn count(&mut self, good: bool) {
        *self = Self(self.0 + u32::from(good), self.1 + 1);
    }

    fn reaches(self, percent: f64) -> bool {
        f64::from(self.0) * 100.0 >= percent * f64::from(self.1)
    }
}

#[derive(Debug, Default)]
struct Scores {
    ticks: Score,
    wedged_ticks: Score,
    steady_runs: Score,
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    entries.map(|entry| entry.unwrap().path())
}

/// Restarts the reference from each row, and also lets it run on from the first.
fn measure(path: &Path, maps: &mut impl FnMut(&str) -> Vec<u8>, scores: &mut Scores) {
    let mut trace = Reader::new(fs::File::open(path).unwrap()).unwrap();
    let notes = trace.notes().clone();
    let mut rules = notes.rules.unwrap();
    rules.hull.contact = strafix::rules::Contact::Skin;
    let (rules, baked) = (rules.validate().unwrap(), maps(&notes.map.unwrap()));
    let world = World::from_bytes(&baked).unwrap();
    let level = Level::new(&world, 0);
    let step =
        |state: &State, input| reference::step(state, input, &rules, &level, Nudge::NONE).state;

    let wedged = WEDGES.iter().any(|name| path.file_stem().is_some_and(|stem| stem == *name));
    let ticks = if wedged { &mut scores.wedged_ticks } else { &mut scores.ticks };
    let mut restarted = trace.start().unwrap().start(&rules, &world);
    let (mut whole_run, mut strayed) = (State::of(&restarted, &rules), false);
    while let Some(row) = trace.next_row().unwrap() {
        whole_run = step(&whole_run, row.input);
        strayed |= row.distance(&whole_run.rounded()) > 0.25;
        let after = step(&State::of(&restarted, &rules), row.input).rounded();
        let difference = row.difference(&after, &rules);
        if !difference.within_tolerance && !wedged {
            println!("{}:{}: {:?}", path.display(), row.line, difference.columns);
        }
        ticks.count(difference.within_tolerance);
        restarted = row.restore(&after, &rules);
    }
    if notes.steady {
        scores.steady_runs.count(!strayed);
    }
}

fn assert_agreement(root: &Path) {
    let mut baked = BTreeMap::new();
    let mut maps = |name: &str| {
        let bake = || {
            let map = fs::read(root.join("maps").join(name)).unwrap();
            bake_level(name, &map, &Options::default()).unwrap().bytes
        };
        baked.entry(name.to_owned()).or_insert_with(bake).clone()
    };
    let mut by_rules = BTreeMap::<_, Scores>::new();
    for folder in files(&root.join("traces")) {
        let scores = by_rules.entry(folder.file_name().unwrap().to_owned()).or_default();
        files(&folder).for_each(|path| measure(&path, &mut maps, scores));
    }
    by_rules.iter().for_each(|(rules, scores)| println!("{rules:?}: {scores:?}"));
    assert_eq!(by_rules.len(), 9);
    for (rules, scores) in &by_rules {
        assert!(scores.ticks.1 > 0 && scores.ticks.reaches(99.5), "{rules:?}: {scores:?}");
        assert!(scores.steady_runs.reaches(98.0), "{rules:?}: {scores:?}");
    }
}

#[test]
fn the_reference_follows_the_sample_of_recordings() {
    assert_agreement(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data"));
}

#[test]
#[ignore = "needs the full set of recordings, in the folder that STRAFIX_RECORDINGS names"]
fn the_reference_follows_all_the_recordings() {
    let root = std::env::var_os("STRAFIX_RECORDINGS").expect("STRAFIX_RECORDINGS is set");
    assert_agreement(Path::new(&root));
}
