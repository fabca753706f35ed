//! The flags that change a level's shape or scoring for a quick try, or set the walker's variables.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use waygrid::{Hex, Reader, Wrap};

#[derive(clap::Args, Clone, Default)]
pub struct VariantFlags {
    /// Take the level as this one of its [profiles] has it
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// Make the cells hexes, with these rows shifted east or these columns shifted south
    #[arg(long, value_name = "LAYOUT", value_parser = among(&["odd-r", "even-r", "odd-q", "even-q"], Hex::from_name))]
    hex: Option<Hex>,
    /// Join the opposite edges of the map
    #[arg(long, value_name = "SIDES", value_parser = among(&["x", "y", "both", "none"], Wrap::from_name))]
    wrap: Option<Wrap>,
    /// Make the walker a square of this side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// Start with this value of a variable; repeat for several
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = assignment)]
    pub vars: Vec<(String, i64)>,
    /// In Sokoban, go for the fewest pushes and not the fewest moves
    #[arg(long)]
    pushes: bool,
}

impl VariantFlags {
    pub fn apply(&self, reader: Reader) -> Reader {
        let reader = self.profile.iter().fold(reader, Reader::with_profile);
        let reader = self.hex.into_iter().fold(reader, Reader::with_hex);
        let reader = self.wrap.into_iter().fold(reader, Reader::with_wrap);
        self.size.into_iter().fold(reader, Reader::with_walker_size).with_fewest_pushes(self.pushes)
    }
}

fn among<T: Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
    named: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(move |name| named(&name).ok_or("unknown name"))
}

fn assignment(text: &str) -> Result<(String, i64), &'static str> {
    let value = |word: &str| word.parse().ok().or_else(|| word.to_lowercase().parse::<bool>().ok().map(i64::from));
    let pair = text.split_once('=').and_then(|(name, word)| Some((name.trim().to_owned(), value(word.trim())?)));
    pair.ok_or("expected a name and a whole number, true or false, such as keys=2")
}
