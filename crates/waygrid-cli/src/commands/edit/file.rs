//! The one file that the editor may read and write.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use waygrid::Level;
use waygrid_editor::{MOST_BYTES, level_file_text};

use crate::commands::convert;
use crate::exit::Failure;
use crate::input::LevelFlags;
use crate::output;

pub struct LevelFile {
    path: PathBuf,
    /// The text of a level that is in another format, or that flags have changed. Its file is never written.
    copy: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    text: String,
    revision: Option<String>,
}

impl LevelFile {
    pub fn open(path: &Path, flags: &LevelFlags) -> Result<Self, Failure> {
        let mut file = Self { path: path.into(), copy: None };
        let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        if path != "-" && !path.exists() {
            let folder = path.parent().filter(|folder| *folder != "" && !folder.is_dir());
            return match folder {
                Some(folder) => Err(Failure::new(format!("there is no folder {}", folder.display()))),
                None if is_toml => Ok(file),
                None => Err(Failure::with_help(
                    format!("there is no file {}", path.display()),
                    "to make a new level, end its name in .toml",
                )),
            };
        }
        let text = file.bytes().ok().flatten().and_then(|bytes| level_file_text(path, &bytes));
        match (text.map(|text| text.parse::<Level>()), flags.load(path)) {
            // A mistake is for the editor to show.
            (Some(Err(_)), Err(_)) => {}
            (own, input) => {
                let level = convert::with_query(input?)?;
                file.copy = own.is_none_or(|own| own.as_ref() != Ok(&level)).then(|| level.to_toml());
            }
        }
        Ok(file)
    }

    /// `None` if there is no such file.
    fn bytes(&self) -> Result<Option<Vec<u8>>, Failure> {
        let (name, mut bytes) = (self.path.display(), Vec::new());
        // A pipe or a device might never end.
        if self.path.metadata().is_ok_and(|metadata| !metadata.is_file() || metadata.len() > MOST_BYTES as u64) {
            return Err(Failure::new(format!("{name} is not an ordinary file of up to {} MiB", MOST_BYTES >> 20)));
        }
        match File::open(&self.path).and_then(|mut file| file.read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(|_| Some(bytes)).map_err(|error| Failure::io(format_args!("read {name}"), &error)),
        }
    }

    fn text(&self, bytes: &[u8]) -> Result<String, Failure> {
        let refusal =
            || Failure::new(format!("{} is no longer a level file, so it is left alone", self.path.display()));
        level_file_text(&self.path, bytes).ok_or_else(refusal)
    }

    /// The file as it is now.
    pub fn describe(&self) -> Result<Value, Failure> {
        let bytes = if self.copy.is_some() { None } else { self.bytes()? };
        Ok(json!({
            "path": std::path::absolute(&self.path).unwrap_or_default().to_string_lossy(),
            "name": self.path.file_name().filter(|name| *name != "-").map_or("stdin".into(), |it| it.to_string_lossy()),
            "text": bytes.as_deref().map(|bytes| self.text(bytes)).transpose()?.or(self.copy.clone()),
            "revision": bytes.as_deref().map(revision),
            "writable": self.copy.is_none(),
        }))
    }

    /// Writes nothing unless the file is as the page last saw it. Windows line ends are kept.
    pub fn save(&mut self, Save { text, revision: seen }: Save) -> Result<Value, Failure> {
        if self.copy.is_some() {
            return Err(Failure::new("this is a converted copy, so its file is never written"));
        }
        let old = self.bytes()?;
        old.as_deref().map(|bytes| self.text(bytes)).transpose()?;
        let current = old.as_deref().map(revision);
        if current != seen {
            return Ok(json!({ "saved": false, "revision": current }));
        }
        let has_returns = old.is_some_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
        let text = if has_returns { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
        output::write_file(&self.path, text.as_bytes(), &[])?;
        Ok(json!({ "saved": true, "revision": revision(text.as_bytes()) }))
    }
}

/// The same in every run, so that a draft outlives a restart.
fn revision(bytes: &[u8]) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes))
}
