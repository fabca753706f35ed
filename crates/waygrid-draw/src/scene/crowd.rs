//! What a scene shows of a crowd: who is singled out, whose lines are drawn, the traffic, and the totals at each frame.

use std::sync::Arc;

use kurbo::Vec2;
use rustc_hash::FxHashMap;
use waygrid::{Cell, Level, PlanFault, PlanReplay, Replay, Step};

use super::area::{Area, Layer};
use super::board::Stack;
use super::cast::pieces;
use super::layout::Scene;
use super::pins::{self, CORNERS, Pin};
use super::timeline::Timeline;
use super::trails::Trail;
use super::walk::Walks;
use crate::look::{Member, Prominence, Role, Symbol};
use crate::text::words::count;
use crate::tr;

/// So many walkers each have a hue of their own, and are drawn as a team is.
const FEW: usize = 16;
/// Of more than this, the starts and goals would bury a still picture of the traffic.
const MANY: usize = 100;
/// The lines of so many can be followed even where they share a way.
const MOST_TANGLED: usize = 6;

/// How the walkers of a level are drawn, but for those that are singled out.
pub fn prominence(level: &Level) -> Prominence {
    match level.crowd().map_or(0, |crowd| crowd.walkers.len()) {
        ..=FEW => Prominence::Full,
        walkers if walkers <= MANY => Prominence::Small,
        _ => Prominence::Speck,
    }
}

/// Empty for a level with no crowd.
#[derive(Default)]
pub struct CrowdLayout {
    pub plan: Option<PlanReplay>,
    /// Each walker's, if there is a plan.
    pub routes: Vec<Replay>,
    pub fault: Option<PlanFault>,
    /// The walker to keep in sight.
    pub followed: Option<usize>,
    pub blocked: Vec<usize>,
    /// Drawn in full, however many others there are.
    pub singled_out: Vec<usize>,
}

/// How far a plan has come by a frame.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub cost: f64,
    pub arrived: usize,
}

impl CrowdLayout {
    pub fn new(level: &Level, plan: Option<PlanReplay>, blocked: Vec<usize>, follow: Option<usize>) -> Self {
        let fault = plan.as_ref().and_then(PlanReplay::fault);
        let routes = plan.iter().flat_map(PlanReplay::replays).collect();
        let follow = follow.filter(|&walker| walker < pieces(level).len());
        let at_fault = match &fault {
            Some(PlanFault::Collision(collision)) => &collision.walkers[..],
            Some(PlanFault::Route { walker, .. }) => std::slice::from_ref(walker),
            _ => &[],
        };
        let mut singled_out =
            Vec::from_iter(follow.into_iter().chain(at_fault.iter().chain(&blocked).copied()).take(FEW));
        let followed = singled_out.first().copied();
        singled_out.sort();
        singled_out.dedup();
        Self { plan, routes, fault, followed, blocked, singled_out }
    }

    /// The walkers whose lines are drawn.
    pub fn traced(&self, level: &Level, walks: &Walks) -> Vec<usize> {
        let travelled =
            || walks.walkers.iter().flat_map(|walk| &walk.legs).map(|leg| leg.steps as usize).sum::<usize>();
        match walks.walkers.len() {
            _ if self.plan.is_none() => Vec::new(),
            _ if !self.singled_out.is_empty() => self.singled_out.clone(),
            all if all <= MOST_TANGLED || all <= FEW && 2 * travelled() <= Area::of(level).size() => (0..all).collect(),
            _ => Vec::new(),
        }
    }

    /// The waits on the lines of a small crowd, the walkers that block each other, and the first fault.
    pub fn pins(&self, level: &Level, members: &[Arc<Member>], traced: &[usize]) -> Vec<Pin> {
        let blocked = self.blocked.iter().take(MANY);
        let mut pins =
            Vec::from_iter(blocked.map(|&it| Pin::new(pieces(level)[it].at[0], Symbol::Blocked, 0).aside(CORNERS[2])));
        for &walker in traced.iter().filter(|_| members.len() <= FEW) {
            let waits = self.routes[walker].actions().filter(|action| action.step() == Step::WAIT);
            pins.extend(waits.map(|wait| {
                let symbol = Symbol::Wait(Role::Piece(members[walker].hue), wait.repeat());
                Pin::new(wait.to(), symbol, wait.start_tick() + 1).aside(CORNERS[3])
            }));
        }
        pins.extend(self.fault.as_ref().and_then(|fault| match *fault {
            PlanFault::Collision(ref it) => Some(Pin { size: 0.8, ..Pin::new(it.cell, Symbol::Collision, it.tick) }),
            PlanFault::Route { walker, tick, .. } => {
                Some(Pin { tick, ..pins::broken(level, &self.routes[walker], None)? })
            }
            _ => None,
        }));
        pins
    }

    /// One for each frame. A step is paid for as it begins, and a wait as it goes.
    pub fn tallies(&self, timeline: &Timeline) -> Vec<Tally> {
        let (ticks, mut changes) = (timeline.ticks(), vec![Tally::default(); timeline.ticks().len()]);
        for replay in &self.routes {
            let mut frame = 0;
            for action in replay.actions() {
                let (mut paid_to, each) = (action.start_tick(), action.cost().as_f64() / action.repeat() as f64);
                while paid_to < action.start_tick() + action.repeat() {
                    while ticks[frame] <= paid_to {
                        frame += 1;
                    }
                    changes[frame].cost += each * (ticks[frame] - paid_to) as f64;
                    paid_to = ticks[frame];
                }
            }
            changes[timeline.frame(replay.ticks())].arrived += usize::from(replay.is_valid());
        }
        let sums = changes.into_iter().scan(Tally::default(), |sum, change| {
            *sum = Tally { cost: sum.cost + change.cost, arrived: sum.arrived + change.arrived };
            Some(*sum)
        });
        sums.collect()
    }
}

impl Scene<'_> {
    /// The lines of a crowd's walkers.
    pub(crate) fn crowd_trails(&self) -> impl Iterator<Item = Trail<'_>> {
        let middle = (self.traced.len().min(4) as f64 - 1.0) / 2.0;
        self.traced.iter().zip((0..4).cycle()).map(move |(&walker, lane)| Trail {
            role: Role::Piece(self.members[walker].hue),
            walk: &self.untracked_walks.walkers[walker],
            shift: Vec2::splat((f64::from(lane) - middle) * 14.0),
        })
    }

    /// Whether a still picture shows the traffic, in place of lines that would tangle.
    pub(crate) fn shows_traffic(&self) -> bool {
        self.crowd.plan.is_some() && self.members.len() > MOST_TANGLED && self.traced.len() < self.members.len()
    }

    /// Whether a still picture leaves a symbol out, so that the traffic shows.
    pub(crate) fn is_under_traffic(&self, symbol: &Symbol) -> bool {
        symbol.prominence() == Prominence::Speck && self.shows_traffic()
    }

    /// How many walkers come onto each cell. A cell that stands for several has the most of them.
    pub(crate) fn traffic(&self, area: Area) -> Layer<Stack> {
        // Each cell's count, and the last walker that was counted.
        let mut visitors = FxHashMap::<Cell, (u32, usize)>::default();
        for (walker, walk) in self.untracked_walks.walkers.iter().enumerate() {
            for cell in walk.cells() {
                let (count, last) = visitors.entry(cell).or_insert((1, walker));
                *count += u32::from(std::mem::replace(last, walker) != walker);
            }
        }
        let (most, mut counts) = (visitors.values().map(|it| it.0).max().unwrap_or(1), vec![0; area.size()]);
        for (index, count) in visitors.into_iter().filter_map(|(cell, (count, _))| Some((area.index(cell)?, count))) {
            counts[index] = count.max(counts[index]);
        }
        let stack = |walkers: u32| match walkers {
            0 => Stack::default(),
            _ => Stack {
                symbols: vec![Symbol::Traffic { shade: (f64::from(walkers) / f64::from(most) * 255.0) as u8, most }],
                note: tr!("traffic: {walkers}", walkers = count(walkers.into(), "walker")),
            },
        };
        Layer::by_key(counts.into_iter(), |&walkers| walkers, stack)
    }
}
