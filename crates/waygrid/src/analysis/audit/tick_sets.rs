//! A set of ticks for each node, 64 to a word, and fixed points of rules that look one action ahead.

use std::collections::VecDeque;

use crate::analysis::graph::{Calendar, Edge, Edges, NodeId, StateGraph};
use crate::error::Result;
use crate::search::Meter;

/// Which tick each bit of a set stands for. A set goes on for 63 ticks after they start to repeat, so that any 64 ticks
/// in a row can be read side by side.
#[derive(Clone, Copy)]
pub(super) struct Timeline {
    calendar: Calendar,
    /// The tick of the first bit.
    first: u64,
    pub words: usize,
}

impl Timeline {
    /// An error if the graph's sets would be past a limit.
    pub fn new(graph: &StateGraph, calendar: Calendar) -> Result<Self> {
        let first = calendar.fold(graph.job.task.tick).min(calendar.settled);
        let words = usize::try_from(((calendar.end() - first).min(1 << 40) + 63).div_ceil(64)).unwrap_or(usize::MAX);
        let exposed = graph.actions().iter().filter(|action| !action.exposures.is_empty()).count();
        let all_words = words.saturating_mul(graph.index.len() + exposed);
        graph.check_size(all_words / 4, all_words.saturating_mul(25))?;
        Ok(Self { calendar, first, words })
    }

    pub fn tick(self, word: usize) -> u64 {
        self.first + 64 * word as u64
    }

    /// The ticks of a word that pass a test.
    pub fn mask(self, word: usize, test: impl Fn(u64) -> bool) -> u64 {
        (0..64).fold(0, |mask, bit| mask | u64::from(test(self.tick(word) + bit)) << bit)
    }

    /// The ticks of a word that come before `end`.
    #[inline]
    pub fn before(self, word: usize, end: u64) -> u64 {
        let ticks = end.saturating_sub(self.tick(word));
        if ticks >= 64 { u64::MAX } else { (1 << ticks) - 1 }
    }

    /// The first of the 64 bits that stand for a word's ticks, so many ticks later.
    #[inline]
    fn later(self, word: usize, ticks: u64) -> usize {
        let tick = self.tick(word) + ticks;
        ((if tick <= self.tick(self.words - 1) { tick } else { self.calendar.fold(tick) }) - self.first) as usize
    }

    /// Calls `visit` with each word that, so many ticks [later](Self::later), overlaps this one.
    #[inline]
    fn for_each_earlier(self, word: usize, ticks: u64, mut visit: impl FnMut(usize)) {
        if self.words == 1 {
            return visit(0);
        }
        let [least, most] = [ticks / 64, ticks.div_ceil(64)].map(|words| words.min(self.words as u64) as usize);
        let first_folded = self.words.saturating_sub(most);
        (word.saturating_sub(most)..(word + 1).saturating_sub(least).min(first_folded)).for_each(&mut visit);
        (first_folded..self.words).filter(|&it| self.later(it, ticks).abs_diff(64 * word) < 64).for_each(visit);
    }
}

pub(super) struct TickSets {
    timeline: Timeline,
    /// Node by node.
    words: Vec<u64>,
}

impl TickSets {
    pub fn new(timeline: Timeline, graph: &StateGraph, mut word: impl FnMut(NodeId, usize) -> u64) -> Self {
        let mut words = Vec::with_capacity(graph.index.len() * timeline.words);
        graph.nodes().for_each(|node| words.extend((0..timeline.words).map(|nth| word(node, nth))));
        Self { timeline, words }
    }

    #[inline]
    pub fn word(&self, node: NodeId, word: usize) -> u64 {
        self.words[node as usize * self.timeline.words + word]
    }

    pub fn contains(&self, node: NodeId, tick: u64) -> bool {
        let bit = (self.timeline.calendar.fold(tick) - self.timeline.first) as usize;
        self.word(node, bit / 64) >> (bit % 64) & 1 == 1
    }

    pub fn earliest(&self, node: NodeId) -> Option<u64> {
        let word = (0..self.timeline.words).find(|&word| self.word(node, word) != 0)?;
        Some(self.timeline.tick(word) + u64::from(self.word(node, word).trailing_zeros()))
    }

    /// The ticks of a word at which an action of so many ticks ends on a node at a tick of its set.
    #[inline]
    fn after(&self, node: NodeId, word: usize, ticks: u64) -> u64 {
        let bit = self.timeline.later(word, ticks);
        match bit % 64 {
            0 => self.word(node, bit / 64),
            shift => self.word(node, bit / 64) >> shift | self.word(node, bit / 64 + 1) << (64 - shift),
        }
    }
}

/// A graph whose edges are open at some ticks.
pub(super) struct TimedEdges<'a> {
    graph: &'a StateGraph<'a>,
    timeline: Timeline,
    reversed: Edges,
    /// By action, the ticks at which it is survived; empty if only its deadline decides.
    survived: Vec<Vec<u64>>,
}

impl<'a> TimedEdges<'a> {
    pub fn new(graph: &'a StateGraph<'a>, timeline: Timeline, meter: &mut Meter) -> Result<Self> {
        let mut survived = Vec::new();
        for action in graph.actions() {
            let words = if action.exposures.is_empty() { 0 } else { timeline.words };
            meter.expand(64 * words as u64)?;
            survived.push((0..words).map(|word| timeline.mask(word, |tick| graph.survives(action, tick))).collect());
        }
        Ok(Self { graph, timeline, reversed: graph.edges.reversed(), survived })
    }

    /// The ticks of a word at which some action from a node is survived and ends in `sets`.
    #[inline]
    pub fn leading_into(&self, sets: &TickSets, node: NodeId, word: usize) -> u64 {
        let by_edge = |edge: &Edge| {
            let action = self.graph.action(edge.action);
            let survived = self.survived[edge.action as usize].get(word).copied();
            survived.unwrap_or_else(|| self.timeline.before(word, action.deadline))
                & sets.after(edge.to, word, action.ticks)
        };
        self.graph.edges.of(node).iter().map(by_edge).fold(0, |all, ticks| all | ticks)
    }

    /// Applies a rule until no word changes. The rule gives a word its new value, and only adds ticks or only removes
    /// them. It cannot change a word that is `final_word`, nor one that is empty and leads only to empty ones.
    pub fn settle(
        &self,
        sets: &mut TickSets,
        final_word: u64,
        rule: impl Fn(&TickSets, NodeId, usize) -> u64,
        meter: &mut Meter,
    ) -> Result<()> {
        let (words, mut is_queued) = (self.timeline.words, vec![false; sets.words.len()]);
        // Each entry says whether the word is new to its predecessors even if the rule leaves it as it is.
        let mut queue = VecDeque::new();
        for (word, node) in (0..words).rev().flat_map(|word| self.graph.nodes().map(move |node| (word, node))) {
            if sets.word(node, word) != 0 {
                is_queued[node as usize * words + word] = true;
                queue.push_back((node, word as u32, true));
            }
        }
        while let Some((node, word, is_new)) = queue.pop_front() {
            meter.expand(1)?;
            let (place, value) = (node as usize * words + word as usize, rule(sets, node, word as usize));
            is_queued[place] = false;
            if std::mem::replace(&mut sets.words[place], value) == value && !is_new {
                continue;
            }
            for edge in self.reversed.of(node) {
                self.timeline.for_each_earlier(word as usize, self.graph.action(edge.action).ticks, |earlier| {
                    let place = edge.to as usize * words + earlier;
                    if sets.words[place] != final_word && !std::mem::replace(&mut is_queued[place], true) {
                        queue.push_back((edge.to, earlier as u32, false));
                    }
                });
            }
        }
        Ok(())
    }
}
