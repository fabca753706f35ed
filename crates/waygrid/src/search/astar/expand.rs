//! Expanding a batch of states, in passes that are free of branches on the map's contents.

use std::hint::select_unpredictable;

use super::search::{ANY_CHOICE, DIRECTION_BITS, Entry, Store, TableSearch};
use super::transitions::{ASK_STEPPER, Edge, HOP_ASK_STEPPER, HOP_DIES, HOP_RESTS, HOP_UNKNOWN, Overflow};
use crate::model::{Choice, Feature, WAIT};
use crate::search::board::{NO_SLIDE, Neighbourhood, SLIDES_AHEAD, SLOW, WALL, Word};
use crate::search::pages::slot;
use crate::tuning::SLIDE_CELLS;

/// A walker that has entered a cell that throws it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide<W> {
    entry: Entry<W>,
    mode: u32,
    position: u32,
    direction: u8,
}

impl<W: Word> TableSearch<'_, W> {
    /// Lowers the labels that the batch dominates, so that those states are neither queued nor expanded.
    pub(super) fn mark_dominated(&mut self) -> Result<(), Overflow> {
        let Store { transitions, labels, batch, .. } = &mut *self.store;
        for entry in batch.iter() {
            let (mode, _) = transitions.plane.split(entry.state);
            let (first, end) = match transitions.dominated_ranges[mode as usize] {
                Some(range) => range,
                None => {
                    let range = transitions.fill_dominated(&mut self.stepper, self.board, mode)?;
                    labels.cover(transitions.modes.len() * self.board.layout.len);
                    range
                }
            };
            let dominated = &transitions.dominated[first as usize..end as usize];
            labels.update(
                dominated,
                |edge| entry.state.wrapping_add(edge.delta),
                |edge, label| {
                    *label = W::truncated((entry.cost + edge.price).into() - 1).min(*label);
                },
            );
        }
        Ok(())
    }

    /// Fills `improved` with the successors of the batch whose labels it lowers.
    pub(super) fn expand(&mut self) -> Result<(), Overflow> {
        self.store.improved.clear();
        // Listing again once edges have been filled in keeps the order the same however much was known before.
        while self.list_candidates() && self.set_aside_odd()? {}
        self.commit();
        while let Some((parent, candidate)) = self.store.asked.pop() {
            if candidate.direction() == ANY_CHOICE as usize {
                let (transitions, model) = (&self.store.transitions, self.job.model);
                let index = model.grid().index(self.board.layout.cell(transitions.plane.split(parent.state).1));
                let wait = transitions.choices.last().copied().filter(|&choice| choice == WAIT);
                model
                    .topology
                    .choices(index as u32)
                    .chain(wait)
                    .try_for_each(|it| self.ask_stepper(parent, candidate.via, it))?;
            } else {
                self.ask_stepper(parent, candidate.via, self.store.transitions.choices[candidate.direction()])?;
            }
        }
        self.slide()
    }

    /// Lists the edges that beat their labels or have an odd price, and says whether there are any of the latter.
    fn list_candidates(&mut self) -> bool {
        // JavaScript's lite module takes no fences, and has no room for their loops.
        let (cuts, has_fences) = (self.corners() < 2, !cfg!(waygrid_lite) && self.job.has(Feature::Fences));
        self.store.asked.clear();
        self.store.sliding.clear();
        let has_odd = match (self.store.transitions.directions, cuts) {
            (4, _) if has_fences => self.list::<4, false, true>(),
            (5, _) if has_fences => self.list::<5, false, true>(),
            (6, _) if has_fences => self.list::<6, false, true>(),
            (8, _) if has_fences => self.list::<8, true, true>(),
            (9, _) if has_fences => self.list::<9, true, true>(),
            (4, _) => self.list::<4, false, false>(),
            (5, _) => self.list::<5, false, false>(),
            (6, _) => self.list::<6, false, false>(),
            (8, false) => self.list::<8, false, false>(),
            (8, true) => self.list::<8, true, false>(),
            (9, false) => self.list::<9, false, false>(),
            (9, true) => self.list::<9, true, false>(),
            (16, _) => self.list::<16, false, false>(),
            _ => self.list::<30, false, false>(),
        };
        if self.job.model.averages() {
            self.add_cell_costs::<true>()
        } else {
            self.add_cell_costs::<false>()
        }
        has_odd
    }

    /// How many of the two cells beside a diagonal step may be walls.
    #[inline]
    fn corners(&self) -> u8 {
        if self.job.has(Feature::Diagonals) { self.job.model.level.moves().corners } else { 2 }
    }

    /// With `CORNERS` or `FENCES`, those may bar a step between two classes that allow it.
    #[inline(never)]
    fn list<const N: usize, const CORNERS: bool, const FENCES: bool>(&mut self) -> bool {
        let corners = self.corners();
        let Store { transitions, labels, batch, candidates, log, .. } = &mut *self.store;
        let (board, plane) = (self.board, transitions.plane);
        let (around, table, costs) = (Neighbourhood::<N>::of(board, false), &labels.table[..], &labels.costs[..]);
        candidates.clear();
        let (room, mut count) = (candidates.room(N * batch.len()), 0);
        for (parent, entry) in (log.len() as u32 - batch.len() as u32..).zip(batch.iter()) {
            let (mode, position) = plane.split(entry.state);
            let (via, (_, cells), room) =
                (parent << DIRECTION_BITS, around.cells(board, position), &mut room[count..count + N]);
            if cells[around.margin] == SLOW {
                room[0] = Entry { state: entry.state, via: via | ANY_CHOICE, cost: W::truncated(ASK_STEPPER) };
                count += 1;
                continue;
            }
            let (row, mut filled) =
                (transitions.edges[transitions.row(board, mode, cells[around.margin])..].as_chunks::<N>().0, 0);
            let fenced = if FENCES { board.fenced(position) } else { 0 };
            for direction in 0..N {
                let is_cut =
                    (CORNERS && around.cuts_corner(cells, direction, corners)) | (fenced >> direction & 1 == 1);
                let edge =
                    row[usize::from(select_unpredictable(is_cut, WALL, cells[around.offsets[direction]]))][direction];
                let (state, cost) = (entry.state.wrapping_add(edge.delta), entry.cost + edge.price);
                room[filled] = Entry { state, via: via | direction as u32, cost };
                filled += usize::from(cost < costs[slot(table, state)]) | (cost.into() % 2) as usize;
            }
            count += filled;
        }
        candidates.len = count;
        candidates.items().iter().fold(0, |bits, candidate| bits | candidate.cost.into()) % 2 == 1
    }

    /// Adds the cost that the plane has for each candidate's cell, and under `average` for its parent's. A barred edge is
    /// no candidate, and so never gets one.
    fn add_cell_costs<const AVERAGES: bool>(&mut self) {
        let Some(cell_costs) = self.board.costs(self.job.model) else { return };
        let Store { transitions, candidates, batch, log, .. } = &mut *self.store;
        let cost_of = |entry: &Entry<W>| cell_costs.at(transitions.plane.split(entry.state).1);
        for candidate in candidates.items_mut() {
            let parent = (candidate.via >> DIRECTION_BITS) as usize + batch.len() - log.len();
            let cost = if AVERAGES { cost_of(candidate) + cost_of(&batch[parent]) } else { cost_of(candidate) };
            let units = cost * self.unit_factors[candidate.direction()];
            // It is even, and so keeps the mark of an odd price.
            candidate.cost = candidate.cost + W::truncated((units as i64 as u64).min(transitions.limit) & !1);
        }
    }

    /// Moves the candidates with an odd cost to `sliding` and `asked`, and says whether it had to fill in an edge.
    fn set_aside_odd(&mut self) -> Result<bool, Overflow> {
        let (Store { transitions, labels, batch, candidates, log, odd, asked, sliding, .. }, board) =
            (&mut *self.store, self.board);
        odd.clear();
        let (all, mut kept) = (candidates.items_mut(), 0);
        let room = odd.room(all.len());
        for place in 0..all.len() {
            let candidate = all[place];
            (all[kept], room[place - kept]) = (candidate, candidate);
            kept += usize::from(candidate.cost.into() % 2 == 0);
        }
        (odd.len, candidates.len) = (all.len() - kept, kept);
        let mut has_filled = false;
        for &candidate in odd.items() {
            let parent = batch[(candidate.via >> DIRECTION_BITS) as usize + batch.len() - log.len()];
            let (from, direction) = (transitions.plane.split(candidate.state), candidate.direction());
            if candidate.state != parent.state {
                let entry = Entry { cost: W::truncated(candidate.cost.into() - 1), ..candidate };
                sliding.push(Slide { entry, mode: from.0, position: from.1, direction: direction as u8 });
            } else if direction == ANY_CHOICE as usize
                || transitions.edges[transitions.slot(board, from, direction)] == Edge::ask_stepper()
            {
                asked.push((parent, candidate));
            } else {
                has_filled = true;
                if transitions.edges[transitions.slot(board, from, direction)] == Edge::unknown() {
                    transitions.fill(&mut self.stepper, board, from, direction)?;
                    labels.cover(transitions.modes.len() * board.layout.len);
                }
            }
        }
        Ok(has_filled)
    }

    /// Writes the candidates' labels, and adds those that it lowers to `improved`.
    #[inline]
    fn commit(&mut self) {
        let Store { labels, candidates, improved, .. } = &mut *self.store;
        let (room, mut filled) = (improved.room(candidates.len), 0);
        labels.update(
            candidates.items(),
            |candidate| candidate.state,
            |&candidate, label| {
                room[filled] = candidate;
                filled += usize::from(candidate.cost < *label);
                *label = candidate.cost.min(*label);
            },
        );
        improved.len += filled;
    }

    #[inline]
    pub(super) fn offer(&mut self, candidate: Entry<W>) {
        self.store.candidates.clear();
        self.store.candidates.push(candidate);
        self.commit();
    }

    /// Moves all who slide on by a cell a round, until they rest.
    fn slide(&mut self) -> Result<(), Overflow> {
        let (board, corners) = (self.board, self.corners());
        self.store.candidates.clear();
        for round in 1.. {
            let Store { transitions, labels, candidates, sliding, asked, batch, log, .. } = &mut *self.store;
            if sliding.is_empty() {
                break;
            }
            let is_too_long = SLIDE_CELLS.is_exceeded_by(round);
            let (rests, mut resting, mut kept) = (candidates.room(sliding.len()), 0, 0);
            for place in 0..sliding.len() {
                let Slide { entry, mode, position, direction } = sliding[place];
                let own = board.cells[position as usize];
                let toward = board.classes[usize::from(own)].slide;
                let direction = usize::from(select_unpredictable(toward == SLIDES_AHEAD, direction, toward));
                let next = position.wrapping_add(board.offsets[direction]);
                let is_cut = board.is_cut(position, direction, corners);
                let class = select_unpredictable(is_cut, WALL, board.cells[next as usize]);
                let mut hop = transitions.hops
                    [transitions.row(board, mode, own) + usize::from(class) * transitions.directions + direction];
                if hop >= HOP_ASK_STEPPER || is_too_long {
                    if hop == HOP_UNKNOWN {
                        hop = transitions.fill_hop(&mut self.stepper, board, (mode, position), direction)?;
                        labels.cover(transitions.modes.len() * board.layout.len);
                    }
                    if hop == HOP_ASK_STEPPER || is_too_long {
                        asked.push((batch[(entry.via >> DIRECTION_BITS) as usize + batch.len() - log.len()], entry));
                        continue;
                    }
                }
                let (mode, position) = select_unpredictable(hop == HOP_RESTS, (mode, position), (hop, next));
                let goes_on = (hop < HOP_DIES) & (board.classes[usize::from(class)].slide != NO_SLIDE);
                sliding[kept] = Slide { entry, mode, position, direction: direction as u8 };
                rests[resting] =
                    Entry { state: mode.wrapping_mul(transitions.plane.value).wrapping_add(position), ..entry };
                kept += usize::from(goes_on);
                resting += usize::from(!goes_on & (hop != HOP_DIES));
            }
            candidates.len += resting;
            sliding.truncate(kept);
        }
        self.commit();
        while let Some((parent, entry)) = self.store.asked.pop() {
            self.ask_stepper(parent, entry.via, self.store.transitions.choices[entry.direction()])?;
        }
        Ok(())
    }

    #[inline(never)]
    fn ask_stepper(&mut self, parent: Entry<W>, via: u32, choice: Choice) -> Result<(), Overflow> {
        let (transitions, board) = (&mut self.store.transitions, self.board);
        if let Some((action, state)) =
            transitions.act(&mut self.stepper, board, transitions.plane.split(parent.state), choice)?
        {
            let cost = parent.cost + W::truncated(transitions.units(board, action.price)?);
            self.store.labels.cover(transitions.modes.len() * board.layout.len);
            self.offer(Entry { state, via: via | ANY_CHOICE, cost });
        }
        Ok(())
    }
}
