//! Writes the generated seeds in `fuzz/corpus`. Run it after a change to a stored format.

use std::fs;
use std::path::Path;

use strafix_host_tests::check::readers;
use strafix_host_tests::generate::seeded_bytes;

fn main() -> std::io::Result<()> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/corpus");
    let cases = |target| (0..8).map(move |seed| (target, seeded_bytes(seed, 768)));
    let seeds =
        readers::samples().into_iter().chain(cases("differential")).chain(cases("invariants"));
    for (index, (target, bytes)) in seeds.enumerate() {
        fs::create_dir_all(corpus.join(target))?;
        fs::write(corpus.join(target).join(format!("seed-{index:02}")), bytes)?;
    }
    Ok(())
}
