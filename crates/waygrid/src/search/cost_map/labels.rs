//! A cost and a choice for each position, in small pages that are made when first written.

use rustc_hash::FxHashMap;

use crate::error::{Error, Limit, Result};
use crate::model::{Choice, WAIT};

const PAGE: usize = 64;

/// A choice is held in a byte: a heading, this for a link, or [`WAIT`] for a source.
const LINK: u8 = 254;
pub(super) const MOST_HEADINGS: usize = LINK as usize;

#[derive(Debug)]
pub(super) struct Labels {
    /// For each page, where it begins in `costs`. The first there stands for all that have not been made.
    pages: Vec<u32>,
    /// Infinity where there is no label.
    costs: Vec<f64>,
    choices: Vec<u8>,
    links: FxHashMap<u32, Choice>,
    most_bytes: u64,
}

impl Labels {
    pub fn new(positions: usize, expects_all: bool, most_bytes: u64) -> Result<Self> {
        let (pages, links) = (vec![0; positions / PAGE], FxHashMap::default());
        let mut labels = Self { pages, costs: vec![f64::INFINITY; PAGE], choices: vec![0; PAGE], links, most_bytes };
        if expects_all {
            labels.admit(positions)?;
            labels.costs.reserve_exact(positions);
            labels.choices.reserve_exact(positions);
        }
        Ok(labels)
    }

    /// An error if so many slots are past the memory limit.
    pub fn admit(&self, slots: usize) -> Result<()> {
        let (bytes, most) = (slots as u64 * 9, self.most_bytes);
        if bytes <= most {
            return Ok(());
        }
        Err(Error::limit(Limit::Memory, format!("the field takes {bytes} bytes, past the memory limit of {most}")))
    }

    pub fn slots(&self) -> usize {
        self.costs.len()
    }

    #[inline(always)]
    pub fn slot(&self, position: u32) -> usize {
        self.pages[position as usize / PAGE] as usize + position as usize % PAGE
    }

    #[inline(always)]
    pub fn cost(&self, position: u32) -> f64 {
        self.costs[self.slot(position)]
    }

    /// `None` where there is no label.
    #[inline(always)]
    pub fn choice(&self, position: u32) -> Option<Choice> {
        self.cost(position).is_finite().then(|| match self.choices[self.slot(position)] {
            LINK => self.links[&position],
            choice => choice.into(),
        })
    }

    #[inline(always)]
    pub fn set(&mut self, position: u32, cost: f64, choice: Choice) {
        let mut slot = self.slot(position);
        if slot < PAGE {
            slot += self.add_page(position as usize / PAGE);
        }
        if choice > WAIT {
            self.links.insert(position, choice);
        }
        (self.costs[slot], self.choices[slot]) = (cost, u8::try_from(choice).unwrap_or(LINK));
    }

    #[inline(never)]
    fn add_page(&mut self, page: usize) -> usize {
        let first = self.costs.len();
        self.costs.extend([f64::INFINITY; PAGE]);
        self.choices.extend([0; PAGE]);
        self.pages[page] = first as u32;
        first
    }

    /// Those that have a label, in order.
    pub fn positions(&self) -> impl Iterator<Item = u32> {
        let made = (0..).step_by(PAGE).zip(&self.pages).filter(|&(_, &begins)| begins != 0);
        made.flat_map(|(first, _)| first..first + PAGE as u32).filter(|&position| self.cost(position).is_finite())
    }
}
