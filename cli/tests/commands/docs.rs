//! The docs show what the product does today.

use std::fs;

use strafix::Preset;
use strafix::rules::Field;

use crate::{Folder, line};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");

fn page(name: &str) -> String {
    fs::read_to_string(format!("{DOCS}/{name}")).unwrap()
}

fn cells(row: &str) -> Vec<&str> {
    row.split('|').skip(1).map(|cell| cell.trim().trim_matches('`')).collect()
}

#[test]
fn the_tables_of_presets_hold_the_presets_own_values() {
    let (page, mut checked) = (page("presets.md"), 0);
    for table in page.split("\n\n").filter(|block| block.starts_with("| Preset | `")) {
        let rows: Vec<_> = table.lines().map(cells).collect();
        assert_eq!(rows.len(), 2 + Preset::ALL.len());
        for (row, preset) in rows[2..].iter().zip(Preset::ALL) {
            assert_eq!(row[0], preset.name);
            for (key, shown) in rows[0].iter().zip(row).skip(1).filter(|(key, _)| !key.is_empty()) {
                let value = preset.ruleset.get(Field::named(key).expect(key)).to_string();
                assert_eq!(*shown, value, "{key} of {}", preset.name);
                checked += 1;
            }
        }
    }
    assert!(checked >= 20 * Preset::ALL.len());
}

#[test]
fn each_plot_of_a_technique_shows_what_its_script_gives() {
    let (page, folder) = (page("techniques.md"), Folder::new());
    let plots: Vec<_> = page.split("(plots/").filter_map(|rest| rest.split_once(".svg)")).collect();
    assert!(plots.len() >= 5);
    for (name, _) in plots {
        let [script, plot] = ["txt", "svg"].map(|kind| self::page(&format!("plots/{name}.{kind}")));
        assert!(page.contains(&script), "the page does not quote {name}.txt");
        folder.write("s.txt", script);
        let summary = folder.ok("run s.txt");
        for speed in line(&summary, "jumps").split(' ').skip(4) {
            assert!(plot.contains(&format!("\n{speed}\n")), "{name}.svg lacks {speed}");
        }
    }
}

#[test]
fn every_example_script_of_the_manual_runs() {
    let (page, folder) = (page("cli.md"), Folder::new());
    let examples = page.split("```text\n").skip(1).filter(|text| text.starts_with("rules "));
    let ran = examples.map(|text| {
        folder.write("s.txt", text.split("```").next().unwrap());
        folder.ok("run s.txt")
    });
    assert!(ran.count() >= 2);
}
