//! Every number that chooses between two ways of getting the same answer, with the measurement that set it.
//!
//! Most of these are far beyond a level that the referee can solve by brute force. So each has a second, small value,
//! which the property tests switch on at random, and a test fails unless each threshold is seen from both sides.

/// A limit on some count, which [`is_exceeded_by`](Self::is_exceeded_by) tests.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threshold {
    value: u64,
    #[cfg(test)]
    scaled_down: u64,
    #[cfg(test)]
    name: Name,
}

macro_rules! thresholds {
    ($($(#[$doc:meta])* $name:ident = $value:expr, $scaled_down:expr;)*) => {
        $(
            $(#[$doc])*
            pub(crate) const $name: Threshold = Threshold {
                value: $value,
                #[cfg(test)]
                scaled_down: $scaled_down,
                #[cfg(test)]
                name: Name::$name,
            };
        )*

        #[cfg(test)]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, Debug)]
        enum Name {
            $($name,)*
        }

        #[cfg(test)]
        const ALL: &[Threshold] = &[$($name),*];
    };
}

// Each line gives the value, and then the value that tests scale it down to.
thresholds! {
    // Several pieces.
    /// Keys that are expanded together. Their successors then stay in the first cache, and tracing a route is quick.
    KEYS_AT_ONCE = 256, 2;
    /// Keys that a batch must have on average for the search to go deepest first. A batch costs as much as a dozen keys.
    FAIR_BATCH = 48, 1;
    /// Times the size of the hash table of keys that a bit for every state may take. Its pages are made as they are used.
    BITMAP_RATIO = 16, 0;
    /// Bytes up to which that bitmap has a bit for every key, even those that are no state. Ranking takes a third longer.
    SPARSE_BITMAP_BYTES = 1 << 23, 0;

    // Costs, boards and the planner.
    /// Different costs that the palette holds before they move to a plane. Each takes one of the 256 classes of a board.
    PALETTE_COSTS = 128, 1;
    /// Classes on a board. A cell whose class does not fit a byte is left to the stepper.
    CLASSES = 255, 3;
    /// Cells that may undercut the cheapest common tile before the geometric heuristic gives up on them.
    SHORTCUT_CELLS = 64, 1;
    /// Bits of a typical route's cost, in units, that a 32-bit label is trusted with.
    NARROW_BITS = 29, 3;
    /// Cells of the map for each square of the distance to the goal. Beyond this a goal is near, and a kernel that
    /// passes over the whole map loses to one that does not.
    NEAR_GOAL_AREA = 16, 1;
    /// The same for the search from both ends, which has labels in pages for a near goal.
    PAGED_LABELS_AREA = 64, 1;
    /// Positions that are painted in about a microsecond, which is less than keeping track of those touched takes.
    SMALL_MAP_CELLS = 2048, 0;
    /// A search cleans its labels one by one until it has touched one in so many. Filling is that much faster a cell.
    TRACKED_SHARE = 16, 1;
    /// Times the cheapest price that a typical one may be, for a field to use buckets as wide as the cheapest.
    BUCKET_SPREAD = 32, 1;
    /// Expansions for each label after which a search is taken to be going round in its buckets, and hands over.
    REEXPANSIONS = 4, 0;
    /// Visits to each block, on average, after which the search by blocks hands over. Two or three are usual.
    BLOCK_VISITS = 32, 0;
    /// Blocks for each square of the distance to the goal, in blocks, after which it does too. Up to two are usual.
    BLOCKS_REACHED = 32, 0;
    /// Cells for each of the cheapest, up to which an eight-way trip is searched from both ends and not by blocks. With
    /// two that is 1.5 times as fast, and with nine half as fast.
    CELLS_PER_CHEAPEST = 4, 1;
    /// Cells to the goal up to which blocks are taken all the same, as they need no board.
    BLOCKS_SPAN = 96, 2;
    /// Cells with a rule that a route may be expected to cross, for the level without them to be tried first.
    RARE_CELLS = 2, 0;
    /// Ticks times cells up to which the tick is a part of the table-driven search's mode.
    TIMED_STATES = 1 << 25, 64;
    /// Bytes of a transition table that are kept for the next query.
    KEPT_TABLE_BYTES = 1 << 24, 1 << 10;
    /// Cells of a slide that the transition table follows. The stepper remembers longer ones, and sees endless ones.
    SLIDE_CELLS = 64, 1;
    /// States for each cell after which a level with a wide resource goes to the general search, which drops the
    /// walkers with less to spend.
    RESOURCE_STATES = 8, 0;
    /// States for each cell after which a timed search checks that there is a route with the dangers lifted.
    TIMELESS_CHECK_STATES = 16, 0;
    /// How much of the time of a relaxed search, in percent, A* spends before it restarts with that heuristic. At 100,
    /// mixed levels take 15% longer.
    RESTART_PERCENT = 25, 0;
    /// Waypoints whose best order is tabled. The table doubles with each.
    TABLED_WAYPOINTS = 12, 1;
    /// A failed search labels the map's components once it has expanded one cell in so many.
    COMPONENTS_SHARE = 8, 64;

    // The stepper.
    /// Targets that are tested one by one, and not by a table of distances.
    FEW_TARGETS = 8, 1;
    /// Cells of a throw that are walked one by one, which needs no table.
    SHORT_THROW = 16, 1;
    /// Hops of a chain that are quicker to repeat than to remember.
    SHORT_CHAIN = 7, 0;
    /// One cell in two to this power remembers how a chain of hops ends.
    CHECKPOINT_BITS = 4, 1;
    /// Values of a variable up to which dominance does not pay.
    FEW_VALUES = 16, 1;
    /// Walkers with fewer charges that one walker marks as dominated, for each ability.
    FEWER_CHARGES = 3, 1;
    /// Cells for each lasting blast from which writing each is faster than widening the whole map.
    CELLS_PER_STRIKE = 64, 4;
    /// The last closing tick that is tabled in two bytes. It leaves room for the marks of a flood.
    SHORT_TICKS = u16::MAX as u64 - 513, 8;
    /// Columns up to which a row is not padded. With a stride near a power of two, a column would share a few cache sets.
    UNPADDED_COLUMNS = 199, 4;

    // The general search.
    /// Cells for each label of a short trial before `wavefront`.
    CELLS_PER_TRIAL_LABEL = 256, 1 << 20;
    /// Ticks within which dangers must repeat to be left to `astar`.
    SHORT_PERIOD = 16, 1;
    /// With a longer period, `astar` takes over once there is a label for every so many pairs of a cell and a tick.
    TIMED_STATES_PER_LABEL = 4, 64;
    /// Labels on a cell that a new one is compared with.
    LIST_LENGTH = 4, 1;
    /// Periods before the last one-off event from which trips among blinking cells are limited.
    MANY_PERIODS = 4, 0;
    /// Ticks at which a blocked step is tried at once. Most blocks last a tick or two, and a longer one is queued.
    DEPARTURES_AT_ONCE = 4, 1;
    /// Entries in the table of each cell's cost to each plate.
    PLATE_TABLE_ENTRIES = 1 << 24, 16;

    // Floods and sweeps.
    /// Bytes of labels that stay in the processor's cache, and so gain nothing from prefetching.
    CACHED_BYTES = 1 << 20, 64;
    /// Cells with other rules among which `throw-flood` is still tried. It takes a third of the time of `astar`.
    EXCEPTION_CELLS = 8, 0;
    /// Ticks ahead that `intervals` queues a departure, so that a ring of 64 buckets holds every key.
    RETRY_TICKS = 60, 1;
    /// Labels for each cell after which `intervals` hands over, as it does not fold time.
    INTERVALS_PER_CELL = 4, 0;
    /// How often `sweep` may work on each block, on average.
    SWEEP_PASSES = 100, 4;
    /// Words that `wavefront` works on before it hands over.
    WAVEFRONT_WORK = 1 << 26, 128;
    /// Inventories for which it keeps a set of cells.
    WAVEFRONT_SETS = 256, 1;
    /// Words of bitmaps that it draws the dangers in.
    BITMAP_WORDS = 1 << 24, 64;
    /// Words of a bitmap for each danger from which following the dangers one by one is faster.
    WORDS_PER_DANGER = 8, 64;
    /// Cells for each danger from which safe intervals beat `wavefront`.
    CELLS_PER_DANGER = 32, 2;
    /// Cells for each square of the distance to the goal from which its pass over the bits does not pay.
    WAVEFRONT_NEAR_AREA = 256, 1;

    // Maps of only walls.
    /// A goal this close is first looked for within twice the distance, which scans no long lines.
    NEAR_CELLS = 12, 2;
    /// With a bend for every so many cells, jumps are no faster than steps, and their memory nears 16 bytes a cell.
    CELLS_PER_BEND = 10, 2;
    /// Components are found once a search has taken this percentage of the time that finding them does.
    COMPONENTS_PERCENT = 100, 5;
    /// The same for a search that has run out of cells, as such a query tends to be asked again.
    EXHAUSTED_PERCENT = 6, 0;
    /// Blocks of sixteen cells in the band that an eight-way sweep covers.
    BAND_BLOCKS = 1 << 19, 4;
    /// How often each of them may be worked on, on average.
    BAND_PASSES = 16, 1;
    /// Joined cells from which hub labels are built only if trial searches are slow. On fewer, preparing is quick.
    TRIAL_CELLS = 1 << 15, 0;
    /// Work for each cell, in about nanoseconds, after which building hub labels is given up.
    HUB_WORK_PER_CELL = 1500, 0;

    // Analyses.
    /// Passes over the states in the quick proof that there is no softlock.
    QUICK_PASSES = 6, 1;
    /// Labels for each cell after which a field asks an easier level how many cells there are to reach.
    FIELD_LABELS_PER_CELL = 2, 0;
    /// Cells for each square of a range from which it is flooded from the goal, with no pass over the map.
    SMALL_RANGE_AREA = 8, 0;
    /// Steps of a range up to which its window is read whole and searched unsorted. A longer one begins with half that.
    SHORT_RANGE = 16, 1;
    /// Cells of a window for each that may be reached, beyond which reading it takes longer than a search on the board.
    WINDOW_CELLS_PER_REACHED = 16, 0;
}

impl Threshold {
    #[cfg(not(test))]
    #[inline(always)]
    pub fn get(self) -> u64 {
        self.value
    }

    /// The value of one that is a size or a number of rounds. Tests count it as crossed once they have used both values.
    #[inline(always)]
    pub fn size(self) -> u64 {
        self.compared(self.get() == self.value);
        self.get()
    }

    #[inline(always)]
    pub fn is_exceeded_by(self, count: u64) -> bool {
        self.compared(count > self.get())
    }

    /// Whether `count` is more than this for each of `items`.
    #[inline(always)]
    pub fn is_exceeded_per(self, count: u64, items: u64) -> bool {
        self.compared(count > self.get().saturating_mul(items))
    }

    /// Passes on the result of any other comparison with [`get`](Self::get), so that tests can count it.
    #[inline(always)]
    pub fn compared(self, result: bool) -> bool {
        #[cfg(test)]
        scaling::SEEN.with(|seen| seen[usize::from(result)].update(|bits| bits | self.bit()));
        result
    }
}

#[cfg(test)]
pub(crate) mod scaling {
    use std::cell::Cell;

    use super::{ALL, Threshold};

    thread_local! {
        /// A bit for each threshold that has its small value.
        static SCALED_DOWN: Cell<u128> = const { Cell::new(0) };
        /// A bit for each threshold whose comparison has been false, and one for each that has been true.
        pub(super) static SEEN: [Cell<u128>; 2] = const { [Cell::new(0), Cell::new(0)] };
    }

    impl Threshold {
        pub(super) fn bit(self) -> u128 {
            1 << self.name as u64
        }

        pub fn get(self) -> u64 {
            if SCALED_DOWN.get() & self.bit() == 0 { self.value } else { self.scaled_down }
        }
    }

    /// Scales down, on this thread, none, a quarter or a half of the thresholds, as a seed picks. All at once would hide
    /// most paths behind the first.
    pub fn scale_down(seed: u64) {
        let mut random = fastrand::Rng::with_seed(!seed);
        let [half, other] = [(); 2].map(|()| random.u128(..));
        SCALED_DOWN.set([0, half & other, half, half][random.usize(..4)]);
    }

    pub fn scale_down_only(thresholds: &[Threshold]) {
        SCALED_DOWN.set(thresholds.iter().map(|it| it.bit()).sum());
    }

    /// The thresholds that this thread has not seen from both sides.
    pub fn never_crossed() -> Vec<String> {
        let crossed = SEEN.with(|seen| seen[0].get() & seen[1].get());
        ALL.iter().filter(|it| crossed & it.bit() == 0).map(|it| format!("{:?}", it.name)).collect()
    }
}
