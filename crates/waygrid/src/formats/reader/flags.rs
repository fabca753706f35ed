//! What a reader's choices do to a level, and the refusal of those that would do nothing.

use super::Reader;
use crate::error::{Error, Result};
use crate::formats::{Format, level_file};
use crate::level::{Draft, Steps};

impl Reader {
    pub(super) fn apply_flags(&self, draft: &mut Draft) -> Result<()> {
        (draft.hex, draft.wrap) = (self.hex.or(draft.hex), self.wrap.unwrap_or(draft.wrap));
        let moves = &mut draft.moves;
        self.steps.iter().for_each(|steps| level_file::replace_steps(moves, steps));
        moves.corners = self.corners.unwrap_or(moves.corners);
        moves.diagonal = self.diagonal.unwrap_or(moves.diagonal);
        moves.size = self.size.unwrap_or(moves.size);
        moves.average = self.average.unwrap_or(moves.average);
        moves.pay_start = self.pay_start.unwrap_or(moves.pay_start);
        let given = self.diagonal.map(|_| "--diagonal").or(self.corners.map(|_| "--corners"));
        let Some(flag) = given.filter(|_| moves.steps != Steps::Eight) else { return Ok(()) };
        Err(Error::invalid(format!("`{flag}` has no effect without diagonal steps")).with_help("add `--steps eight`"))
    }

    /// Refuses a flag that a format would pass over, since the answer would not be the one that was asked for.
    pub(super) fn refuse_idle_flags(&self, format: Format) -> Result<()> {
        use Format::*;
        let (is_table, marks) = (matches!(format, Csv | Sized), &self.marks);
        let is_grid = is_table || matches!(format, Maze | ThinMaze | List | Npy | Asc);
        let mark = marks.all().next().filter(|_| !is_grid && !matches!(format, MovingAi | Image | CostImage | Ros));
        let (flag, help) = match (mark, format) {
            (Some((flag, _)), Tiled | Ldtk) => (flag, "`[names]` in a rules file says what an editor's names mean"),
            (Some((flag, _)), Level) => (flag, "`[tiles]` says what a level file's characters mean"),
            (Some((flag, _)), _) => (flag, "to give a cell, use `--from` and `--to`"),
            _ if self.pushes && format != Sokoban => {
                ("--pushes", "give the tiles `cost = 0`, and set `push = 1` under `[moves]`")
            }
            _ if marks.are_costs && format == Image => ("--costs", "for a picture of costs, use `--format cost-image`"),
            _ if marks.are_costs && !is_grid => ("--costs", "leave it out"),
            _ if marks.labels.is_some() && !is_table => ("--labels", "leave it out, or add `--format csv`"),
            _ if self.wall_list.is_some() && format != WallList => ("--wall-list", "leave out `--format`"),
            _ if self.level.is_some() && !matches!(format, Sokoban | Ldtk | List) => ("--level", "leave it out"),
            _ => return Ok(()),
        };
        Err(Error::invalid(format!("`{flag}` has no effect on the format `{format}`")).with_help(help))
    }
}
