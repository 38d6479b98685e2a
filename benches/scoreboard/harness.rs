//! Alternating timed runs, after a check that all sides give one answer.

use std::hint::black_box;
use std::time::Instant;

/// A side's name, and its work, which gives the answer or a checksum of it.
pub type Side<'a> = (&'a str, &'a dyn Fn() -> u64);

/// Short jobs are repeated until a sample takes this many seconds.
const SAMPLE: f64 = 0.01;

/// A side is sampled until it has had this many seconds, or `ROUNDS` samples. Its best one counts.
const SECONDS_A_SIDE: f64 = 1.5;
const ROUNDS: usize = 7;

/// Of several calls for one job, a long one that takes this many times the fastest is run only once.
const OUT_OF_THE_RUNNING: f64 = 2.0;

pub struct Table {
    filters: Vec<String>,
}

impl Table {
    pub fn from_args() -> Self {
        println!("| Work | moveset | Peers | Ratio |\n|---|--:|---|--:|");
        Self { filters: std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect() }
    }

    pub fn wants(&self, name: &str) -> bool {
        let matches = |filter: &String| {
            name.contains(filter) && (!name.starts_with("long") || filter.starts_with("long"))
        };
        self.filters.iter().any(matches) || self.filters.is_empty() && !name.starts_with("long")
    }

    /// Runs an untimed `check` of the answers of the row `name`, if that is wanted.
    pub fn check(&self, name: &str, check: impl FnOnce() -> bool) {
        assert!(!self.wants(name) || check(), "wrong answer on {name}");
    }

    /// Prints a row, and gives how many times faster we are than each peer.
    pub fn row(&mut self, name: &str, ours: &dyn Fn() -> u64, peers: &[Side]) -> Vec<f64> {
        self.row_against_best(name, ours, peers, &[])
    }

    /// As [`row`](Self::row), with one more peer: the fastest of `calls`.
    pub fn row_against_best(
        &mut self,
        name: &str,
        ours: &dyn Fn() -> u64,
        peers: &[Side],
        calls: &[Side],
    ) -> Vec<f64> {
        if !self.wants(name) {
            return Vec::new();
        }
        let sides = [&[("moveset", ours)], peers, calls].concat();
        let first_call = 1 + peers.len();
        let times = best_times(name, &sides, first_call);
        let peer_times = times[1..first_call].iter().copied().chain(least(&times[first_call..]));
        let ratios: Vec<f64> = peer_times.map(|time| time / times[0]).collect();
        let entry = |((side, _), &time): (&Side, _)| format!("{side} {}", duration(time));
        let mut entries: Vec<String> = sides.iter().zip(&times).map(entry).collect();
        if !calls.is_empty() {
            let of_calls = entries.split_off(first_call).join(", ");
            entries.push(format!("best of {of_calls}"));
        }
        let peers = entries[1..].join("; ");
        println!("| {name} | {} | {peers} | {} |", duration(times[0]), list(&ratios));
        ratios
    }

    /// Prints the geometric means of several rows' ratios.
    pub fn mean(&self, name: &str, rows: &[Vec<f64>]) {
        if !rows.is_empty() && rows.iter().all(|row| !row.is_empty()) {
            let mean = |peer: usize| {
                (rows.iter().map(|row| row[peer].ln()).sum::<f64>() / rows.len() as f64).exp()
            };
            println!(
                "| **{name}, geometric mean** | | | **{}** |",
                list(&Vec::from_iter((0..rows[0].len()).map(mean)))
            );
        }
    }
}

/// Each side's best time. Those from `first_call` on compete to be one peer.
fn best_times(name: &str, sides: &[Side], first_call: usize) -> Vec<f64> {
    let mut best = Vec::new();
    let mut expected = None;
    for (side, work) in sides {
        let started = Instant::now();
        let answer = work();
        best.push(started.elapsed().as_secs_f64());
        assert_eq!(answer, *expected.get_or_insert(answer), "{side} disagrees on {name}");
    }
    let mut spent = best.clone();
    let fastest_call = least(&best[first_call..]).unwrap_or(f64::INFINITY);
    let hopeless = (OUT_OF_THE_RUNNING * fastest_call).max(10.0 * SAMPLE);
    for _ in 0..ROUNDS {
        for (side, (_, work)) in sides.iter().enumerate() {
            if spent[side] >= SECONDS_A_SIDE || side >= first_call && best[side] > hopeless {
                continue;
            }
            let repeats = (SAMPLE / best[side]).ceil();
            let started = Instant::now();
            (0..repeats as u64).for_each(|_| _ = black_box(work()));
            let elapsed = started.elapsed().as_secs_f64();
            best[side] = best[side].min(elapsed / repeats);
            spent[side] += elapsed;
        }
    }
    best
}

fn least(times: &[f64]) -> Option<f64> {
    times.iter().copied().reduce(f64::min)
}

fn three_figures(value: f64) -> String {
    format!("{value:.*}", 2 - value.log10().clamp(0.0, 2.0) as usize)
}

fn list(ratios: &[f64]) -> String {
    ratios.iter().map(|&ratio| three_figures(ratio) + "×").collect::<Vec<_>>().join("; ")
}

fn duration(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")]
        .into_iter()
        .find(|(scale, _)| seconds * scale >= 1.0)
        .unwrap_or((1e9, "ns"));
    format!("{} {unit}", three_figures(seconds * scale))
}
