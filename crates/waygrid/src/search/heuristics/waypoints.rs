//! The relaxed cost to the goal by way of the waypoints that the walker must still visit.
//!
//! A key is a waypoint if the goal asks for it, or if its doors part every start from the goal. So is a cell that is
//! [required](super::required) for its script. The bound is the least over the waypoint visited next, with the best order
//! of the rest found by dynamic programming (Held and Karp), or for many bounded by a [tree](super::spanning_tree).
//!
//! Scarce charges are priced in (a Lagrangian relaxation): each use costs a penalty, and the bound takes off the penalty
//! of every charge in hand. That never overestimates, whatever the penalty, as long as nothing refills them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::NO_WAY;
use super::required::{Pending, required_cells};
use super::spanning_tree::SpanningTrees;
use crate::level::Cell;
use crate::model::{Feature, Finish, Inventory, NEVER, Stepper};
use crate::reuse::Reuse;
use crate::search::accelerators::Components;
use crate::search::board::Board;
use crate::search::cells::{self, CellGraph, Distances, Relaxation, UNREACHED};
use crate::search::job::Job;
use crate::tuning::TABLED_WAYPOINTS;

/// A bit for each waypoint.
type Set = u128;

/// The goal takes the last bit. Of any more, some are left out, which only lowers the bound.
const MOST: usize = Set::BITS as usize - 1;

/// Each is a flood over the parts that doors cut the map into.
const MOST_DOOR_TESTS: usize = 48;
/// The [work](SpanningTrees::work) allowed for each state of the limit.
const WORK_PER_STATE: u64 = 256;
const NONE: u64 = u64::MAX / 4;

#[derive(Debug)]
struct Waypoint {
    pending: Pending,
    cells: Vec<Cell>,
    /// Those that must be visited before it.
    after: Set,
}

#[derive(Debug, Default)]
pub(crate) struct Waypoints {
    waypoints: Vec<Waypoint>,
    /// One for each waypoint, then the goal's.
    planes: Vec<Distances>,
    /// By the set still to visit and the waypoint just reached: the least cost of the rest. Empty if there are
    /// too many sets.
    onward: Vec<u64>,
    trees: SpanningTrees,
    /// The scripts cannot give the variables what the goal needs.
    is_hopeless: bool,
    /// By ability.
    penalties: Vec<u32>,
    shift: u32,
    /// For each inventory that has been met, its part of `terms`.
    ranges: Vec<Option<(u32, u32)>>,
    /// The same, by the set still to visit and the discount for charges in hand.
    ranges_of_sets: FxHashMap<(Set, i64), (u32, u32)>,
    /// A plane, and what to add to it. The bound is the least of these sums.
    terms: Vec<(u32, i64)>,
    memory: cells::Memory<u32>,
}

impl Waypoints {
    pub fn build(&mut self, job: &Job, board: &Board, relaxation: &Relaxation, components: Option<&Components>) {
        let (model, finish) = (job.model, Finish::new(job.model, &job.task));
        let room = (model.level.limits().memory as usize / 4 / (4 * board.layout.len)).saturating_sub(1);
        let most = room.min(MOST);
        let cells = required_cells(job, &finish, most);
        self.is_hopeless = cells.is_none();
        self.waypoints = find_waypoints(job, &finish, components, cells.unwrap_or_default(), most);
        self.shift = cells::shift(model, board);
        self.penalties = penalties(job, board, self.shift);
        self.forget_inventories();
        let positions = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| board.layout.position(cell)));
        let count = self.waypoints.len();
        self.planes.resize_with(self.planes.len().max(count + 1), Distances::default);
        let graph = CellGraph { penalties: &self.penalties, ..CellGraph::new(model, board, relaxation) };
        let goal = goal_positions(job, &finish, board);
        // Where some other rule can send the walker far out of its way, the whole map may be needed.
        let is_direct = !job.has(Feature::Conditions)
            && !job.has(Feature::GoalCondition)
            && !TABLED_WAYPOINTS.is_exceeded_by(count as u64)
            && (count > 0 || !job.has(Feature::Doors) || components.is_some_and(|it| !may_meet_door(job, it)));
        for (nth, plane) in self.planes[..=count].iter_mut().enumerate() {
            // A plane need only reach the places that the walker can come from.
            let (own, all) = (self.waypoints.get(nth), (0..count).map(|other| 1 << other).sum());
            let after = own.map_or(all, |own| own.after);
            let long_before = members(after).fold(0, |set, other| set | self.waypoints[other].after);
            let may_precede = |&other: &usize| {
                other != nth && long_before >> other & 1 == 0 && self.waypoints[other].after >> nth & 1 == 0
            };
            let cells = (0..count).filter(may_precede).filter_map(|other| self.waypoints[other].cells.first());
            let until = cells.chain(job.task.starts.iter().filter(|_| after == 0)).filter(|_| is_direct);
            let until = Vec::from_iter(until.map(|&cell| board.layout.position(cell)));
            let sources = own.map(|own| positions(&own.cells));
            let lacking = own.and_then(|own| if let Pending::Key(key) = own.pending { Some(key) } else { None });
            plane.fill(CellGraph { lacking, ..graph }, sources.as_ref().unwrap_or(&goal), &until, &mut self.memory);
        }

        let between = |from: usize, to: usize| {
            let costs = self.waypoints[from].cells.iter().map(|&cell| self.planes[to].at(board.layout.position(cell)));
            costs.min().filter(|&cost| cost != UNREACHED)
        };
        self.onward.clear();
        if TABLED_WAYPOINTS.is_exceeded_by(count as u64) {
            self.trees = SpanningTrees::new(count, between);
            return;
        }
        let legs_from = |from| Vec::from_iter((0..=count).map(|to| between(from, to).map_or(NONE, u64::from)));
        let legs = Vec::from_iter((0..count).map(legs_from));
        for (left, legs) in (0..1usize << count).flat_map(|left| legs.iter().map(move |legs| (left, legs))) {
            let by_next = self.tabled(left as Set).map(|(next, onward)| legs[next] + onward);
            let least = by_next.fold(if left == 0 { legs[count] } else { NONE }, u64::min);
            self.onward.push(least);
        }
    }

    pub fn forget_inventories(&mut self) {
        self.ranges.clear();
        self.ranges_of_sets.reuse();
        self.terms.clear();
    }

    /// Those of a set that may be the first to be visited, each with the least cost from there on.
    fn tabled(&self, left: Set) -> impl Iterator<Item = (usize, u64)> {
        let next = members(left).filter(move |&next| self.waypoints[next].after & left == 0);
        next.map(move |next| (next, self.onward[(left ^ 1 << next) as usize * self.waypoints.len() + next]))
    }

    /// The same as [`at`](Self::at) in fewer steps, where the inventory does not matter.
    #[inline(always)]
    pub fn simple(&self) -> Option<impl Fn(u32) -> u64> {
        let is_simple = self.waypoints.is_empty() && self.penalties.is_empty() && !self.is_hopeless && self.shift < 30;
        let (plane, shift) = (self.planes.first().filter(|_| is_simple)?, self.shift);
        Some(
            #[inline(always)]
            move |position| match plane.at(position) {
                UNREACHED => NO_WAY,
                cost => u64::from(cost) << shift,
            },
        )
    }

    #[inline(always)]
    pub fn at(&mut self, stepper: &Stepper, inventory: Inventory, position: u32) -> u64 {
        let (first, end) = match self.ranges.get(inventory as usize) {
            Some(&Some(range)) => range,
            _ => self.find_terms(stepper, inventory, position),
        };
        let mut least = i64::MAX;
        for &(plane, offset) in &self.terms[first as usize..end as usize] {
            let cost = self.planes[plane as usize].at(position);
            least = least.min(if cost == UNREACHED { i64::MAX } else { i64::from(cost) + offset });
        }
        if least == i64::MAX { NO_WAY } else { (least.max(0) as u64).min((1 << 62) >> self.shift) << self.shift }
    }

    #[cold]
    fn find_terms(&mut self, stepper: &Stepper, inventory: Inventory, position: u32) -> (u32, u32) {
        let inventories = &*stepper.inventories;
        let in_hand = |(ability, &penalty)| {
            inventories
                .charges_left(&stepper.model.rules, inventory, ability)
                .map_or(0, |left| left.min(1 << 24) as i64 * i64::from(penalty))
        };
        let discount: i64 = (0..).zip(&self.penalties).map(in_hand).sum();
        let is_pending = |waypoint: &Waypoint| match waypoint.pending {
            Pending::Key(key) => !inventories.holds(inventory, key),
            Pending::Tile(cell) => stepper.terrain(inventory, cell) == stepper.model.terrain(cell),
            Pending::Value(variable, start) => inventories.variables(inventory).nth(variable as usize) == Some(start),
        };
        let left = self.waypoints.iter().rfold(0, |left, waypoint| left << 1 | Set::from(is_pending(waypoint)));
        let range = self.ranges_of_sets.get(&(left, discount)).copied().unwrap_or_else(|| {
            let (first, onward) = (self.terms.len() as u32, self.list_onward(stepper, left, position));
            let possible = onward.into_iter().filter(|&(_, cost)| cost < NONE);
            self.terms.extend(possible.map(|(plane, cost)| (plane as u32, cost as i64 - discount)));
            *self.ranges_of_sets.entry((left, discount)).or_insert((first, self.terms.len() as u32))
        });
        self.ranges.resize(self.ranges.len().max(inventory as usize + 1), None);
        *self.ranges[inventory as usize].insert(range)
    }

    /// The planes that a walker on a position with a set still to visit may head for, each with the cost from there on.
    fn list_onward(&mut self, stepper: &Stepper, left: Set, position: u32) -> Vec<(usize, u64)> {
        let limits = stepper.model.level.limits();
        let is_affordable = self.trees.work / WORK_PER_STATE <= limits.states
            && size_of_val(&self.terms[..]) as u64 <= (limits.memory / 4).min(1 << 32);
        match members(left).next() {
            _ if self.is_hopeless => Vec::new(),
            None => vec![(self.waypoints.len(), 0)],
            _ if !self.onward.is_empty() => self.tabled(left).collect(),
            // The search is all but sure to end at a limit, and must get there soon.
            Some(any) if !is_affordable => vec![(any, 0)],
            _ => {
                let from_walker = |next: usize| Some(self.planes[next].at(position)).filter(|&it| it != UNREACHED);
                let onward = self.trees.onward(members(left).map(|next| (next, from_walker(next))));
                onward.filter(|&(next, _)| self.waypoints[next].after & left == 0).collect()
            }
        }
    }
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(set), |&bits| Some(bits & bits.wrapping_sub(1)));
    rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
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

/// Whether some door lies less than half as far again out of the way. It is a guess, which only the speed depends on.
fn may_meet_door(job: &Job, components: &Components) -> bool {
    job.single_pair().is_none_or(|(start, goal)| {
        components.doors().any(|door| start.manhattan(door) + door.manhattan(goal) <= job.span() * 3 / 2)
    })
}

/// The keys that are waypoints, and then some required cells.
fn find_waypoints(
    job: &Job,
    finish: &Finish,
    components: Option<&Components>,
    required: Vec<(Cell, Pending)>,
    most: usize,
) -> Vec<Waypoint> {
    let (model, task) = (job.model, job.task);
    let (rules, grid) = (&model.rules, model.grid());
    let kinds = || model.terrains().map(|terrain| rules.kind(terrain));
    let doors = BTreeSet::from_iter(kinds().filter_map(|kind| kind.door));
    let tested = BTreeSet::from_iter(doors.into_iter().take(MOST_DOOR_TESTS));
    let mut keys = &tested | &finish.keys().unwrap_or_default().iter().copied().take(most).collect();
    keys.retain(|&key| !rules.replacements.iter().any(|&terrain| rules.kind(terrain).key == Some(key)));
    let (mut found, mut lies_beyond) = (Vec::new(), Vec::new());
    for key in keys {
        // A walker that lacks such a key has never held it, and so has passed none of its doors.
        let is_kept = tested.contains(&key) && kinds().all(|kind| kind.drop != Some(key));
        let reached = components.filter(|_| is_kept).map(|components| components.reached(model, task.starts, key));
        let is_beyond =
            move |cells: &[Cell]| reached.as_ref().is_some_and(|reached| !cells.iter().any(|&cell| reached(cell)));
        let is_needed = finish.keys().is_some_and(|keys| keys.contains(&key))
            || task.within == 0 && !task.targets.is_empty() && is_beyond(task.targets);
        if is_needed && found.len() < most {
            let name = rules.keys.name(key);
            let cells = grid.cells_where(|tile| tile.key() == Some(name));
            found.push(Waypoint { pending: Pending::Key(key), cells, after: 0 });
            lies_beyond.push(is_beyond);
        }
    }
    let others = required.into_iter().take(most - found.len());
    found.extend(others.map(|(cell, pending)| Waypoint { pending, cells: vec![cell], after: 0 }));
    for (later, waypoint) in found.iter_mut().enumerate() {
        let is_earlier = |&nth: &usize| nth != later && lies_beyond[nth](&waypoint.cells);
        waypoint.after = (0..lies_beyond.len()).filter(is_earlier).map(|nth| 1 << nth).sum();
    }
    found
}

/// For each ability, a guess at what one more charge would save. Empty if none is scarce.
fn penalties(job: &Job, board: &Board, shift: u32) -> Vec<u32> {
    let (model, grid) = (job.model, job.model.grid());
    let kinds = || grid.used().map(|(id, _)| (model.rules.kind(model.rules.terrain(id)), grid.count(id)));
    let of_ability = |(number, ability): (u32, &crate::Ability)| {
        let cells: u32 = kinds().filter(|(kind, _)| kind.needs == Some(number)).map(|(_, cells)| cells).sum();
        let share = f64::from(cells) / grid.area() as f64;
        // The relaxed level has no fees under `average`.
        let is_scarce = !model.averages()
            && ability
                .charges
                .is_some_and(|charges| charges < 1 << 24 && (charges as f64) < share * job.span() as f64 / 4.0)
            && model.terrains().all(|terrain| model.rules.kind(terrain).refills != Some(number));
        let steps = if is_scarce { 2.0 + 400.0 * share.min(0.45).powi(4) } else { 0.0 };
        (board.units.at_most(board.typical_cost * steps.round()) >> shift).min(1 << 28) as u32
    };
    let penalties = Vec::from_iter((0..).zip(&model.rules.abilities).map(of_ability));
    if penalties.iter().any(|&penalty| penalty > 0) { penalties } else { Vec::new() }
}
