//! Times waygrid and its peers in turns, checks that they agree, and prints the table.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::memory;
use crate::settings::Settings;

pub type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A pass of a few milliseconds is at the mercy of the machine, so waygrid repeats it for this long.
const SHORTEST_TURN: Duration = Duration::from_millis(200);

/// One kind of work.
pub struct Row {
    /// What picks it on the command line.
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn(&Settings) -> Fallible,
}

/// A query's cost, or any number that both sides must agree on; `None` for no route.
pub type Answer = Option<f64>;

/// A peer's answer to the query with this number.
pub type Peer<'a> = &'a dyn Fn(usize) -> Answer;

/// A table with a line for each map.
pub struct Race<'a> {
    settings: &'a Settings,
    /// For each line, the speed-up without and with the set-up.
    ratios: Vec<[f64; 2]>,
}

impl<'a> Race<'a> {
    pub fn start(settings: &'a Settings) -> Self {
        println!("| map | peer, a query | waygrid, a query | speed-up | set-up | speed-up with set-up | memory |");
        println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
        Self { settings, ratios: Vec::new() }
    }

    /// Adds a line. Each pass calls `set_up` afresh and asks each query once. The fastest of the peers counts.
    pub fn heat<S>(
        &mut self,
        map: &str,
        queries: usize,
        set_up: impl Fn() -> S,
        ask: impl Fn(&S, usize) -> Answer,
        peers: &[Peer],
    ) -> Fallible {
        if !self.settings.wants_map(map) {
            return Ok(());
        }
        let peers = if self.settings.solo { &[] } else { peers };
        let (mut set_ups, mut ours, mut theirs) = (Vec::new(), Vec::new(), vec![Vec::new(); peers.len()]);
        for _ in 0..self.settings.rounds() {
            let (began, mut answers) = (Instant::now(), Vec::new());
            while answers.is_empty() || !self.settings.quick && began.elapsed() < SHORTEST_TURN {
                let solver = timed(&mut set_ups, &set_up);
                answers = timed(&mut ours, || (0..queries).map(|query| ask(&solver, query)).collect());
            }
            for (peer, times) in peers.iter().zip(&mut theirs) {
                let expected: Vec<_> = timed(times, || (0..queries).map(peer).collect());
                if let Some(query) = (0..queries).find(|&query| !agree(answers[query], expected[query])) {
                    let (ours, theirs) = (answers[query], expected[query]);
                    return Err(format!("{map}, query {query}: waygrid says {ours:?}, the peer {theirs:?}").into());
                }
            }
        }
        let bytes = memory::peak(|| {
            let solver = set_up();
            (0..queries).for_each(|query| _ = black_box(ask(&solver, query)));
        });
        let (set_up, ours) = (median(set_ups), median(ours));
        let theirs = theirs.into_iter().map(median).fold(f64::NAN, f64::min);
        let ratios = [theirs / ours, theirs / (ours + set_up)];
        println!(
            "| {map} | {} | {} | {} | {} | {} | {:.1} MB |",
            duration(theirs / queries as f64),
            duration(ours / queries as f64),
            multiple(ratios[0]),
            duration(set_up),
            multiple(ratios[1]),
            bytes as f64 / 1e6
        );
        self.ratios.push(ratios);
        Ok(())
    }

    /// Ends the table with the geometric means.
    pub fn finish(self) {
        if self.ratios.len() > 1 && !self.settings.solo {
            let log_sum = |column: usize| self.ratios.iter().map(|ratios| ratios[column].ln()).sum::<f64>();
            let [alone, in_all] = [0, 1].map(|column| multiple((log_sum(column) / self.ratios.len() as f64).exp()));
            println!("| geometric mean | | | **{alone}** | | {in_all} | |");
            println!("| least | | | {} | | | |", multiple(self.ratios.iter().map(|it| it[0]).fold(f64::NAN, f64::min)));
        }
    }
}

/// Does the work, and adds the seconds that it took to `times`.
pub fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = black_box(work());
    times.push(began.elapsed().as_secs_f64());
    result
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn agree(one: Answer, other: Answer) -> bool {
    one.zip(other).map_or(one == other, |(one, other)| (one - other).abs() <= 1e-9 * one.max(other))
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => figure(seconds, " s"),
        1e-3.. => figure(seconds * 1e3, " ms"),
        _ => figure(seconds * 1e6, " µs"),
    }
}

pub fn multiple(ratio: f64) -> String {
    figure(ratio, "x")
}

fn figure(number: f64, unit: &str) -> String {
    match number {
        100.0.. => format!("{number:.0}{unit}"),
        10.0.. => format!("{number:.1}{unit}"),
        0.0.. => format!("{number:.2}{unit}"),
        _ => "-".into(),
    }
}
