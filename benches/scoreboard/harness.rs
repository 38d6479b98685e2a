//! Alternating timed runs, after a check that all sides give one answer.

use std::hint::black_box;
use std::time::Instant;

/// A side's name, and its work, which gives the answer or a checksum of it.
pub type Side<'a> = (&'a str, &'a dyn Fn() -> u64);

/// Short jobs are repeated until a sample takes this many seconds.
const SAMPLE: f64 = 0.01;

/// A side is sampled until it has had this many seconds, or `ROUNDS` samples. Its best one counts.
const PATIENCE: f64 = 1.5;
const ROUNDS: usize = 7;

pub struct Table {
    filters: Vec<String>,
}

impl Table {
    pub fn from_args() -> Self {
        println!("| Work | moveset | Peers | Ratio |\n|---|--:|---|--:|");
        Self { filters: std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect() }
    }

    fn wants(&self, name: &str) -> bool {
        let matches = |filter: &String| {
            name.contains(filter) && (!name.starts_with("long") || filter.starts_with("long"))
        };
        self.filters.iter().any(matches) || self.filters.is_empty() && !name.starts_with("long")
    }

    /// Prints a row, and gives how many times faster we are than each peer.
    pub fn row(&mut self, name: &str, ours: &dyn Fn() -> u64, peers: &[Side]) -> Vec<f64> {
        if !self.wants(name) {
            return Vec::new();
        }
        let sides: Vec<Side> =
            [("moveset", ours)].into_iter().chain(peers.iter().copied()).collect();
        let (mut best, mut spent, mut expected) = (Vec::new(), Vec::new(), None);
        for (side, work) in &sides {
            let started = Instant::now();
            let answer = work();
            best.push(started.elapsed().as_secs_f64());
            spent.push(started.elapsed().as_secs_f64());
            assert_eq!(answer, *expected.get_or_insert(answer), "{side} disagrees on {name}");
        }
        for _ in 0..ROUNDS {
            for (((_, work), best), spent) in
                sides.iter().zip(&mut best).zip(&mut spent).filter(|(_, spent)| **spent < PATIENCE)
            {
                let (repeats, started) = ((SAMPLE / *best).ceil(), Instant::now());
                (0..repeats as u64).for_each(|_| _ = black_box(work()));
                *best = best.min(started.elapsed().as_secs_f64() / repeats);
                *spent += started.elapsed().as_secs_f64();
            }
        }
        let ratios: Vec<f64> = best[1..].iter().map(|peer| peer / best[0]).collect();
        let times: Vec<String> = peers
            .iter()
            .zip(&best[1..])
            .map(|((peer, _), &time)| format!("{peer} {}", duration(time)))
            .collect();
        println!("| {name} | {} | {} | {} |", duration(best[0]), times.join("; "), list(&ratios));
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
