//! The flags that say what state the walker sets out in.

use waygrid::{Direction, Level, Query};

use crate::exit::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Walker")]
pub struct WalkerFlags {
    /// Set out at this tick
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: u64,
    /// Set out holding this key; repeat for several
    #[arg(long, value_name = "NAME")]
    key: Vec<String>,
    /// Set out with so many charges of an ability left; repeat for several
    #[arg(long, value_name = "NAME=N", value_parser = charges)]
    charges: Vec<(String, u64)>,
    /// Set out in this colour
    #[arg(long, value_name = "NAME")]
    walker_color: Option<String>,
    /// Set out heading this way, such as north
    #[arg(long, value_name = "DIRECTION", value_parser = direction)]
    facing: Option<Direction>,
}

impl WalkerFlags {
    pub fn apply(&self, level: &Level, mut query: Query) -> Result<Query, Failure> {
        let is_known = |key: &str| level.cells().any(|(_, tile)| tile.key() == Some(key) || tile.door() == Some(key));
        if let Some(key) = self.key.iter().find(|key| !is_known(key)) {
            return Err(Failure::new(format!("the level has no key or door called `{key}`")));
        }
        query.tick = self.tick;
        query.walker.keys.extend(self.key.iter().cloned());
        query.walker.charges.extend(self.charges.iter().cloned());
        query.walker.color.clone_from(&self.walker_color);
        query.walker.heading = self.facing.map(Into::into);
        Ok(query)
    }
}

fn charges(text: &str) -> Result<(String, u64), &'static str> {
    let pair = text.rsplit_once('=').and_then(|(name, left)| Some((name.to_owned(), left.parse().ok()?)));
    pair.ok_or("expected a name and a whole number, such as hammer=2")
}

fn direction(text: &str) -> Result<Direction, &'static str> {
    Direction::from_name(text).ok_or("expected a direction, such as north or southeast")
}
