//! A* from both ends, for walls, fences and tile costs on any shape of map.
//!
//! Both sides use half the difference of the heuristics to the goal and from the start. Each is then Dijkstra's search on
//! the same reduced prices, and no route is left to find once their least keys add up to the best one's cost.
//!
//! It reads no other rule. With any, it solves an [easier](crate::search::easier) level.

use crate::error::Result;
use crate::level::Cell;
use crate::model::{Choice, EXACT_COSTS, Feature::*, Features, WAIT};
use crate::prefetch::prefetch;
use crate::route::Route;
use crate::search::board::{Board, SLOW};
use crate::search::cells::{self, CellGraph, Cost, Dijkstra, Labels, MOST, bucket};
use crate::search::heuristics::{Chosen, Shortcuts};
use crate::search::job::{Answer, Job, Pace, broken_route};
use crate::search::list::List;
use crate::search::meter::Meter;
use crate::search::workspace::{OnDemand, Tables};
use crate::tuning::{CACHED_BYTES, PAGED_LABELS_AREA, REEXPANSIONS, SMALL_MAP_CELLS, TRACKED_SHARE};
use crate::vector::widest;

pub(crate) const SUPPORTED: Features = Features::INERT.with(&[
    Walls, Fences, Pits, Costs, Fractions, Average, Diagonals, Leaps, Hexes, Wrapping, Floors, Links, Surcharges,
]);

/// With fractional prices, a route that is cheaper by less than this share is not sought. The heuristic's square root of
/// two is low by nearly as much, and so could not otherwise tell a plateau of ties from a way to a cheaper route.
const TOLERANCE: f64 = 3e-10;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    narrow: OnDemand<Sides<u32>>,
    paged: OnDemand<Sides<u64>>,
}

/// From the start, and to the goal.
#[derive(Debug, Default)]
struct Sides<W> {
    labels: [Labels<W>; 2],
    queues: [cells::Memory<W>; 2],
    /// The positions of the painted labels that have been lowered, unless they are so many that painting is faster.
    touched: Option<[Vec<u32>; 2]>,
    /// The positions whose class may have changed since the labels were painted or cleaned.
    edited: Vec<u32>,
    paused: Progress,
    /// Of the labels in hand.
    keys: List<f64>,
    /// The route's choices, each with the position that it leads to.
    trail: Vec<(Choice, u32)>,
}

/// The variables of the search loop.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// The cost of the best route so far, and the position at which its halves meet.
    best: (f64, u32),
    /// No key that is left on each side is less.
    floors: [f64; 2],
    queued: [usize; 2],
    side: usize,
    expanded: usize,
    dearest: [f64; 2],
}

impl Memory {
    /// `positions` gives those whose class may have changed; it is `None` if any may have.
    pub fn edited<I: Iterator<Item = u32>>(&mut self, positions: Option<impl FnOnce() -> I>) {
        self.narrow.if_made(|sides| {
            match positions.filter(|_| sides.touched.is_some() && !is_many(sides.edited.len(), &sides.labels[0])) {
                Some(positions) => sides.edited.extend(positions()),
                None => sides.touched = None,
            }
        });
    }
}

fn is_many<W>(positions: usize, labels: &Labels<W>) -> bool {
    !TRACKED_SHARE.is_exceeded_per(labels.pages.costs.len() as u64, positions as u64)
}

/// Whether the geometric heuristic is consistent once cheaper tiles count as the common one.
fn is_guided(job: &Job, tables: &Tables) -> bool {
    tables.shortcuts(job.model).is_some_and(|shortcuts| !job.has(Links) || !shortcuts.exist())
}

/// Whether every price is a whole number of units above 0 that fits a narrow label.
fn is_narrow(job: &Job, board: &Board) -> bool {
    job.model.least_price() > 0.0 && board.is_narrow && cells::shift(job.model, board) == 0
}

pub(crate) fn fits(job: &Job, tables: &Tables) -> bool {
    job.single_pair().is_some() && is_guided(job, tables) && job.board(tables).is_some_and(|it| is_narrow(job, it))
}

fn dearest_price(job: &Job) -> f64 {
    let fees = job.model.rules.abilities.iter().map(|ability| ability.cost).fold(0.0, f64::max);
    job.model.dearest_price() + fees + job.task.surcharges.map_or(0.0, |it| it.most * job.model.factor(1).max(1.0))
}

pub(crate) fn is_exact(job: &Job, tables: &Tables) -> bool {
    job.single_pair().is_some()
        && (job.features.is_within(SUPPORTED) || is_guided(job, tables))
        && dearest_price(job) * (job.model.grid().area() as f64) < f64::MAX / 8.0
        && job.model.topology.steps.len() <= 30
        && job.board(tables).is_some()
}

/// The level's shortcuts, if the search leaves them out. It then counts a tile cheaper than the common one as that.
pub(crate) fn ignored_shortcuts<'a>(job: &Job, tables: &'a Tables) -> Option<&'a Shortcuts> {
    tables.shortcuts(job.model).filter(|shortcuts| shortcuts.exist() && is_guided(job, tables))
}

/// It declines if a cost outgrows its labels.
pub(crate) fn solve(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    let model = job.model;
    let (Some((start, goal)), Some(board), Some(relaxation)) =
        (job.single_pair(), job.board(tables), tables.costs_only(model))
    else {
        return Ok(Answer::Declined);
    };
    let least_cost =
        ignored_shortcuts(job, tables).filter(|_| model.grid().plane().is_none()).map_or(0.0, |it| it.base_cost);
    let graph = CellGraph { least_cost, surcharges: job.task.surcharges, ..CellGraph::new(model, board, relaxation) };
    if [start, goal].iter().any(|&end| !graph.can_stand(board.layout.position(end))) {
        return Ok(Answer::Unreachable);
    }
    let (area, ends) = (model.grid().area() as u64, [start, goal]);
    let floor_area = area / u64::from(model.grid().floors());
    let is_far = start.z != goal.z || !PAGED_LABELS_AREA.is_exceeded_per(floor_area, job.span().pow(2));
    if is_far && is_narrow(job, board) && area * 16 < model.level.limits().memory {
        return memory.narrow.get().cleaned(job, &graph).solve(job, tables, graph, ends, meter);
    }
    for labels in memory.paged.get().labels.iter_mut().filter(|_| !job.pace.is_under_way()) {
        labels.reset(board.layout.len, board.layout.len.min(64 * (job.span() as usize + 8)));
    }
    memory.paged.get().solve(job, tables, graph, ends, meter)
}

impl<W: Cost> Sides<W> {
    /// Gives each painted label its first value, unless the search is under way.
    fn cleaned(&mut self, job: &Job, graph: &CellGraph) -> &mut Self {
        if job.pace.is_under_way() {
            return self;
        }
        let patched = job.patch.map_or(&[][..], |patch| &patch.positions);
        for (side, costs) in self.labels.iter_mut().map(|labels| &mut labels.pages.costs).enumerate() {
            let Some(touched) = &mut self.touched else {
                graph.paint(costs);
                continue;
            };
            touched[side].drain(..).for_each(|at| costs[at as usize] = W::MAX);
            for &at in self.edited.iter().chain(patched) {
                costs[at as usize] = graph.first_label(graph.board.cells[at as usize]);
            }
        }
        // A small map is painted again in less time than it takes to keep track.
        if SMALL_MAP_CELLS.is_exceeded_by(graph.board.layout.len as u64) {
            self.touched.get_or_insert_default();
        }
        self.edited.clear();
        self.edited.extend(patched);
        self
    }

    fn solve(
        &mut self,
        job: &Job,
        tables: &Tables,
        graph: CellGraph,
        ends: [Cell; 2],
        meter: &mut Meter,
    ) -> Result<Answer> {
        let ([start, goal], board) = (ends, graph.board);
        let ends = ends.map(|cell| board.layout.position(cell));
        let unit = if W::IS_WIDE { board.units.cost(1) } else { 1.0 };
        let landmarks = tables.landmarks.as_ref().filter(|landmarks| landmarks.are_of_costs_only);
        if let Some(landmarks) = landmarks.and_then(|landmarks| landmarks.choose(job, board)) {
            let unit = unit * (1u64 << landmarks.shift) as f64;
            return self.meet(
                job,
                graph,
                ends,
                meter,
                #[inline(always)]
                |at| {
                    let [from_start, to_goal] = landmarks.both_ways(at);
                    (i64::from(to_goal) - i64::from(from_start)) as f64 * unit
                },
                Some(landmarks),
            );
        }
        let no_guide = Shortcuts::unguided(board.layout);
        let shortcuts = tables.shortcuts(job.model).filter(|_| is_guided(job, tables)).unwrap_or(&no_guide);
        match job.has_any(Features::of(&[Hexes, Wrapping, Floors])) {
            true => self.meet(job, graph, ends, meter, shortcuts.difference(start, goal, unit), None),
            false => self.meet(job, graph, ends, meter, shortcuts.flat_difference(start, goal, unit), None),
        }
    }

    /// `potential` is the heuristic to the goal less that from the start. A key is twice a cost plus or minus that,
    /// counted from its value at the side's own end.
    fn meet(
        &mut self,
        job: &Job,
        graph: CellGraph,
        ends: [u32; 2],
        meter: &mut Meter,
        potential: impl Fn(u32) -> f64 + Copy,
        landmarks: Option<Chosen>,
    ) -> Result<Answer> {
        let Self { labels: [forward, backward], queues: [one, other], touched, trail, paused, keys, .. } = self;
        let prices = &graph.prices();
        let searches = &mut [
            Dijkstra::new(CellGraph { is_forward: true, ..graph }, prices, forward, &mut one.improved),
            Dijkstra::new(graph, prices, backward, &mut other.improved),
        ];
        let (open_lists, batch, layout) = ([&mut one.open, &mut other.open], &mut one.batch, graph.board.layout);
        if job.pace == Pace::Peek {
            let labels = &*searches[0].labels;
            let reached = labels.positions().filter(|&at| graph.can_stand(at));
            let nearest = reached.min_by_key(|&at| (job.remoteness(layout.cell(at)), labels.get(at)));
            return route(job, &searches[..1], ends, nearest.unwrap_or(ends[0]), trail).map(Answer::Route);
        }

        // Landmarks leave a narrow search, which gains more from finer buckets and from batches than it loses.
        let (buckets_a_step, least_batch) =
            if landmarks.is_some() { (4.0, 4) } else { (2.0, if job.model.grid().plane().is_some() { 16 } else { 2 }) };
        let width = bucket_width(&graph) * if W::IS_WIDE { 1.0 } else { graph.board.units.scale } / buckets_a_step;
        // A power of two, so that whole keys stay exact.
        let width = f64::from_bits(width.clamp(if W::IS_WIDE { 1e-300 } else { 1.0 }, 1e300).to_bits() >> 52 << 52);
        let (origins, per_width) = ([potential(ends[0]), potential(ends[1])], width.recip());
        for side in (0..2).filter(|_| job.pace != Pace::Resume) {
            open_lists[side].reset(1);
            open_lists[side].push(0, (ends[side], W::default()));
            searches[side].labels.set(ends[side], W::default(), WAIT);
            touched.iter_mut().for_each(|touched| touched[side].push(ends[side]));
        }
        let best = if ends[0] == ends[1] { (0.0, ends[0]) } else { (f64::INFINITY, 0) };
        let Progress { mut best, mut floors, mut queued, mut side, mut expanded, mut dearest } =
            if job.pace == Pace::Resume { *paused } else { Progress { best, queued: [1; 2], ..Progress::default() } };
        let [from, to] = ends.map(|end| layout.locate(end).0);
        // Two cells towards the goal, across and down.
        let ahead = [(0, 2), (1, 2 * layout.stride())]
            .map(|(axis, offset)| offset.wrapping_mul((to[axis] - from[axis]).signum() as u32));
        let (dive, rows_on) = (least_batch * job.span() as usize, 2 * layout.stride());
        // With slack, only a route that is cheaper by more than that is still sought.
        let sought = if W::IS_WIDE && job.has(Fractions) { 1.0 - TOLERANCE } else { 1.0 } / job.weight;
        loop {
            if meter.pauses() {
                *paused = Progress { best, floors, queued, side, expanded, dearest };
                return Ok(Answer::Declined);
            }
            let is_found = best.0 < f64::INFINITY;
            // The side with the smaller open list raises its keys faster.
            side = if is_found { 1 - side } else { usize::from(queued[1] < queued[0]) };
            let Some((least, _)) = open_lists[side].least() else { break };
            let limit = 2.0 * best.0 * sought - origins[0] + origins[1];
            floors[side] = floors[side].max(least as i64 as f64 * width);
            if floors[0] + floors[1] >= limit {
                break;
            }
            batch.clear();
            let size = if is_found { usize::MAX } else { (expanded.saturating_sub(dive) / 16).clamp(least_batch, 64) };
            open_lists[side].take(size as u32, batch);
            queued[side] -= batch.len();
            searches[side].drop_stale(batch);

            // No route is cheaper than the heuristic, so the sides cannot have met before their labels add up to it.
            let early = W::of(((origins[0] - origins[1]) / 2.0 * (1.0 - 1e-6) - dearest[1 - side]).max(0.0) + 0.0);
            for &(at, cost) in batch.iter().filter(|label| label.1 >= early) {
                let rest = searches[1 - side].labels.get(at);
                if rest != W::MAX && cost.value() + rest.value() < best.0 {
                    best = (cost.value() + rest.value(), at);
                }
            }
            if is_found {
                // Whole buckets give exact least keys, without which a plateau of ties would be searched to its end.
                let keys = fill_keys(keys, batch, potential, (side, origins[side]), |key| key);
                floors[side] = floors[side].max(keys.iter().copied().reduce(f64::min).unwrap_or(0.0));
                let mut keys = keys.iter();
                batch.retain(|_| keys.next().is_some_and(|key| key + floors[1 - side] < limit));
            }
            expanded += batch.len();
            let is_too_much = if W::IS_WIDE {
                let [slots, bytes] = [0, 1].iter().fold([0; 2], |[slots, bytes], &side: &usize| {
                    [slots + searches[side].labels.pages.costs.len(), bytes + searches[side].labels.bytes()]
                });
                REEXPANSIONS.is_exceeded_per(expanded as u64, slots as u64)
                    || bytes as u64 > job.model.level.limits().memory
            } else {
                batch.iter().any(|label| label.1.into() > MOST.into())
            };
            if is_too_much {
                return Ok(Answer::Declined);
            }
            if let Some(landmarks) = &landmarks {
                let ahead = ahead.map(|offset| if side == 0 { offset } else { offset.wrapping_neg() });
                for &(at, _) in batch.iter() {
                    ahead.iter().for_each(|&offset| landmarks.prefetch(at.wrapping_add(offset)));
                }
            }
            meter.expand(batch.len() as u64)?;
            searches[side].expand(batch);

            let (improved, labels) = (searches[side].improved.items(), &*searches[side].labels);
            if let Some(positions) = touched.as_mut().map(|touched| &mut touched[side]) {
                positions.extend(improved.iter().map(|label| label.0));
                is_many(positions.len(), labels).then(|| *touched = None);
            }
            queued[side] += improved.len();
            for &(at, _) in
                improved.iter().filter(|_| !W::IS_WIDE && CACHED_BYTES.is_exceeded_by(2 * labels.bytes() as u64))
            {
                prefetch(&labels.pages.costs, at.wrapping_sub(rows_on) as usize);
                prefetch(&labels.pages.costs, at.wrapping_add(rows_on) as usize);
            }
            dearest[side] = dearest[side].max(improved.iter().map(|label| label.1).max().map_or(0.0, W::value));
            let in_buckets = move |key| f64::from_bits(bucket(key * per_width));
            let mut buckets = fill_keys(keys, improved, potential, (side, origins[side]), in_buckets).iter();
            open_lists[side].extend(improved, |_| buckets.next().map_or(0, |bits| bits.to_bits()));
        }
        Ok(match best.0 {
            f64::INFINITY => Answer::Unreachable,
            // Keys are up to four times a cost.
            cost if cost > EXACT_COSTS / 8.0 && !job.has(Fractions) => Answer::Declined,
            _ => Answer::Route(route(job, searches, ends, best.1, trail)?),
        })
    }
}

/// What `finish` makes of each label's key on a side, given the potential at that side's end.
#[inline(always)]
fn fill_keys<'a, W: Cost>(
    keys: &'a mut List<f64>,
    labels: &[(u32, W)],
    potential: impl Fn(u32) -> f64 + Copy,
    (side, origin): (usize, f64),
    finish: impl Fn(f64) -> f64,
) -> &'a [f64] {
    let (keys, sign) = (&mut keys.room(labels.len())[..labels.len()], if side == 0 { 1.0 } else { -1.0 });
    let room = &mut *keys;
    widest(
        #[inline(always)]
        move || {
            for (key, &(at, cost)) in room.iter_mut().zip(labels) {
                *key = finish(2.0 * cost.value() + (potential(at) - origin) * sign);
            }
        },
    );
    keys
}

/// About what a step towards the goal adds to a key.
fn bucket_width(graph: &CellGraph) -> f64 {
    let typical = graph.board.typical_cost;
    let above_least = graph.model.grid().plane().map_or(0.0, |plane| plane.typical - plane.least);
    if above_least > 0.0 { (2.0 * above_least).clamp(typical / 4.0, typical) } else { typical }
}

/// The route from the start to a position and, if there is a second search, on to the goal.
fn route<W: Cost>(
    job: &Job,
    searches: &[Dijkstra<W>],
    ends: [u32; 2],
    middle: u32,
    trail: &mut Vec<(Choice, u32)>,
) -> Result<Route> {
    trail.clear();
    trace(&searches[0], middle, ends[0], trail)?;
    trail.reverse();
    searches.get(1).map_or(Ok(()), |backward| trace(backward, middle, ends[1], trail))?;
    let (graph, layout) = (&searches[0].graph, searches[0].graph.board.layout);
    let mut route = job.new_route(layout.cell(ends[0]), trail.len());
    let mut from = ends[0];
    for &(choice, to) in &*trail {
        let price = graph.price_of(choice, std::mem::replace(&mut from, to), to);
        route.push_step(job.model.topology.step(route.end(), choice), layout.cell(to), 1, price);
    }
    Ok(route)
}

/// Follows falling labels from a position to the side's own end, going straight on where it can. Over free steps, which
/// only labels in pages have, it follows their choices.
fn trace<W: Cost>(search: &Dijkstra<W>, mut at: u32, end: u32, trail: &mut Vec<(Choice, u32)>) -> Result<()> {
    let (graph @ CellGraph { model, board, is_forward, .. }, labels) = (search.graph, &*search.labels);
    let (steps, corners, mut last) = (&model.topology.steps, graph.corners(), 0);
    while at != end {
        let is_lower =
            |other: u32| labels.get(other) < labels.get(at) && (labels.get(other) > W::default() || other == end);
        let is_tight = |other: u32, price: W| !search.beats(labels.get(at), labels.get(other).plus(price));
        let mut found = (last..steps.len()).chain(0..last).find_map(|nth| {
            let other =
                at.wrapping_add(if is_forward { board.offsets[nth].wrapping_neg() } else { board.offsets[nth] });
            let (from, to) = if is_forward { (other, at) } else { (at, other) };
            last = nth;
            let fits = is_lower(other)
                && board.cells[at as usize] != SLOW
                && board.cells[other as usize] != SLOW
                && is_tight(other, search.price_between(from, to, model.topology.is_diagonal(steps[nth])))
                && !board.is_cut(from, nth, corners);
            fits.then_some((steps[nth].into(), other))
        });
        if found.is_none() {
            graph.for_each_edge(at, !is_forward, &mut |other, choice, price| {
                let fits = match labels.choice(at) {
                    Some(chosen) => choice == chosen,
                    None => is_lower(other) && is_tight(other, graph.label(price)),
                };
                found = found.or(fits.then_some((choice, other)));
            });
        }
        let (choice, other) = found.ok_or_else(broken_route)?;
        trail.push((choice, if is_forward { at } else { other }));
        at = other;
    }
    Ok(())
}
