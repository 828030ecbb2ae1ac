//! Timing whole processes, in alternation.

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

/// Each contestant's median. The order turns with each round, and a first round only warms up.
pub fn medians(rounds: usize, contestants: &[Run]) -> Vec<f64> {
    let scale: f64 = std::env::var("ROUNDS").map_or(1.0, |scale| scale.parse().unwrap());
    let mut samples = vec![Vec::new(); contestants.len()];
    for round in 0..=(rounds as f64 * scale).ceil() as usize {
        for index in (0..contestants.len()).map(|turn| (turn + round) % contestants.len()) {
            let sample = contestants[index]();
            samples[index].extend((round > 0).then_some(sample));
        }
    }
    samples.into_iter().map(median).collect()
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
