//! Dominance between walkers: when one can copy every move of another on the same cell at the same tick.
//!
//! Each rule here lists the features for which it is proved. With any other, only equal walkers are compared.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::features::{Feature::*, Features};
use super::inventory::Inventory;
use super::monotonicity::{Demand, demands};
use super::stepper::{State, Stepper};
use super::topology::NO_HEADING;
use crate::query::Task;
use crate::tuning::FEWER_CHARGES;

/// No rule among these reads the heading, the run, the colour, the charges or the cooldowns except to bar a step or to
/// add to its price. Fences and mean prices depend on the two cells, which both walkers share.
/// Keys are read by doors alone, and variables by the expressions that [`demands`] goes through.
const KNOWN: Features = Features::MEMORYLESS.and(Features::HEADING).and(Features::CHANGES).with(&[
    Doors,
    Colors,
    Needs,
    Charges,
    Cooldowns,
    Conditions,
    Scripts,
    MoveScript,
    Formulas,
    GoalKeys,
    GoalCondition,
    LongSteps,
    Buttons,
    CrateKinds,
]);

const SCRIPTS: Features = Features::of(&[Scripts, MoveScript]);

impl Stepper<'_> {
    /// An open door lengthens a throw or a crate's slide, so then more keys are not always better.
    #[inline]
    fn keys_must_match(&self) -> bool {
        self.model.has(Doors) && self.model.has(Throws)
    }

    /// Lets a walker dominate one whose variables differ, where that is proved for the task's goal.
    pub fn compare_variables(&mut self, task: &Task) {
        if self.model.has_any(SCRIPTS) && self.model.features.is_within(KNOWN) {
            self.inventories.demands = demands(self.model, task);
        }
    }

    /// A hash of the parts of an inventory that must be equal for one walker to dominate another.
    #[inline]
    pub fn dominance_hash(&self, inventory: Inventory) -> u64 {
        let (inventories, mut hasher) = (&*self.inventories, FxHasher::default());
        if self.keys_must_match() || !self.model.features.is_within(KNOWN) {
            inventories.key_bits(inventory).iter().for_each(|&word| hasher.write_u64(word));
        }
        if self.model.has_any(Features::CHANGES.and(SCRIPTS)) {
            hasher.write_u32(inventories.board_number(inventory));
            let values = inventories.variables(inventory).zip(&inventories.demands);
            values.filter(|&(_, &demand)| demand == Demand::EQUAL).for_each(|(value, _)| hasher.write_i64(value));
        }
        if self.model.has_figures() {
            hasher.write_u32(inventories.figure_list(inventory));
        }
        hasher.finish()
    }

    /// Among walkers with one heading and one class of run, a shorter run is never worse.
    #[inline]
    pub fn run_class(&self, run: u32) -> u32 {
        if self.model.level.moves().min_run.is_none_or(|least| least <= 1 || run >= least) { u32::MAX } else { run }
    }

    /// The most that `one` pays beyond `other` to copy its moves; `None` if it may not be able to. They have the same
    /// heading and class of run.
    #[inline]
    pub fn extra_cost_to_copy(&self, one: State, other: State) -> Option<f64> {
        let inventories = &*self.inventories;
        if (one.inventory, one.run) == (other.inventory, other.run) {
            return Some(0.0);
        }
        if one.run > other.run
            || !self.model.features.is_within(KNOWN)
            || self.keys_must_match() && inventories.key_bits(one.inventory) != inventories.key_bits(other.inventory)
        {
            return None;
        }
        let recolored = inventories.covers(one.inventory, other.inventory)?;
        Some(if recolored { self.model.level.moves().color_change } else { 0.0 })
    }

    /// Some walkers that this one dominates, each with the [extra cost](Self::extra_cost_to_copy) of copying it.
    pub fn weaker_walkers(&mut self, state: State) -> Vec<(State, f64)> {
        let (model, moves, mut weaker) = (self.model, self.model.level.moves(), Vec::new());
        if !model.features.is_within(KNOWN) {
            return weaker;
        }
        // Turning straight to the next heading costs no more than turning by way of the other's.
        if model.has(Turns) && moves.reverse && !model.has(Runs) {
            for &heading in model.topology.steps.iter().filter(|&&heading| heading != state.heading) {
                let turns =
                    if state.heading == NO_HEADING { 0.0 } else { model.topology.turns(state.heading, heading) };
                weaker.push((State { heading, ..state }, moves.turn * turns));
            }
        }
        if moves.max_run.is_some_and(|most| state.run < most) && self.run_class(state.run) == u32::MAX {
            weaker.push((State { run: state.run + 1, ..state }, 0.0));
        }
        for ability in (0..model.rules.abilities.len() as u32).filter(|_| model.has(Charges)).take(4) {
            let mut inventory = state.inventory;
            for _ in 0..FEWER_CHARGES.size() {
                let Some(poorer) = self.inventories.less_a_charge(&model.rules, inventory, ability) else { break };
                inventory = poorer;
                weaker.push((State { inventory, ..state }, 0.0));
            }
        }
        weaker
    }
}
