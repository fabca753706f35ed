//! The other calls and edits that a game makes.

use wasm_bindgen::prelude::*;
use waygrid_json::Edit;

use super::fields::{cell_list, way};
use crate::errors::Result;
use crate::query::cells;
use crate::solver::Solver;

#[wasm_bindgen]
impl Solver {
    /// Whether walls on these cells would take away a start's last route.
    #[wasm_bindgen(js_name = wouldCut)]
    pub fn would_cut(&self, walls: &[u32]) -> Result<bool> {
        Ok(self.request.would_cut(self.asked()?, cells(walls, self.axes()))?)
    }

    /// A way for each legal step.
    #[wasm_bindgen(js_name = legalSteps)]
    pub fn legal_steps(&self) -> Result<Vec<f64>> {
        Ok(self.request.legal_steps(self.asked()?)?.flat_map(|(step, from)| way(Some(step), from, 0.0)).collect())
    }

    /// What each walker of a team is called.
    pub fn walkers(&self) -> Vec<String> {
        let teams = self.profiles.base().level().team().into_iter();
        teams.flat_map(|team| (0..team.walkers.len()).map(|walker| team.label(walker))).collect()
    }

    /// Whether the start sees the goal.
    #[wasm_bindgen(js_name = lineOfSight)]
    pub fn line_of_sight(&self) -> Result<bool> {
        Ok(self.request.line_of_sight(self.asked()?)?)
    }

    /// The cells that the start sees.
    #[wasm_bindgen(js_name = fieldOfView)]
    pub fn field_of_view(&self, radius: f64) -> Result<JsValue> {
        Ok(cell_list(self.request.field_of_view(self.asked()?, radius)?, self.axes()))
    }

    /// The waypoints of a path.
    pub fn smooth(&self, path: &[u32]) -> Result<JsValue> {
        let path = Vec::from_iter(cells(path, self.axes()));
        Ok(cell_list(self.asked()?.smooth_cells(&self.request.query, &path)?, self.axes()))
    }

    /// A solver that is edited apart from this one.
    pub fn copy(&self) -> Self {
        Self { warnings: self.warnings.clone(), ..Self::new(waygrid::Profiles::clone(&self.profiles)) }
    }

    /// Makes each cell plain floor of its cost.
    #[wasm_bindgen(js_name = setCosts)]
    pub fn set_costs(&mut self, at: &[u32], costs: &[f64]) -> Result<()> {
        self.edit(Edit::Costs(cells(at, self.axes()).zip(costs.iter().copied()).collect())).map(drop)
    }

    /// Adds the dangers that are JSON, or removes them and says how many there were.
    #[wasm_bindgen(js_name = editDangers)]
    pub fn edit_dangers(&mut self, dangers: &[u8], adds: bool) -> Result<usize> {
        let dangers = serde_json::from_slice(dangers)?;
        self.edit(if adds { Edit::AddDangers(dangers) } else { Edit::RemoveDangers(dangers) })
    }

    fn edit(&mut self, edit: Edit) -> Result<usize> {
        Ok(self.change(|all| edit.make(all))?.unwrap_or(0))
    }
}
