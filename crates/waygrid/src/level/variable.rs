//! The numbers that a walker carries.

/// A whole number that the walker carries, which [expressions](crate::Expr) read and [scripts](crate::Script) change.
///
/// ```
/// use waygrid::{Level, Tile, Variable};
///
/// let level = Level::from_map("S~~G")
///     .variable("hp", Variable::new(3).with_min(1))
///     .legend('~', Tile::floor().with_script("hp -= 1".parse()?))
///     .build()?;
/// assert_eq!(level.variables().count(), 1);
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Variable {
    /// Its value at first.
    pub start: i64,
    /// A script that leaves it below this is fatal.
    pub min: Option<i64>,
    /// A script that leaves it above this has it cut to this.
    pub max: Option<i64>,
}

impl Variable {
    /// A variable with no bounds.
    pub const fn new(start: i64) -> Self {
        Self { start, min: None, max: None }
    }

    setters! { with_min: min: i64 => Some, with_max: max: i64 => Some }
}
