//! The relaxed cost to the goal by way of the keys that the walker must still fetch.
//!
//! A key is a waypoint if the goal asks for it, or if its doors part every start from the goal. The bound is the least
//! over the key fetched next, with the best order of the rest found by dynamic programming (Held and Karp).
//!
//! Scarce charges are priced in (a Lagrangian relaxation): each use costs a penalty, and the bound takes off the penalty
//! of every charge in hand. That never overestimates, whatever the penalty, as long as nothing refills them.

use super::NO_WAY;
use super::dijkstra::{self, Plane, Terms, UNREACHED};
use super::relaxed::Relaxation;
use crate::level::Cell;
use crate::model::{Feature, Finish, Inventory, NEVER, Stepper};
use crate::search::accelerators::Islands;
use crate::search::board::Board;
use crate::search::job::Job;

/// The table of orders doubles with each.
const MOST: usize = 12;
const NONE: u64 = u64::MAX / 4;

#[derive(Debug)]
struct Waypoint {
    key: u32,
    cells: Vec<Cell>,
    /// A bit for each waypoint that must be visited before it.
    after: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Waypoints {
    waypoints: Vec<Waypoint>,
    /// One for each waypoint, then the goal's.
    planes: Vec<Plane>,
    /// By the set still to visit and the waypoint just reached: the least cost of the rest.
    onward: Vec<u64>,
    /// By ability.
    penalties: Vec<u32>,
    shift: u32,
    /// For each inventory that has been met, its part of `terms`.
    ranges: Vec<Option<(u32, u32)>>,
    /// A plane, and what to add to it. The bound is the least of these sums.
    terms: Vec<(u32, i64)>,
    memory: dijkstra::Memory,
}

impl Waypoints {
    pub fn build(&mut self, job: &Job, board: &Board, relaxation: &Relaxation) {
        let (model, finish) = (job.model, Finish::new(job.model, &job.task));
        let room = (model.level.limits().memory as usize / 4 / (4 * board.layout.len)).saturating_sub(1);
        self.waypoints = find_waypoints(job, &finish, room.min(MOST));
        self.shift = dijkstra::shift(model, board);
        self.penalties = penalties(job, board, self.shift);
        self.forget_inventories();
        let positions = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| board.layout.position(cell)));
        let count = self.waypoints.len();
        self.planes.resize_with(self.planes.len().max(count + 1), Plane::default);
        let terms = Terms { penalties: &self.penalties, ..Terms::new(model, board, relaxation) };
        let goal = goal_positions(job, &finish, board);
        // Where some other rule can send the walker far out of its way, the whole map may be needed.
        let is_direct = !job.has(Feature::Conditions)
            && !job.has(Feature::GoalCondition)
            && (count > 0 || !job.has(Feature::Doors));
        for (nth, plane) in self.planes[..=count].iter_mut().enumerate() {
            // A plane need only reach the places that the walker can come from.
            let (own, all) = (self.waypoints.get(nth), (1 << count) - 1);
            let after = own.map_or(all, |own| own.after);
            let long_before =
                (0..count).filter(|other| after >> other & 1 == 1).fold(0, |set, it| set | self.waypoints[it].after);
            let may_precede = |&other: &usize| {
                other != nth && long_before >> other & 1 == 0 && self.waypoints[other].after >> nth & 1 == 0
            };
            let cells = (0..count).filter(may_precede).filter_map(|other| self.waypoints[other].cells.first());
            let until = cells.chain(job.task.starts.iter().filter(|_| after == 0)).filter(|_| is_direct);
            let until = Vec::from_iter(until.map(|&cell| board.layout.position(cell)));
            let sources = own.map(|own| positions(&own.cells));
            Terms { lacking: own.map(|own| own.key), ..terms }.spread(
                sources.as_ref().unwrap_or(&goal),
                &until,
                plane,
                &mut self.memory,
            );
        }

        let between = |from: usize, to: usize| {
            let costs = self.waypoints[from].cells.iter().map(|&cell| self.planes[to].at(board.layout.position(cell)));
            costs.min().filter(|&cost| cost != UNREACHED).map_or(NONE, u64::from)
        };
        let legs = Vec::from_iter((0..count).map(|from| Vec::from_iter((0..=count).map(|to| between(from, to)))));
        self.onward.clear();
        for (left, legs) in (0..1usize << count).flat_map(|left| legs.iter().map(move |legs| (left, legs))) {
            let by_next = self.next_among(left).map(|next| legs[next] + self.onward[(left ^ 1 << next) * count + next]);
            let least = by_next.fold(if left == 0 { legs[count] } else { NONE }, u64::min);
            self.onward.push(least);
        }
    }

    pub fn forget_inventories(&mut self) {
        self.ranges.clear();
        self.terms.clear();
    }

    /// Those of a set that may be the first to be visited.
    fn next_among(&self, left: usize) -> impl Iterator<Item = usize> {
        (0..self.waypoints.len()).filter(move |&next| left >> next & 1 == 1 && self.waypoints[next].after & left == 0)
    }

    #[inline(always)]
    pub fn at(&mut self, stepper: &Stepper, inventory: Inventory, position: u32) -> u64 {
        let (first, end) = match self.ranges.get(inventory as usize) {
            Some(&Some(range)) => range,
            _ => self.list_terms(stepper, inventory),
        };
        let mut least = i64::MAX;
        for &(plane, offset) in &self.terms[first as usize..end as usize] {
            let cost = self.planes[plane as usize].at(position);
            least = least.min(if cost == UNREACHED { i64::MAX } else { i64::from(cost) + offset });
        }
        if least == i64::MAX { NO_WAY } else { (least.max(0) as u64).min((1 << 62) >> self.shift) << self.shift }
    }

    #[cold]
    fn list_terms(&mut self, stepper: &Stepper, inventory: Inventory) -> (u32, u32) {
        let (inventories, count, first) = (&*stepper.inventories, self.waypoints.len(), self.terms.len() as u32);
        let in_hand = |(ability, &penalty)| {
            inventories
                .charges_left(&stepper.model.rules, inventory, ability)
                .map_or(0, |left| left.min(1 << 24) as i64 * i64::from(penalty))
        };
        let discount: i64 = (0..).zip(&self.penalties).map(in_hand).sum();
        let left =
            (0..count).filter(|&nth| !inventories.holds(inventory, self.waypoints[nth].key)).map(|nth| 1 << nth).sum();
        let onward = self.next_among(left).map(|next| (next, self.onward[(left ^ 1 << next) * count + next]));
        let terms = Vec::from_iter(onward.chain((left == 0).then_some((count, 0))).filter(|&(_, cost)| cost < NONE));
        self.terms.extend(terms.into_iter().map(|(plane, cost)| (plane as u32, cost as i64 - discount)));
        self.ranges.resize(self.ranges.len().max(inventory as usize + 1), None);
        *self.ranges[inventory as usize].insert((first, self.terms.len() as u32))
    }
}

/// The positions where a route may end, as far as the cell alone says.
pub(super) fn goal_positions(job: &Job, finish: &Finish, board: &Board) -> Vec<u32> {
    let (mut positions, schedule) = (Vec::new(), job.schedule().ok().filter(|_| job.task.safe));
    finish.for_each_cell(|cell| {
        if schedule.is_none_or(|schedule| schedule.closes_at(job.model.grid().index(cell) as u32) == NEVER) {
            positions.push(board.layout.position(cell));
        }
    });
    positions
}

fn find_waypoints(job: &Job, finish: &Finish, most: usize) -> Vec<Waypoint> {
    let (model, task) = (job.model, job.task);
    let (rules, grid) = (&model.rules, model.grid());
    let kinds = || model.terrains().map(|terrain| rules.kind(terrain));
    let mut keys =
        Vec::from_iter(finish.keys().unwrap_or_default().iter().copied().chain(kinds().filter_map(|kind| kind.door)));
    keys.sort_unstable();
    keys.dedup();
    keys.retain(|&key| !rules.replacements.iter().any(|&terrain| rules.kind(terrain).key == Some(key)));
    let islands = model.has(Feature::Doors).then(|| Islands::of(model, true)).flatten();
    let mut found = Vec::new();
    for key in keys.into_iter().take(4 * MOST) {
        // A walker that lacks such a key has never held it, and so has passed none of its doors.
        let is_kept = kinds().all(|kind| kind.drop != Some(key));
        let reached = islands.as_ref().filter(|_| is_kept).map(|islands| islands.reached(model, task.starts, key));
        let is_beyond =
            move |cells: &[Cell]| reached.as_ref().is_some_and(|reached| !cells.iter().any(|&cell| reached(cell)));
        let is_needed = finish.keys().is_some_and(|keys| keys.contains(&key))
            || task.within == 0 && !task.targets.is_empty() && is_beyond(task.targets);
        if is_needed && found.len() < most {
            let name = rules.keys.name(key);
            found.push((
                Waypoint { key, cells: grid.cells_where(|tile| tile.key() == Some(name)), after: 0 },
                is_beyond,
            ));
        }
    }
    for later in 0..found.len() {
        let is_earlier = |&nth: &usize| nth != later && found[nth].1(&found[later].0.cells);
        found[later].0.after = (0..found.len()).filter(is_earlier).map(|nth| 1 << nth).sum();
    }
    found.into_iter().map(|(waypoint, _)| waypoint).collect()
}

/// For each ability, a guess at what one more charge would save. Empty if none is scarce.
fn penalties(job: &Job, board: &Board, shift: u32) -> Vec<u32> {
    let (model, grid) = (job.model, job.model.grid());
    let kinds = || grid.used().map(|(id, _)| (model.rules.kind(model.rules.terrain(id)), grid.count(id)));
    let of_ability = |(number, ability): (u32, &crate::Ability)| {
        let cells: u32 = kinds().filter(|(kind, _)| kind.needs == Some(number)).map(|(_, cells)| cells).sum();
        let share = f64::from(cells) / grid.area() as f64;
        let is_scarce = ability
            .charges
            .is_some_and(|charges| charges < 1 << 24 && (charges as f64) < share * job.span() as f64 / 4.0)
            && model.terrains().all(|terrain| model.rules.kind(terrain).refills != Some(number));
        let steps = if is_scarce { 2.0 + 400.0 * share.min(0.45).powi(4) } else { 0.0 };
        (board.units.at_most(board.typical_cost * steps.round()) >> shift).min(1 << 28) as u32
    };
    let penalties = Vec::from_iter((0..).zip(&model.rules.abilities).map(of_ability));
    if penalties.iter().any(|&penalty| penalty > 0) { penalties } else { Vec::new() }
}
