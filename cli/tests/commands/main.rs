//! The binary, used as people use it.

mod compare;
mod docs;
mod others;
mod run;
mod scripts;
mod shipped_games;
mod traces;
mod verify;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../host-tests/data");

fn strafix() -> Command {
    Command::new(env!("CARGO_BIN_EXE_strafix"))
}

/// A scratch folder in which commands run. It has the sample's maps.
struct Folder(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for map in fs::read_dir(format!("{DATA}/maps")).unwrap().map(Result::unwrap) {
            fs::copy(map.path(), folder.0.path().join(map.file_name())).unwrap();
        }
        folder
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `strafix`, with these words as arguments.
    fn command(&self, arguments: &str) -> Command {
        let mut command = strafix();
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    fn strafix(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        self.strafix(arguments).expect(0, "").out
    }

    #[track_caller]
    fn json(&self, arguments: &str, code: i32) -> serde_json::Value {
        serde_json::from_str(&self.strafix(arguments).expect(code, "").out).unwrap()
    }
}

impl Ran {
    #[track_caller]
    fn expect(self, code: i32, message: &str) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.code, code, "{all}");
        assert!(all.contains(message), "no {message:?} in:\n{all}");
        self
    }
}

/// The rest of the summary's line that starts with `label`.
#[track_caller]
fn line<'a>(summary: &'a str, label: &str) -> &'a str {
    summary.lines().find_map(|line| line.strip_prefix(label)).expect(summary).trim()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn sample_trace(name: &str) -> String {
    fs::read_to_string(format!("{DATA}/traces/{name}.csv")).unwrap().replace("\r\n", "\n")
}
