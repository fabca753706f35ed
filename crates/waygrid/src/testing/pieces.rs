//! Random teams and chasers, set on a finished map.

use super::dice::Dice;
use super::recipe::{Recipe, Rule::*};
use super::terrain::any_cell;
use crate::level::{Cell, Chaser, Direction, Draft, Goal, Grid, Mirror, Piece, Pursuit, Step, Steps, Team, Tile, Wrap};

/// A team that has names has at least the first two.
const NAMES: [&str; 3] = ["ann", "bo", "cy"];

/// Bodies, as steps from their own cell.
const BODIES: &[&[(i32, i32)]] = &[
    &[(0, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (-1, 0)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0), (1, 0), (0, 1), (1, 1)],
    &[(0, 0), (-1, 1), (0, 1)],
    &[(0, 0), (2, 0)],
];

/// The size of a map on which the brute force is quick with a team or chasers.
pub(super) fn size(dice: &mut Dice, recipe: Recipe) -> (u32, u32) {
    let is_roomy = !recipe.has(InTurn) || recipe.has_any(&[Bodies, Rink]);
    match (is_roomy, recipe.multiplies_states()) {
        (true, false) => (dice.within(4..=7), dice.within(3..=5)),
        (true, true) => (dice.within(4..=6), dice.within(2..=4)),
        (false, false) => (dice.within(3..=5), dice.within(2..=4)),
        (false, true) => (dice.within(3..=5), dice.within(2..=3)),
    }
}

/// Sets down a team with no goals, and clears the cells under it.
pub(super) fn add_team(dice: &mut Dice, recipe: Recipe, draft: &mut Draft) {
    let count = match recipe.multiplies_states() || recipe.has_any(&[Chasers, Floors]) {
        _ if recipe.has(AtOnce) => super::crowds::count(dice, recipe, draft),
        _ if !recipe.has(Names) && dice.percent(4) => 1,
        true => dice.pick(&[2, 2, 2, 2, 2, 3]),
        false if recipe.has(Bodies) && recipe.has(OwnSteps) => dice.within(3..=6),
        false => dice.pick(&[2, 2, 3, 3, 3, 4]),
    };
    let team = match recipe.has(AsOne) {
        _ if recipe.has(AtOnce) => Team::at_once([]),
        true => Team::as_one([]),
        false => Team::in_turn([]),
    };
    let mut team = team.with_leave(recipe.has(Leave)).with_overlap(recipe.has(Overlap));
    let mut earlier = None;
    for walker in 0..count as usize {
        let (body, steps) = match earlier.clone().filter(|_| recipe.has(Alike) && dice.percent(85)) {
            Some(kind) => kind,
            None => kind(dice, recipe, draft),
        };
        earlier = Some((body, steps.clone()));
        let Some(at) = room(dice, draft, &team, body).or_else(|| room(dice, draft, &team, BODIES[0])) else { break };
        at.iter().for_each(|&cell| clear(&mut draft.grid, cell));
        let mut piece = Piece::at(at);
        piece.steps = steps;
        piece.name = NAMES.get(walker).filter(|_| recipe.has(Names)).map(|&name| name.into());
        if recipe.has(Mirrors) && dice.percent(if walker == 1 { 90 } else { 25 }) {
            piece.mirror = Some(dice.pick(&[Mirror::X, Mirror::X, Mirror::Y, Mirror::Both]));
        }
        team.walkers.push(piece);
    }
    draft.team = Some(team);
}

/// A walker's body and its own steps.
fn kind(dice: &mut Dice, recipe: Recipe, draft: &Draft) -> (&'static [(i32, i32)], Option<Vec<Step>>) {
    let body = if recipe.has(Bodies) { dice.pick(BODIES) } else { BODIES[0] };
    let all: Vec<Step> = match &draft.moves.steps {
        Steps::Four => draft.shape().sides().iter().map(Direction::step).collect(),
        Steps::Eight => Direction::ALL.iter().map(|direction| direction.step()).collect(),
        Steps::Knight => [(1, 2), (-1, -2), (2, -1), (-2, 1), (2, 1)].map(Step::from).into(),
        Steps::Listed(steps) => steps.clone(),
    };
    let is_along = |step: &Step| if body.iter().all(|&(_, dy)| dy == 0) { step.dy == 0 } else { step.dx == 0 };
    let steps: Vec<Step> = match dice.below(10) {
        _ if !recipe.has(OwnSteps) => Vec::new(),
        0 => Vec::new(),
        1..9 if body.len() > 1 => all.into_iter().filter(is_along).collect(),
        _ => all.into_iter().filter(|_| dice.percent(70)).collect(),
    };
    (body, (!steps.is_empty()).then_some(steps))
}

/// The cells of a body that is on no earlier walker, unless they may overlap. Open ground is preferred.
fn room(dice: &mut Dice, draft: &Draft, team: &Team, body: &[(i32, i32)]) -> Option<Vec<Cell>> {
    let (grid, shape) = (&draft.grid, draft.shape());
    let first = dice.below(grid.area() as u32) as usize;
    let is_free = |cell: &Cell| team.overlap || team.walkers.iter().all(|piece| !piece.at.contains(cell));
    let fit = |index: usize| {
        let own = grid.cell(index % grid.area());
        let cells = body[1..].iter().map(|&offset| shape.neighbour(own, offset.into()));
        [Some(own)].into_iter().chain(cells).map(|cell| cell.filter(is_free)).collect::<Option<Vec<_>>>()
    };
    let is_rough = |cell: &&Cell| grid.tile(**cell).is_wall() || grid.tile(**cell).is_deadly();
    (first..first + grid.area()).filter_map(fit).take(4).min_by_key(|cells| cells.iter().filter(is_rough).count())
}

/// Takes a wall or a crate off a cell, so that a walker can start there.
pub(super) fn clear(grid: &mut Grid, cell: Cell) {
    let tile = grid.tile(cell).clone();
    grid.set(cell, if tile.is_wall() { Tile::floor() } else { tile.with_crate(false) });
}

/// Sets chasers down, mostly well away from the walkers.
pub(super) fn add_chasers(dice: &mut Dice, draft: &mut Draft, starts: &[Cell]) {
    let mut taken = Vec::from_iter(starts.iter().flat_map(|&start| draft.shape().square(start, draft.moves.size)));
    taken.extend(draft.team.iter().flat_map(|team| &team.walkers).flat_map(|piece| &piece.at));
    let is_flat = draft.hex.is_none() && draft.wrap == Wrap::NONE;
    for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3]) {
        let grid = &draft.grid;
        let is_free =
            |cell: &Cell| !grid.tile(*cell).is_wall() && !grid.tile(*cell).has_crate() && !taken.contains(cell);
        let cells = (0..4).map(|_| any_cell(dice, grid)).filter(is_free);
        let Some(at) = cells.max_by_key(|cell| taken.iter().map(|other| other.manhattan(*cell)).min()) else {
            continue;
        };
        let way = if is_flat { dice.pick(&[Pursuit::Route, Pursuit::X, Pursuit::Y]) } else { Pursuit::Route };
        let speeds: &[u32] = if way == Pursuit::Route { &[1, 1, 1, 1, 1, 2, 3] } else { &[1, 1, 1, 2, 2, 2, 3, 50] };
        draft.chasers.push(Chaser::new(at).with_way(way).with_speed(dice.pick(speeds)));
    }
}

/// Makes `places`, one for each walker, the goal: as their own goals, as cells that they share, or as both.
pub(super) fn aim_team(dice: &mut Dice, recipe: Recipe, team: &mut Team, goal: &mut Goal, places: &[Cell]) {
    let spare = std::mem::take(&mut goal.at);
    let (own, is_shared) = match dice.below(10) {
        0..5 if recipe.has(Alike) => (0, true),
        0 => (0, true),
        1 => (1, true),
        2..6 => (1, false),
        6 => (2, false),
        _ => (places.len(), false),
    };
    // A condition is a goal by itself.
    let own = if goal.condition.is_some() && dice.percent(30) { 0 } else { own };
    let first = dice.pick(&[0, 0, 0, 1]);
    for (rank, walker) in (first..first + places.len()).map(|walker| walker % places.len()).enumerate() {
        let cells = if rank < own { &mut team.walkers[walker].goal } else { &mut goal.at };
        if rank < own || is_shared {
            cells.push(places[walker]);
            cells.extend(spare.iter().skip(1).filter(|_| dice.percent(60)));
        }
    }
}
