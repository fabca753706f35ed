//! The kernels in order of preference, each with the proof that it is exact for a job and the guess that it is fast.

use super::accelerators::{Components, bidirectional, blocks, buckets, flood, plain, pocket, sweep, wavefront};
use super::job::{Answer, Job, Pace};
use super::planner::Kernel;
use super::workspace::Tables;
use super::{astar, crates, easier, general, pieces};
use crate::model::{Feature, Features, has_wide_resource};
use crate::tuning::{BLOCKS_SPAN, CELLS_PER_CHEAPEST, NEAR_GOAL_AREA, RESOURCE_STATES};

/// For a kernel that asks the stepper about every rule.
const ALL: Features = Features::of(Feature::ALL);

/// What holds of a kernel unless it says otherwise.
const KERNEL: Kernel = Kernel { can_pause: false, ..GENERAL };

const GENERAL: Kernel = Kernel {
    name: "general",
    reason: "time or the walker's states are too many for tables, so each cell keeps the labels that no other dominates",
    supports: ALL,
    is_exact: |_, _| true,
    is_fast: |_, _| true,
    can_pause: true,
    uses_slack: false,
    reads_patch: false,
    run: general::solve,
};

const WALLS_ONLY: Kernel = Kernel {
    name: "walls-only",
    reason: "the cheapest route among the walls alone meets no other rule, or there is none",
    // A link that is no shortcut on the empty map may still cross a wall.
    supports: easier::BEYOND_WALLS.without(Features::of(&[Feature::Links])),
    is_exact: |_, _| true,
    is_fast: |job, tables| !plain::is_exact(job) && easier::rules_are_rare(job, tables),
    run: easier::walls_only,
    ..KERNEL
};

/// Leaves a kernel out of JavaScript's lite module, which is kept small and has no use for it.
const fn for_rules(kernel: Kernel) -> Kernel {
    if cfg!(waygrid_lite) { Kernel { is_fast: |_, _| false, ..KERNEL } } else { kernel }
}

/// In order of preference.
pub(crate) static KERNELS: &[Kernel] = &[
    Kernel {
        name: "cut-off",
        reason: "the goal is a wall or a pit, or they are known to part it from the start, so no search is needed",
        supports: easier::BEYOND_WALLS.and(Features::MEMORYLESS).and(Features::HEADING).with(&[
            Feature::MoveScript,
            Feature::GoalKeys,
            Feature::GoalCondition,
            Feature::Surcharges,
            Feature::CostLayer,
            Feature::Units,
        ]),
        is_exact: |job, tables| {
            let parts = |components: &Components| {
                job.task.within == 0 && !job.has_new_stops() && components.part(job.task.starts, job.task.targets)
            };
            job.goal_is_shut() || tables.components.get().and_then(Option::as_ref).is_some_and(parts)
        },
        is_fast: |_, _| true,
        run: |_, _, _, _| Ok(Answer::Unreachable),
        ..GENERAL
    },
    Kernel {
        name: "unobstructed",
        reason: "the cheapest route of the level itself meets no avoided or dearer cell, or there is none",
        is_exact: |job, _| job.has(Feature::Surcharges) && !job.has_new_stops(),
        is_fast: easier::surcharges_are_rare,
        run: easier::unobstructed,
        ..KERNEL
    },
    for_rules(Kernel {
        name: "cut-off",
        reason: "walls and avoided cells enclose the goal, so no search from the start is needed",
        supports: pocket::SUPPORTED,
        is_exact: |job, _| job.single_pair().is_some(),
        is_fast: |job, _| job.task.surcharges.is_some_and(|it| it.listed().len() > 0),
        run: |job, _, scratch, _| Ok(pocket::solve(job, &mut scratch.pocket)),
        ..KERNEL
    }),
    // On terrain, the search from both ends stops once its lower bound is near enough. Elsewhere `astar` multiplies its
    // heuristic by 1 + slack. It may then expand a state many times, so it soon declines.
    Kernel {
        name: "weighted",
        reason: "the query allows a dearer route, so the search ends before it has proved which is cheapest",
        is_exact: |job, tables| {
            suits_both_ends(job, tables) || job.features.is_within(astar::SUPPORTED) && astar::is_exact(job, tables)
        },
        is_fast: |job, _| {
            let has_faster =
                || job.features.is_within(plain::SUPPORTED) || plain::is_exact(job) || easier::dangers_are_rare(job);
            job.slack > 0.0
                && !job.task.targets.is_empty()
                && !job.has(Feature::Crates)
                && (job.pace != Pace::Whole || !has_faster())
        },
        uses_slack: true,
        reads_patch: true,
        run: |job, tables, scratch, meter| {
            let patience = job.model.grid().area() as u64 / 2 + 4 * job.span() + 16;
            let job = Job { weight: 1.0 + job.slack, patience, ..*job };
            let solve = if suits_both_ends(&job, tables) { easier::costs_only } else { astar::solve };
            solve(&job, tables, scratch, meter)
        },
        ..GENERAL
    },
    Kernel {
        name: "hubs",
        reason: "the map has only walls and one cost, and the ways between its corners are prepared",
        supports: plain::SUPPORTED,
        is_exact: |job, tables| plain::is_prepared(job, &tables.plain),
        is_fast: |job, _| !plain::is_near(job),
        run: |job, tables, scratch, meter| plain::solve_by_hubs(job, &tables.plain, scratch.plain.get(), meter),
        ..KERNEL
    },
    Kernel {
        name: "clutter",
        reason: "the map has only walls and one cost, and is too cluttered for long jumps, so many cells advance at once",
        supports: plain::PATCHED,
        is_exact: |job, _| plain::is_exact(job),
        is_fast: |job, tables| !plain::is_near(job) && plain::is_cluttered(job, &tables.plain),
        run: |job, tables, scratch, meter| plain::solve_cluttered(job, &tables.plain, scratch.plain.get(), meter),
        ..KERNEL
    },
    Kernel {
        name: "jumps",
        reason: "the map has only walls and one cost, so a route need turn only at corners",
        supports: plain::PATCHED,
        is_exact: |job, _| plain::is_exact(job),
        is_fast: |job, tables| plain::is_near(job) || !plain::is_cluttered(job, &tables.plain),
        run: |job, tables, scratch, meter| plain::solve_by_jumps(job, &tables.plain, scratch.plain.get(), meter),
        ..KERNEL
    },
    for_rules(Kernel {
        name: "timeless",
        reason: "the cheapest route of the level without its dangers and deadline is safe and in time, or there is none",
        supports: ALL,
        is_exact: |_, _| true,
        is_fast: |job, _| easier::dangers_are_rare(job),
        run: easier::timeless,
        ..KERNEL
    }),
    WALLS_ONLY,
    Kernel {
        supports: easier::BEYOND_WALLS.and(plain::shapes::SHAPES).without(Features::of(&[Feature::Diagonals])),
        is_exact: plain::shapes::fits,
        is_fast: |job, tables| plain::shapes::is_fast(job) && easier::rules_are_rare(job, tables),
        run: easier::shaped_walls,
        ..WALLS_ONLY
    },
    Kernel {
        name: "buckets",
        reason: "some steps are free, so no bound helps, and the walker has so few modes that a cell takes one byte",
        supports: buckets::SUPPORTED,
        is_exact: |job, _| buckets::is_exact(job),
        is_fast: |job, tables| {
            job.model.costs.least == 0.0
                && job.model.grid().plane().is_none()
                && is_far(job)
                && tables.shortcuts(job.model).is_none()
                && tables.landmarks.is_none()
        },
        run: |job, _, scratch, meter| buckets::solve(job, scratch.buckets.get(), scratch.tracer.get(), meter),
        ..KERNEL
    },
    Kernel {
        name: "blocks",
        reason: "only walls and tile costs matter, on squares, so a block of cells can be relaxed at once",
        supports: blocks::SUPPORTED,
        is_exact: |job, _| blocks::is_exact(job),
        is_fast: |job, tables| {
            job.has(Feature::CostLayer)
                || job.has(Feature::Costs) && tables.landmarks.is_none() && !favours_both_ends(job, tables)
        },
        run: |job, _, scratch, meter| blocks::solve(job, &mut scratch.blocks, meter),
        ..KERNEL
    },
    Kernel {
        name: "bidirectional",
        reason: "only walls and tile costs matter on the way, so one label a cell from each end is enough",
        supports: easier::BEYOND_COSTS,
        is_exact: bidirectional::is_exact,
        is_fast: |job, tables| match job.pace {
            Pace::Whole => easier::only_costs_are_common(job, tables),
            _ => easier::is_only_costs(job, tables),
        },
        reads_patch: true,
        run: easier::costs_only,
        ..GENERAL
    },
    for_rules(Kernel {
        name: "pushes",
        reason: "nothing changes but the places of crates, so the search goes from one push to the next",
        supports: crates::SUPPORTED,
        is_exact: |job, _| crates::is_exact(job),
        is_fast: |job, _| crates::is_fast(job),
        run: |job, tables, scratch, meter| crates::solve(job, tables, scratch.tracer.get(), meter),
        ..KERNEL
    }),
    for_rules(Kernel {
        name: "pieces",
        reason: "the board never changes and every action has one price, so a state is only the places, packed in a word",
        supports: pieces::SUPPORTED,
        is_exact: |job, _| pieces::is_exact(job),
        run: |job, _, scratch, meter| pieces::solve(job, scratch.tracer.get(), meter),
        ..KERNEL
    }),
    for_rules(Kernel {
        name: "closing-flood",
        reason: "every step costs the same and cells only close, so the first arrival on a cell is the best",
        supports: flood::closing::SUPPORTED,
        is_exact: |job, _| flood::closing::is_exact(job),
        is_fast: |job, _| !job.is_timeless(),
        run: |job, _, scratch, meter| flood::closing::solve(job, scratch.closing.get(), scratch.tracer.get(), meter),
        ..KERNEL
    }),
    for_rules(Kernel {
        name: "throw-flood",
        reason: "every step costs the same, and where a tile throws the walker depends only on the way it came",
        supports: flood::throws::SUPPORTED,
        is_exact: |job, _| flood::throws::is_exact(job),
        is_fast: |job, tables| {
            job.has_any(Features::HOPS)
                && tables.shortcuts(job.model).is_none()
                && flood::throws::has_few_exceptions(job.model)
        },
        run: |job, _, scratch, meter| flood::throws::solve(job, scratch.throws.get(), scratch.tracer.get(), meter),
        ..KERNEL
    }),
    for_rules(Kernel {
        name: "sweep",
        reason: "time does not matter and runs are short, so all the runs into a row can be tried at once",
        supports: sweep::SUPPORTED,
        is_exact: |job, _| sweep::is_exact(job),
        is_fast: |job, _| is_far(job),
        run: |job, _, scratch, meter| sweep::solve(job, scratch.sweep.get(), scratch.tracer.get(), meter),
        ..KERNEL
    }),
    for_rules(Kernel {
        name: "intervals",
        reason: "a wait costs as much as a step and the walker remembers nothing, so each safe interval needs one label",
        supports: flood::intervals::SUPPORTED,
        is_exact: |job, _| flood::intervals::is_exact(job),
        is_fast: |job, tables| tables.landmarks.is_none() && !job.task.targets.is_empty() && !wavefront::is_fast(job),
        run: |job, _, scratch, meter| {
            flood::intervals::solve(job, scratch.intervals.get(), scratch.tracer.get(), meter)
        },
        ..KERNEL
    }),
    Kernel {
        is_fast: |job, tables| general::first_try(job, tables).is_some(),
        run: |job, tables, scratch, meter| {
            let patience = general::first_try(job, tables).unwrap_or(u64::MAX).min(job.patience);
            general::solve(&Job { patience, ..*job }, tables, scratch, meter)
        },
        ..KERNEL
    },
    for_rules(Kernel {
        name: "wavefront",
        reason: "every tick costs the same and the walker has few inventories, so whole rows advance at once",
        supports: wavefront::SUPPORTED,
        is_exact: |job, _| wavefront::is_exact(job),
        is_fast: |job, _| wavefront::is_fast(job),
        run: |job, tables, scratch, meter| {
            let timetable = tables.timetable.get_or_init(|| wavefront::Timetable::of(job.model));
            wavefront::solve(job, timetable, scratch.wavefront.get(), scratch.tracer.get(), meter)
        },
        ..KERNEL
    }),
    Kernel {
        name: "astar",
        reason: "the walker has few enough states for each step to be a look-up in a table",
        supports: astar::SUPPORTED,
        is_exact: astar::is_exact,
        is_fast: |_, _| true,
        reads_patch: true,
        run: |job, tables, scratch, meter| {
            // It is several times faster for a state, but only the general search drops walkers with less to spend.
            let most = RESOURCE_STATES.get() * (job.model.grid().area() as u64 + 512);
            let patience = if RESOURCE_STATES.compared(has_wide_resource(job.model, &job.task)) {
                job.patience.min(most)
            } else {
                job.patience
            };
            astar::solve(&Job { patience, ..*job }, tables, scratch, meter)
        },
        ..GENERAL
    },
    GENERAL,
];

/// Whether a search is likely to cover enough of the map for a pass over all of it to be no loss.
fn is_far(job: &Job) -> bool {
    let area = job.model.grid().area() as u64;
    !NEAR_GOAL_AREA.is_exceeded_per(area, job.span().pow(2)) && area * 16 < job.model.level.limits().memory
}

/// Whether `bidirectional` searches the job's own level. The routes of an easier one may break the rules.
fn suits_both_ends(job: &Job, tables: &Tables) -> bool {
    easier::is_only_costs(job, tables) && bidirectional::is_exact(job, tables)
}

/// Whether the geometric heuristic is so good on this terrain that `bidirectional` beats `blocks`, which relaxes 64 cells
/// at a time and takes the least cost for its heuristic.
fn favours_both_ends(job: &Job, tables: &Tables) -> bool {
    let (model, grid) = (job.model, job.model.grid());
    let cheapest =
        grid.used().filter(|&(id, tile)| !tile.is_wall() && model.rules.terrain(id).cost == model.costs.least);
    let cheapest = || cheapest.map(|(id, _)| u64::from(grid.count(id))).sum();
    grid.plane().is_none()
        && (job.has(Feature::Diagonals)
            && BLOCKS_SPAN.is_exceeded_by(job.span())
            && !CELLS_PER_CHEAPEST.is_exceeded_per(grid.area() as u64, cheapest())
            || tables.shortcuts(model).is_some_and(|shortcuts| shortcuts.exist()))
}
