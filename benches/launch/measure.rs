//! Timing whole processes, in alternation.

use std::fmt;
use std::process::{Command, Output};
use std::time::Instant;

use crate::support::transcript;

pub const LATE_PROFILING_IS_ON: &str = "Late profiling: on\n";
pub const ARCHIVE_IS_USED: &str = "Start-up cache: using";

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

pub fn cores() -> usize {
    std::thread::available_parallelism().unwrap().get()
}

pub fn rounds_factor() -> f64 {
    let factor = std::env::var("ROUNDS").ok().filter(|factor| !factor.is_empty());
    factor.map_or(1.0, |factor| factor.parse().expect("ROUNDS is a number"))
}

/// A number of rounds, times the factor in `ROUNDS`.
pub fn scaled(rounds: usize) -> usize {
    (rounds as f64 * rounds_factor()).ceil() as usize
}

/// Without this check, a feature that is off would be published as costing nothing.
pub fn require_in_trace(mut command: Command, lines: &[&str]) {
    let trace = transcript(&command.env("_JAVA_LAUNCHER_DEBUG", "1").output().unwrap());
    for line in lines {
        assert!(trace.contains(line), "no {line:?} in the trace of {command:?}:\n{trace}");
    }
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

/// The median of some seconds, for a table.
pub fn milliseconds(seconds: &[f64]) -> String {
    format!("{:.0}", median(seconds.to_vec()) * 1000.0)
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
