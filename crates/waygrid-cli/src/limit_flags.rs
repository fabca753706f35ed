//! A flag for each of the library's limits.

use waygrid::{Limit, Limits};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Limits (a number may end in K, M or G: powers of 1024)")]
pub struct LimitFlags {
    /// Bytes in one file
    #[arg(long, value_name = "BYTES", value_parser = amount, hide_short_help = true)]
    max_file_size: Option<u64>,
    /// Bytes that the compressed data of one file may unpack to
    #[arg(long, value_name = "BYTES", value_parser = amount, hide_short_help = true)]
    max_unpacked_size: Option<u64>,
    /// Cells in a map
    #[arg(long, value_name = "N", value_parser = amount, hide_short_help = true)]
    max_cells: Option<u64>,
    /// Depth of nested groups and included files
    #[arg(long, value_name = "N", value_parser = amount, hide_short_help = true)]
    max_nesting: Option<u64>,
    /// Hazards, fires and patrol path cells together
    #[arg(long, value_name = "N", value_parser = amount, hide_short_help = true)]
    max_dangers: Option<u64>,
    /// Cells covered by blasts and fires
    #[arg(long, value_name = "N", value_parser = amount, hide_short_help = true)]
    max_blast_area: Option<u64>,
    /// States that one search may hold; a map of over 65,536 cells gets more in proportion
    #[arg(long, value_name = "N", value_parser = amount, hide_short_help = true)]
    max_states: Option<u64>,
    /// Bytes that one search may use
    #[arg(long, value_name = "BYTES", value_parser = amount, hide_short_help = true)]
    max_memory: Option<u64>,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits::default()
            .with_file_size(self.max_file_size.unwrap_or(usual.file_size))
            .with_unpacked_size(self.max_unpacked_size.unwrap_or(usual.unpacked_size))
            .with_cells(self.max_cells.unwrap_or(usual.cells))
            .with_nesting(self.max_nesting.unwrap_or(usual.nesting))
            .with_dangers(self.max_dangers.unwrap_or(usual.dangers))
            .with_blast_area(self.max_blast_area.unwrap_or(usual.blast_area))
            .with_states(self.max_states.unwrap_or(usual.states))
            .with_memory(self.max_memory.unwrap_or(usual.memory))
    }
}

/// The flag that raises a limit, if one does.
pub fn flag(limit: Limit) -> Option<&'static str> {
    match limit {
        Limit::FileSize => Some("--max-file-size"),
        Limit::UnpackedSize => Some("--max-unpacked-size"),
        Limit::Cells => Some("--max-cells"),
        Limit::Nesting => Some("--max-nesting"),
        Limit::Dangers => Some("--max-dangers"),
        Limit::BlastArea => Some("--max-blast-area"),
        Limit::States => Some("--max-states"),
        Limit::Memory => Some("--max-memory"),
        Limit::Budget => Some("--budget"),
        Limit::Time => Some("--seconds"),
        _ => None,
    }
}

/// Reads `5000`, `64K` or `2G`.
pub fn amount(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_uppercase().replace('_', "");
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.trim_start() {
        _ if digits.is_empty() => None,
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let shift = shift.ok_or("expected a whole number, which may end in K, M or G")?;
    digits.parse::<u64>().ok().and_then(|number| number.checked_mul(1 << shift)).ok_or_else(|| "too large".into())
}
