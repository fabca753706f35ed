//! Makes a failing case as small as it can be while it still fails.

use super::case::Case;
use super::crowds::{edit_profiles, update_profiles};
use crate::level::{
    Ability, Cell, Draft, Goal, Grid, Hazard, Hazards, Level, Moves, Piece, Portal, Pursuit, Rules, Steps, Team, Tile,
    Walker, Wrap,
};
use crate::query::Query;

/// Keeps every simplification after which the case is well formed and `still_fails`, until none is left.
pub fn shrink(case: Case, still_fails: impl FnMut(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker { case, still_fails, progressed: true };
    while std::mem::take(&mut shrinker.progressed) {
        shrinker.question();
        shrinker.pieces();
        shrinker.lines();
        shrinker.shape();
        shrinker.rules();
        shrinker.dangers();
        shrinker.tiles();
    }
    shrinker.case
}

struct Shrinker<F> {
    case: Case,
    still_fails: F,
    progressed: bool,
}

/// Tries each of these fields at its default.
macro_rules! reset {
    ($shrinker:ident, |$draft:pat_param, $query:pat_param| $owner:expr, $type:ty: $($field:ident)*) => {
        $($shrinker.attempt(|$draft, $query| $owner.$field = <$type>::default().$field);)*
    };
}

impl<F: FnMut(&Case) -> bool> Shrinker<F> {
    fn attempt(&mut self, change: impl FnOnce(&mut Draft, &mut Query)) -> bool {
        let (mut draft, mut query) = (self.case.level.parts().clone(), self.case.query.clone());
        change(&mut draft, &mut query);
        if !update_profiles(self.case.level.parts(), &mut draft) {
            return false;
        }
        let is_same_query = format!("{query:?}") == format!("{:?}", self.case.query);
        let is_same = |draft: &Draft| is_same_query && draft == self.case.level.parts();
        if is_same(&draft) {
            return false;
        }
        // Checking fills in defaults, which can undo the change.
        let level = Level::from_draft(draft, self.case.level.limits());
        let Some(level) = level.ok().filter(|level| !is_same(level.parts())) else { return false };
        let smaller = Case { level, query };
        let kept = smaller.is_well_formed() && (self.still_fails)(&smaller);
        if kept {
            (self.case, self.progressed) = (smaller, true);
        }
        kept
    }

    /// Tries the list without each of its members.
    fn thin<T>(&mut self, list: impl for<'a> Fn(&'a mut Draft, &'a mut Query) -> &'a mut Vec<T>) {
        for index in (0..list(&mut self.case.level.parts().clone(), &mut self.case.query.clone()).len()).rev() {
            self.attempt(|draft, query| drop(list(draft, query).remove(index)));
        }
    }

    fn question(&mut self) {
        self.attempt(|draft, query| draft.goal = query.goal.take().unwrap_or(draft.goal.clone()));
        if !self.case.query.starts.is_empty() {
            self.attempt(|draft, query| draft.starts = std::mem::take(&mut query.starts));
        }
        if !self.case.query.targets.is_empty() {
            self.attempt(|draft, query| draft.goal.at = std::mem::take(&mut query.targets));
        }
        if self.case.level.goal().at.is_empty() && self.case.level.crowd().is_none() {
            self.attempt(|draft, _| draft.goal = Goal::at([Cell::default()]));
        }
        self.thin(|draft, _| &mut draft.starts);
        self.thin(|draft, _| &mut draft.goal.at);
        self.thin(|draft, _| &mut draft.goal.keys);
        self.thin(|_, query| &mut query.starts);
        self.thin(|_, query| &mut query.targets);
        self.attempt(|_, query| query.tick = 0);
        reset!(self, |draft, _| draft.goal, Goal: within metric safe by condition);
        reset!(self, |_, query| query.walker, Walker: keys color run charges cooldowns vars);
        self.attempt(|_, query| (query.walker.heading, query.walker.run) = (None, 0));
    }

    fn pieces(&mut self) {
        self.thin(|draft, _| &mut draft.chasers);
        for index in 0..self.case.level.chasers().len() {
            self.attempt(|draft, _| draft.chasers[index].speed = 1);
            self.attempt(|draft, _| draft.chasers[index].way = Pursuit::Route);
        }
        if self.case.level.team().is_none() {
            return;
        }
        self.attempt(|draft, _| team(draft).leave = false);
        self.attempt(|draft, _| team(draft).overlap = false);
        self.thin(|draft, _| &mut team(draft).walkers);
        let changes: [fn(&mut Piece); 4] =
            [|it| it.profile = None, |it| it.name = None, |it| it.steps = None, |it| it.mirror = None];
        for index in 0..self.case.level.team().map_or(0, |team| team.walkers.len()) {
            self.thin(|draft, _| &mut team(draft).walkers[index].at);
            self.thin(|draft, _| &mut team(draft).walkers[index].goal);
            for change in changes {
                self.attempt(|draft, _| change(&mut team(draft).walkers[index]));
            }
        }
        if self.case.level.crowd().is_some() {
            let Draft { grid, moves, .. } = self.case.level.parts().clone();
            self.attempt(|draft, _| _ = edit_profiles(draft, |profile| profile.grid = grid.clone()));
            self.attempt(|draft, _| _ = edit_profiles(draft, |profile| profile.moves = moves.clone()));
            return;
        }
        for index in 0..self.case.level.team().map_or(0, |team| team.walkers.len()) {
            self.attempt(|draft, _| {
                if let Some(piece) = draft.team.take().map(|mut team| team.walkers.swap_remove(index)) {
                    draft.starts = piece.at[..1].into();
                    draft.goal.at.extend(piece.goal);
                }
            });
        }
    }

    fn shape(&mut self) {
        self.thin(|draft, _| &mut draft.links);
        self.attempt(|draft, _| draft.hex = None);
        self.attempt(|draft, _| draft.wrap = Wrap { x: false, ..draft.wrap });
        self.attempt(|draft, _| draft.wrap = Wrap { y: false, ..draft.wrap });
    }

    fn rules(&mut self) {
        reset!(self, |draft, _| draft.moves, Moves: diagonal corners steps wait turn facing reverse min_run max_run);
        reset!(self, |draft, _| draft.moves, Moves: color_change max_climb max_drop timed_hops script push size);
        reset!(self, |draft, _| draft.moves, Moves: average pay_start reach);
        for name in self.case.level.parts().vars.clone().keys() {
            self.attempt(|draft, _| draft.vars.retain(|other, _| other != name));
        }
        self.attempt(|draft, _| {
            draft.plates.retain(|name| draft.grid.used().any(|(_, tile)| tile.plate() == Some(name)))
        });
        self.attempt(|draft, _| {
            draft.buttons.retain(|name| draft.grid.used().any(|(_, tile)| tile.button() == Some(name)))
        });
        for &character in self.case.level.parts().legend.clone().keys() {
            self.attempt(|draft, _| {
                draft.legend.get_mut(&character).into_iter().for_each(|tile| *tile = Tile::floor())
            });
        }
        if let Steps::Listed(steps) = self.case.level.moves().steps.clone() {
            for step in steps {
                self.attempt(|draft, _| {
                    if let Steps::Listed(steps) = &mut draft.moves.steps {
                        steps.retain(|&other| other != step);
                    }
                });
            }
        }
        for name in self.case.level.parts().abilities.clone().keys() {
            reset!(self, |draft, _| draft.abilities.entry(name.clone()).or_default(), Ability: cost charges cooldown);
            self.attempt(|draft, _| draft.abilities.retain(|other, _| other != name));
        }
    }

    fn dangers(&mut self) {
        self.thin(|draft, _| &mut draft.fires);
        self.thin(|draft, _| &mut draft.patrols);
        for index in 0..self.case.level.patrols().len() {
            for place in (0..self.case.level.patrols()[index].trail.len()).rev() {
                self.attempt(|draft, _| {
                    let patrol = &mut draft.patrols[index];
                    patrol.trail = patrol.path().take(place).chain(patrol.path().skip(place + 1)).collect();
                });
            }
            self.attempt(|draft, _| draft.patrols[index].from = 0);
        }
        let changes: [fn(Hazard) -> Option<Hazard>; 3] = [
            |_| None,
            |hazard| Some(hazard.with_blast(hazard.blast / 2)),
            |hazard| Some(Hazard { window: crate::Window { every: None, ..hazard.window }, ..hazard }),
        ];
        for change in changes {
            for index in (0..self.case.level.hazards().count()).rev() {
                self.attempt(|draft, _| {
                    let all = draft.hazards.iter().enumerate();
                    draft.hazards =
                        listed(all.filter_map(|(at, one)| if at == index { change(one) } else { Some(one) }));
                });
            }
        }
    }

    /// Cuts out columns, rows and floors, many at a time at first.
    fn lines(&mut self) {
        for count in [32, 8, 2, 1] {
            for axis in 0..3 {
                let level = &self.case.level;
                for first in (0..[level.width(), level.height(), level.floors()][axis]).step_by(count).rev() {
                    self.attempt(|draft, query| cut(draft, query, axis, first, count as u32));
                }
            }
        }
    }

    /// Turns stretches of the map into floor, then takes single rules off the tiles that are left.
    fn tiles(&mut self) {
        let area = self.case.level.grid().area();
        self.attempt(|draft, _| draft.grid.map_palette(|_, tile| tile.without_portal()));
        for length in [256, 32, 4, 1] {
            for first in (0..area).step_by(length) {
                self.attempt(|Draft { grid, .. }, _| {
                    (first..area.min(first + length)).for_each(|index| grid.set(grid.cell(index), Tile::floor()));
                });
            }
        }
        for cell in self.case.level.grid().cells_where(|tile| !tile.is_plain()) {
            self.attempt(|Draft { grid, .. }, _| grid.set(cell, grid.tile(cell).clone().with_cost(1.0)));
            self.attempt(|Draft { grid, .. }, _| grid.set(cell, grid.tile(cell).clone().with_wall(false)));
            self.attempt(|Draft { grid, .. }, _| grid.set(cell, grid.tile(cell).clone().with_crate(false)));
            for &reset in RESETS {
                self.attempt(|Draft { grid, .. }, _| grid.set(cell, grid.tile(cell).clone().changed(reset)));
            }
        }
    }
}

macro_rules! resets {
    ($($field:ident)*) => { &[$(|rules| rules.$field.clone_from(&Tile::floor().rules().$field)),*] };
}

/// Each takes one rule off a tile.
const RESETS: &[fn(&mut Rules)] = resets! {
    deadly ice height exits entries fences spring conveyor portal hazard color key drop door needs refills
    condition script ticks ticks_expr deadly_expr ice_expr spring_expr becomes crate_kind takes plate button stairs
    label symbol fill
};

fn team(draft: &mut Draft) -> &mut Team {
    draft.team.as_mut().expect("the case has a team")
}

fn listed(hazards: impl Iterator<Item = Hazard>) -> Hazards {
    let mut list = Hazards::default();
    hazards.for_each(|hazard| list.push(hazard));
    list
}

/// Takes out `count` columns (axis 0), rows or floors. What stood on them moves to the next one.
fn cut(draft: &mut Draft, query: &mut Query, axis: usize, first: u32, count: u32) {
    let old = &draft.grid;
    let mut size = [old.width(), old.height(), old.floors()];
    if first + count > size[axis] || count == size[axis] {
        return;
    }
    size[axis] -= count;
    let moved = |cell: Cell| {
        let mut at = <[u32; 3]>::from(cell);
        at[axis] = at[axis].saturating_sub(count).max(first.min(at[axis])).min(size[axis] - 1);
        Cell::from(at)
    };
    let mut grid = Grid::filled(size[0], size[1] * size[2], Tile::floor());
    if size[2] > 1 {
        grid = grid.into_floors(size[2]);
    }
    let cells = (0..old.area()).map(|index| old.cell(index));
    for cell in cells.filter(|cell| !(first..first + count).contains(&[cell.x, cell.y, cell.z][axis])) {
        let tile = old.tile(cell).clone();
        let tile =
            if let Some(&Portal::To(end)) = tile.portal() { tile.with_portal(Portal::To(moved(end))) } else { tile };
        grid.set(moved(cell), tile);
    }
    draft.grid = grid;
    edit_profiles(draft, |profile| cut(profile, &mut Query::default(), axis, first, count));
    draft.hazards = listed(draft.hazards.iter().map(|hazard| Hazard { at: moved(hazard.at), ..hazard }));
    let lists = [&mut draft.starts, &mut draft.goal.at, &mut query.starts, &mut query.targets].into_iter();
    draft.patrols.iter_mut().for_each(|patrol| patrol.trail = patrol.path().map(moved).collect());
    let cells = lists.chain(query.goal.iter_mut().map(|goal| &mut goal.at)).flatten();
    let pieces = draft.team.iter_mut().flat_map(|team| &mut team.walkers);
    let cells = cells.chain(pieces.flat_map(|piece| piece.at.iter_mut().chain(&mut piece.goal)));
    let cells = cells.chain(draft.chasers.iter_mut().map(|chaser| &mut chaser.at));
    let cells = cells.chain(draft.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]));
    cells.chain(draft.fires.iter_mut().map(|fire| &mut fire.at)).for_each(|cell| *cell = moved(*cell));
}
