//! All the tables of one job, and which of its figures are alike.

use super::as_one::AsOne;
use super::goal::{Condition, Goal, is_swapped};
use super::moves::Moves;
use super::packing::Packing;
use super::pursuit::Chasers;
use super::track::{Lines, NOWHERE, Track};
use super::walkers::{Walker, Walkers};
use crate::level::TeamMoves;
use crate::model::{Feature, Model, Reading, State, Stepper, Term};
use crate::search::job::Job;

pub(super) struct Puzzle<'a> {
    pub packing: Packing,
    pub moves: Moves<'a>,
    pub goal: Goal,
}

impl<'a> Puzzle<'a> {
    /// `None` if a state does not fit a key.
    pub fn new(job: &Job, stepper: &mut Stepper<'a>, start: State) -> Option<Self> {
        let (model, team, inventory) = (stepper.model, job.model.level.team(), start.inventory);
        let (starts, lines) = (Vec::from_iter(stepper.members(start).map(|member| member.at)), Lines::of(model));
        let bar = starts.len() > 1 && team.is_some_and(|team| !team.overlap);
        let (mut tracks, mut track_of) = (Vec::<Track>::new(), Vec::new());
        for (walker, &at) in starts.iter().enumerate() {
            // A track has every place that can be reached from any of its own.
            let is_shared = |track: &Track| {
                move_alike(model, [track.walker, walker]) && track.places[model.grid().index(at)] != NOWHERE
            };
            track_of.push(tracks.iter().position(is_shared).unwrap_or_else(|| {
                stepper.cast_alone(Some(walker));
                tracks.push(Track::of(stepper, inventory, &lines, (walker, at), bar));
                tracks.len() - 1
            }));
            // The other tracks need not be made once these take too many bits.
            if track_of.iter().map(|&it| tracks[it].cells.len().ilog2()).sum::<u32>() > 63 {
                return None;
            }
        }
        let has_goal = |walker| !stepper.goal_of(walker).is_empty();
        let leaves = |walker| team.is_some_and(|team| team.leave) && has_goal(walker);
        let places =
            track_of.iter().enumerate().map(|(walker, &it)| tracks[it].cells.len() + usize::from(leaves(walker)));
        let places = Vec::from_iter(places.chain(model.level.chasers().iter().map(|_| model.grid().area())));

        let condition = job.task.condition.map(|expr| Term::of(expr, &model.level));
        let are_alike = |pair @ [one, other]: [usize; 2]| match pair.map(|it| it.checked_sub(starts.len())) {
            [Some(one), Some(other)] => {
                let [one, other] = [one, other].map(|nth| model.level.chasers()[nth]);
                (one.speed, one.way) == (other.speed, other.way)
            }
            [None, None] => {
                track_of[one] == track_of[other]
                    && stepper.goal_of(one) == stepper.goal_of(other)
                    && condition.as_ref().is_none_or(|term| is_swapped(term, term, pair))
                    && can_trade_places(model, &tracks[track_of[one]], bar)
            }
            _ => false,
        };
        let mut groups = Vec::<Vec<usize>>::new();
        for figure in 0..places.len() {
            match groups.iter_mut().find(|group| are_alike([group[0], figure])) {
                Some(group) => group.push(figure),
                None => groups.push(vec![figure]),
            }
        }
        let is_in_turn = model.topology.team != Some(TeamMoves::AsOne);
        let packing = Packing::new(&places, groups, if is_in_turn { starts.len() } else { 0 })?;

        let (mut walkers, mut distances) = (Vec::new(), Vec::new());
        for (walker, (&track, &field)) in track_of.iter().zip(&packing.fields).enumerate() {
            let own =
                has_goal(walker).then(|| tracks[track].distances(model, &lines, |at| stepper.is_at_goal(walker, at)));
            // The last place is that of having left.
            let own = own.map(|own| Vec::from_iter(own.into_iter().chain(leaves(walker).then_some(0))));
            let leaves = own.iter().flatten().filter(|_| leaves(walker)).map(|&moves| moves == 0).collect();
            walkers.push(Walker { field, track, is_guide: own.is_some(), leaves });
            distances.extend(own.map(|own| (field, own)));
        }
        let condition = condition.map(|term| Condition::new(stepper, inventory, term, &walkers, &tracks));
        let goal = Goal::new(distances, is_in_turn, condition);
        walkers.iter_mut().for_each(|walker| walker.is_guide &= goal.is_guided);
        stepper.cast_alone(None);
        let chasers =
            job.has(Feature::Chasers).then(|| Chasers::of(stepper, inventory, &packing.fields[starts.len()..]));
        let walkers = Walkers::new(model, &lines, &packing, walkers, tracks, bar);
        let as_one = (!is_in_turn).then(|| AsOne::new(&model.topology, &walkers, bar));
        Some(Self { moves: Moves::new(model, walkers, as_one, chasers), packing, goal })
    }

    /// `None` if some walker is off its track.
    pub fn key(&self, stepper: &Stepper, state: State) -> Option<u64> {
        let walkers = stepper.members(state).enumerate().map(|(walker, member)| {
            let track = self.moves.walkers.track(walker);
            if member.is_gone { track.cells.len() as u32 } else { track.places[stepper.model.grid().index(member.at)] }
        });
        let places =
            Vec::from_iter(walkers.chain(stepper.inventories.chasers(state.inventory).iter().map(|&it| it as u32)));
        (!places.contains(&NOWHERE)).then(|| self.packing.key(&places))
    }
}

/// Whether two walkers have one body and the same steps, and no `if` tells them apart.
fn move_alike(model: &Model, walkers @ [one, other]: [usize; 2]) -> bool {
    let names = |leaf: &Term| matches!(leaf, Term::Figure(Reading::IsWalker(it)) if walkers.contains(it)).then_some(());
    let mut conditions = model.rules.kinds.iter().filter_map(|kind| kind.program(|it| &it.condition));
    model.topology.manners[one] == model.topology.manners[other] && conditions.all(|it| it.find_leaf(&names).is_none())
}

/// Whether walkers on this track can get past each other, and the order of the file then makes no difference.
fn can_trade_places(model: &Model, track: &Track, bar: bool) -> bool {
    let (topology, manners) = (&model.topology, &model.topology.manners);
    let is_one_line =
        matches!(track.steps[..], [one, other] if topology.are_opposite(topology.steps[one], topology.steps[other]));
    // As one, the file orders only walkers that are abreast. Single cells that go one way on squares then never meet.
    let never_meet = || {
        let goes_as_chosen = |walker: usize| {
            manners[walker]
                .headings
                .iter()
                .zip(&topology.steps)
                .all(|(own, chosen)| own.is_none_or(|own| own == *chosen))
        };
        !model.has(Feature::Hexes) && (0..manners.len()).all(|it| topology.limbs(it).is_empty() && goes_as_chosen(it))
    };
    // A chaser picks the first in the file among walkers that are equally near.
    !model.has(Feature::Chasers) && (!bar || !is_one_line && (topology.team == Some(TeamMoves::InTurn) || never_meet()))
}
