//! `cargo bench --bench speed`: nbasic beside other interpreters, then on its own.
//!
//! Figures are user CPU time, the median of several rounds. Each round runs everything once, so
//! that a busy spell on the host falls on all alike. A peer that is not installed is left out.

use anyhow::{Context, Result, ensure};
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

const ROUNDS: usize = 5;

/// Each program, and the checksum that it and its twins must print.
const PROGRAMS: [(&str, &str); 6] = [
    ("sieve", "3489"),
    ("mandel", "1287"),
    ("gosub", "1095"),
    ("strings", "4315"),
    ("sort", "6546"),
    ("hitmap", "4425"),
];

/// Where standard output goes, in the scratch folder.
const PRINTED: &str = "printed";

struct Interpreter {
    name: &'static str,
    command: &'static [&'static str],
    /// Its programs' path under `benches/programs`, with `*` for the name.
    pattern: &'static str,
    /// The file that holds the checksum after a run.
    result: &'static str,
}

const NBASIC: Interpreter = Interpreter {
    name: "nbasic",
    command: &[env!("CARGO_BIN_EXE_nbasic")],
    pattern: "*.bas",
    result: PRINTED,
};

const PEERS: [Interpreter; 3] = [
    Interpreter {
        name: "Brandy",
        command: &["brandy", "-quit"],
        pattern: "brandy/*.bas",
        result: "brandy.out",
    },
    Interpreter {
        name: "Yabasic",
        command: &["yabasic"],
        pattern: "yabasic/*.bas",
        result: PRINTED,
    },
    Interpreter { name: "Lua 5.4", command: &["lua5.4"], pattern: "lua/*.lua", result: PRINTED },
];

struct Usage {
    user_seconds: f64,
    wall_seconds: f64,
    peak_mebibytes: f64,
}

impl Interpreter {
    fn program(&self, name: &str) -> PathBuf {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs");
        folder.join(self.pattern.replace('*', name))
    }

    fn run(&self, program: &Path, scratch: &Path) -> Result<Usage> {
        let mut command = Command::new(self.command[0]);
        command.args(&self.command[1..]).arg(program).current_dir(scratch);
        command.env("SDL_VIDEODRIVER", "dummy").stdin(Stdio::null());
        command.stdout(File::create(scratch.join(PRINTED))?).stderr(Stdio::null());
        let start = Instant::now();
        let ended = command.spawn()?.wait4()?;
        ensure!(ended.status.success(), "{} failed on {}", self.name, program.display());
        Ok(Usage {
            user_seconds: ended.rusage.utime.as_secs_f64(),
            wall_seconds: start.elapsed().as_secs_f64(),
            peak_mebibytes: ended.rusage.maxrss as f64 / f64::from(1 << 20),
        })
    }

    /// The seconds that a program takes to give the right answer.
    fn time(&self, (name, checksum): (&str, &str), scratch: &Path) -> Result<f64> {
        let usage = self.run(&self.program(name), scratch)?;
        let result = scratch.join(self.result);
        let printed = fs::read_to_string(&result).context("no result")?;
        fs::remove_file(result)?;
        ensure!(printed.trim() == checksum, "{} gave {printed:?} for {name}", self.name);
        Ok(usage.user_seconds)
    }

    fn is_installed(&self) -> bool {
        let path = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&path).any(|folder| folder.join(self.command[0]).is_file())
    }
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    side_by_side(scratch.path())?;
    alone(scratch.path())
}

fn side_by_side(scratch: &Path) -> Result<()> {
    let (peers, missing): (Vec<_>, Vec<_>) = PEERS.iter().partition(|peer| peer.is_installed());
    for peer in missing {
        println!("{} is not installed.", peer.command[0]);
    }
    let interpreters = [vec![&NBASIC], peers].concat();
    let mut samples = vec![vec![Vec::new(); interpreters.len()]; PROGRAMS.len()];
    for _ in 0..ROUNDS {
        for (program, row) in PROGRAMS.into_iter().zip(&mut samples) {
            for (interpreter, times) in interpreters.iter().zip(row) {
                times.push(interpreter.time(program, scratch)?);
            }
        }
    }

    let names: String = interpreters.iter().map(|each| format!(" {} |", each.name)).collect();
    println!("| seconds |{names}\n| --- |{}", " --- |".repeat(interpreters.len()));
    let mut means = vec![1.0; interpreters.len()];
    for ((name, _), row) in PROGRAMS.into_iter().zip(samples) {
        let medians: Vec<f64> = row.into_iter().map(median).collect();
        for (mean, seconds) in means.iter_mut().zip(&medians) {
            *mean *= seconds.powf(1.0 / PROGRAMS.len() as f64);
        }
        print_row(name, &medians);
    }
    print_row("geometric mean", &means);
    Ok(())
}

/// The first figure is ours, and the others are also given as multiples of it.
fn print_row(name: &str, seconds: &[f64]) {
    let cell = |theirs: &f64| format!(" {theirs:.3} ({:.1}x) |", theirs / seconds[0]);
    let peers: String = seconds[1..].iter().map(cell).collect();
    println!("| {name} | {:.3} |{peers}", seconds[0]);
}

fn alone(scratch: &Path) -> Result<()> {
    let programs = [
        ("screen", fs::read_to_string(NBASIC.program("screen"))?),
        ("one line", "10 PRINT 1\n".to_owned()),
        ("2 million statements", assignments(10, 20, 2_000_000)),
        ("20 million statements", assignments(10, 20, 20_000_000)),
        ("20 million, filling memory, 500 variables", assignments(500, 1250, 20_000_000)),
    ];
    let mut samples: Vec<Vec<Usage>> = programs.iter().map(|_| Vec::new()).collect();
    let file = scratch.join("alone.bas");
    for _ in 0..ROUNDS {
        for ((_, listing), usages) in programs.iter().zip(&mut samples) {
            fs::write(&file, listing)?;
            usages.push(NBASIC.run(&file, scratch)?);
        }
    }
    println!("\n| nbasic alone | user ms | elapsed ms | peak MiB |\n| --- | --- | --- | --- |");
    for ((name, _), usages) in programs.iter().zip(samples) {
        let of = |figure: fn(&Usage) -> f64| median(usages.iter().map(figure).collect());
        let (user, wall) = (of(|usage| usage.user_seconds), of(|usage| usage.wall_seconds));
        let memory = of(|usage| usage.peak_mebibytes);
        println!("| {name} | {:.1} | {:.1} | {memory:.1} |", user * 1000.0, wall * 1000.0);
    }
    Ok(())
}

/// A loop over `lines` assignments among so many `variables`, which runs `total` of them.
fn assignments(variables: usize, lines: usize, total: usize) -> String {
    let seconds = || ('0'..='9').chain("BCDEGHJKLMPQSTUVWXYZ".chars());
    let pairs = ('A'..='Z').flat_map(|first| seconds().map(move |second| [first, second]));
    let names: Vec<String> = pairs.map(String::from_iter).take(variables).collect();
    let name = |index: usize| &names[index % variables];
    let mut listing = format!("1 FOR I=1 TO {}\n", total / lines);
    for line in 0..lines {
        let (target, source) = (name(line), name(line * 7 + 3));
        _ = writeln!(listing, "{} {target}={source}*.5+I", line + 2);
    }
    listing + "9999 NEXT I\n"
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
