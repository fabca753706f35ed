//! What the walker carries: keys, colour, charges and cooldowns. Each combination that a search meets gets a
//! number, and the changes between numbers are remembered, so any amount of state costs four bytes a label.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::compiled::Compiled;
use super::rulebook::Rulebook;
use crate::level::Walker;
use crate::query::Task;
use crate::reuse::Reuse;

/// A number given by [`Kits`].
pub(crate) type Kit = u32;

/// How a cell is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    /// By a step, which takes a tick and uses the ability that the tile needs.
    Step,
    TimedHop,
    /// At the start, or by a hop that takes no time.
    Instant,
}

/// A kit is `stride` words: the key bits, the colour plus one, then charges used and cooldown left for each ability.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kits {
    key_words: usize,
    stride: usize,
    /// The keys that a door or the goal asks for. Others are never recorded.
    wanted: Vec<u64>,
    words: Vec<u64>,
    /// For each kit: the kit with the same keys and nothing else, and whether a cooldown is running.
    summaries: Vec<(Kit, bool)>,
    by_hash: FxHashMap<u64, Kit>,
    changes: FxHashMap<(Kit, u32, Entry), Kit>,
    draft: Vec<u64>,
}

impl Kits {
    /// Forgets all kits, and returns the one that the task's walker brings.
    pub fn reset(&mut self, map: &Compiled, task: &Task) -> Kit {
        let rules = &map.rules;
        self.key_words = rules.keys.len().div_ceil(64);
        self.stride = self.key_words + 1 + 2 * rules.abilities.len();
        self.words.clear();
        self.summaries.clear();
        self.by_hash.reuse();
        self.changes.reuse();
        self.wanted.clear();
        self.wanted.resize(self.key_words, 0);
        let doors = rules.kinds.iter().filter_map(|kind| kind.door).take(if map.facts.doors { usize::MAX } else { 0 });
        for key in doors.chain(task.keys.iter().filter_map(|name| rules.keys.find(name))) {
            self.wanted[key as usize / 64] |= 1 << (key % 64);
        }
        self.of_walker(rules, task.walker)
    }

    pub fn of_walker(&mut self, rules: &Rulebook, walker: &Walker) -> Kit {
        self.draft.clear();
        self.draft.resize(self.stride, 0);
        walker.keys.iter().filter_map(|name| rules.keys.find(name)).for_each(|key| self.gain(key));
        if let Some(name) = walker.color.as_ref().filter(|_| rules.colors.len() > 0) {
            self.draft[self.key_words] = rules.colors.find(name).map_or(u64::MAX, |color| u64::from(color) + 1);
        }
        for (number, ability) in (0..).zip(&rules.abilities) {
            let (name, slot) = (rules.ability_names.name(number), self.slot(number));
            self.draft[slot] = walker.charges.get(name).zip(ability.charges).map_or(0, |(left, full)| full - left);
            self.draft[slot + 1] = walker.cooldowns.get(name).copied().unwrap_or(0);
        }
        self.intern()
    }

    pub fn len(&self) -> usize {
        self.summaries.len()
    }

    pub fn bytes(&self) -> usize {
        self.words.len() * 8 + self.by_hash.capacity() * 25 + self.changes.capacity() * 17
    }

    /// How many keys make a difference.
    pub fn wanted_keys(&self) -> u32 {
        self.wanted.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn words(&self, kit: Kit) -> &[u64] {
        &self.words[kit as usize * self.stride..][..self.stride]
    }

    #[inline]
    fn slot(&self, ability: u32) -> usize {
        self.key_words + 1 + 2 * ability as usize
    }

    #[inline]
    pub fn holds(&self, kit: Kit, key: u32) -> bool {
        self.words(kit)[key as usize / 64] >> (key % 64) & 1 == 1
    }

    /// Equal for two kits just when their keys are.
    #[inline]
    pub fn key_ring(&self, kit: Kit) -> Kit {
        self.summaries[kit as usize].0
    }

    #[inline]
    pub fn is_cooling(&self, kit: Kit) -> bool {
        self.summaries[kit as usize].1
    }

    /// Whether stepping onto a colour is a change of colour.
    #[inline]
    pub fn clashes(&self, kit: Kit, color: u32) -> bool {
        let own = self.words(kit)[self.key_words];
        own != 0 && own != u64::from(color) + 1
    }

    /// The ticks until a step may use an ability; `None` if it has no charge left.
    #[inline]
    pub fn ready_in(&self, rules: &Rulebook, kit: Kit, ability: u32) -> Option<u64> {
        let (words, slot) = (self.words(kit), self.slot(ability));
        rules.abilities[ability as usize].charges.is_none_or(|full| words[slot] < full).then(|| words[slot + 1])
    }

    /// If `one` has all the keys and charges of `other` and no longer cooldowns: whether its colour may cost it a
    /// change that `other` is spared.
    #[inline]
    pub fn covers(&self, one: Kit, other: Kit) -> Option<bool> {
        if one == other {
            return Some(false);
        }
        let (one, other, color) = (self.words(one), self.words(other), self.key_words);
        let has_keys = one[..color].iter().zip(other).all(|(one, other)| other & !one == 0);
        let has_abilities = one[color + 1..].iter().zip(&other[color + 1..]).all(|(one, other)| one <= other);
        (has_keys && has_abilities).then(|| one[color] != 0 && one[color] != other[color])
    }

    /// The kit after entering a tile.
    #[inline]
    pub fn entered(&mut self, rules: &Rulebook, kit: Kit, tile: u32, entry: Entry) -> Kit {
        let kind = if rules.kind(tile).changes_kit { rules.kind_index(tile) } else { 0 };
        if kind == 0 && (entry == Entry::Instant || !self.is_cooling(kit)) {
            return kit;
        }
        self.changes.get(&(kit, kind, entry)).copied().unwrap_or_else(|| self.work_out(rules, kit, kind, entry))
    }

    fn work_out(&mut self, rules: &Rulebook, kit: Kit, kind_index: u32, entry: Entry) -> Kit {
        let kind = &rules.kinds[kind_index as usize];
        self.draft_cooled(kit, u64::from(entry != Entry::Instant));
        if let Some(number) = kind.needs.filter(|_| entry == Entry::Step) {
            let (ability, slot) = (&rules.abilities[number as usize], self.slot(number));
            self.draft[slot] += u64::from(ability.charges.is_some());
            self.draft[slot + 1] = ability.cooldown;
        }
        if let Some(color) = kind.color {
            self.draft[self.key_words] = u64::from(color) + 1;
        }
        if let Some(key) = kind.key {
            self.gain(key);
        }
        if let Some(key) = kind.drop {
            self.draft[key as usize / 64] &= !(1 << (key % 64));
        }
        if let Some(slot) = kind.refills.map(|ability| self.slot(ability)) {
            self.draft[slot] = 0;
        }
        let after = self.intern();
        self.changes.insert((kit, kind_index, entry), after);
        after
    }

    /// The kit after waiting.
    #[inline]
    pub fn cooled(&mut self, kit: Kit, ticks: u64) -> Kit {
        if ticks == 0 || !self.is_cooling(kit) {
            return kit;
        }
        self.draft_cooled(kit, ticks);
        self.intern()
    }

    fn draft_cooled(&mut self, kit: Kit, ticks: u64) {
        self.draft.copy_from_slice(&self.words[kit as usize * self.stride..][..self.stride]);
        for cooldown in self.draft.iter_mut().skip(self.key_words + 2).step_by(2) {
            *cooldown = cooldown.saturating_sub(ticks);
        }
    }

    fn gain(&mut self, key: u32) {
        self.draft[key as usize / 64] |= self.wanted[key as usize / 64] & 1 << (key % 64);
    }

    /// The number here of a kit that `other` numbered for the same level and goal, if it has been met.
    pub fn find(&self, other: &Self, kit: Kit) -> Option<Kit> {
        self.look_up(other.words(kit)).ok()
    }

    /// The kit with these words, or else the free place for it in `by_hash`.
    fn look_up(&self, words: &[u64]) -> Result<Kit, u64> {
        let mut hash = FxBuildHasher.hash_one(words);
        while let Some(&kit) = self.by_hash.get(&hash) {
            if self.words(kit) == words {
                return Ok(kit);
            }
            hash = hash.wrapping_add(1);
        }
        Err(hash)
    }

    /// The number of the kit in `draft`, which is left changed.
    fn intern(&mut self) -> Kit {
        let hash = match self.look_up(&self.draft) {
            Ok(kit) => return kit,
            Err(hash) => hash,
        };
        let kit = self.len() as Kit;
        let cooling = self.draft.iter().skip(self.key_words + 2).step_by(2).any(|&cooldown| cooldown > 0);
        self.by_hash.insert(hash, kit);
        self.words.extend_from_slice(&self.draft);
        self.summaries.push((kit, cooling));
        if self.draft[self.key_words..].iter().any(|&word| word != 0) {
            self.draft[self.key_words..].fill(0);
            self.summaries[kit as usize].0 = self.intern();
        }
        kit
    }
}
