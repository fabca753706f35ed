//! The flags that change a level's shape or scoring for a quick try, or set the walker's variables.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use waygrid::{Diagonal, Hex, Reader, Wrap};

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
    /// The factor on a tile's cost for a diagonal step: a number, or sqrt2
    #[arg(long, value_name = "FACTOR", value_parser = diagonal)]
    diagonal: Option<Diagonal>,
    /// Price a step at the mean cost of the cell left and the cell entered, as GIS tools do
    #[arg(long, overrides_with = "no_average")]
    average: bool,
    /// Price a step at the cost of the cell entered, even on a raster
    #[arg(long)]
    no_average: bool,
    /// Pay for the start cell too
    #[arg(long)]
    pay_start: bool,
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
        let reader = self.diagonal.into_iter().fold(reader, Reader::with_diagonal);
        let reader = if self.average || self.no_average { reader.with_average(self.average) } else { reader };
        let reader = if self.pay_start { reader.with_pay_start(true) } else { reader };
        self.size.into_iter().fold(reader, Reader::with_walker_size).with_fewest_pushes(self.pushes)
    }
}

fn diagonal(text: &str) -> Result<Diagonal, &'static str> {
    let factor = text.parse().ok().filter(|factor| (0.0..f64::INFINITY).contains(factor)).map(Diagonal::Factor);
    factor.or((text == "sqrt2").then_some(Diagonal::Sqrt2)).ok_or("expected a number from 0 up, or sqrt2")
}

pub fn among<T: Clone + Send + Sync + 'static>(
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
