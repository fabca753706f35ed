//! The level files that the editor may touch: the one on the command line, and those that its user names in that folder.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use waygrid::{Reader, Source};
use waygrid_editor::{MOST_BYTES, level_file_text, remarks};

use crate::commands::convert::Converted;
use crate::exit::Failure;
use crate::input::LevelFlags;
use crate::output;

pub struct Files {
    /// Absolute.
    folder: PathBuf,
    named: Option<PathBuf>,
    flags: LevelFlags,
    /// Of a named file that is in another format, or that flags change.
    copy: Option<Conversion>,
}

struct Conversion {
    levels: Converted,
    notes: Vec<String>,
    /// What it was made from, which is never written.
    inputs: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// A file in the folder; by default, the one on the command line.
    name: Option<String>,
    text: String,
    revision: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Name {
    name: String,
}

impl Conversion {
    fn of(path: &Path, flags: &LevelFlags) -> Result<Self, Failure> {
        let input = flags.load(path)?;
        let (notes, inputs) = (remarks(&input.warnings, &input.notes), input.files.clone());
        Ok(Self { levels: Converted::of(input, flags)?, notes, inputs })
    }
}

impl Files {
    pub fn open(named: Option<&Path>, flags: &LevelFlags) -> Result<Self, Failure> {
        let inside = std::path::absolute(named.unwrap_or("-".as_ref()));
        let inside = inside.map_err(|error| Failure::io("find the current folder", &error))?;
        let folder = inside.parent().unwrap_or(&inside);
        // Drafts go by the path, however it was spelt. Windows has resolved `..` already, and would add a prefix.
        let folder = folder.canonicalize().ok().filter(|_| cfg!(unix)).unwrap_or_else(|| folder.into());
        let mut files = Self { folder, named: named.map(Into::into), flags: flags.clone(), copy: None };
        let Some(path) = named else { return Ok(files) };
        if path != "-" && !path.exists() {
            return match () {
                () if !files.folder.is_dir() => {
                    Err(Failure::new(format!("there is no folder {folder}", folder = files.folder.display())))
                }
                () if is_toml(path) => Ok(files),
                () => Err(Failure::with_help(
                    format!("there is no file {file}", file = path.display()),
                    "to make a new level, end its name in .toml",
                )),
            };
        }
        let text = contents(path).ok().flatten().and_then(|bytes| level_file_text(path, &bytes));
        match (text.map(|text| Reader::new().read(Source::bytes(&text))), Conversion::of(path, flags)) {
            // A mistake is for the editor to show.
            (Some(Err(_)), Err(_)) => {}
            (own, conversion) => {
                let conversion = conversion?;
                let own = own.and_then(Result::ok).map(|own| Converted { level: own.level, profiles: own.profiles });
                files.copy = (own.as_ref() != Some(&conversion.levels)).then_some(conversion);
            }
        }
        Ok(files)
    }

    /// With a separator at its end.
    pub fn folder(&self) -> Value {
        self.folder.join("").to_string_lossy().into()
    }

    /// The named file as it is now. If it cannot be read, `trouble` says why.
    pub fn describe(&mut self) -> Value {
        let Some(path) = self.named.clone() else { return Value::Null };
        let name = path.file_name().filter(|name| *name != "-").map_or("stdin".into(), |it| it.to_string_lossy());
        let (text, revision, trouble) = match self.read(&path) {
            Ok(Some((text, revision))) => (Some(text), Some(revision), None),
            Ok(None) => (None, None, None),
            Err(failure) => (None, None, Some(super::message(failure))),
        };
        json!({
            "path": self.folder.join(path.file_name().unwrap_or_default()).to_string_lossy(),
            "name": name,
            "text": text,
            "revision": revision,
            "writable": self.copy.is_none(),
            "notes": self.copy.as_ref().map_or(&[][..], |copy| &copy.notes),
            "trouble": trouble,
        })
    }

    /// The text and its revision.
    fn read(&mut self, path: &Path) -> Result<Option<(String, String)>, Failure> {
        if let Some(copy) = &mut self.copy {
            // A pipe can be read only once.
            if !copy.inputs.iter().any(|input| input == "-" || (input.exists() && !input.is_file())) {
                *copy = Conversion::of(path, &self.flags)?;
            }
            let text = copy.levels.to_toml()?;
            let revision = revision(text.as_bytes());
            return Ok(Some((text, revision)));
        }
        let Some(bytes) = contents(path)? else { return Ok(None) };
        let refusal = || Failure::new(format!("{file} is no longer a level file in UTF-8", file = path.display()));
        Ok(Some((level_file_text(path, &bytes).ok_or_else(refusal)?, revision(&bytes))))
    }

    fn in_folder(&self, name: &str) -> Result<PathBuf, Failure> {
        let is_plain = Path::new(name).file_name().is_some_and(|it| it == name) && !name.contains(':');
        let path = (is_plain && is_toml(name.as_ref())).then(|| self.folder.join(name));
        path.ok_or_else(|| Failure::new("give a name that ends in .toml, with no folder"))
    }

    /// Of a file in the folder; null if there is none.
    pub fn revision(&self, Name { name }: Name) -> Result<Value, Failure> {
        Ok(contents(&self.in_folder(&name)?)?.as_deref().map(revision).into())
    }

    /// Writes nothing unless the file is as the page last saw it. Windows line ends are kept.
    pub fn save(&self, Save { name, text, revision: seen }: Save) -> Result<Value, Failure> {
        let path = match name {
            Some(name) => self.in_folder(&name)?,
            None => self.named.clone().ok_or_else(|| Failure::new("no file was named"))?,
        };
        let inputs = self.copy.as_ref().map_or(&[][..], |copy| &copy.inputs);
        if *path == *"-" || output::refuse_inputs(&path, inputs).is_err() {
            return Err(Failure::new(format!("{file} was converted, so it is never written", file = path.display())));
        }
        let old = contents(&path)?;
        let current = old.as_deref().map(revision);
        if current != seen {
            return Ok(json!({ "saved": false, "revision": current }));
        }
        let has_returns = old.is_some_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
        let text = if has_returns { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
        output::write_file(&path, text.as_bytes(), &[])?;
        Ok(json!({ "saved": true, "revision": revision(text.as_bytes()) }))
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// `None` if there is no such file.
fn contents(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    let (file, mut bytes) = (path.display(), Vec::new());
    // A pipe or a device might never end.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file() || metadata.len() > MOST_BYTES as u64) {
        return Err(Failure::new(format!(
            "{file} is not an ordinary file of up to {most} MiB",
            most = MOST_BYTES >> 20
        )));
    }
    match File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(|_| Some(bytes)).map_err(|error| Failure::io(format!("read {file}"), &error)),
    }
}

/// The same in every run, so that a draft outlives a restart.
fn revision(bytes: &[u8]) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes))
}
