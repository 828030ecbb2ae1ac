//! Timing whole processes, in alternation.

use std::fmt;
use std::process::{Command, Output};
use std::time::Instant;

use crate::support::transcript;

/// One run of one contestant, which checks its own result and returns a measurement.
pub type Run<'a> = Box<dyn Fn() -> f64 + 'a>;

pub fn timed(command: &mut Command) -> (f64, Output) {
    let began = Instant::now();
    let output = command.output().unwrap();
    (began.elapsed().as_secs_f64(), output)
}

/// The seconds that a command takes to succeed and print `expected`.
pub fn seconds(command: &mut Command, expected: &str) -> f64 {
    let (seconds, output) = timed(command);
    assert!(
        output.status.success() && output.stdout == expected.as_bytes() && output.stderr.is_empty(),
        "{}",
        transcript(&output)
    );
    seconds
}

/// A number of rounds, times the factor in `ROUNDS`.
pub fn scaled(rounds: usize) -> usize {
    let scale: f64 = std::env::var("ROUNDS").map_or(1.0, |scale| scale.parse().unwrap());
    (rounds as f64 * scale).ceil() as usize
}

/// Each contestant's measurements. The order turns with each round, and a first round only warms up.
pub fn samples(rounds: usize, contestants: &[Run]) -> Vec<Vec<f64>> {
    let mut samples = vec![Vec::new(); contestants.len()];
    for round in 0..=scaled(rounds) {
        for index in (0..contestants.len()).map(|turn| (turn + round) % contestants.len()) {
            let sample = contestants[index]();
            samples[index].extend((round > 0).then_some(sample));
        }
    }
    samples
}

pub fn medians(rounds: usize, contestants: &[Run]) -> Vec<f64> {
    samples(rounds, contestants).into_iter().map(median).collect()
}

/// A geometric mean, with two standard errors as its spread.
#[derive(Clone, Copy)]
pub struct Ratio {
    logarithm: f64,
    variance: f64,
}

impl Ratio {
    /// Over the rounds, each of which has given one number for each side.
    pub fn of(numerators: &[f64], denominators: &[f64]) -> Self {
        let logarithms = Vec::from_iter(
            numerators.iter().zip(denominators).map(|(one, other)| (one / other).ln()),
        );
        let count = logarithms.len() as f64;
        let logarithm = logarithms.iter().sum::<f64>() / count;
        let squares: f64 = logarithms.iter().map(|one| (one - logarithm).powi(2)).sum();
        Self { logarithm, variance: squares / (count - 1.0) / count }
    }

    /// Over several programs.
    pub fn mean(ratios: &[Self]) -> Self {
        let count = ratios.len() as f64;
        Self {
            logarithm: ratios.iter().map(|one| one.logarithm).sum::<f64>() / count,
            variance: ratios.iter().map(|one| one.variance).sum::<f64>() / (count * count),
        }
    }

    pub fn value(self) -> f64 {
        self.logarithm.exp()
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.2} ±{:.2}", self.value(), 2.0 * self.variance.sqrt() * self.value())
    }
}

/// Prints a row of a table in Markdown.
pub fn print_row(labels: &[&dyn fmt::Display], cells: &[impl fmt::Display]) {
    let texts = labels.iter().map(ToString::to_string).chain(cells.iter().map(ToString::to_string));
    println!("| {} |", Vec::from_iter(texts).join(" | "));
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    (samples[(samples.len() - 1) / 2] + samples[samples.len() / 2]) / 2.0
}

/// The same command under GNU time, which adds the peak memory in KiB to stderr.
pub fn with_peak_memory(command: &Command) -> (f64, Output) {
    let mut time = Command::new("/usr/bin/time");
    time.args(["-q", "-f", "\n%M"]).arg(command.get_program()).args(command.get_args()).env_clear();
    time.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let output = time.current_dir(command.get_current_dir().unwrap()).output().unwrap();
    (String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse().unwrap(), output)
}
