//! The judge of plans, against the brute force and against a look at every pair of walkers on every tick.

use std::collections::BTreeSet;

use super::dice;
use crate::referee::joint::{self, Passage};
use crate::referee::stroller::Stroller;
use crate::testing::{for_each_crowd, within_limits};
use crate::{PlanFault, Query};

#[test]
fn the_brute_forces_plans_replay() {
    let mut counts = [0, 0];
    for_each_crowd(60, |case| {
        let Some(found) = within_limits(joint::cheapest(&case.level, 3000)) else { return Ok(()) };
        counts[usize::from(found.is_some())] += 1;
        let Some((cost, ways)) = found else { return Ok(()) };
        let replay = case.level.replay_plan(ways).unwrap();
        assert!(replay.is_valid() && case.agrees(Some(replay.cost()), Some(cost)), "{:?}, {cost}", replay.fault());
        Ok(())
    });
    println!("{counts:?} without and with a plan");
    assert!(counts[0] + counts[1] < 50 || counts[0] > 0 && counts[1] > 2 * counts[0], "{counts:?}");
}

#[test]
fn the_first_collision_of_random_walks_is_found() {
    let (mut kinds, mut count) = (BTreeSet::new(), 0);
    for_each_crowd(200, |case| {
        let (mut dice, query, mut crowd) = (dice(case), Query::default(), case.level.crowd().unwrap().clone());
        // With no goals, any legal walk is valid unless its run is too short.
        crowd.walkers.iter_mut().for_each(|piece| piece.goal.clear());
        let level = case.level.with_walkers(Some(crowd.clone()));
        for _ in 0..6 {
            let (mut ways, mut tracks) = (Vec::new(), Vec::new());
            for piece in &crowd.walkers {
                let own = level.played_with(piece.profile.as_deref());
                let Some(mut stroller) = Stroller::enter(&own, &query, piece, 0) else { return Ok(()) };
                let (mut way, mut track) = (Vec::new(), vec![piece.at[0]]);
                for _ in 0..dice.within(4..=20) {
                    let step = dice.pick(&stroller.choices());
                    let Ok(entered) = stroller.act(step) else { continue };
                    track.resize(stroller.tick() as usize, entered);
                    track.push(stroller.cell());
                    way.push((step, 1));
                }
                if !stroller.may_end() {
                    return Ok(());
                }
                ways.push(way);
                tracks.push(track);
            }
            let place = |walker: usize, tick: u64| {
                let track: &Vec<_> = &tracks[walker];
                track.get(tick as usize).or(track.last().filter(|_| !crowd.leave)).copied()
            };
            let passage = |walker, tick: u64| {
                let (from, to) = place(walker, tick - 1).zip(place(walker, tick))?;
                Some(Passage { piece: &crowd.walkers[walker], from, to })
            };
            let replay = level.replay_plan(ways).unwrap();
            let mut expected = Vec::new();
            for (tick, one) in (1..replay.makespan() + 2).flat_map(|tick| (0..tracks.len()).map(move |it| (tick, it))) {
                assert_eq!(replay.place(one, tick), place(one, tick));
                for other in one + 1..tracks.len() {
                    let both = passage(one, tick).zip(passage(other, tick));
                    let kind = both.and_then(|(one, other)| one.collision(&other, &level));
                    expected.extend(kind.map(|kind| (tick, [one, other], kind)));
                }
            }
            let found = replay.fault().map(|fault| match fault {
                PlanFault::Collision(it) => (it.tick, it.walkers, it.kind),
                fault => panic!("{fault}"),
            });
            assert_eq!(found, expected.first().copied(), "{tracks:?}");
            kinds.insert(found.map(|(.., kind)| kind));
            count += 1;
        }
        Ok(())
    });
    assert!(count < 300 || kinds.len() == 4, "{kinds:?}");
}
