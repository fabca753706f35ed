//! Eight-way search by vector sweeps over a band round the direct way, for maps too cluttered to jump on.
//!
//! Each step is priced by what it loses against the direct way, so a cell's label is the excess of the best way to it.
//! Sweeping the lines of the band up and down tries sixteen cells at once, until no label falls. Labels that cannot lead
//! to the goal within a limit are left out, so if the goal has a label then, no route is shorter.
//!
//! The square root of two is 577 / 408 here, which orders all excesses below 99 as the true lengths do.

use crate::bitmap::Lines;
use crate::lengths::{Point, STEPS, Style};
use crate::support::swar::ones;
use crate::support::vector::widest;
use crate::trip::{Found, Log, Stopped, Trip};
use crate::turns::AT_REST;

const STRAIGHT: i32 = 408;
const MOST_EXCESS: i32 = 98 * STRAIGHT;
const UNREACHED: u16 = u16::MAX;
/// The cells of a block.
const LANES: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// With a block before each line, and a line before and after them all.
    labels: Vec<u16>,
    /// For each line, a bit for each block that steps from the line before, along it, or from the line after may improve.
    stale: Vec<[u64; 3]>,
    /// What is still to be lost by having passed the goal's column, and by being beyond its diagonal.
    losses: [Vec<u16>; 2],
}

/// Points here have `x` along the lines, which run across the longer way to the goal.
struct Band<'a> {
    memory: &'a mut Memory,
    lines: &'a Lines,
    corners: u8,
    diagonal: i32,
    /// The first cell, and the blocks and lines from there on.
    origin: Point,
    blocks: usize,
    height: usize,
    goal: Point,
    /// 1 or -1 for each axis: the way to the goal.
    toward: Point,
    /// The greatest excess that is of use.
    limit: i32,
}

/// The length of a diagonal step, if whole numbers of this size order lengths truly.
fn diagonal(trip: &Trip) -> Option<i32> {
    let scaled = trip.lengths.prices[1] / trip.lengths.prices[0] * f64::from(STRAIGHT);
    let is_root_two = (scaled - std::f64::consts::SQRT_2 * f64::from(STRAIGHT)).abs() < 1e-9;
    (is_root_two || (scaled - scaled.round()).abs() < 1e-9 && (450.0..=750.0).contains(&scaled))
        .then_some(scaled.round() as i32)
}

pub(crate) fn search(trip: &Trip, memory: &mut Memory, log: &mut Log) -> Result<Found, Stopped> {
    let (Style::Eight { corners }, Some(diagonal)) = (trip.lengths.style, diagonal(trip)) else {
        return Ok(Found::Unknown);
    };
    let is_upright = (trip.goal.y - trip.start.y).abs() >= (trip.goal.x - trip.start.x).abs();
    let turned = |at: Point| if is_upright { at } else { Point { x: at.y, y: at.x } };
    let (start, goal, [width, height]) =
        (turned(trip.start), turned(trip.goal), trip.bitmap.size.map(|side| side as i32));
    let (size, lines) =
        (turned(Point { x: width, y: height }), if is_upright { &trip.bitmap.rows } else { trip.bitmap.columns() });
    let toward = Point { x: if goal.x < start.x { -1 } else { 1 }, y: if goal.y < start.y { -1 } else { 1 } };
    let mut limit = ((goal.y - start.y).abs() / 8 + 8).min(98) * STRAIGHT;
    loop {
        let margin = Point { x: limit / (2 * (diagonal - STRAIGHT)) + 1, y: limit / (2 * STRAIGHT) + 1 };
        let origin = Point { x: (start.x.min(goal.x) - margin.x).max(0), y: (start.y.min(goal.y) - margin.y).max(0) };
        let end = Point {
            x: (start.x.max(goal.x) + margin.x + 1).min(size.x),
            y: (start.y.max(goal.y) + margin.y + 1).min(size.y),
        };
        let (blocks, height) = (((end.x - origin.x) as usize).div_ceil(LANES), (end.y - origin.y) as usize);
        if blocks * height > trip.tuning.band_blocks {
            return Ok(Found::Unknown);
        }
        let mut band = Band { memory, lines, corners, diagonal, origin, blocks, height, goal, toward, limit };
        band.reset(start);
        let mut work = widest(
            #[inline(always)]
            || band.follow_straight_line(start),
        );
        while band.memory.stale.iter().any(|&stale| stale != [0; 3]) && band.limit >= 0 {
            let done = widest(
                #[inline(always)]
                || band.sweep(),
            );
            log.expand(done as u64)?;
            work += done;
            if work > trip.tuning.band_passes.saturating_mul(blocks * height) {
                return Ok(Found::Unknown);
            }
        }
        if band.memory.labels[band.index(goal)] != UNREACHED {
            return Ok(band.trace(trip, turned, log.trail));
        }
        if limit == MOST_EXCESS {
            return Ok(Found::Unknown);
        }
        limit = MOST_EXCESS.min(3 * limit);
    }
}

impl Band<'_> {
    #[inline(always)]
    fn stride(&self) -> usize {
        (self.blocks + 1) * LANES
    }

    #[inline(always)]
    fn index(&self, at: Point) -> usize {
        (at.y - self.origin.y + 1) as usize * self.stride() + (at.x - self.origin.x + LANES as i32) as usize
    }

    /// What a step loses.
    #[inline(always)]
    fn price(&self, dx: i32, dy: i32) -> u16 {
        let length = if dx * dy == 0 { STRAIGHT } else { self.diagonal };
        (length - dy * self.toward.y * STRAIGHT - dx * self.toward.x * (self.diagonal - STRAIGHT)) as u16
    }

    fn reset(&mut self, start: Point) {
        let (len, first, height) = (self.stride() * (self.height + 2) + LANES, self.index(start), self.height as i32);
        let (aside, along) =
            (i32::from(self.price(-self.toward.x, self.toward.y)), i32::from(self.price(self.toward.x, 0)));
        let Memory { labels, stale, losses } = &mut *self.memory;
        labels.clear();
        labels.resize(len, UNREACHED);
        labels[first] = 0;
        stale.clear();
        stale.resize(self.height + 2, [0; 3]);
        let beyond = |x: i32| (self.origin.x + x - self.goal.x) * self.toward.x;
        let (width, clamped) = ((self.blocks * LANES) as i32, |loss: i32| loss.clamp(0, UNREACHED.into()) as u16);
        losses.iter_mut().for_each(Vec::clear);
        losses[0].extend((0..width).map(|x| clamped(beyond(x) * aside)));
        losses[1].extend((-height..width + height).map(|x| clamped(-beyond(x) * along)));
        let block = 1u64 << ((start.x - self.origin.x) as usize / LANES % 64);
        self.outdate((start.y - self.origin.y) as usize, block | block.rotate_left(1) | block.rotate_right(1));
    }

    /// Notes that labels have fallen in or beside some blocks of a line. Beyond 64 blocks, bits are shared.
    #[inline(always)]
    fn outdate(&mut self, line: usize, near: u64) {
        let stale = &mut self.memory.stale;
        stale[line + 2][0] |= if line + 1 < self.height { near } else { 0 };
        stale[line + 1][1] |= near;
        stale[line][2] |= if line > 0 { near } else { 0 };
    }

    /// Looks for any route close to the straight line, to bring the limit down. Returns how many blocks it worked on.
    #[inline(always)]
    fn follow_straight_line(&mut self, start: Point) -> usize {
        let (lines, mut work) = ((self.goal.y - start.y).abs(), 0);
        let slope = (i64::from(self.goal.x - start.x) << 16) / i64::from(lines.max(1));
        for nth in 0..=lines {
            let x = start.x - self.origin.x + ((slope * i64::from(nth)) >> 16) as i32;
            let (line, near) =
                ((start.y - self.origin.y + nth * self.toward.y) as usize, 3u64.rotate_left(((x - 8) >> 4) as u32));
            work += self.step_into::<false>(line, self.toward.y, near) + self.step_into::<true>(line, 0, near);
        }
        self.tighten();
        work
    }

    /// Only a way that beats the goal's label is of use.
    #[inline(always)]
    fn tighten(&mut self) {
        self.limit = self.limit.min(i32::from(self.memory.labels[self.index(self.goal)]) - 1);
    }

    /// Goes over the lines towards the goal and back. Returns how many blocks it worked on.
    #[inline(always)]
    fn sweep(&mut self) -> usize {
        let mut work = 0;
        for dy in [self.toward.y, -self.toward.y] {
            for nth in 0..self.height {
                let line = if dy > 0 { nth } else { self.height - 1 - nth };
                work += self.step_into::<false>(line, dy, u64::MAX);
                work += self.step_into::<true>(line, 0, u64::MAX);
            }
            self.tighten();
        }
        work
    }

    /// Tries the steps that go `dy` lines on into the stale blocks among some of a line.
    #[inline(always)]
    fn step_into<const ALONG: bool>(&mut self, line: usize, dy: i32, among: u64) -> usize {
        let stale = self.memory.stale[line + 1][(1 - dy) as usize] & among;
        self.memory.stale[line + 1][(1 - dy) as usize] ^= stale;
        let y = self.origin.y + line as i32;
        let left = (self.goal.y - y) * self.toward.y;
        let limit = self.limit;
        if stale == 0 || limit < 2 * STRAIGHT * (-left).max(0) {
            return 0;
        }
        let (prices, row) =
            ([self.price(-1, dy), self.price(0, dy), self.price(1, dy)], self.index(Point { y, ..self.origin }));
        let (source, position) =
            (row.wrapping_add_signed(-dy as isize * self.stride() as isize), self.lines.position(self.origin.x, y));
        let (shut, other_line) = (&self.lines.shut, self.lines.position(self.origin.x, y - dy));
        let (Memory { labels, losses, .. }, mut fallen, mut work) = (&mut *self.memory, 0, 0);
        let diagonals = &losses[1][(self.height as i32 + left * self.toward.x) as usize..];
        for group in (0..self.blocks).step_by(64) {
            for block in ones(stale).map(|bit| group + bit).take_while(|&block| block < self.blocks) {
                let first = block * LANES;
                let (walls, beside) = (shut.peek(position + first as u32 - 1), shut.peek(other_line + first as u32));
                let cuts = |other: u64| [beside | other, beside & other, 0][usize::from(self.corners)] as u16;
                let (from, barred) =
                    (&labels[source + first - 1..][..LANES + 2], [cuts(walls >> 2), cuts(walls), (walls >> 1) as u16]);
                let (own, past, beyond) =
                    (&labels[row + first..][..LANES], &losses[0][first..][..LANES], &diagonals[first..][..LANES]);
                let (mut least, mut any) = ([0; LANES], 0);
                for lane in 0..LANES {
                    let mask = |bits: u16| if bits & LANE_BITS[lane] == 0 { 0 } else { UNREACHED };
                    let (west, east) = (from[lane + 2].saturating_add(prices[0]), from[lane].saturating_add(prices[2]));
                    let offered = match ALONG {
                        true => west.min(east),
                        false => (west | mask(barred[0]))
                            .min(east | mask(barred[1]))
                            .min(from[lane + 1].saturating_add(prices[1])),
                    } | mask(barred[2]);
                    let is_of_use = offered.saturating_add(past[lane].max(beyond[lane])) <= limit as u16;
                    least[lane] = own[lane].min(if is_of_use { offered } else { UNREACHED });
                    any |= least[lane] ^ own[lane];
                }
                let ends = u64::from(least[0] != own[0]) | u64::from(least[LANES - 1] != own[LANES - 1]) << 2;
                labels[row + first..][..LANES].copy_from_slice(&least);
                fallen |= (ends | u64::from(any != 0) << 1).rotate_left(block as u32 + 63);
                work += 1;
            }
        }
        self.outdate(line, fallen);
        work
    }

    /// Follows falling labels from the goal, going straight on where it can.
    fn trace(&self, trip: &Trip, turned: impl Fn(Point) -> Point, trail: &mut Vec<Point>) -> Found {
        let (mut at, mut heading) = (trip.goal, AT_REST);
        while at != trip.start {
            let (open, label) = (trip.bitmap.ways(at, AT_REST), self.memory.labels[self.index(turned(at))]);
            let leads_back = |&way: &usize| {
                let step = turned(Point { x: STEPS[way].0, y: STEPS[way].1 });
                open >> way & 1 == 1
                    && self.memory.labels[self.index(turned(at.moved(way, 1)))]
                        .saturating_add(self.price(-step.x, -step.y))
                        <= label
            };
            let Some(way) = [0, 1, 7, 2, 6, 3, 5, 4].into_iter().map(|turn| (heading + turn) % 8).find(leads_back)
            else {
                return Found::Unknown;
            };
            if way != heading {
                trail.push(at);
            }
            (at, heading) = (at.moved(way, 1), way);
        }
        trail.push(at);
        Found::Route
    }
}

const LANE_BITS: [u16; LANES] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
