//! The flags that pick the language and the character set.

use std::env;

use waygrid_draw::{Catalogue, Language, Locale, Phrasebook};

pub static CATALOGUE: Catalogue = Catalogue::new(include_str!("../locales/zh.toml"));

/// A finished message of the command or of the library, in the current language.
pub fn translated(english: &str) -> String {
    static FAILURES: Phrasebook = Phrasebook::new(include_str!("../locales/failures.zh.toml"));
    FAILURES.translated(english)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Text")]
pub struct LocaleFlags {
    /// The language of text and errors: en or zh [default: the locale's]
    #[arg(long, global = true, value_name = "CODE", value_parser = language)]
    lang: Option<Language>,
    /// Draw boards in ASCII, for a terminal on which they come out ragged [env: WAYGRID_ASCII=1]
    #[arg(long, global = true)]
    ascii: bool,
}

impl LocaleFlags {
    /// Without `--lang`, the system's language is taken only if `follows_system`.
    pub fn install(&self, follows_system: bool) {
        let of_system = || follows_system.then(system_locale).flatten().and_then(|name| language(&name).ok());
        let ascii = self.ascii || env::var_os("WAYGRID_ASCII").is_some_and(|value| !value.is_empty() && value != "0");
        Locale { language: self.lang.or_else(of_system).unwrap_or_default(), ascii }.install();
    }
}

/// Reads `zh`, `zh-CN` and `zh_CN.UTF-8` alike.
fn language(name: &str) -> Result<Language, &'static str> {
    match &*name.split(['_', '-', '.', '@']).next().unwrap_or(name).to_ascii_lowercase() {
        "en" => Ok(Language::English),
        "zh" => Ok(Language::Chinese),
        _ => Err("the languages are en and zh"),
    }
}

fn system_locale() -> Option<String> {
    let posix =
        ["LC_ALL", "LC_MESSAGES", "LANG"].iter().filter_map(|name| env::var(name).ok()).find(|it| !it.is_empty());
    #[cfg(windows)]
    let posix = posix.or_else(sys_locale::get_locale);
    posix
}
