//! Limits by name.

use waygrid::{Error, Limits, Result};

type Field = fn(&mut Limits) -> &mut u64;

const FIELDS: [(&str, Field); 8] = [
    ("file_size", |limits| &mut limits.file_size),
    ("unpacked_size", |limits| &mut limits.unpacked_size),
    ("cells", |limits| &mut limits.cells),
    ("nesting", |limits| &mut limits.nesting),
    ("dangers", |limits| &mut limits.dangers),
    ("blast_area", |limits| &mut limits.blast_area),
    ("states", |limits| &mut limits.states),
    ("memory", |limits| &mut limits.memory),
];

/// Each limit's name and value.
pub fn limits_by_name(limits: &Limits) -> [(&'static str, u64); 8] {
    FIELDS.map(|(name, field)| (name, *field(&mut limits.clone())))
}

/// Sets the limit of this name.
pub fn set_limit(limits: &mut Limits, name: &str, most: u64) -> Result<()> {
    let (_, field) = FIELDS.iter().find(|(known, _)| *known == name).ok_or_else(|| {
        let names = FIELDS.map(|(name, _)| name).join(", ");
        Error::invalid(format!("there is no limit called `{name}` (the limits are {names})"))
    })?;
    *field(limits) = most;
    Ok(())
}
