//! A level that is known to be well formed.

use std::collections::BTreeMap;

use super::chaser::Chaser;
use super::crowd::check_profile_sizes;
use super::danger::{Fire, Hazard, Patrol};
use super::draft::{Draft, add_successors};
use super::frame::Frame;
use super::geometry::{Cell, Step};
use super::goal::Goal;
use super::grid::Grid;
use super::link::Link;
use super::moves::{Ability, Moves};
use super::shape::{Hex, Metric, Wrap};
use super::team::{Piece, Team};
use super::tile::Tile;
use super::validate;
use super::variable::Variable;
use crate::error::{Diagnostic, Error, Result};
use crate::limits::Limits;

/// A map and its rules, checked for mistakes.
///
/// ```
/// use waygrid::{Level, Tile};
///
/// let level = Level::from_map("S.~~G").legend('~', Tile::floor().with_cost(3.0)).build()?;
/// assert_eq!(level.width(), 5);
/// assert_eq!(level.tile((2, 0)).map(Tile::cost), Some(3.0));
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) parts: Draft,
    pub(super) limits: Limits,
    /// Every map character that was defined, used or not.
    pub(super) characters: BTreeMap<char, Tile>,
}

impl Level {
    pub(crate) fn from_draft(mut draft: Draft, limits: &Limits) -> Result<Self> {
        let characters = draft.resolve_legend();
        draft.resolve_marks();
        if !cfg!(waygrid_lite) {
            check_profile_sizes(&draft)?;
        }
        validate::check(&draft, limits)?;
        draft.grid.place_costs();
        let level = Self { parts: draft, limits: limits.clone(), characters };
        if cfg!(waygrid_lite) { Ok(level) } else { level.with_profiles_settled() }
    }

    pub(crate) fn parts(&self) -> &Draft {
        &self.parts
    }

    pub(crate) fn into_draft(self) -> Draft {
        Draft { legend: self.characters, ..self.parts }
    }

    #[cfg(feature = "formats")]
    pub(crate) fn characters(&self) -> &BTreeMap<char, Tile> {
        &self.characters
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.parts.grid
    }

    /// Changes one cell, or leaves the level as it was and says why not.
    pub(crate) fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<()> {
        validate::on_map(self.grid(), cell, "the cell")?;
        if tile.marks_start() || tile.marks_goal() {
            return Err(Error::invalid("an edit cannot mark a start or a goal").with_help("name them in the query"));
        }
        if tile.is_wall() && self.starts().contains(&cell) {
            return Err(Error::invalid(format!("the level's start {} cannot become a wall", self.grid().show(cell))));
        }
        if !cfg!(waygrid_lite) {
            validate::check_cover(&self.parts, cell, &tile)?;
        }
        if self.crowd().is_some() { self.set_tile_for_all(cell, &tile) } else { self.set_own_tile(cell, tile) }
    }

    /// As [`set_tile`](Self::set_tile), with no regard to walkers or their profiles.
    pub(super) fn set_own_tile(&mut self, cell: Cell, tile: Tile) -> Result<()> {
        let parts = &mut self.parts;
        let brings_more = tile.becomes().is_some() || tile.has_crate() || tile.plate().or(tile.button()).is_some();
        let before = brings_more.then(|| (parts.legend.clone(), parts.plates.clone(), parts.buttons.clone()));
        add_successors(&mut parts.legend, &tile, &self.characters);
        parts.plates.extend(tile.plate().map(String::from));
        parts.buttons.extend(tile.button().map(String::from));
        let (stored, old) = (parts.grid.stored(cell), parts.grid.rules(cell).clone());
        let checked = validate::check_new_tile(parts, cell, &tile).and_then(|()| {
            parts.grid.set(cell, tile);
            validate::check_edit(parts, cell, &old)
        });
        let new_id = parts.grid.id(cell);
        if checked.is_err() {
            parts.grid.store(cell, stored);
            if let Some(before) = before {
                (parts.legend, parts.plates, parts.buttons) = before;
            }
        }
        parts.grid.release_if_unused(if checked.is_ok() { stored.id } else { new_id });
        checked.map(|()| parts.grid.place_costs())
    }

    /// A copy in which `edit` has changed the hazards, fires and patrols, and nothing else.
    pub(crate) fn with_dangers_edited(&self, edit: impl FnOnce(&mut Draft)) -> Result<Self> {
        let mut level = self.clone();
        edit(&mut level.parts);
        validate::check_dangers(&level.parts, &level.limits)?;
        if cfg!(waygrid_lite) { Ok(level) } else { level.with_profiles_settled() }
    }

    /// A copy for a crowd, unchecked, with these in place of its walkers or starts.
    pub(crate) fn with_walkers(&self, team: Option<Team>) -> Self {
        let mut level = self.clone();
        (level.parts.team, level.parts.starts) = (team, Vec::new());
        level.parts.moves.wait.get_or_insert(1.0);
        level
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.grid().width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.grid().height()
    }

    /// The number of floors, each [`width`](Self::width) by [`height`](Self::height).
    pub fn floors(&self) -> u32 {
        self.grid().floors()
    }

    /// Whether the map was given as floors, even as one. Files and JSON then write a cell as three numbers.
    pub fn has_floors(&self) -> bool {
        self.grid().has_floors()
    }

    /// Which edges lead to the opposite one.
    pub fn wrap(&self) -> Wrap {
        self.parts.wrap
    }

    /// The layout of its hexes; `None` for squares.
    pub fn hex(&self) -> Option<Hex> {
        self.parts.hex
    }

    /// The cell that a step, leap or link leads to, whatever is there; `None` off the map, and for a step that hexes
    /// lack. Of a [long step](Step::with_length), the first cell on its way.
    pub fn neighbour(&self, cell: impl Into<Cell>, step: impl Into<Step>) -> Option<Cell> {
        let (cell, step) = (cell.into(), step.into().bare());
        if step.is_link() {
            return step.link_end(cell).filter(|&end| self.grid().contains(end));
        }
        let exists =
            |hex: Hex| step == Step::WAIT || step.direction().is_some_and(|way| hex.directions().contains(way));
        (self.grid().contains(cell) && self.hex().is_none_or(exists))
            .then(|| self.parts.shape().neighbour(cell, step))?
    }

    /// The fewest steps between two cells if the map were empty; `None` if they are on different floors.
    pub fn distance(&self, from: impl Into<Cell>, to: impl Into<Cell>, metric: Metric) -> Option<u64> {
        self.parts.shape().distance(from.into(), to.into(), metric)
    }

    /// The links, apart from [stairs](Self::stairs).
    pub fn links(&self) -> &[Link] {
        &self.parts.links
    }

    /// A link for each [stairs](Tile::is_stairs) tile that has another straight above it.
    pub fn stairs(&self) -> Vec<Link> {
        let flights =
            self.grid().cells_where(Tile::is_stairs).into_iter().map(|cell| Link::new(cell, cell.on_floor(cell.z + 1)));
        flights.filter(|link| self.tile(link.to).is_some_and(Tile::is_stairs)).collect()
    }

    /// Whether there is a [crate](Tile::has_crate) on the map.
    pub fn has_crates(&self) -> bool {
        self.grid().used().any(|(_, tile)| tile.has_crate())
    }

    /// The variables, in order of name.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.parts.vars.iter().map(|(name, variable)| (name.as_str(), variable))
    }

    /// The tile that a map character stands for in this level, as in [`Tile::becomes`].
    pub fn legend(&self, character: char) -> Option<Tile> {
        self.characters.get(&character).cloned().or_else(|| Tile::built_in(character))
    }

    /// The first map character that the level itself defines as this tile.
    pub fn character_of(&self, tile: &Tile) -> Option<char> {
        self.characters.iter().find(|&(_, defined)| defined == tile).map(|(&character, _)| character)
    }

    /// What the level is called.
    pub fn title(&self) -> Option<&str> {
        self.parts.title.as_deref()
    }

    /// What a cell is like at first; `None` off the map.
    pub fn tile(&self, cell: impl Into<Cell>) -> Option<&Tile> {
        let cell = cell.into();
        self.grid().contains(cell).then(|| self.grid().tile(cell))
    }

    /// Every cell with its tile, row by row and floor by floor.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        let floor = move |z| (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Cell { x, y, z }));
        (0..self.floors()).flat_map(floor).map(|cell| (cell, self.grid().tile(cell)))
    }

    /// The cells that the walker may start from. With a [team](Self::team), the own cell of its first walker.
    pub fn starts(&self) -> &[Cell] {
        self.team().map_or(&self.parts.starts, |team| &team.walkers[0].at[..1])
    }

    /// The walkers, if the level lists them in place of a start.
    #[inline(always)]
    pub fn team(&self) -> Option<&Team> {
        if cfg!(waygrid_lite) { None } else { self.parts.team.as_ref() }
    }

    /// The cells that a walker of the [team](Self::team) covers with its own cell on `at`, that one first. Cells past an edge
    /// that does not wrap are left out, and so are all if there is no such walker.
    pub fn body(&self, walker: usize, at: Cell) -> impl Iterator<Item = Cell> {
        let piece = self.team().and_then(|team| team.walkers.get(walker));
        piece.into_iter().flat_map(Piece::offsets).filter_map(move |offset| self.neighbour(at, offset))
    }

    /// The names of its [buttons](Tile::button), in order.
    pub fn buttons(&self) -> impl Iterator<Item = &str> {
        self.parts.buttons.iter().map(String::as_str)
    }

    /// The chasers, where they stand at first.
    #[inline(always)]
    pub fn chasers(&self) -> &[Chaser] {
        if cfg!(waygrid_lite) { &[] } else { &self.parts.chasers }
    }

    /// When the route ends.
    pub fn goal(&self) -> &Goal {
        &self.parts.goal
    }

    /// How the walker may move.
    pub fn moves(&self) -> &Moves {
        &self.parts.moves
    }

    /// The abilities, in order of name.
    pub fn abilities(&self) -> impl Iterator<Item = (&str, &Ability)> {
        self.parts.abilities.iter().map(|(name, ability)| (name.as_str(), ability))
    }

    /// The hazards, one for each cell, apart from those that belong to [tiles](Tile::hazard).
    pub fn hazards(&self) -> impl Iterator<Item = Hazard> {
        self.parts.hazards.iter()
    }

    /// The fires.
    pub fn fires(&self) -> &[Fire] {
        &self.parts.fires
    }

    /// The patrols.
    pub fn patrols(&self) -> &[Patrol] {
        &self.parts.patrols
    }

    /// How people name the cells.
    pub fn frame(&self) -> &Frame {
        &self.parts.frame
    }

    /// The limits that its solver obeys.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// What is allowed but probably not meant, such as a door whose key is nowhere.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        validate::warnings(&self.parts, &self.characters)
    }

    /// What people call a cell, in the level's [`Frame`]. It says nothing of the floor.
    pub fn label(&self, cell: impl Into<Cell>) -> [f64; 2] {
        let cell = cell.into();
        self.frame().label([cell.x, cell.y], self.height())
    }

    /// The cell of the lowest floor whose [label](Self::label) is nearest; `None` off the map.
    pub fn locate(&self, label: [f64; 2]) -> Option<Cell> {
        self.locate_in(self.frame(), label)
    }

    /// What people call the place of a walker that stands on a cell. It is the cell's [label](Self::label), unless
    /// the walker is wide and the frame is [`centered`](Frame::centered).
    ///
    /// ```
    /// use waygrid::{Cell, Frame, Level, Moves};
    ///
    /// let room = Level::builder(5, 5).frame(Frame::default().with_centered(true));
    /// let level = room.moves(Moves::default().with_size(3)).build()?;
    /// assert_eq!(level.walker_label((0, 2)), [1.0, 3.0]);
    /// assert_eq!(level.locate_walker([1.0, 3.0]), Some(Cell::new(0, 2)));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn walker_label(&self, cell: impl Into<Cell>) -> [f64; 2] {
        let cell = cell.into();
        self.frame().of_walker(self.moves().size).label([cell.x, cell.y], self.height())
    }

    /// The cell of the lowest floor whose [walker's label](Self::walker_label) is nearest; `None` off the map.
    pub fn locate_walker(&self, label: [f64; 2]) -> Option<Cell> {
        self.locate_in(&self.frame().of_walker(self.moves().size), label)
    }

    fn locate_in(&self, frame: &Frame, label: [f64; 2]) -> Option<Cell> {
        let [x, y] = frame.locate(label, self.height());
        let inside = (0.0..f64::from(self.width())).contains(&x) && (0.0..f64::from(self.height())).contains(&y);
        inside.then(|| Cell::new(x as u32, y as u32))
    }
}

/// Levels are equal when their cells and rules are. Limits do not count.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}
