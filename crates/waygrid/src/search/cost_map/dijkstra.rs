//! Dijkstra's algorithm on the board's positions, forwards or backwards.

use super::CostMap;
use crate::error::Result;
use crate::model::{Choice, Feature, Features, NO_HEADING, State, Stepper, StepperMemory};
use crate::search::board::{Board, SLOW, WALL};
use crate::search::frontier::Frontier;
use crate::search::job::Job;
use crate::search::meter::Meter;
use crate::search::radix::RadixQueue;

/// Fractional costs that differ by less than this share of themselves differ only by rounding.
const ROUNDING: f64 = 1e-14;

/// A bit for each diagonal among eight steps.
const DIAGONALS: u8 = 0b1010_1010;

/// Gives out labels that are final, as a position and the bits of a cost.
enum Queue {
    /// No step stays within a bucket. The number is the buckets in a cost of 1.
    Buckets(Frontier<(u32, u64)>, f64),
    /// Where some steps cost next to nothing.
    Sorted(Box<RadixQueue>),
}

pub(super) struct Dijkstra<'a> {
    pub job: &'a Job<'a>,
    pub board: &'a Board,
    pub map: &'a mut CostMap,
    /// A label gives way only to a cost below this share of it.
    pub margin: f64,
    stepper: Stepper<'a>,
    walker: State,
    queue: Queue,
    /// By class, what entering it costs at least; infinity if nobody can stand there.
    class_costs: [f64; 256],
    /// For each of the topology's steps, the factor on a tile's cost.
    factors: Vec<f64>,
}

impl<'a> Dijkstra<'a> {
    pub fn new(
        job: &'a Job<'a>,
        board: &'a Board,
        map: &'a mut CostMap,
        memory: &'a mut StepperMemory,
    ) -> Result<Self> {
        let model = job.model;
        let stepper = Stepper::new(model, job.schedule()?, &job.task, memory);
        let inventory = stepper.inventories.of_walker(model, job.task.walker);
        let mut class_costs = [f64::INFINITY; 256];
        for (cost, class) in class_costs.iter_mut().zip(&board.classes) {
            let kind = model.rules.kind(class.terrain);
            *cost = if kind.wall || kind.deadly { f64::INFINITY } else { class.terrain.cost };
        }
        class_costs[usize::from(SLOW)] = 0.0;
        let least = model.least_price();
        let queue = if least > 0.0 && board.typical_cost <= 32.0 * least && model.costs.most <= 1e6 * least {
            let mut frontier = Frontier::default();
            frontier.reset(1);
            Queue::Buckets(frontier, least.recip())
        } else {
            let mut queue = Box::<RadixQueue>::default();
            queue.reset(true);
            Queue::Sorted(queue)
        };
        Ok(Self {
            job,
            board,
            map,
            margin: if job.has(Feature::Fractions) { 1.0 - ROUNDING } else { 1.0 },
            walker: stepper.state(0, inventory, NO_HEADING, 0),
            stepper,
            queue,
            class_costs,
            factors: model.topology.steps.iter().map(|&heading| model.factor(heading)).collect(),
        })
    }

    #[inline(always)]
    pub fn offer(&mut self, position: u32, cost: f64, choice: Choice) {
        if cost < self.map.labels.cost(position) * self.margin && cost <= self.map.ceiling {
            self.map.labels.set(position, cost, choice);
            match &mut self.queue {
                Queue::Buckets(frontier, scale) => {
                    frontier.push(((cost * *scale) as i64 as u64).min(1 << 62), (position, cost.to_bits()));
                }
                Queue::Sorted(queue) => queue.push(cost, position),
            }
        }
    }

    pub fn run<const BACKWARDS: bool>(&mut self, meter: &mut Meter) -> Result<()> {
        let mut batch = Vec::new();
        loop {
            batch.clear();
            match &mut self.queue {
                Queue::Buckets(frontier, _) => {
                    frontier.least().into_iter().for_each(|_| frontier.take(u32::MAX, &mut batch))
                }
                Queue::Sorted(queue) => batch.extend(queue.pop().map(|(cost, position)| (position, cost.to_bits()))),
            }
            if batch.is_empty() {
                return Ok(());
            }
            if self.map.ceiling < f64::INFINITY {
                self.map.labels.admit(self.map.labels.slots())?;
            }
            batch.retain(|&(position, cost)| self.map.labels.cost(position).to_bits() == cost);
            meter.expand(batch.len() as u64)?;
            let settled = batch.iter().map(|&(position, cost)| (position, f64::from_bits(cost)));
            match self.board.offsets.len() {
                4 => settled.for_each(|(position, cost)| self.expand::<BACKWARDS, 4>(position, cost)),
                6 => settled.for_each(|(position, cost)| self.expand::<BACKWARDS, 6>(position, cost)),
                8 => settled.for_each(|(position, cost)| self.expand::<BACKWARDS, 8>(position, cost)),
                _ => settled.for_each(|(position, cost)| self.expand_slowly::<BACKWARDS>(position, cost)),
            }
        }
    }

    /// For a topology of `N` steps. A first pass with no branches finds the few that may lower a label.
    #[inline(always)]
    fn expand<const BACKWARDS: bool, const N: usize>(&mut self, position: u32, cost: f64) {
        let (board, model) = (self.board, self.job.model);
        if board.cells[position as usize] == SLOW || BACKWARDS && self.map.links_into.contains_key(&position) {
            return self.expand_slowly::<BACKWARDS>(position, cost);
        }
        let (offsets, factors) = (&board.offsets[..N], &self.factors[..N]);
        let beyond = |nth: usize| {
            if BACKWARDS { position.wrapping_sub(offsets[nth]) } else { position.wrapping_add(offsets[nth]) }
        };
        let (own_cost, mut promising, mut walls) = (self.tile_cost(position), 0u8, 0u8);
        for (nth, other) in (0..N).map(beyond).enumerate() {
            let other_cost = self.tile_cost(other);
            let least = cost + if BACKWARDS { own_cost } else { other_cost } * factors[nth];
            promising |=
                u8::from((least < self.map.labels.cost(other) * self.margin) & (other_cost < f64::INFINITY)) << nth;
            walls |= u8::from(board.cells[other as usize] == WALL) << nth;
        }
        if N == 8 && model.has(Feature::Diagonals) && model.level.moves().corners == 0 {
            promising &= !((walls.rotate_left(1) | walls.rotate_right(1)) & DIAGONALS);
        }
        while promising != 0 {
            let nth = promising.trailing_zeros() as usize;
            let (from, to) = if BACKWARDS { (beyond(nth), position) } else { (position, beyond(nth)) };
            if let Some(price) = self.step_price(from, to, nth) {
                self.offer(beyond(nth), cost + price, model.topology.steps[nth].into());
            }
            promising &= promising - 1;
        }
    }

    #[inline(never)]
    fn expand_slowly<const BACKWARDS: bool>(&mut self, position: u32, cost: f64) {
        if !BACKWARDS {
            return self.for_each_successor(position, |this, to, choice, price| this.offer(to, cost + price, choice));
        }
        self.for_each_predecessor(position, |this, from, choice| {
            if cost < this.map.labels.cost(from)
                && let Some((_, price)) = this.ask_stepper(from, choice)
            {
                this.offer(from, cost + price, choice);
            }
        });
    }

    /// Exact unless the position's class is [`SLOW`], and then a lower bound.
    #[inline(always)]
    fn tile_cost(&self, position: u32) -> f64 {
        let own = self.board.cell_costs.get(position as usize).copied().unwrap_or(0.0);
        self.class_costs[usize::from(self.board.cells[position as usize])] + own
    }

    pub fn can_stand(&mut self, position: u32) -> bool {
        match self.board.cells[position as usize] {
            SLOW => self.stepper.start(self.board.layout.cell(position), 0).is_some(),
            _ => self.tile_cost(position) < f64::INFINITY,
        }
    }

    /// The price of the topology's `nth` step, if it is allowed. Neither end is a wall or pit by its class.
    #[inline(always)]
    fn step_price(&mut self, from: u32, to: u32, nth: usize) -> Option<f64> {
        let (board, model) = (self.board, self.job.model);
        let ([left, entered], heading) = ([from, to].map(|it| board.cells[it as usize]), model.topology.steps[nth]);
        if left == SLOW || entered == SLOW {
            return self.ask_stepper(from, heading.into()).map(|(_, price)| price);
        }
        let kind = |class: u8| model.rules.kind(board.classes[usize::from(class)].terrain);
        let is_barred = model.has(Feature::Diagonals) && board.cuts_corner(from, nth, model.level.moves().corners)
            || model.has_any(Features::of(&[Feature::OneWay, Feature::Heights]))
                && !model.connects(kind(left), kind(entered), heading);
        (!is_barred).then(|| self.tile_cost(to) * self.factors[nth])
    }

    /// Where a choice leads and its price, if the walker can stand on `from` and make it.
    #[inline(never)]
    fn ask_stepper(&mut self, from: u32, choice: Choice) -> Option<(u32, f64)> {
        let (layout, grid) = (self.board.layout, self.job.model.grid());
        let at = self.can_stand(from).then(|| layout.cell(from))?;
        let action = self.stepper.step(at, State { cell: grid.index(at) as u32, ..self.walker }, choice)?;
        Some((layout.position(action.rest), action.price))
    }

    /// Calls `visit` with the end, the choice and the price of each move from where the walker can stand.
    #[inline]
    pub fn for_each_successor(&mut self, from: u32, mut visit: impl FnMut(&mut Self, u32, Choice, f64)) {
        let (board, model) = (self.board, self.job.model);
        if board.cells[from as usize] == SLOW {
            for choice in model.topology.choices(model.grid().index(board.layout.cell(from)) as u32) {
                self.ask_stepper(from, choice).into_iter().for_each(|(to, price)| visit(self, to, choice, price));
            }
            return;
        }
        for (nth, to) in board.offsets.iter().map(|&offset| from.wrapping_add(offset)).enumerate() {
            if self.tile_cost(to) < f64::INFINITY
                && let Some(price) = self.step_price(from, to, nth)
            {
                visit(self, to, model.topology.steps[nth].into(), price);
            }
        }
    }

    /// Calls `visit` with the beginning and the choice of each step or link that points at a position of the map, allowed
    /// or not. A beginning may be on the border.
    #[inline]
    pub fn for_each_predecessor(&mut self, to: u32, mut visit: impl FnMut(&mut Self, u32, Choice)) {
        let (board, topology) = (self.board, &self.job.model.topology);

        for (&heading, &offset) in topology.steps.iter().zip(&board.offsets) {
            let from = match self.job.has(Feature::Wrapping) {
                true => topology.behind(board.layout.cell(to), heading).map(|cell| board.layout.position(cell)),
                false => Some(to.wrapping_sub(offset)),
            };
            from.into_iter().for_each(|from| visit(self, from, heading.into()));
        }
        for (from, choice) in self.map.links_into.get(&to).cloned().unwrap_or_default() {
            visit(self, from, choice);
        }
    }
}
