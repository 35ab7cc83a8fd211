//! Writes `bindings/c/include/strafix.h`.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../c");
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(library.join("cbindgen.toml"))?)
        .with_src(library.join("src/lib.rs"))
        .generate()?
        .write_to_file(library.join("include/strafix.h"));
    Ok(())
}
