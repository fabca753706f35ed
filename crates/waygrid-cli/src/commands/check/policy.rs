//! What makes a level fail.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use waygrid::{Check, Cost};
use waygrid_json::{Lint, Remark};

use crate::exit::Failure;
use crate::locale_flags::translated;

/// The lints that `--deny` and `--allow` take, with their help.
const NAMED_LINTS: [(Lint, &str); 7] = [
    (Lint::Unsolvable, "There is no route, or for a crowd no plan (denied by default)"),
    (Lint::Softlock, "The player can live on with no way to win (denied by default)"),
    (Lint::Ties, "There is more than one cheapest route"),
    (Lint::Unreached, "A key, door or region is never reached"),
    (Lint::Endless, "A throw never ends"),
    (Lint::Skippable, "Par can be made without some mechanic"),
    (Lint::Warnings, "Reading the level gave a warning, such as for a property that an import had to leave out"),
];

fn lint_parser() -> impl TypedValueParser<Value = Lint> {
    let names = PossibleValuesParser::new(NAMED_LINTS.map(|(lint, help)| PossibleValue::new(lint.name()).help(help)));
    names.try_map(|name| {
        NAMED_LINTS.iter().map(|&(lint, _)| lint).find(|lint| lint.name() == name).ok_or("no such lint")
    })
}

#[derive(clap::Args)]
pub struct Policy {
    /// Fail on these as well, separated by commas
    #[arg(long, value_name = "LINTS", value_delimiter = ',', value_parser = lint_parser())]
    deny: Vec<Lint>,
    /// Do not fail on these
    #[arg(long, value_name = "LINTS", value_delimiter = ',', value_parser = lint_parser())]
    allow: Vec<Lint>,
    /// Fail unless the cheapest route costs this: 8, or a range such as 8..12, 8.. or ..12
    #[arg(long, value_name = "COST", value_parser = par)]
    par: Option<Par>,
    /// Look only for what would fail, which is quicker, and print no notes
    #[arg(long)]
    pub quiet: bool,
}

#[derive(Clone)]
struct Par {
    text: String,
    least: f64,
    most: f64,
}

impl Policy {
    pub fn check_flags(&self) -> Result<(), Failure> {
        match self.deny.iter().find(|lint| self.allow.contains(lint)) {
            Some(lint) => Err(Failure::new(format!("`{}` is both denied and allowed", lint.name()))),
            None => Ok(()),
        }
    }

    /// The parts of an audit whose answers could fail a level or would be printed.
    pub fn checks(&self) -> Vec<Check> {
        let needs = [
            (Lint::Ties, Check::Ties),
            (Lint::Softlock, Check::Softlock),
            (Lint::Unreached, Check::Coverage),
            (Lint::Endless, Check::Coverage),
            (Lint::Skippable, Check::Skippable),
        ];
        needs.into_iter().filter(|&(lint, _)| !self.quiet || self.denies(lint)).map(|(_, check)| check).collect()
    }

    pub fn denies(&self, lint: Lint) -> bool {
        match lint {
            Lint::Par => self.par.is_some(),
            _ if lint.fails_by_default() => !self.allow.contains(&lint),
            _ => self.deny.contains(&lint),
        }
    }

    /// Says of each remark whether it fails the level, and leaves those that are to be printed.
    pub fn judge(&self, remarks: &mut Vec<Remark>) {
        for remark in remarks.iter_mut() {
            (remark.fails, remark.message) = (self.denies(remark.lint), translated(&remark.message));
        }
        remarks.retain(|remark| remark.fails || !self.quiet);
    }

    /// Whether some cost from `least` to `most` would do as the par.
    pub fn has_par_between(&self, least: Cost, most: Cost) -> bool {
        self.par.as_ref().is_none_or(|par| par.least <= most.as_f64() && least.as_f64() <= par.most)
    }

    /// What the par should have been, if it is not that.
    pub fn missed_par(&self, cost: Option<Cost>) -> Option<&str> {
        let fits = |par: &Par, cost: Cost| {
            let slack = if cost.as_u64().is_some() { 0.0 } else { cost.as_f64() * 1e-9 };
            (par.least - slack..=par.most + slack).contains(&cost.as_f64())
        };
        self.par.as_ref().filter(|par| !cost.is_some_and(|cost| fits(par, cost))).map(|par| par.text.as_str())
    }
}

fn par(text: &str) -> Result<Par, &'static str> {
    let end = |text: &str, open: f64| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let ends = match text.split_once("..") {
        Some((least, most)) => end(least, 0.0).zip(end(most, f64::INFINITY)),
        None => text.parse().ok().map(|cost| (cost, cost)),
    };
    let ends = ends.filter(|&(least, most)| 0.0 <= least && least <= most);
    ends.map(|(least, most)| Par { text: text.into(), least, most })
        .ok_or("expected a cost such as 8, or a range such as 8..12")
}
