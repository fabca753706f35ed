//! A crowd in a running game.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use waygrid_crowd::{Moved, Mover, Node, Traffic, Trail, Urgency};

use super::chart::{Chart, Course, Sheet};
use super::role::{Role, RoleKey, check_rules, check_tables};
use crate::error::{Error, Result};
use crate::game::Profiles;
use crate::level::{Cell, Level, Piece, Step, Team, on_map};

/// Walkers that are moved one tick at a time and never collide, while goals, walkers and the map change.
///
/// ```
/// use waygrid::{Crowd, Level, Piece};
///
/// let mut crowd = Crowd::new(Level::from_map(".....\n###.#").build()?)?;
/// let porter = crowd.add(Piece::at([(0, 0)]).with_goal([(4, 0)]))?;
/// crowd.add(Piece::at([(2, 0)]))?; // Idle, and in the way.
/// while !crowd.has_arrived(porter) {
///     for step in crowd.step()? {
///         println!("walker {} is on {}", step.walker, step.to);
///     }
/// }
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Debug)]
pub struct Crowd {
    profiles: Profiles,
    leave: bool,
    tick: u64,
    /// In order of number.
    members: Vec<Member>,
    next_number: usize,
    /// The first walker of each role.
    kinds: Vec<Piece>,
    chart: Chart,
    /// Whether the map has been edited since the chart was made.
    is_edited: bool,
    /// By cell index, the number of the walker that covers it. It is worked out when a walker is added.
    covered: Option<FxHashMap<u32, usize>>,
    moves: Vec<CrowdMove>,
}

#[derive(Debug)]
struct Member {
    number: usize,
    role: usize,
    node: Node,
    cell: Cell,
    /// `None` for an idle one. With no cells, any will do.
    goal: Option<Vec<Cell>>,
    /// It is worked out at the next step.
    course: Option<Arc<Course>>,
    /// Its route, as the traffic counts it until it arrives.
    trail: Trail,
    has_arrived: bool,
    urgency: Urgency,
}

/// What one walker of a [`Crowd`] does in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CrowdMove {
    /// The walker's number.
    pub walker: usize,
    /// The step or link that it begins. It is a wait too while it stays in a slow tile, or is stuck.
    pub step: Step,
    /// Its own cell before.
    pub from: Cell,
    /// Its own cell after any hops.
    pub to: Cell,
    /// Whether it has met its goal now, for the first time since that was set. With [`leave`](crate::Team::leave) it is then
    /// removed.
    pub arrives: bool,
    /// Whether it stays put though the rules do not let it, as when fire reaches a walker that is hemmed in.
    pub is_stuck: bool,
}

impl Crowd {
    /// A crowd on a level, at tick 0. If the level has a [crowd](crate::Team::at_once), its walkers are the first, with their
    /// numbers. Otherwise there are none yet. Given [`Profiles`], walkers may name those.
    ///
    /// # Errors
    /// The level has a rule that a crowd cannot have, or a team that one player moves.
    pub fn new(level: impl Into<Profiles>) -> Result<Self> {
        let given = level.into();
        let (level, team) = (given.base().level(), given.base().level().crowd());
        if team.is_none() && level.team().is_some() {
            return Err(Error::invalid("this level's walkers do not move at once, so they are no crowd"));
        }
        let mut profiles = Profiles::new(level.with_walkers(None));
        let own = team.iter().flat_map(|team| &team.profiles).map(|(name, level)| (name.as_str(), level));
        // The given ones come last, as they have read each edit's map character by their own legends.
        for (name, level) in own.chain(given.levels().filter_map(|(name, level)| Some((name?, level)))) {
            profiles.insert(name, level.with_walkers(None))?;
        }
        check_rules(&profiles, &[])?;
        let mut crowd = Self {
            chart: Chart::new(level, Vec::new(), &[])?.0,
            profiles,
            leave: team.is_some_and(|team| team.leave),
            tick: 0,
            members: Vec::new(),
            next_number: 0,
            kinds: Vec::new(),
            is_edited: false,
            covered: None,
            moves: Vec::new(),
        };
        for piece in team.iter().flat_map(|team| &team.walkers) {
            let number = crowd.add(piece.clone())?;
            let (member, shared) = (&mut crowd.members[number], crowd.profiles.level(piece.profile.as_deref())?.goal());
            member.goal = member.goal.take().or_else(|| shared.is_given().then(|| shared.at.clone()));
        }
        Ok(crowd)
    }

    /// Adds a walker, and gives its number, which no other has had. With no goal of its own it is idle.
    ///
    /// # Errors
    /// It would be off the map, or on a wall or another walker; or it has a mistake in it.
    pub fn add(&mut self, walker: Piece) -> Result<usize> {
        if self.members.len() >= Traffic::MOST_WALKERS {
            return Err(Error::invalid(format!("a crowd has at most {} walkers", Traffic::MOST_WALKERS)));
        }
        let (level, key) = (self.profiles.level(walker.profile.as_deref())?, RoleKey::of(&walker));
        walker.at.iter().try_for_each(|&cell| on_map(level.grid(), cell, "the start"))?;
        walker.goal.iter().try_for_each(|&cell| on_map(level.grid(), cell, "the goal"))?;
        let is_flat = walker.at.first().is_some_and(|own| walker.at.iter().all(|cell| cell.z == own.z));
        let known = self.chart.sheets.iter().position(|sheet| sheet.role.key == key).filter(|_| is_flat);
        if known.is_none() {
            let mut alone = walker.clone();
            (alone.name, alone.profile) = (None, None);
            let draft = level.with_walkers(Some(Team::at_once([alone]))).into_draft();
            Level::from_draft(draft, level.limits()).map_err(|it| {
                it.reworded(|it| {
                    it.split_once(": ").filter(|(who, _)| who.starts_with("walker")).map_or(it, |it| it.1).into()
                })
            })?;
        }
        self.redraw(known.is_none().then_some(&walker))?;
        let (role, cell, grid) =
            (known.unwrap_or(self.kinds.len() - 1), walker.at[0], self.profiles.base().level().grid());
        let (sheets, place) = (&self.chart.sheets, grid.index(cell) as u32);
        let refusal =
            || Error::invalid(format!("a walker cannot start on {}: it would be on a wall, or die", grid.show(cell)));
        let node = *sheets[role].starts.get(&place).ok_or_else(refusal)?;
        let covered = self.covered.get_or_insert_with(|| {
            let body =
                |it: &Member| sheets[it.role].role.body(grid.index(it.cell) as u32).zip(std::iter::repeat(it.number));
            self.members.iter().flat_map(body).collect()
        });
        if let Some((&taken, other)) = sheets[role].role.body(place).find_map(|it| covered.get_key_value(&it)) {
            return Err(Error::invalid(format!("walker {other} is on {} too", grid.show(grid.cell(taken as usize)))));
        }
        let (number, goal) = (self.next_number, Some(walker.goal).filter(|cells| !cells.is_empty()));
        covered.extend(sheets[role].role.body(place).map(|it| (it, number)));
        self.members.push(Member {
            number,
            role,
            node,
            cell,
            goal,
            course: None,
            trail: Trail::new(),
            has_arrived: false,
            urgency: Urgency::default(),
        });
        self.next_number += 1;
        Ok(number)
    }

    /// Takes a walker off the map.
    ///
    /// # Errors
    /// There is no such walker.
    pub fn remove(&mut self, walker: usize) -> Result<()> {
        let member = self.members.remove(self.index_of(walker)?);
        self.chart.traffic.forget(member.trail);
        self.covered = None;
        Ok(())
    }

    /// Sends a walker to the nearest of some cells. With none it is idle: it moves only to make way, or to keep out of danger.
    /// So is one that has no route to its goal, until an edit gives it one.
    ///
    /// # Errors
    /// There is no such walker, or a cell is off the map.
    pub fn set_goal(&mut self, walker: usize, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Result<()> {
        let (index, cells) = (self.index_of(walker)?, Vec::from_iter(cells.into_iter().map(Into::into)));
        cells.iter().try_for_each(|&cell| on_map(self.profiles.base().level().grid(), cell, "the goal"))?;
        let (member, goal) = (&mut self.members[index], Some(cells).filter(|cells| !cells.is_empty()));
        if member.goal != goal {
            (member.goal, member.course, member.urgency) = (goal, None, Urgency::default());
            self.chart.traffic.forget(std::mem::take(&mut member.trail));
        }
        member.has_arrived = false;
        Ok(())
    }

    /// Edits the map or its dangers. A walker on a cell that becomes a wall may still step off it.
    ///
    /// # Errors
    /// The edit's own, or it has brought in a rule that a crowd cannot have. Nothing is then changed.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Profiles) -> Result<T>) -> Result<T> {
        let mut edited = self.profiles.clone();
        let result = edit(&mut edited)?;
        check_rules(&edited, &self.kinds)?;
        let size = |it: &Profiles| [it.base().level().width(), it.base().level().height(), it.base().level().floors()];
        if size(&edited) != size(&self.profiles) {
            return Err(Error::invalid("an edit cannot change the size of the map"));
        }
        (self.profiles, self.is_edited) = (edited, true);
        Ok(result)
    }

    /// Moves every walker for one tick, and gives their moves in order of number.
    ///
    /// # Errors
    /// The walkers' states, or their tables of distances, are past a limit.
    pub fn step(&mut self) -> Result<&[CrowdMove]> {
        self.redraw(None)?;
        self.set_courses()?;
        let Chart { sheets, guards, traffic, .. } = &mut self.chart;
        guards.first_tick = self.tick;
        let movers = self.members.iter_mut().map(|it| {
            let table = it.course.as_ref().map(|course| &course.table);
            (Mover { graph: it.role, node: it.node, table, has_arrived: it.has_arrived }, &mut it.urgency)
        });
        let next = traffic.step(movers, guards);
        (self.tick, self.covered) = (self.tick + 1, None);
        self.moves.clear();
        for (member, Moved { node, place, edge }) in self.members.iter_mut().zip(next) {
            let (Sheet { role, choices, .. }, from) = (&sheets[member.role], member.cell);
            let step = edge.map_or(Step::WAIT, |edge| role.model.topology.step(from, choices[edge]));
            let is_there = member.course.as_ref().is_some_and(|course| course.is_met(node, self.tick));
            let (to, arrives) = (role.model.grid().cell(place as usize), is_there && !member.has_arrived);
            self.moves.push(CrowdMove { walker: member.number, step, from, to, arrives, is_stuck: edge.is_none() });
            (member.node, member.cell, member.has_arrived) = (node, to, member.has_arrived || is_there);
            if arrives {
                traffic.forget(std::mem::take(&mut member.trail));
            }
        }
        self.members.retain(|member| !(self.leave && member.has_arrived));
        Ok(&self.moves)
    }

    /// Charts the map anew if it has been edited, or if there is a walker of a new kind.
    fn redraw(&mut self, new_kind: Option<&Piece>) -> Result<()> {
        if !self.is_edited && new_kind.is_none() {
            return Ok(());
        }
        let role = |piece: &Piece| Ok(Role::new(self.profiles.level(piece.profile.as_deref())?, piece));
        let roles = self.kinds.iter().chain(new_kind).map(role).collect::<Result<_>>()?;
        let carried = Vec::from_iter(self.members.iter().map(|member| self.chart.carried(member.role, member.node)));
        let (chart, nodes) = Chart::new(self.profiles.base().level(), roles, &carried)?;
        for (member, node) in self.members.iter_mut().zip(nodes) {
            (member.node, member.course, member.trail) = (node, None, Trail::new());
        }
        self.kinds.extend(new_kind.cloned());
        (self.chart, self.is_edited) = (chart, false);
        Ok(())
    }

    fn set_courses(&mut self) -> Result<()> {
        let share = |course: &Arc<Course>| course.table.bytes() / Arc::strong_count(course);
        let (level, states) =
            (self.profiles.base().level(), self.chart.sheets.iter().map(|it| it.states.moments.len()));
        // Counting the tables takes a pass over the walkers, so it is left out where they could not be too many.
        let is_at_risk = check_tables(level, states.max().unwrap_or(0).saturating_mul(8 * self.members.len())).is_err();
        let counted = self.members.iter().take_while(|_| is_at_risk).filter_map(|member| member.course.as_ref());
        let mut bytes = counted.map(share).sum::<usize>();
        let mut lost = Vec::from_iter(self.members.iter_mut().filter(|it| it.goal.is_some() && it.course.is_none()));
        lost.sort_by_key(|member| member.role);
        let roles = lost.chunk_by_mut(|one, other| one.role == other.role);
        for members in roles.flat_map(|members| members.chunks_mut(Traffic::BATCH)) {
            let goals = Vec::from_iter(members.iter().filter_map(|member| member.goal.as_deref()));
            let courses = self.chart.courses(members[0].role, &goals, self.tick)?;
            bytes += courses.iter().map(share).sum::<usize>();
            check_tables(level, bytes)?;
            for (member, course) in members.iter_mut().zip(courses) {
                member.trail = self.chart.traffic.count(member.role, member.node, &course.table);
                member.course = Some(course);
            }
        }
        Ok(())
    }

    fn index_of(&self, walker: usize) -> Result<usize> {
        let found = self.members.binary_search_by_key(&walker, |member| member.number);
        found.map_err(|_| Error::invalid(format!("the crowd has no walker {walker}")))
    }

    /// The ticks that have passed.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Each walker's number and own cell, in order of number.
    pub fn walkers(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.members.iter().map(|member| (member.number, member.cell))
    }

    /// A walker's own cell; `None` if there is no such walker.
    pub fn cell(&self, walker: usize) -> Option<Cell> {
        self.index_of(walker).ok().map(|index| self.members[index].cell)
    }

    /// Whether a walker has met its goal since that was set. It keeps the goal, and goes back to it after making way.
    pub fn has_arrived(&self, walker: usize) -> bool {
        self.index_of(walker).is_ok_and(|index| self.members[index].has_arrived)
    }

    /// The map and its rules, with any edits, and without the walkers.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }
}
