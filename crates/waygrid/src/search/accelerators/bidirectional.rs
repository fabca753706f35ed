//! A* from both ends, for walls and tile costs on any shape of map.
//!
//! Both sides use half the difference of the bounds to the goal and from the start. Each is then Dijkstra's search on the
//! same reduced prices, and no route is left to find once their least keys add up to the best one's cost.
//!
//! It reads no other rule. With any, it solves an [easier](crate::search::easier) level.

use crate::error::Result;
use crate::model::{Choice, Feature::*, Features, WAIT};
use crate::prefetch::prefetch;
use crate::route::Route;
use crate::search::board::{Board, SLOW};
use crate::search::bounds::Chosen;
use crate::search::bounds::dijkstra::{self, MOST, Search, Terms, UNREACHED};
use crate::search::job::{Answer, Job, Pace, broken_route};
use crate::search::meter::Meter;
use crate::search::workspace::Tables;
use crate::vector::widest;

pub(crate) const SUPPORTED: Features = Features::INERT
    .with(&[Walls, Pits, Costs, Fractions, Diagonals, Leaps, Hexes, Wrapping, Floors, Links, Surcharges]);

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// From the start, and to the goal.
    costs: [Vec<u32>; 2],
    sides: [dijkstra::Memory; 2],
    /// The positions whose labels have been lowered. Once they are many, `costs` is simply painted again.
    touched: [Vec<u32>; 2],
    /// The positions whose class may have changed.
    edited: Vec<u32>,
    /// The positions at which the last job's board differed from the level's.
    patched: Vec<u32>,
    is_tracked: bool,
    paused: Place,
    /// The route's choices, each with the position that it leads to.
    trail: Vec<(Choice, u32)>,
}

/// The variables of the search loop.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    /// The cost of the best route so far, and the position at which its halves meet.
    best: (u64, u32),
    floors: [u64; 2],
    queued: [usize; 2],
    side: usize,
    expanded: usize,
    dearest: [u32; 2],
}

impl Memory {
    /// `positions` are those whose class may have changed; `None` if any may have.
    pub fn edited(&mut self, positions: Option<impl Iterator<Item = u32>>) {
        self.is_tracked &= positions.is_some() && self.edited.len() < self.costs[0].len() / 8;
        self.edited.extend(positions.filter(|_| self.is_tracked).into_iter().flatten());
    }

    fn refresh(&mut self, terms: &Terms, patched: &[u32]) {
        self.edited.append(&mut self.patched);
        self.edited.extend(patched);
        self.patched.extend(patched);
        for (costs, touched) in self.costs.iter_mut().zip(&mut self.touched) {
            if self.is_tracked {
                touched.iter().for_each(|&at| costs[at as usize] = UNREACHED);
                self.edited
                    .iter()
                    .for_each(|&at| costs[at as usize] = terms.first_label(terms.board.cells[at as usize]));
            } else {
                terms.paint(costs);
            }
            touched.clear();
        }
        self.edited.clear();
        self.is_tracked = true;
    }
}

/// Whether every price is a whole number of units that fits a label, and the geometric bound is consistent.
pub(crate) fn fits(job: &Job, tables: &Tables) -> bool {
    let model = job.model;
    let has_cheap_links = || model.has(Links) && tables.shortcuts(model).is_none_or(|shortcuts| shortcuts.exist());
    let is_exact = |board: &Board| board.is_narrow && dijkstra::shift(model, board) == 0;
    job.single_pair().is_some()
        && model.costs.least > 0.0
        && !has_cheap_links()
        && job.board(tables).is_some_and(is_exact)
}

/// Its labels cover the map, which a goal close by on a very large one does not repay.
pub(crate) fn is_fast(job: &Job) -> bool {
    let area = job.model.grid().area() as u64;
    (area <= 1 << 21 || job.span().pow(2) * 16 > area) && area * 16 < job.model.level.limits().memory
}

/// Tiles cheaper than the common one count as that. It declines if a cost outgrows its labels.
pub(crate) fn solve(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    let model = job.model;
    let (Some((start, goal)), Some(board), Some(relaxation), Some(shortcuts)) =
        (job.single_pair(), job.board(tables), tables.costs_only(model), tables.shortcuts(model))
    else {
        return Ok(Answer::Declined);
    };
    let terms = Terms { least_cost: shortcuts.base_cost, ..Terms::new(model, board, relaxation) };
    let ends = [start, goal].map(|cell| board.layout.position(cell));
    if ends.iter().any(|&end| terms.first_label(board.cells[end as usize]) == 0) {
        return Ok(Answer::Unreachable);
    }
    if !job.pace.is_under_way() {
        memory.refresh(&terms, job.patch.map_or(&[], |patch| &patch.positions));
    }
    let landmarks = tables.landmarks.as_ref().filter(|landmarks| landmarks.are_of_costs_only);
    match landmarks.and_then(|landmarks| landmarks.choose(job, board)) {
        Some(landmarks) => meet(
            job,
            terms,
            ends,
            memory,
            meter,
            #[inline(always)]
            |at| {
                let [from_start, to_goal] = landmarks.both_ways(at);
                i64::from(to_goal) - i64::from(from_start)
            },
            Some(landmarks),
        ),
        None if job.has(Hexes) || job.has(Wrapping) => {
            meet(job, terms, ends, memory, meter, shortcuts.difference::<false>(start, goal), None)
        }
        None => meet(job, terms, ends, memory, meter, shortcuts.difference::<true>(start, goal), None),
    }
}

/// `potential` is the bound to the goal less the bound from the start. A key is twice a cost plus or minus that, counted
/// from its value at the side's own end.
fn meet(
    job: &Job,
    terms: Terms,
    ends: [u32; 2],
    memory: &mut Memory,
    meter: &mut Meter,
    potential: impl Fn(u32) -> i64,
    landmarks: Option<Chosen>,
) -> Result<Answer> {
    let Memory { costs: [forward, backward], sides: [one, other], touched, is_tracked, trail, paused, .. } = memory;
    let mut searches = [
        Search::new(Terms { is_forward: true, ..terms }, forward, &mut one.improved),
        Search::new(terms, backward, &mut other.improved),
    ];
    let (frontiers, batch) = ([&mut one.frontier, &mut other.frontier], &mut one.batch);
    // Landmarks leave a narrow search, which gains more from finer buckets and from batches than it loses.
    let (buckets_a_step, least_batch) = if landmarks.is_some() { (4, 4) } else { (2, 2) };
    let origins = [potential(ends[0]), potential(ends[1])];
    // The potential is consistent, so no key is below 0. Only a closure that is an argument can take an attribute.
    let key = std::convert::identity(
        #[inline(always)]
        |side: usize, (at, cost): (u32, u32)| {
            (2 * i64::from(cost) + (potential(at) - origins[side]) * (1 - 2 * side as i64)) as u64
        },
    );
    if job.pace == Pace::Peek {
        let reached =
            (0..).zip(&*searches[0].costs).filter(|&(at, &cost)| cost < UNREACHED && (cost > 0 || at == ends[0]));
        let nearest = reached.min_by_key(|&(at, &cost)| (job.remoteness(terms.board.layout.cell(at)), cost));
        trail.clear();
        trace(&searches[0], nearest.map_or(ends[0], |(at, _)| at), ends[0], trail)?;
        trail.reverse();
        return Ok(Answer::Route(route(job, &terms, ends[0], trail)));
    }
    // A label of 0 is never lowered, so an end needs no other mark.
    for side in (0..2).filter(|_| job.pace != Pace::Resume) {
        frontiers[side].reset(terms.board.units.at_most(terms.board.typical_cost) / buckets_a_step);
        frontiers[side].push(0, (ends[side], 0));
        searches[side].costs[ends[side] as usize] = 0;
        touched[side].push(ends[side]);
    }
    let best = if ends[0] == ends[1] { (0, ends[0]) } else { (u64::from(UNREACHED), 0) };
    let Place { mut best, mut floors, mut queued, mut side, mut expanded, mut dearest } =
        if job.pace == Pace::Resume { *paused } else { Place { best, queued: [1; 2], ..Place::default() } };
    let [from, to] = ends.map(|end| terms.board.layout.locate(end).0);
    // Two cells towards the goal, across and down.
    let ahead = [(0, 2), (1, 2 * terms.board.layout.stride())]
        .map(|(axis, offset)| offset.wrapping_mul((to[axis] - from[axis]).signum() as u32));
    let rows_on = 2 * terms.board.layout.stride();
    let (dive, most_tracked) = (least_batch * job.span() as usize, terms.board.layout.len / 16);
    loop {
        if meter.pauses() {
            *paused = Place { best, floors, queued, side, expanded, dearest };
            return Ok(Answer::Declined);
        }
        let is_found = best.0 < UNREACHED.into();
        // The side with the smaller frontier raises its keys faster.
        side = if is_found { 1 - side } else { usize::from(queued[1] < queued[0]) };
        let Some((least, _)) = frontiers[side].least() else { break };
        // With slack, only a route that is cheaper by more than that is still sought.
        let sought = || (best.0 as f64 / job.weight).ceil() as i64;
        let limit = if is_found { (2 * sought() - origins[0] + origins[1]).max(0) as u64 } else { u64::MAX };
        floors[side] = floors[side].max(least);
        if floors[0] + floors[1] >= limit {
            break;
        }
        batch.clear();
        frontiers[side].take(
            if is_found {
                u32::MAX
            } else {
                (usize::saturating_sub(expanded, dive) / 16).clamp(least_batch, 64) as u32
            },
            batch,
        );
        queued[side] -= batch.len();
        searches[side].drop_stale(batch);
        // No route is cheaper than the bound, so the sides cannot have met before their labels add up to it.
        let early = ((origins[0] - origins[1]) / 2 - i64::from(dearest[1 - side])).max(0) as u32;
        for &(at, cost) in batch.iter().filter(|label| label.1 >= early) {
            best = best.min((u64::from(cost) + u64::from(searches[1 - side].costs[at as usize]), at));
        }
        if is_found {
            // Whole buckets give exact least keys, without which a plateau of ties would be searched to its end.
            let (mut least, mut kept, labels) = (u64::MAX, 0, &mut batch[..]);
            widest(
                #[inline(always)]
                || {
                    for place in 0..labels.len() {
                        let key = key(side, labels[place]);
                        (least, labels[kept]) = (least.min(key), labels[place]);
                        kept += usize::from(key + floors[1 - side] < limit);
                    }
                },
            );
            floors[side] = floors[side].max(if batch.is_empty() { 0 } else { least });
            batch.truncate(kept);
        }
        if batch.iter().fold(0, |bits, label| bits | label.1) > MOST {
            return Ok(Answer::Declined);
        }
        expanded += batch.len();
        if let Some(landmarks) = &landmarks {
            let ahead = ahead.map(|offset| if side == 0 { offset } else { offset.wrapping_neg() });
            for &(at, _) in batch.iter() {
                ahead.iter().for_each(|&offset| landmarks.prefetch(at.wrapping_add(offset)));
            }
        }
        meter.expand(batch.len() as u64)?;
        searches[side].expand(batch);
        let improved = searches[side].improved.items();
        *is_tracked &= touched[side].len() < most_tracked;
        touched[side].extend(improved.iter().take(if *is_tracked { usize::MAX } else { 0 }).map(|label| label.0));
        queued[side] += improved.len();
        for &(at, cost) in improved {
            dearest[side] = dearest[side].max(cost);
            prefetch(searches[side].costs, at.wrapping_sub(rows_on) as usize);
            prefetch(searches[side].costs, at.wrapping_add(rows_on) as usize);
        }
        let frontier = &mut *frontiers[side];
        widest(
            #[inline(always)]
            || {
                frontier.extend(
                    improved,
                    #[inline(always)]
                    |&label| key(side, label),
                )
            },
        );
    }
    if best.0 >= UNREACHED.into() {
        // Two halves can each fit a label where their sum does not.
        let has_met = || {
            searches[0]
                .costs
                .iter()
                .zip(&*searches[1].costs)
                .any(|(&one, &other)| one.min(other) > 0 && one.max(other) < UNREACHED)
        };
        return Ok(if floors[0].max(floors[1]) > u64::from(MOST / 4) && has_met() {
            Answer::Declined
        } else {
            Answer::Unreachable
        });
    }
    trail.clear();
    trace(&searches[0], best.1, ends[0], trail)?;
    trail.reverse();
    trace(&searches[1], best.1, ends[1], trail)?;
    Ok(Answer::Route(route(job, &terms, ends[0], trail)))
}

/// Follows falling labels from a position to the side's own end, going straight on where it can.
fn trace(search: &Search, mut at: u32, end: u32, trail: &mut Vec<(Choice, u32)>) -> Result<()> {
    let Terms { model, board, is_forward, .. } = search.terms;
    let (steps, mut last) = (&model.topology.steps, 0);
    let corners = if model.has(Diagonals) { model.level.moves().corners } else { 2 };
    while at != end {
        let is_before = |other: u32, price: u32| {
            let cost = search.costs[other as usize];
            (cost > 0 || other == end) && u64::from(cost) + u64::from(price) <= search.costs[at as usize].into()
        };
        let mut found = None;
        if board.cells[at as usize] == SLOW {
            search.for_each_edge(at, !is_forward, |other, choice, price| {
                found = found.or(is_before(other, price).then_some((choice, other)))
            });
        } else {
            found = (last..steps.len()).chain(0..last).find_map(|nth| {
                let (from, to) = if is_forward {
                    (at.wrapping_sub(board.offsets[nth]), at)
                } else {
                    (at, at.wrapping_add(board.offsets[nth]))
                };
                let (other, price) =
                    (from ^ to ^ at, || search.prices_at(to)[usize::from(model.topology.is_diagonal(steps[nth]))]);
                last = nth;
                let fits = search.costs[other as usize] < search.costs[at as usize] && is_before(other, price());
                (fits && !(corners < 2 && board.cuts_corner(from, nth, corners))).then_some((steps[nth].into(), other))
            });
        }
        let (choice, other) = found.ok_or_else(broken_route)?;
        trail.push((choice, if is_forward { at } else { other }));
        at = other;
    }
    Ok(())
}

fn route(job: &Job, terms: &Terms, start: u32, trail: &[(Choice, u32)]) -> Route {
    let (model, layout) = (job.model, terms.board.layout);
    let mut route = job.new_route(layout.cell(start), trail.len() / 2);
    for &(choice, to) in trail {
        let price = match choice {
            ..WAIT => terms.price_at(to, model.factor(choice as u8)),
            _ => terms.relaxation.jumps_to(to).iter().find(|jump| jump.choice == choice).map_or(0.0, |jump| jump.price),
        };
        route.push_step(model.topology.step(route.end(), choice), layout.cell(to), 1, price);
    }
    route
}
