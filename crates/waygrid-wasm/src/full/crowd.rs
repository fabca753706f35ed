//! A crowd's plan, and the calls of a running crowd that must be quick.

use wasm_bindgen::prelude::*;
use waygrid::CrowdMove;
use waygrid_json::{Call, Found, Keys, Line, plan_status, set_goals};

use super::fields::cell_list;
use crate::errors::{Result, Thrown};
use crate::query::{cells, numbers};
use crate::route;
use crate::solver::Solver;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(raw_module = "./ways.js")]
extern "C" {
    #[wasm_bindgen(js_name = newPlan)]
    fn new_plan(
        status: &str,
        cost: Option<f64>,
        bound: Option<f64>,
        makespan: Option<f64>,
        routes: Vec<JsValue>,
        blocked: &[usize],
    ) -> JsValue;

    #[wasm_bindgen(js_name = newCrowdStep)]
    fn new_crowd_step(
        tick: f64,
        walkers: &[u32],
        steps: &[i32],
        cells: &[u32],
        arrived: &[u32],
        stuck: &[u32],
    ) -> JsValue;
}

/// Seconds by JavaScript's clock, as the module has none.
fn clock() -> f64 {
    now() / 1e3
}

#[wasm_bindgen]
impl Solver {
    /// A `Plan` for the request, with any `walkers` and `leave` from JSON.
    pub fn plan(&mut self, walkers: &str) -> Result<JsValue> {
        let team = Keys::parse(walkers.as_bytes(), self.axes() == 3)?.team()?;
        self.request.clock = Some(clock);
        let level = self.request.crowd_level(&self.profiles, team)?;
        let plan = self.request.plan(&level)?;
        let routes = plan.routes().iter().map(|route| route::of(&level, Some(Found::from(route.clone()))));
        let (cost, bound) = (plan.cost().map(f64::from), plan.bound().map(f64::from));
        let makespan = plan.makespan().map(|ticks| ticks as f64);
        Ok(new_plan(plan_status(&plan), cost, bound, makespan, routes.collect::<Result<_>>()?, plan.blocked()))
    }

    /// The pipe's answer to a line that has the key `crowd`.
    #[wasm_bindgen(js_name = answerCrowd)]
    pub fn answer_crowd(&mut self, line: &str) -> Result<String> {
        match Line::read(line.as_bytes(), self.axes() == 3).call? {
            Call::Crowd(call) => Ok(call.answer(self.profiles.crowd()?, None)?),
            _ => Err(Thrown::input("this is no call of a crowd")),
        }
    }

    /// Sends a walker to the nearest of some cells.
    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(&mut self, walker: usize, goal: &[u32]) -> Result<()> {
        let goal = cells(goal, self.axes());
        Ok(self.profiles.crowd()?.set_goal(walker, goal)?)
    }

    /// Sends each walker to one cell.
    #[wasm_bindgen(js_name = setGoals)]
    pub fn set_goals(&mut self, walkers: &[usize], goals: &[u32]) -> Result<()> {
        let goals = Vec::from_iter(walkers.iter().copied().zip(cells(goals, self.axes()).map(|cell| vec![cell])));
        Ok(set_goals(self.profiles.crowd()?, &goals)?)
    }

    /// Moves the crowd, and gives a `CrowdStep`.
    pub fn step(&mut self) -> Result<JsValue> {
        let (axes, crowd) = (self.axes(), self.profiles.crowd()?);
        let (tick, moves) = (crowd.tick() + 1, crowd.step()?);
        let those =
            |has: fn(&CrowdMove) -> bool| Vec::from_iter(moves.iter().filter(|it| has(it)).map(|it| it.walker as u32));
        let steps = Vec::from_iter(moves.iter().map(|it| [it.step.dx, it.step.dy])).into_flattened();
        let (walkers, cells) = (those(|_| true), numbers(moves.iter().map(|it| it.to), axes));
        Ok(new_crowd_step(tick as f64, &walkers, &steps, &cells, &those(|it| it.arrives), &those(|it| it.is_stuck)))
    }

    /// The crowd's tick.
    pub fn tick(&mut self) -> Result<f64> {
        Ok(self.profiles.crowd()?.tick() as f64)
    }

    /// A list of a walker's own cell, which is empty if there is no such walker.
    #[wasm_bindgen(js_name = cellOf)]
    pub fn cell_of(&mut self, walker: usize) -> Result<JsValue> {
        Ok(cell_list(Vec::from_iter(self.profiles.crowd()?.cell(walker)), self.axes()))
    }

    /// Whether a walker has met its goal since that was set.
    #[wasm_bindgen(js_name = hasArrived)]
    pub fn has_arrived(&mut self, walker: usize) -> Result<bool> {
        Ok(self.profiles.crowd()?.has_arrived(walker))
    }
}
