//! Expanding a batch of states, in passes that are free of branches on the map's contents.

use super::machine::{ASK_STEPPER, HOP_ASK_STEPPER, HOP_DIES, HOP_RESTS, HOP_UNKNOWN, Overflow, UNKNOWN};
use super::search::{ANY_CHOICE, DIRECTION_BITS, Entry, Search};
use crate::model::{Choice, Feature, WAIT};
use crate::search::board::{NO_SLIDE, SLIDES_AHEAD, SLOW, WALL, Word};

/// A longer slide is left to the stepper, which remembers long chains and sees endless ones.
const LONGEST_SLIDE: usize = 64;

impl<W: Word> Search<'_, W> {
    /// Lowers the labels that the batch outdoes, so that those states are neither queued nor expanded.
    pub(super) fn outdo(&mut self) -> Result<(), Overflow> {
        let super::search::Store { machine, labels, batch, .. } = &mut *self.store;
        for entry in batch.iter() {
            let (mode, _) = machine.plane.split(entry.state);
            let (first, end) = match machine.outdone_ranges[mode as usize] {
                Some(range) => range,
                None => {
                    let range = machine.fill_outdone(&mut self.stepper, self.board, mode)?;
                    labels.cover(machine.modes.len() * self.board.layout.len);
                    range
                }
            };
            for edge in &machine.outdone[first as usize..end as usize] {
                let label = labels.get_mut(entry.state.wrapping_add(edge.delta));
                *label = W::truncated((entry.cost + edge.price).into() - 1).min(*label);
            }
        }
        Ok(())
    }

    /// Fills `improved` with the successors of the batch whose labels it lowers.
    pub(super) fn expand(&mut self) -> Result<(), Overflow> {
        let cuts = self.job.has(Feature::Diagonals) && self.job.model.level.moves().corners < 2;
        let count = match (self.store.machine.directions, cuts) {
            (4, _) => self.list_candidates::<4, false>(),
            (5, _) => self.list_candidates::<5, false>(),
            (6, _) => self.list_candidates::<6, false>(),
            (8, false) => self.list_candidates::<8, false>(),
            (8, true) => self.list_candidates::<8, true>(),
            (9, false) => self.list_candidates::<9, false>(),
            (9, true) => self.list_candidates::<9, true>(),
            (16, _) => self.list_candidates::<16, false>(),
            _ => self.list_candidates::<30, false>(),
        };
        self.store.improved.clear();
        let mut done = 0;
        while let Some(special) = self.commit(done..count) {
            self.follow(self.store.candidates[special])?;
            done = special + 1;
        }
        Ok(())
    }

    /// Lists the edges that beat their labels or have an odd price.
    #[inline(never)]
    fn list_candidates<const N: usize, const CORNERS: bool>(&mut self) -> usize {
        let super::search::Store { machine, labels, batch, candidates, log, .. } = &mut *self.store;
        let (board, model) = (self.board, self.job.model);
        let (cells, corners, mut count) = (&board.cells[..], model.level.moves().corners, 0);
        let offsets: [u32; N] = std::array::from_fn(|direction| machine.offsets[direction]);
        candidates.resize(candidates.len().max(N * batch.len()), Entry::default());
        for (parent, entry) in (log.len() as u32 - batch.len() as u32..).zip(batch.iter()) {
            let (mode, position) = machine.plane.split(entry.state);
            let (own, via) = (cells[position as usize], parent << DIRECTION_BITS);
            let room: &mut [Entry<W>; N] = (&mut candidates[count..count + N]).try_into().expect("it has N items");
            if own == SLOW {
                room[0] = Entry { state: entry.state, via: via | ANY_CHOICE, cost: W::truncated(ASK_STEPPER) };
                count += 1;
                continue;
            }
            let mut around = offsets.map(|offset| cells[position.wrapping_add(offset) as usize]);
            for diagonal in (1..8).step_by(2).filter(|_| CORNERS) {
                let walls = u8::from(around[diagonal - 1] == WALL) + u8::from(around[(diagonal + 1) % 8] == WALL);
                around[diagonal] = std::hint::select_unpredictable(walls > corners, WALL, around[diagonal]);
            }
            let (row, mut filled) = (machine.edges[machine.row(board, mode, own)..].as_chunks::<N>().0, 0);
            for direction in 0..N {
                let edge = row[usize::from(around[direction])][direction];
                let (state, mut cost) = (entry.state.wrapping_add(edge.delta), entry.cost + edge.price);
                if W::IS_WIDE && !board.cell_costs.is_empty() {
                    let tile_cost = board.cell_costs[position.wrapping_add(offsets[direction]) as usize];
                    cost = cost + W::truncated(board.units.nearest(tile_cost * self.factors[direction]));
                }
                room[filled] = Entry { state, via: via | direction as u32, cost };
                filled += usize::from((cost < labels.get(state)) | (cost.into() % 2 == 1));
            }
            count += filled;
        }
        count
    }

    /// Writes the labels of some candidates, up to the first with an odd cost, whose place it returns.
    #[inline]
    fn commit(&mut self, places: std::ops::Range<usize>) -> Option<usize> {
        let super::search::Store { labels, candidates, improved, .. } = &mut *self.store;
        let (room, mut filled, mut special) = (improved.room(places.len()), 0, None);
        for (place, &candidate) in places.clone().zip(&candidates[places]) {
            if candidate.cost.into() % 2 == 1 {
                special = Some(place);
                break;
            }
            let label = labels.get_mut(candidate.state);
            room[filled] = candidate;
            filled += usize::from(candidate.cost < *label);
            *label = candidate.cost.min(*label);
        }
        improved.len += filled;
        special
    }

    #[inline]
    pub(super) fn offer(&mut self, candidate: Entry<W>) {
        let label = self.store.labels.get_mut(candidate.state);
        if candidate.cost < *label {
            *label = candidate.cost;
            self.store.improved.push(candidate);
        }
    }

    /// Handles a candidate with an odd cost. It leaves `improved` as it would be had the edge been known already.
    #[inline]
    fn follow(&mut self, candidate: Entry<W>) -> Result<(), Overflow> {
        let (store, board) = (&mut *self.store, self.board);
        let parent = store.batch[(candidate.via >> DIRECTION_BITS) as usize + store.batch.len() - store.log.len()];
        let (from, direction) = (store.machine.plane.split(parent.state), candidate.direction());
        if candidate.state != parent.state {
            return self.slide(parent, candidate);
        }
        if direction == ANY_CHOICE as usize {
            let index = self.job.model.grid().index(board.layout.cell(from.1)) as u32;
            let wait = store.machine.choices.last().copied().filter(|&choice| choice == WAIT);
            let mut choices = self.job.model.topology.choices(index).chain(wait);
            return choices.try_for_each(|choice| self.ask_stepper(parent, candidate.via, choice));
        }
        let slot = store.machine.slot(board, from, direction);
        if store.machine.edges[slot].price.into() == UNKNOWN && store.machine.edges[slot].delta == 0 {
            store.machine.fill(&mut self.stepper, board, from, direction)?;
            store.labels.cover(store.machine.modes.len() * board.layout.len);
        }
        let (edge, choice) = (store.machine.edges[slot], store.machine.choices[direction]);
        let tile_cost = board.cell_costs.get(from.1.wrapping_add(store.machine.offsets[direction]) as usize);
        let tile_units = tile_cost.map_or(0, |cost| board.units.nearest(cost * self.factors[direction]));
        let cost = parent.cost + edge.price + W::truncated(tile_units);
        let candidate = Entry { state: parent.state.wrapping_add(edge.delta), cost, ..candidate };
        match (edge.price.into() % 2, edge.delta) {
            (0, _) => self.offer(candidate),
            (_, 0) => self.ask_stepper(parent, candidate.via, choice)?,
            _ => self.slide(parent, candidate)?,
        }
        Ok(())
    }

    /// Follows the slide from the cell that a candidate has stepped into.
    #[inline]
    fn slide(&mut self, parent: Entry<W>, candidate: Entry<W>) -> Result<(), Overflow> {
        let (board, machine) = (self.board, &mut self.store.machine);
        let corners = if self.job.has(Feature::Diagonals) { self.job.model.level.moves().corners } else { 2 };
        let ((mut mode, mut position), mut direction) = (machine.plane.split(candidate.state), candidate.direction());
        for hops in 0.. {
            match board.classes[usize::from(board.cells[position as usize])].slide {
                NO_SLIDE => break,
                SLIDES_AHEAD => {}
                toward => direction = toward.into(),
            }
            if corners < 2 && board.cuts_corner(position, direction, corners) {
                break;
            }
            let mut hop = machine.hops[machine.slot(board, (mode, position), direction)];
            if hop == HOP_UNKNOWN {
                hop = machine.fill_hop(&mut self.stepper, board, (mode, position), direction)?;
                self.store.labels.cover(machine.modes.len() * board.layout.len);
            }
            match hop {
                HOP_RESTS => break,
                HOP_DIES => return Ok(()),
                _ if hop == HOP_ASK_STEPPER || hops == LONGEST_SLIDE => {
                    let choice = machine.choices[candidate.direction()];
                    return self.ask_stepper(parent, candidate.via, choice);
                }
                _ => (mode, position) = (hop, position.wrapping_add(machine.offsets[direction])),
            }
        }
        let state = mode * machine.plane.value + position;
        self.offer(Entry { state, cost: W::truncated(candidate.cost.into() - 1), ..candidate });
        Ok(())
    }

    #[inline(never)]
    fn ask_stepper(&mut self, parent: Entry<W>, via: u32, choice: Choice) -> Result<(), Overflow> {
        let (machine, board) = (&mut self.store.machine, self.board);
        if let Some((action, state)) =
            machine.act(&mut self.stepper, board, machine.plane.split(parent.state), choice)?
        {
            let cost = parent.cost + W::truncated(machine.units(board, action.price)?);
            self.store.labels.cover(machine.modes.len() * board.layout.len);
            self.offer(Entry { state, via: via | ANY_CHOICE, cost });
        }
        Ok(())
    }
}
