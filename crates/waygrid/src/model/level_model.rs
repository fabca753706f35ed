//! A level together with its tables, and what an edit does to them.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::features::{Feature, Features};
use super::rules::{Hop, Kind, Rules, Terrain};
use super::schedule::{Schedule, Timing};
use super::topology::{Heading, Topology, cuts_corner};
use crate::error::Result;
use crate::level::{Cell, Grid, Level, Portal, Steps, Tile};
use crate::tuning::TRACKED_SHARE;

/// Tables that take a pass over the map are built when first needed.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub level: Level,
    pub topology: Topology,
    pub rules: Rules,
    pub features: Features,
    pub costs: CostRange,
    pub timing: Timing,
    pub fixtures: Fixtures,
    /// Whether the last edit changed when some cell is hot, and did not say which.
    pub dangers_edited: bool,
    /// For each feature, how many cells have it; one more if the level has it apart from its cells.
    uses: Vec<u32>,
    schedule: OnceLock<Result<Schedule>>,
    cell_schedule: OnceLock<Result<Schedule>>,
    /// For each heading, how far a throw from each cell can go before something may stop it.
    pub(super) runways: Vec<OnceLock<Vec<u16>>>,
}

/// No tile that can be entered has a [`Terrain::cost`] outside these. With no plane of costs, both are met.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CostRange {
    pub least: f64,
    pub most: f64,
}

/// Where portals, crates, plates and buttons are on the first map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fixtures {
    portal_pairs: FxHashMap<u32, [Cell; 2]>,
    /// The cells that one-way portals lead to.
    pub far_ends: FxHashSet<Cell>,
    /// Cell indices, in order.
    pub crates: Vec<u32>,
    /// The cell indices of each plate, in order of name.
    pub plates: Vec<Vec<u32>>,
    /// By cell index, the kind of its crate and the kind that its plate takes. Kinds are numbered from 1.
    pub crate_kinds: FxHashMap<u32, u32>,
    pub takes: FxHashMap<u32, u32>,
    /// By cell index, its button's number in order of name.
    pub buttons: FxHashMap<u32, u32>,
}

impl CostRange {
    /// Whether every tile costs the same, and more than nothing.
    pub fn is_uniform(self) -> bool {
        self.least == self.most && self.least > 0.0
    }
}

fn features_apart_from_cells(level: &Level) -> Features {
    let legend = level.parts().legend.values().map(|tile| Features::of_tile(tile, level));
    legend.fold(Features::of_level(level), Features::and)
}

impl Model {
    pub fn new(level: Level) -> Self {
        let (topology, mut uses) = (Topology::of(&level), vec![0; Feature::ALL.len()]);
        features_apart_from_cells(&level).iter().for_each(|feature| uses[feature as usize] += 1);
        for (id, tile) in level.grid().used() {
            Features::of_tile(tile, &level).iter().for_each(|feature| uses[feature as usize] += level.grid().count(id));
        }
        let mut model = Self {
            rules: Rules::of(&level),
            features: Features::default(),
            costs: CostRange::default(),
            timing: Timing::of(&level),
            fixtures: Fixtures::default(),
            dangers_edited: false,
            uses,
            schedule: OnceLock::new(),
            cell_schedule: OnceLock::new(),
            runways: vec![OnceLock::new(); topology.headings()],
            topology,
            level,
        };
        model.costs = model.cost_range();
        model.features = model.features_in_use();
        model.fixtures = model.find_fixtures();
        model
    }

    pub fn grid(&self) -> &Grid {
        self.level.grid()
    }

    #[inline(always)]
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    #[inline(always)]
    pub fn has_figures(&self) -> bool {
        !cfg!(waygrid_lite) && self.has_any(Features::FIGURES)
    }

    #[inline]
    pub fn has_any(&self, features: Features) -> bool {
        self.features.has_any(features)
    }

    /// When the walker on each cell covers a hot one.
    pub fn schedule(&self) -> Result<&Schedule> {
        self.schedule.get_or_init(|| Schedule::of(self, self.topology.size > 1)).as_ref().map_err(Clone::clone)
    }

    /// When each cell itself is hot.
    pub fn cell_schedule(&self) -> Result<&Schedule> {
        if self.topology.size == 1 {
            return self.schedule();
        }
        self.cell_schedule.get_or_init(|| Schedule::of(self, false)).as_ref().map_err(Clone::clone)
    }

    /// Changes one cell of the map, and drops the tables that this outdates. Says whether anything changed.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<bool> {
        const FIXTURES: Features =
            Features::of(&[Feature::Portals, Feature::Crates, Feature::Plates, Feature::Buttons]);
        // A crowd's profiles may have another tile there.
        if self.grid().tile_copy(cell) == tile && self.level.crowd().is_none() {
            return Ok(false);
        }
        let outline = |level: &Level| {
            let names = [level.parts().legend.len(), level.parts().plates.len(), level.parts().buttons.len()];
            (names, level.grid().plane().map(|it| it.is_whole()))
        };
        let (before, old_cost) = (outline(&self.level), self.terrain(cell).cost);
        let old = self.grid().rules(cell).clone();
        if let Err(error) = self.level.set_tile(cell, tile) {
            // A refused tile may have left a free entry at the end of the palette.
            self.rules.read_tile(&self.level, self.level.grid().palette().len() as u32 - 1);
            return Err(error);
        }
        if outline(&self.level) != before {
            *self = Self { dangers_edited: true, ..Self::new(self.level.clone()) };
            return Ok(true);
        }
        self.rules.read_tile(&self.level, self.level.grid().id(cell));
        let tile = self.grid().rules(cell).clone();
        let (lost, gained) = (Features::of_tile(&old, &self.level), Features::of_tile(&tile, &self.level));
        lost.iter().for_each(|feature| self.uses[feature as usize] -= 1);
        gained.iter().for_each(|feature| self.uses[feature as usize] += 1);
        let (CostRange { least, most }, cost) = (self.costs, self.terrain(cell).cost);
        if old_cost == least || old_cost == most || !(least..=most).contains(&cost) {
            self.costs = self.cost_range();
        }
        self.features = self.features_in_use();
        if (lost | gained).has_any(FIXTURES) {
            self.fixtures = self.find_fixtures();
        }
        if old.is_stairs() != tile.is_stairs() {
            self.topology = Topology::of(&self.level);
        }
        if old.hazard() != tile.hazard() {
            self.timing = Timing::of(&self.level);
        }
        let fires_change =
            (old.is_wall(), old.fences()) != (tile.is_wall(), tile.fences()) && !self.level.fires().is_empty();
        self.dangers_edited = old.hazard() != tile.hazard() || fires_change;
        if self.dangers_edited {
            (self.schedule, self.cell_schedule) = Default::default();
        }
        self.runways.fill(OnceLock::new());
        Ok(true)
    }

    /// Changes to a level that differs only in its hazards, fires and patrols. Gives the cells on which the walker was or is
    /// ever in danger, unless they are many or some cell closes.
    pub fn set_dangers(&mut self, level: Level) -> Option<Vec<Cell>> {
        let before = self.few_exposed_cells();
        features_apart_from_cells(&level).iter().for_each(|feature| self.uses[feature as usize] += 1);
        features_apart_from_cells(&self.level).iter().for_each(|feature| self.uses[feature as usize] -= 1);
        (self.timing, self.level) = (Timing::of(&level), level);
        (self.features, self.schedule, self.cell_schedule) = (self.features_in_use(), OnceLock::new(), OnceLock::new());
        let cells = before.and_then(|before| Some([before, self.few_exposed_cells()?].concat()));
        self.dangers_edited = cells.is_none();
        cells
    }

    fn few_exposed_cells(&self) -> Option<Vec<Cell>> {
        let (grid, mut cells) = (self.grid(), Vec::new());
        let are_few = TRACKED_SHARE.is_exceeded_per(grid.area() as u64, 4 * self.timing.exposed_cells.min(1 << 32));
        let schedule = (are_few && !self.has(Feature::ClosingDangers)).then(|| self.schedule().ok())??;
        schedule.for_each_exposed(0..grid.area(), |index| cells.push(grid.cell(index as usize)));
        Some(cells)
    }

    /// Whether every price would be whole without `average`.
    pub fn is_whole_but_for_means(&self) -> bool {
        self.uses[Feature::Fractions as usize] == 0
            && self.grid().plane().is_none_or(|plane| plane.is_whole() && self.factor(1).fract() == 0.0)
    }

    fn features_in_use(&self) -> Features {
        let used = Feature::ALL.iter().filter(|&&feature| self.uses[feature as usize] > 0);
        let costs = [(Feature::Costs, !self.costs.is_uniform()), (Feature::Fractions, !self.is_whole_but_for_means())];
        let features = used.fold(Features::where_true(costs), |features, &feature| features.with(&[feature]));
        // The mean of equal costs is that cost.
        let costs_vary = features.has_any(Features::of(&[Feature::Costs, Feature::Formulas]));
        if self.level.moves().average && costs_vary { features | Features::MEANS } else { features }
    }

    fn cost_range(&self) -> CostRange {
        let (rules, plane) = (&self.rules, self.grid().plane());
        let in_palette = self.grid().used().filter(|(_, tile)| plane.is_none() || !tile.has_fixed_price());
        let terrains = in_palette.map(|(id, _)| rules.terrain(id)).chain(rules.replacements.iter().copied());
        let enterable = terrains.filter(|&terrain| !rules.kind(terrain).wall && !rules.kind(terrain).deadly);
        let of_plane = plane.map_or((f64::INFINITY, 0.0), |plane| (plane.least, plane.most));
        let (least, most) = enterable.fold(of_plane, |(least, most), it| (least.min(it.cost), most.max(it.cost)));
        CostRange { least: least.min(most), most }
    }

    fn find_fixtures(&self) -> Fixtures {
        let (grid, mut fixtures) = (self.grid(), Fixtures::default());
        let names = Vec::from_iter(&self.level.parts().plates);
        fixtures.plates.resize(names.len(), Vec::new());
        let is_fixture =
            |tile: &Tile| tile.portal().is_some() || tile.has_crate() || tile.plate().or(tile.button()).is_some();
        let (buttons, mut kinds) = (Vec::from_iter(&self.level.parts().buttons), FxHashMap::default());
        for cell in grid.cells_where(is_fixture) {
            let (tile, index) = (grid.rules(cell), grid.index(cell) as u32);
            if let Hop::PortalPair(name) = self.kind_at(cell).hop {
                fixtures.portal_pairs.entry(name).or_insert([cell; 2])[1] = cell;
            }
            if let Some(&Portal::To(end)) = tile.portal() {
                fixtures.far_ends.insert(end);
            }
            fixtures.crates.extend(tile.has_crate().then_some(index));
            if let Some(Ok(plate)) = tile.plate().map(|plate| names.binary_search_by(|name| name.as_str().cmp(plate))) {
                fixtures.plates[plate].push(index);
            }
            if cfg!(waygrid_lite) {
                continue;
            }
            let mut numbered = |name| {
                let next = kinds.len() as u32 + 1;
                (index, *kinds.entry(name).or_insert(next))
            };
            fixtures.crate_kinds.extend(tile.crate_kind().map(&mut numbered));
            fixtures.takes.extend(tile.takes().map(numbered));
            let button =
                tile.button().and_then(|button| buttons.binary_search_by(|name| name.as_str().cmp(button)).ok());
            fixtures.buttons.extend(button.map(|button| (index, button as u32)));
        }
        fixtures
    }

    /// Every tile that is on the first map or can appear later, without what a plane adds to its cost.
    pub fn terrains(&self) -> impl Iterator<Item = Terrain> + Clone {
        self.grid().used().map(|(tile, _)| self.rules.terrain(tile)).chain(self.rules.replacements.iter().copied())
    }

    /// A cell's tile on the first map.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        let (grid, index) = (self.grid(), self.grid().index(cell));
        let Terrain { cost, kind } = self.rules.terrain(grid.ids().get(index));
        Terrain { cost: grid.plane().map_or(cost, |plane| cost + plane.values().get(index)), kind }
    }

    #[inline]
    pub fn kind_at(&self, cell: Cell) -> &Kind {
        self.rules.kind_of_tile(self.grid().id(cell))
    }

    /// Where the portal on `cell` leads, if it has one.
    pub fn far_end(&self, cell: Cell, hop: Hop) -> Option<Cell> {
        match hop {
            Hop::PortalTo(end) => Some(end),
            Hop::PortalPair(name) => {
                self.fixtures.portal_pairs.get(&name).map(|&[one, other]| if one == cell { other } else { one })
            }
            Hop::None | Hop::Throw { .. } => None,
        }
    }

    /// Whether the walker on a cell would cover a wall or stick out over the edge. `board` gives each cell's tile.
    #[inline(always)]
    pub fn is_obstructed(&self, at: Cell, board: &impl Fn(Cell) -> Terrain) -> bool {
        let is_wall = |cell| self.rules.kind(board(cell)).wall;
        if self.topology.size == 1 {
            is_wall(at)
        } else {
            !self.topology.has_room(at) || self.topology.body(at).any(is_wall)
        }
    }

    /// The next cell along a heading and its tile, unless the way there is barred whatever the walker carries.
    #[inline(always)]
    pub fn passage(&self, from: Cell, heading: Heading, board: &impl Fn(Cell) -> Terrain) -> Option<(Cell, Terrain)> {
        self.passage_of(
            from,
            heading,
            board,
            #[inline(always)]
            |at| self.is_obstructed(at, board),
        )
    }

    /// The same for a body of any shape, given the places where it would cover a wall or stick out.
    #[inline(always)]
    pub(super) fn passage_of(
        &self,
        from: Cell,
        heading: Heading,
        board: &impl Fn(Cell) -> Terrain,
        is_obstructed: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, Terrain)> {
        let to = self
            .topology
            .neighbour(from, heading)
            .filter(|&to| !is_obstructed(to) && !self.is_fenced(from, heading))?;
        let terrain = board(to);
        if self.has_any(Features::of(&[Feature::OneWay, Feature::Heights]))
            && !self.connects(self.rules.kind(board(from)), self.rules.kind(terrain), heading)
        {
            return None;
        }
        if self.topology.is_diagonal(heading) {
            let is_wall = |x, y| is_obstructed(Cell { x, y, ..to });
            if cuts_corner([is_wall(from.x, to.y), is_wall(to.x, from.y)], self.level.moves().corners) {
                return None;
            }
        }
        Some((to, terrain))
    }

    /// Whether `exits`, `entries` and the height limits allow going from one tile to another.
    #[inline]
    pub fn connects(&self, left: &Kind, entered: &Kind, heading: Heading) -> bool {
        let (moves, rise) = (self.level.moves(), entered.height - left.height);
        (heading >= 8 || (left.exits & entered.entries) >> heading & 1 == 1)
            && moves.max_climb.is_none_or(|most| rise <= most)
            && moves.max_drop.is_none_or(|most| -rise <= most)
    }

    /// The factor on a tile's cost for a step along a heading.
    #[inline]
    pub fn factor(&self, heading: Heading) -> f64 {
        if self.topology.is_diagonal(heading) { self.level.moves().diagonal.factor() } else { 1.0 }
    }

    /// Whether a step pays for the cell that it leaves too.
    #[inline]
    pub fn averages(&self) -> bool {
        self.level.moves().average
    }

    /// The factor on each tile cost that a step along a heading pays: that of the cell entered, and with
    /// [`averages`](Self::averages) that of the cell left.
    #[inline]
    pub fn share(&self, heading: Heading) -> f64 {
        self.factor(heading) * if self.averages() { 0.5 } else { 1.0 }
    }

    /// The tile cost under the walker on the first map, unless it takes the stepper to say.
    #[inline]
    pub fn literal_cost(&self, at: Cell) -> Option<f64> {
        let terrain = self.terrain(at);
        (self.topology.size == 1 && self.rules.kind(terrain).program(|it| &it.cost).is_none()).then_some(terrain.cost)
    }

    /// The median cost of a tile that is not free, or else the least other price.
    pub fn typical_cost(&self) -> f64 {
        let (grid, moves) = (self.grid(), self.level.moves());
        let in_plane =
            grid.plane().into_iter().flat_map(|plane| [plane.typical, plane.most / 4.0]).find(|&it| it > 0.0);
        let others = [moves.turn, moves.color_change, moves.push].into_iter().filter(|&price| price > 0.0);
        in_plane.or_else(|| grid.median_cost()).unwrap_or_else(|| others.fold(1.0, f64::min))
    }

    /// No step or link costs more, apart from what rules add.
    pub fn dearest_price(&self) -> f64 {
        let own_costs = self.topology.links.iter().map(|link| link.cost).filter(|cost| cost.is_finite());
        own_costs.fold(self.costs.most * self.factor(1).max(1.0), f64::max)
    }

    /// The least price of a tick spent moving.
    pub fn least_price(&self) -> f64 {
        let moves = self.level.moves();
        let factor = if moves.steps == Steps::Eight { moves.diagonal.factor().min(1.0) } else { 1.0 };
        let own_costs = self.topology.links.iter().map(|link| link.cost);
        own_costs.fold(self.costs.least * factor, f64::min)
    }
}
