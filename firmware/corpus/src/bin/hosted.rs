//! Plays the corpus on a machine with files, and keeps what it baked for comparing.
//!
//! `hosted FOLDER LEVEL...` writes the packed corpus and each level's world into the folder.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use strafix::import::{Options, bake_level};

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().ok_or("usage: hosted FOLDER LEVEL...")?;
    fs::create_dir_all(&folder)?;
    for level in arguments {
        let name = level.file_name().ok_or("a level must be a file")?.to_string_lossy();
        let baked = bake_level(&name, &fs::read(&level)?, &Options::default())?;
        fs::write(folder.join(format!("{name}.world")), baked.bytes)?;
    }
    let corpus = strafix_corpus::files::corpus()?;
    println!("{}", strafix_corpus::digest(&corpus));
    Ok(fs::write(folder.join("corpus"), corpus)?)
}
