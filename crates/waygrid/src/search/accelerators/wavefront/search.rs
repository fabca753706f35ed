//! The search: one set of cells for each tick and inventory, and the way back through them.

use std::ops::Range;

use super::bits::{self, BitLayout};
use super::live::LiveDangers;
use super::steps::Steps;
use super::timetable::Timetable;
use crate::error::Result;
use crate::level::LAST_TICK;
use crate::model::{Finish, Inventory, NEVER, Stepper, StepperMemory, Term, patrol_at};
use crate::search::accelerators::flood::{Side, heading};
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::meter::Meter;
use crate::swar::ones;
use crate::tuning::{WAVEFRONT_SETS, WAVEFRONT_WORK};
use crate::vector::widest;

/// A call of the stepper takes about as long as this many words.
const STEP_WORK: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    live: LiveDangers,
    stepper: StepperMemory,
    /// The sets lie end to end, in order of inventory.
    now: Vec<u64>,
    next: Vec<u64>,
    /// For each way, the cells of one set that no drawn patrol keeps from stepping that way.
    leaving: [Vec<u64>; 4],
    goal: Vec<u64>,
    /// The sets of an earlier tick at the same phase of the dangers.
    earlier: Vec<u64>,
    /// For the way back, each tick's words in `history`, and the words of each of its sets that they are.
    layers: Vec<[Range<usize>; 2]>,
    history: Vec<u64>,
    trades: Vec<(usize, Side)>,
    /// The starts, and then each tick's steps into cells with rules: the inventory afterwards, and the bit.
    arrivals: Vec<(Inventory, usize)>,
}

pub(crate) fn solve(
    job: &Job,
    timetable: &Timetable,
    memory: &mut Memory,
    tracer: &mut Tracer,
    meter: &mut Meter,
) -> Result<Answer> {
    widest(
        #[inline(always)]
        || search(job, timetable, memory, tracer, meter),
    )
}

#[inline(always)]
fn search(
    job: &Job,
    timetable: &Timetable,
    memory: &mut Memory,
    tracer: &mut Tracer,
    meter: &mut Meter,
) -> Result<Answer> {
    let (model, task, layout, size) = (job.model, job.task, timetable.layout, timetable.layout.words());
    let (waits, has_rules, finish) =
        (model.level.moves().wait.is_some(), job.has_any(super::RULES), Finish::new(model, &task));
    let goal_words = mark_goal(&finish, layout, &mut memory.goal);
    // Unless the goal's condition reads the cell, one of its cells speaks for all.
    let goal_tests = if finish.condition.as_ref().is_some_and(Term::reads_cell) { usize::MAX } else { 1 };
    let Memory { live, stepper, now, next, leaving, goal, earlier, layers, history, trades, arrivals } = memory;
    let stepper = Stepper::new(model, job.without_time().schedule()?, &task, stepper);
    let mut steps = Steps { timetable, stepper, waits, has_rules, tick: task.tick, trades };
    let has_bars = timetable.cycles.iter().any(|cycle| !cycle.barred.is_empty());
    for words in leaving.iter_mut().filter(|_| has_bars) {
        words.clear();
        words.resize(size, 0);
    }
    [&mut *now, next, earlier, history].into_iter().for_each(Vec::clear);
    layers.clear();
    arrivals.clear();
    arrivals.extend(
        task.starts.iter().filter_map(|&at| Some((steps.stepper.start(at, task.tick)?.inventory, layout.bit(at)))),
    );
    live.reset(timetable, task.tick);
    let start_rows = task.starts.iter().map(|start| start.y as usize);
    let mut rows = start_rows.clone().min().unwrap_or(0)..start_rows.max().unwrap_or(0) + 1;
    // Doubled, because a walker that cannot wait changes its parity at every tick.
    let period = model.timing.period.map(|period| 2 * period);
    let mut next_comparison = timetable.settled.max(task.tick).saturating_add(1);
    // A walker that can wait is better served by safe intervals once the sets have had time to fill the map.
    let patience = if waits { 16 * (layout.rows + layout.row_words * 64) as u64 } else { 1 << 22 };
    let most_work = (WAVEFRONT_WORK.get() as usize).min(model.level.limits().memory as usize / 8);
    if job.wants_route {
        // Room that is never written costs nothing, and growing it would copy all the layers so far.
        let ticks = 2 * (layout.rows + layout.row_words * 64);
        let _ = history.try_reserve(ticks.saturating_mul(size).min(most_work).min(1 << 21));
    }
    let mut work = 0;
    let mut end = 'search: loop {
        let (words, tick, sets) = (layout.words_of(&rows), steps.tick, steps.stepper.inventories.len());
        if WAVEFRONT_SETS.is_exceeded_by(sets as u64) || (sets - 1) * size > most_work || steps.stepper.check().is_err()
        {
            return Ok(Answer::Declined);
        }
        now.resize(sets * size, 0);
        next.resize(sets * size, 0);
        arrivals.drain(..).for_each(|(inventory, bit)| bits::set(&mut now[inventory as usize * size..], bit));
        work += sets * (words.len() + timetable.patrols.len()) + 16 * live.show(timetable, model.grid(), tick);
        for set in now.chunks_exact_mut(size) {
            burn(job, timetable, &live.open, set, &words, tick);
        }
        let is_empty = |set: &[u64]| set[words.clone()].iter().all(|&word| word == 0);
        if tick > task.by.unwrap_or(NEVER) || now.chunks_exact(size).all(is_empty) {
            return Ok(Answer::Unreachable);
        }
        for (inventory, set) in (0..).zip(now.chunks_exact(size)) {
            for bit in
                common(set, goal, goal_words.start.max(words.start)..goal_words.end.min(words.end)).take(goal_tests)
            {
                work += STEP_WORK;
                if steps.finishes(&finish, inventory, bit) {
                    break 'search (inventory, bit);
                }
            }
        }
        if let Some(period) = period.filter(|_| tick == next_comparison && steps.stepper.check().is_ok()) {
            // From sets within earlier ones at the same phase, nothing new can follow.
            if earlier.len() == now.len() && now.iter().zip(earlier.iter()).all(|(now, earlier)| now & !earlier == 0) {
                return Ok(Answer::Unreachable);
            }
            earlier.clone_from(now);
            next_comparison = tick + period;
        }
        if WAVEFRONT_WORK.compared(work > most_work) || tick - task.tick > patience * sets as u64 || tick >= LAST_TICK {
            return Ok(Answer::Declined);
        }
        meter.expand((sets * words.len()) as u64)?;
        if job.wants_route {
            layers.push([history.len()..history.len() + sets * words.len(), words.clone()]);
            now.chunks_exact(size).for_each(|set| history.extend_from_slice(&set[words.clone()]));
        }
        rows = rows.start.saturating_sub(1)..layout.rows.min(rows.end + 1);
        steps.arrive_at(tick + 1);
        for (inventory, (now, next)) in (0..).zip(now.chunks_exact(size).zip(next.chunks_exact_mut(size))) {
            for (way, leaving) in leaving.iter_mut().enumerate().filter(|_| has_bars) {
                let leaving = &mut leaving[words.clone()];
                leaving.copy_from_slice(&now[words.clone()]);
                for barred in timetable.barred(way, tick + 1) {
                    remove(leaving, &barred[words.start..]);
                }
            }
            let sources = if has_bars { leaving.each_ref().map(Vec::as_slice) } else { [now; 4] };
            advance(layout, now, sources, next, &layout.words_of(&rows), waits);
            work += STEP_WORK * steps.correct(inventory, now, next, layout.words_of(&rows), arrivals);
        }
        std::mem::swap(now, next);
    };
    if steps.stepper.check().is_err() {
        return Ok(Answer::Declined);
    }
    let last_tick = steps.tick;
    tracer.answer(job, (last_tick - task.tick) as f64 * model.costs.most, |legs| {
        for (nth, [kept, words]) in (0..).zip(layers.iter().rev()) {
            steps.arrive_at(last_tick - nth);
            let was_there = |inventory: Inventory, bit: usize| {
                let set = history[kept.clone()].chunks_exact(words.len()).nth(inventory as usize);
                bits::get(set.unwrap_or_default(), bit.wrapping_sub(words.start * 64))
            };
            // Waiting is tried first, so that a route waits rather than paces.
            if waits && was_there(end.0, end.1) {
                legs.last_mut().into_iter().for_each(|leg| leg.wait += 1);
            } else if let Some((way, before)) = steps.before(end, (kept.len() / words.len()) as Inventory, was_there) {
                legs.push(Leg { wait: 0, choice: heading(way).into() });
                end = before;
            }
        }
        layout.cell(end.1)
    })
}

/// The bits that two sets share among some words.
#[inline(always)]
fn common(one: &[u64], other: &[u64], words: Range<usize>) -> impl Iterator<Item = usize> {
    let shared = words.map(|word| (word, one[word] & other[word])).filter(|&(_, shared)| shared != 0);
    shared.flat_map(|(word, shared)| ones(shared).map(move |bit| word * 64 + bit))
}

/// Fills `goal` with the cells where the route may end, and returns the words that have any.
fn mark_goal(finish: &Finish, layout: BitLayout, goal: &mut Vec<u64>) -> Range<usize> {
    goal.clear();
    goal.resize(layout.words(), 0);
    let (mut first, mut last) = (usize::MAX, 0);
    finish.for_each_cell(|cell| {
        bits::set(goal, layout.bit(cell));
        (first, last) = (first.min(layout.bit(cell)), last.max(layout.bit(cell)));
    });
    first / 64..last / 64 + 1
}

#[inline(always)]
fn remove(set: &mut [u64], others: &[u64]) {
    set.iter_mut().zip(others).for_each(|(word, other)| *word &= !other);
}

/// Sets `next` to every cell one wait from `now` or one step from that way's `sources`, walls and all.
#[inline(always)]
fn advance(layout: BitLayout, now: &[u64], sources: [&[u64]; 4], next: &mut [u64], words: &Range<usize>, waits: bool) {
    let shifted = |way: usize, by: isize| &sources[way][words.start.wrapping_add_signed(by)..][..words.len()];
    let (north, south) = (shifted(0, layout.row_words as isize), shifted(2, -(layout.row_words as isize)));
    let (east, east_carry, west, west_carry) = (shifted(1, 0), shifted(1, -1), shifted(3, 0), shifted(3, 1));
    let (here, stay) = (&now[words.clone()], if waits { u64::MAX } else { 0 });
    for (word, next) in next[words.clone()].iter_mut().enumerate() {
        let sideways = east[word] << 1 | east_carry[word] >> 63 | west[word] >> 1 | west_carry[word] << 63;
        *next = here[word] & stay | sideways | north[word] | south[word];
    }
}

/// Takes out of a set all that is wall, pit or hot at a tick.
#[inline(always)]
fn burn(job: &Job, timetable: &Timetable, open: &[u64], set: &mut [u64], words: &Range<usize>, tick: u64) {
    set[words.clone()].iter_mut().zip(&open[words.start..]).for_each(|(word, open)| *word &= open);
    for cycle in &timetable.cycles {
        remove(&mut set[words.clone()], &cycle.hot.frame(tick)[words.start..]);
    }
    let patrols = timetable.patrols.iter().filter_map(|&index| patrol_at(&job.model.level.patrols()[index], tick));
    patrols.for_each(|cell| bits::clear(set, timetable.layout.bit(cell)));
}
