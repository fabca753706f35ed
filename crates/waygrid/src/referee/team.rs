//! Who steps in an action, and what the other walkers have to do with it.

use std::cmp::Reverse;

use super::foul::Foul;
use super::replay::TeamStride;
use super::rules::{Judged, Plan, Rules, Stepped};
use super::snapshot::ChangeKind;
use super::state::{Member, State};
use crate::level::{Cell, Piece, Step, Team, TeamMoves};

impl<'a> Rules<'a> {
    /// The walker's entry in the team or crowd; `None` on a level for one walker.
    pub fn piece(&self, walker: usize) -> Option<&'a Piece> {
        self.own.filter(|_| !cfg!(waygrid_lite)).or_else(|| Some(&self.level.team()?.walkers[walker]))
    }

    /// Has every walker enter its start.
    pub fn start_team(&mut self, state: &mut State<'a>) -> Judged<'a> {
        for walker in 0..state.team.len() {
            self.take_up(state, walker, Step::WAIT);
            self.enter(state, Step::WAIT)?;
            self.put_down(state, walker);
        }
        self.let_leave(state);
        Ok(())
    }

    /// The steps of one action, and the tick that passes for those who stand still.
    pub fn step_team(&mut self, state: &mut State<'a>, team: &Team, step: Step) -> Judged<'a, Stepped<'a>> {
        let stepped = match team.moves {
            TeamMoves::InTurn | TeamMoves::AtOnce => self.step_in_turn(state, step),
            TeamMoves::AsOne => self.step_as_one(state, team, step),
        }?;
        self.hop = self.strides.iter().map(|stride| stride.hops.len()).max().unwrap_or(0);
        for (walker, cell) in state.walkers() {
            if self.strides.iter().all(|stride| stride.walker != walker) {
                self.turn_to(walker, Step::WAIT);
                self.check_cool(cell, state.tick, state.tick)?;
            }
        }
        self.let_leave(state);
        Ok(stepped)
    }

    fn step_in_turn(&mut self, state: &mut State<'a>, step: Step) -> Judged<'a, Stepped<'a>> {
        let walker = step.walker().or((state.team.len() == 1).then_some(0)).ok_or(Foul::Unnamed)?;
        let member = state.team.get(walker).ok_or(Foul::NoSuchWalker(walker))?;
        if member.is_gone {
            return Err(Foul::Gone(walker));
        }
        let step = step.unnamed();
        self.take_up(state, walker, step);
        let plan = self.plan(state, step)?;
        self.stride_in_team(state, walker, step, plan)
    }

    fn step_as_one(&mut self, state: &mut State<'a>, team: &Team, step: Step) -> Judged<'a, Stepped<'a>> {
        if step.walker().is_some() {
            return Err(Foul::Named);
        }
        if !self.steps.contains(&step) {
            return Err(Foul::NotAStep(step));
        }
        let mut order = Vec::from_iter(state.walkers().map(|(walker, cell)| {
            let own = team.walkers[walker].mirror.map_or(step, |mirror| mirror.of(step));
            (Reverse(i64::from(cell.x) * i64::from(own.dx) + i64::from(cell.y) * i64::from(own.dy)), walker, own)
        }));
        order.sort_unstable();
        let (tick, mut dearest) = (state.tick, None::<Stepped>);
        for (_, walker, own) in order {
            state.tick = tick;
            self.take_up(state, walker, own);
            let plan = match self.plan(state, own) {
                Ok(plan) => plan,
                Err(foul @ Foul::Overflow(_)) => return Err(foul),
                Err(_) => continue,
            };
            let stepped = self.stride_in_team(state, walker, own, plan)?;
            if dearest.as_ref().is_none_or(|dearest| stepped.prices.total() > dearest.prices.total()) {
                dearest = Some(stepped);
            }
        }
        state.tick = tick + 1;
        state.load(0);
        dearest.ok_or(Foul::NobodySteps(step))
    }

    fn stride_in_team(
        &mut self,
        state: &mut State<'a>,
        walker: usize,
        step: Step,
        plan: Plan,
    ) -> Judged<'a, Stepped<'a>> {
        let (from, first_hop) = (state.cell, self.hops.len());
        let stepped = self.stride(state, step, plan)?;
        let to = state.cell;
        self.record(state, ChangeKind::Walker { walker, from, to });
        self.strides.push(TeamStride { walker, step, from, to, hops: first_hop..self.hops.len() });
        self.put_down(state, walker);
        Ok(stepped)
    }

    /// Reads the rules for this walker from now on.
    pub fn turn_to(&mut self, walker: usize, attempt: Step) {
        (self.actor, self.attempt) = (Some(walker), attempt);
    }

    fn take_up(&mut self, state: &mut State<'a>, walker: usize, attempt: Step) {
        self.turn_to(walker, attempt);
        self.hop = 0;
        state.load(walker);
    }

    fn put_down(&self, state: &mut State<'a>, walker: usize) {
        let State { cell, color, heading, run, .. } = *state;
        state.team[walker] = Member { cell, color, heading, run, is_gone: false };
        state.load(0);
    }

    fn let_leave(&mut self, state: &mut State<'a>) {
        if self.level.team().is_some_and(|team| team.leave) {
            for walker in 0..state.team.len() {
                let Member { cell, is_gone, .. } = state.team[walker];
                if !is_gone && self.nearest_goal(walker, cell).is_some_and(|(_, has_arrived)| has_arrived) {
                    state.team[walker].is_gone = true;
                    self.record(state, ChangeKind::Left { walker, cell });
                }
            }
        }
    }

    /// Whether the other walkers leave a place free, for the walker that steps or a crate that it pushes.
    pub fn check_others(&self, state: &State, place: Cell) -> Judged<'a> {
        let Some(actor) = self.actor.filter(|_| self.level.team().is_some_and(|team| !team.overlap)) else {
            return Ok(());
        };
        for (walker, own) in state.walkers().filter(|&(walker, _)| walker != actor) {
            if let Some(at) = self.body_of(walker, own).find(|&cell| self.body(place).any(|other| other == cell)) {
                return Err(Foul::InTheWay { walker, at });
            }
        }
        Ok(())
    }
}
