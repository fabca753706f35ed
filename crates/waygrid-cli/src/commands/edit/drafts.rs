//! The folder of drafts, which every run of the editor shares.
//!
//! A draft is `KEY.toml`, its text, and `KEY.json`, what the page knows of it. The page never gives one key two texts.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use etcetera::BaseStrategy;
use serde::Deserialize;
use serde_json::Value;

use crate::exit::Failure;
use crate::output;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
pub enum Request {
    List {},
    Read { key: String },
    Put { draft: Value, text: String },
    Remove { key: String },
}

fn folder() -> Result<PathBuf, Failure> {
    let usual = || {
        let home = etcetera::choose_base_strategy().ok()?;
        Some(home.state_dir().unwrap_or_else(|| home.data_dir()).join("waygrid").join("drafts"))
    };
    let chosen = std::env::var_os("WAYGRID_DRAFTS").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(usual).ok_or_else(|| Failure::new("there is no folder for drafts; set WAYGRID_DRAFTS to one"))
}

/// The text's file, and the other.
fn files(key: &str) -> Result<[PathBuf; 2], Failure> {
    if key.len() != 32 || !key.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(Failure::new("there is no such draft"));
    }
    let stem = folder()?.join(key);
    Ok(["toml", "json"].map(|ending| stem.with_extension(ending)))
}

/// `None` if the file is missing, as it may be once another run has removed it.
fn if_there<T>(result: io::Result<T>) -> Result<Option<T>, Failure> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(|error| Failure::io("use the folder of drafts", &error)),
    }
}

pub fn answer(request: Request) -> Result<Value, Failure> {
    match request {
        Request::List {} => {
            let described = |entry: io::Result<fs::DirEntry>| {
                let key = entry.ok()?.file_name().to_str()?.strip_suffix(".json")?.to_owned();
                let draft: Value = serde_json::from_slice(&fs::read(&files(&key).ok()?[1]).ok()?).ok()?;
                (draft["key"] == key).then_some(draft)
            };
            Ok(if_there(fs::read_dir(folder()?))?.into_iter().flatten().filter_map(described).collect())
        }
        Request::Read { key } => Ok(if_there(fs::read_to_string(&files(&key)?[0]))?.into()),
        Request::Put { draft, text } => {
            let [text_file, draft_file] = files(draft["key"].as_str().unwrap_or_default())?;
            let mut builder = DirBuilder::new();
            // Drafts are as private as the files that they came from may be.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            if_there(builder.recursive(true).create(folder()?))?;
            // The list goes by the second file, so it shows no draft whose text is missing.
            output::write_file(&text_file, text.as_bytes(), &[])?;
            output::write_file(&draft_file, draft.to_string().as_bytes(), &[]).map(|()| Value::Null)
        }
        Request::Remove { key } => {
            files(&key)?.iter().rev().try_for_each(|file| if_there(fs::remove_file(file)).map(drop))?;
            Ok(Value::Null)
        }
    }
}
