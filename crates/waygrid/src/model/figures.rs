//! The part of a state that moves apart from one walker and its crates: a team's walkers, chasers, and pressed buttons.
//!
//! It is a list of words: a bit for each button, each chaser's cell, and two words for each walker. Buttons are read
//! anew only when an action ends, so that all through the next they are as they were when it began.

use std::ops::Range;

use super::interner::Interner;
use super::level_model::Model;
use super::topology::Heading;
use crate::level::Cell;

/// One walker of a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    /// Its own cell, or where it left the board.
    pub at: Cell,
    pub heading: Heading,
    pub run: u32,
    /// As an inventory holds it.
    pub color: u32,
    pub is_gone: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Figures {
    lists: Interner,
    /// Where the chasers are in a list.
    chasers: Range<usize>,
    draft: Vec<u64>,
    /// The team of the state that was last [loaded](super::Stepper::load), as far as an action has moved it since.
    pub members: Vec<Member>,
    /// The walker for which expressions are read; `None` for a chaser.
    pub actor: Option<usize>,
}

impl Figures {
    /// Forgets all lists. List 0 then has the chasers where they start, no button pressed, and no walkers.
    pub fn reset(&mut self, model: &Model) {
        if !model.has_figures() {
            return self.chasers = 0..0;
        }
        let (buttons, chasers) = (model.level.parts().buttons.len().div_ceil(64), model.level.chasers());
        (self.chasers, self.actor) = (buttons..buttons + chasers.len(), None);
        self.members.clear();
        self.lists.clear();
        self.draft.clear();
        self.draft.resize(buttons, 0);
        self.draft.extend(chasers.iter().map(|chaser| model.grid().index(chaser.at) as u64));
        self.lists.intern(&self.draft);
    }

    pub fn bytes(&self) -> usize {
        self.lists.bytes()
    }

    pub fn is_pressed(&self, list: u32, button: u32) -> bool {
        self.chasers.start > 0 && self.lists.get(list)[button as usize / 64] >> (button % 64) & 1 == 1
    }

    /// The index of each chaser's cell.
    pub fn chasers(&self, list: u32) -> &[u64] {
        if self.chasers.is_empty() { &[] } else { &self.lists.get(list)[self.chasers.clone()] }
    }

    /// The walkers of a list. That of walker 0 has only its colour and whether it is gone: the rest is in the state.
    pub fn listed(&self, model: &Model, list: u32) -> impl Iterator<Item = Member> {
        self.lists.get(list)[self.chasers.end..].chunks_exact(2).map(|words| Member {
            at: model.grid().cell(words[0] as u32 as usize),
            run: (words[0] >> 32) as u32,
            heading: words[1] as Heading,
            is_gone: words[1] >> 8 & 1 == 1,
            color: (words[1] >> 32) as u32,
        })
    }

    /// Makes the walkers of a list the [members](Self::members).
    pub fn load(&mut self, model: &Model, list: u32) {
        let mut members = std::mem::take(&mut self.members);
        members.clear();
        members.extend(self.listed(model, list));
        self.members = members;
    }

    /// The number of the list that has the [members](Self::members), these chasers, and the buttons on these cells.
    pub fn store(&mut self, model: &Model, chasers: &[u64], pressing: impl Iterator<Item = u32>) -> u32 {
        self.draft.clear();
        self.draft.resize(self.chasers.start, 0);
        for &button in pressing.filter_map(|cell| model.fixtures.buttons.get(&cell)) {
            self.draft[button as usize / 64] |= 1 << (button % 64);
        }
        self.draft.extend_from_slice(chasers);
        for (number, member) in self.members.iter().enumerate() {
            let carried = u64::from(member.color) << 32 | u64::from(member.is_gone) << 8;
            let place = u64::from(member.run) << 32 | model.grid().index(member.at) as u64;
            self.draft.extend(if number == 0 { [0, carried] } else { [place, carried | u64::from(member.heading)] });
        }
        self.lists.intern(&self.draft)
    }
}
