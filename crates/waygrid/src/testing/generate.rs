//! A random level and a query for it.

use super::case::Case;
use super::dice::Dice;
use super::recipe::{Recipe, Rule::*};
use super::terrain::{self, ABILITIES, COLORS, KEYS, any_cell, any_direction};
use super::{crowds, dangers, pieces, shapes, user_rules};
use crate::level::{
    Ability, Cell, Diagonal, Draft, Goal, Level, Metric, Moves, Step, Steps, Tile, Walker, check_start,
};
use crate::limits::Limits;
use crate::query::Query;
use crate::referee::brute;

impl Case {
    pub fn seeded(seed: u64) -> Self {
        Self::draw(&mut Dice::seeded(seed))
    }

    pub fn seeded_with_no_team(seed: u64) -> Self {
        let dice = &mut Dice::seeded(seed);
        Self::lively(Recipe::draw(dice, false), dice)
    }

    pub fn seeded_crowd(seed: u64, is_throng: bool) -> Self {
        let dice = &mut Dice::seeded(seed);
        Self::following(Recipe::crowd(dice, is_throng), dice)
    }

    /// Any choices give a well-formed level, and a query with a start and a goal.
    pub fn draw(dice: &mut Dice) -> Self {
        Self::lively(Recipe::draw(dice, true), dice)
    }

    /// Mostly one that is not dull.
    fn lively(recipe: Recipe, dice: &mut Dice) -> Self {
        let mut case = Self::following(recipe, dice);
        for _ in 0..dice.pick(&[0, 3, 3, 3]) {
            if case.is_dull() {
                case = Self::following(recipe, dice);
            }
        }
        case
    }

    /// Whether it is plain at a glance that there is no route, or none worth the name.
    fn is_dull(&self) -> bool {
        brute::cheapest(&self.level, &self.query.clone().with_budget(12)).is_ok()
            || brute::cheapest(&self.level, &self.query.clone().with_budget(150)) == Ok(None)
    }

    fn following(recipe: Recipe, dice: &mut Dice) -> Self {
        let moves = moves(dice, recipe);
        let compass = matches!(moves.steps, Steps::Four | Steps::Eight);
        let size = terrain::size(dice, recipe);
        let mut draft = shapes::blank(dice, recipe, size);
        draft.moves = moves.with_size(draft.moves.size);
        draft.grid = terrain::paint(dice, recipe, draft.grid, compass);
        shapes::finish(dice, recipe, &mut draft);
        let condition = user_rules::add(dice, recipe, &mut draft);
        if recipe.has(Fences) {
            shapes::add_fences(dice, recipe, &mut draft);
        }
        if recipe.has(Abilities) {
            draft.abilities = ABILITIES.map(|name| (name.to_owned(), ability(dice, recipe))).into();
        }
        let mut query = Query::default();
        let mut epoch = 0;
        if recipe.has(StartTick) {
            epoch = dice.pick(&[0, 0, 0, 250, 65_530, (1 << 32) - 6, 1 << 59]);
            query.tick = epoch + u64::from(dice.within(0..=7));
        }
        dangers::add(dice, recipe, &mut draft, epoch);
        if recipe.has(Carried) {
            query.walker = walker(dice, &draft);
        }
        for (name, variable) in &draft.vars {
            let value = dice.pick(&[variable.min, variable.max]).unwrap_or(1);
            query.walker.vars.extend(dice.percent(15).then(|| (name.clone(), value)));
        }
        let count = if recipe.has(ManyStarts) { dice.within(2..=4) } else { 1 };
        let starts: Vec<Cell> = if recipe.has_team() || recipe.has(AtOnce) {
            pieces::add_team(dice, recipe, &mut draft);
            draft.team.iter().flat_map(|team| &team.walkers).map(|piece| piece.at[0]).collect()
        } else {
            (0..count).map(|_| start(dice, &mut draft)).collect()
        };
        if recipe.has(Chasers) {
            pieces::add_chasers(dice, &mut draft, &starts);
        }
        let mut goal = Goal { condition, ..goal(dice, recipe, &draft, &starts, query.tick) };
        if goal.condition.is_some() && dice.percent(30) {
            goal.at.clear();
        }
        if recipe.has(AtOnce) {
            crowds::finish(dice, recipe, &mut draft, goal);
            return Self { level: checked(draft), query: Query::default() };
        }
        // The same question can be put by the level or by the query.
        if !recipe.has_team() {
            *(if dice.percent(30) { &mut query.starts } else { &mut draft.starts }) = starts;
        }
        if recipe.has_company() || recipe.has(Crates) {
            aim(dice, recipe, &mut draft, &query, &mut goal);
        }
        match dice.below(10) {
            0 => query.goal = Some(goal),
            1..4 if !goal.at.is_empty() => {
                (query.targets, draft.goal) = (goal.at, Goal { at: vec![any_cell(dice, &draft.grid)], ..goal })
            }
            _ => draft.goal = goal,
        }
        Self { level: checked(draft), query }
    }

    /// Another plain query for the same level, to try a solver that has been used before.
    pub fn another_query(&self, dice: &mut Dice) -> Query {
        let grid = self.level.grid();
        let start = (0..20).map(|_| any_cell(dice, grid)).find(|&cell| check_start(self.level.parts(), cell).is_ok());
        let start = start.filter(|_| self.level.team().is_none());
        let starts = start.map_or_else(|| self.query.starts.clone(), |start| vec![start]);
        Query { starts, targets: vec![any_cell(dice, grid)], ..self.query.clone() }
    }
}

fn checked(draft: Draft) -> Level {
    Level::from_draft(draft, &Limits::default()).expect("the level is well formed")
}

/// Mostly moves the goal to where the walkers can get, as pieces, chasers and crates put most places out of reach.
fn aim(dice: &mut Dice, recipe: Recipe, draft: &mut Draft, query: &Query, goal: &mut Goal) {
    let states = dice.pick(&[0, 30, 100, 100, 300]);
    let reached = (states > 0).then(|| brute::distant_places(&checked(draft.clone()), query, states)).flatten();
    let Some(team) = &mut draft.team else {
        goal.at.iter_mut().zip(reached.into_iter().flatten()).for_each(|(cell, place)| *cell = place);
        return;
    };
    let places = reached.unwrap_or_else(|| team.walkers.iter().map(|_| any_cell(dice, &draft.grid)).collect());
    pieces::aim_team(dice, recipe, team, goal, &places);
}

fn moves(dice: &mut Dice, recipe: Recipe) -> Moves {
    let mut moves = Moves::default();
    let diagonals = match recipe.multiplies_states() {
        _ if recipe.has_company() => 12,
        true => 25,
        false => 50,
    };
    if recipe.has(Leaps) {
        moves.steps = if dice.percent(40) { Steps::Knight } else { Steps::Listed(listed_steps(dice)) };
    } else if recipe.has(Hexes) {
        moves.steps = Steps::Four;
    } else if recipe.has(DiagonalFactor) || dice.percent(diagonals) {
        (moves.steps, moves.corners) = (Steps::Eight, dice.pick(&[0, 0, 1, 2]));
        if recipe.has(DiagonalFactor) || dice.percent(15) {
            moves.diagonal = Diagonal::Factor(dice.pick(&[1.0, 1.0, 1.0, 2.0, 1.5, 1.4, 3.0, 0.5, 0.0]));
        }
    }
    if recipe.has(Wait) {
        let odd = recipe.price(dice);
        moves.wait = Some(dice.pick(&[1.0, 1.0, 1.0, 0.0, 0.0, 0.5, 5.0, odd]));
    }
    if recipe.has(Turn) && !recipe.has(Leaps) {
        moves.turn = recipe.price(dice);
    }
    if recipe.has(Colors) {
        moves.color_change = recipe.price(dice);
    }
    if recipe.has(Heights) {
        moves.max_climb = dice.pick(&[None, Some(0.0), Some(1.0), Some(1.0), Some(1.5)]);
        moves.max_drop = dice.pick(&[None, None, Some(1.0), Some(2.0)]);
    }
    moves.facing = recipe.has(Facing).then(|| any_direction(dice));
    moves.reverse = !recipe.has(NoReverse);
    moves.min_run = recipe.has(MinRun).then(|| dice.pick(&[0, 1, 2, 2, 2, 2, 3]));
    moves.max_run = recipe.has(MaxRun).then(|| moves.min_run.unwrap_or(1).max(1) + dice.below(3));
    if recipe.has(Reach) {
        moves.reach = dice.pick(&[2, 2, 3, 5, 9]);
    }
    moves.timed_hops = recipe.has(TimedHops);
    (moves.average, moves.pay_start) = (recipe.has(Average), recipe.has(PayStart));
    moves
}

fn listed_steps(dice: &mut Dice) -> Vec<Step> {
    let usual = dice.pick(&[&[][..], &[(1, 0), (0, 1)], &[(1, 0), (0, 1), (-1, 0), (0, -1)]]);
    let mut steps: Vec<Step> = usual.iter().copied().map(Step::from).collect();
    for _ in 0..dice.within(1..=4) + if usual.len() < 4 { 3 } else { 0 } {
        let [dx, dy] = [(); 2].map(|()| dice.pick(&[1, -1, 0, 1, -1, 0, 2, -2, 3, -70]));
        steps.push(if (dx, dy) == (0, 0) { Step::new(-1, 0) } else { Step::new(dx, dy) });
    }
    steps
}

fn ability(dice: &mut Dice, recipe: Recipe) -> Ability {
    let cost = if dice.percent(65) { recipe.price(dice) } else { 0.0 };
    let counted = dice.percent(if recipe.has(Refills) { 90 } else { 40 });
    let charges = counted.then(|| dice.pick(&[0, 1, 1, 1, 2, 2, 3, 5]));
    Ability { cost, charges, cooldown: dice.pick(&[0, 0, 1, 1, 1, 2, 3, 6]) }
}

fn walker(dice: &mut Dice, draft: &Draft) -> Walker {
    let keys = KEYS.into_iter().filter(|_| dice.percent(35)).map(String::from).collect();
    let color = dice.percent(60).then(|| dice.pick(&COLORS).into());
    let heading = dice.percent(70).then(|| match &draft.moves.steps {
        Steps::Listed(steps) => dice.pick(steps),
        Steps::Knight => Step::new(dice.pick(&[1, -1]), dice.pick(&[2, -2])),
        Steps::Four | Steps::Eight => shapes::fitted(any_direction(dice), draft.hex).step(),
    });
    let run = if heading.is_some() || draft.moves.facing.is_some() { dice.pick(&[0, 1, 1, 2, 3, 300]) } else { 0 };
    let mut walker = Walker { keys, color, heading, run, ..Walker::default() };
    for (name, ability) in &draft.abilities {
        let mut up_to = |most: u64| (name.clone(), u64::from(dice.within(0..=most as u32)));
        walker.charges.extend(ability.charges.map(&mut up_to));
        walker.cooldowns.extend([up_to(ability.cooldown)]);
    }
    walker
}

fn is_open(tile: &Tile) -> bool {
    !tile.is_wall() && !tile.is_deadly()
}

fn start(dice: &mut Dice, draft: &mut Draft) -> Cell {
    let (shape, size, grid) = (draft.shape(), draft.moves.size, &mut draft.grid);
    let found = (0..8).map(|_| any_cell(dice, grid)).find(|&cell| is_open(grid.tile(cell)));
    let cell = found.unwrap_or_else(|| any_cell(dice, grid));
    let moved_in = || Cell { x: cell.x.min(shape.width - size), y: cell.y.min(shape.height - size), ..cell };
    let cell = if shape.has_room(cell, size) { cell } else { moved_in() };
    shape.square(cell, size).for_each(|covered| pieces::clear(grid, covered));
    cell
}

fn goal(dice: &mut Dice, recipe: Recipe, draft: &Draft, starts: &[Cell], tick: u64) -> Goal {
    let grid = &draft.grid;
    // Of a few cells, the furthest one that a walker can rest on. Now and then, any cell at all.
    let target = |dice: &mut Dice| {
        let merit = |&cell: &Cell| {
            let tile = grid.tile(cell);
            let holds = tile.spring().is_none() && !tile.is_ice() && tile.conveyor().is_none();
            let has_room = draft.moves.size == 1 || check_start(draft, cell).is_ok();
            (is_open(tile) && has_room, holds, starts.iter().map(|start| start.manhattan(cell)).min())
        };
        (0..dice.pick(&[1, 3, 3, 4, 4, 6, 6, 6])).map(|_| any_cell(dice, grid)).max_by_key(merit).unwrap_or_default()
    };
    let count = if recipe.has(ManyGoals) { dice.pick(&[2, 2, 3, 12]) } else { 1 };
    let mut goal = Goal::at((0..count).map(|_| target(dice))).with_safe(recipe.has(Safe));
    if recipe.has(Within) {
        goal.within = dice.pick(&[1, 1, 1, 2, 3]);
    }
    if recipe.has(Chebyshev) {
        goal.metric = Metric::Chebyshev;
    }
    if recipe.has(GoalKeys) {
        let given = KEYS.into_iter().filter(|&key| grid.used().any(|(_, tile)| tile.key() == Some(key)));
        goal = goal.with_keys(given.take(dice.within(1..=3) as usize));
    }
    if recipe.has(Deadline) {
        let least = starts[0].manhattan(goal.at[0]) + dice.pick(&[0, 1, 2, 3, 5, 8, 20]);
        goal.by = Some((tick + least).saturating_sub(1));
    }
    if (goal.safe || !goal.keys.is_empty()) && dice.percent(50) {
        goal.at.clear();
    }
    goal
}
