//! `cargo bench --bench history`: what the debugger's history holds, how fast it answers, and what
//! keeping it costs. It talks to the line console, so the times are those that a user waits.

use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;
use wait4::{ResourceUsage, Wait4};

const NBASIC: &str = env!("CARGO_BIN_EXE_nbasic");
const HOUR: u32 = 3600;
const PAIRS: usize = 31;
const PROGRAMS: [&str; 6] = ["sieve", "mandel", "gosub", "strings", "sort", "hitmap"];

struct Console {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Console {
    fn open(arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new(NBASIC);
        command.arg("debug").args(arguments).stderr(Stdio::null());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().context("no pipe")?).lines();
        Ok(Self { child, answers })
    }

    /// The milliseconds until `command` is answered, in words that must include `expected`.
    fn time(&mut self, command: &str, expected: &str) -> Result<f64> {
        let start = Instant::now();
        write!(self.child.stdin.as_ref().context("no pipe")?, "{command}\nprint \"over\"\n")?;
        let lines = self.answers.by_ref().map_while(Result::ok);
        let answer: String = lines.take_while(|line| line != "= \"over\"").collect();
        ensure!(answer.contains(expected), "{command} gave {answer:?}");
        Ok(1000.0 * start.elapsed().as_secs_f64())
    }

    fn close(mut self) -> Result<ResourceUsage> {
        Ok(self.child.wait4()?.rusage)
    }
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    // A player who never lets go for long: eight presses and releases a second.
    let second =
        |at| format!("{at}:space, {at}.2:left, {at}.4:+right, {at}.6:-right, {at}.8:left\n");
    let script = scratch.path().join("keys");
    fs::write(&script, (1..HOUR).map(second).collect::<String>())?;
    let demo = hour(&[])?;
    let played = hour(&["--keys", &format!("@{}", script.display())])?;
    println!("| an hour of breakout | playing itself | with keys |\n| --- | ---: | ---: |");
    for ((what, demo), (_, played)) in demo.iter().zip(played) {
        println!("| {what} | {demo:.1} | {played:.1} |");
    }

    println!("\n| program | CPU time that history adds |\n| --- | ---: |");
    PROGRAMS.into_iter().try_for_each(cost)
}

fn hour(options: &[&str]) -> Result<Vec<(&'static str, f64)>> {
    let seconds = HOUR.to_string();
    let mut console = Console::open(&[&["breakout", "--seconds", &seconds], options].concat())?;
    let mut figures = vec![("running it, ms", console.time("continue", "(time limit)")?)];
    let backs: Result<Vec<_>> = (0..101).map(|_| console.time("back", "stopped at")).collect();
    let mut backs = backs?;
    backs.sort_by(f64::total_cmp);
    figures.extend([("`back`, median, ms", backs[50]), ("`back`, slowest of 101, ms", backs[100])]);
    figures.push(("`why` of the ball's column, ms", console.time("why BX", "changed at")?));
    let unchanged = [
        ("`why` of an element unchanged all hour, ms", "why MP(38,23)"),
        ("`why` of a cell unchanged all hour, ms", "why 38,0"),
    ];
    for (what, command) in unchanged {
        figures.push((what, console.time(command, "since the start")?));
    }
    console.time("break 100", "breakpoint 1")?;
    let to_start = console.time("reverse-continue", "stopped at 100:1")?;
    figures.push(("`reverse-continue` to the first line, ms", to_start));
    let peak = console.close()?.maxrss as f64 / f64::from(1 << 20);
    figures.push(("the whole process at its largest, MiB", peak));
    Ok(figures)
}

/// The system's time counts, since that is where history gets its memory.
fn cpu_seconds(usage: ResourceUsage) -> f64 {
    (usage.utime + usage.stime).as_secs_f64()
}

/// Runs a program in turn without and with history. The cost is the median over such pairs, since
/// the host's speed drifts far less within a pair than between them.
fn cost(name: &str) -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs");
    let program = folder.join(name).with_extension("bas").display().to_string();
    let pair = |_| {
        let ended = Command::new(NBASIC).arg(&program).stdout(Stdio::null()).spawn()?.wait4()?;
        ensure!(ended.status.success(), "{name} failed");
        let mut console = Console::open(&[&program])?;
        console.time("continue", "ended")?;
        Ok(cpu_seconds(console.close()?) / cpu_seconds(ended.rusage))
    };
    let mut ratios = (0..PAIRS).map(pair).collect::<Result<Vec<_>>>()?;
    ratios.sort_by(f64::total_cmp);
    println!("| {name} | {:+.1}% |", 100.0 * (ratios[PAIRS / 2] - 1.0));
    Ok(())
}
