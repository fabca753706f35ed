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
BLOCK_VISITS = 32, 1;
/// Cells with a rule that a route may be expected to cross, for the level without them to be tried first.
    RARE_CELLS = 2, 64;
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
    /// How much of the time of a relaxed search, in percent, A* spends before it restarts with that heuristic.
    RESTART_PERCENT = 25, 0;
    /// Waypoints whose best order is tabled. The table doubles with each.
    TABLED_WAYPOINTS = 12, 1;
    /// A failed search labels the map's components once it has expanded one cell in so many.
    COMPONENTS_SHARE = 8, 64;
}

impl Threshold {
    #[cfg(not(test))]
    #[inline(always)]
    pub fn get(self) -> u64 {
        self.value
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
        static SCALED_DOWN: Cell<u64> = const { Cell::new(0) };
        /// A bit for each threshold whose comparison has been false, and one for each that has been true.
        pub(super) static SEEN: [Cell<u64>; 2] = const { [Cell::new(0), Cell::new(0)] };
    }

    impl Threshold {
        pub(super) fn bit(self) -> u64 {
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
        let [half, other] = [(); 2].map(|()| random.u64(..));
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
