//! Runs one process under a time limit and an output limit, and leaves nothing of it running.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::interrupt::Hold;

/// The most that a program may print as its answer, in bytes.
pub const OUTPUT_LIMIT: u64 = 1 << 20;
/// How much of stderr is kept. Any amount may be written.
const KEPT_ERRORS: u64 = 1 << 16;
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub time: Duration,
}

/// Runs `command`, whose stdin is already set. The output limit applies to `answer_file` if there is one, and
/// otherwise to stdout. Ctrl-C gives an error of kind `Interrupted`.
pub fn run(command: &mut Command, limit: Duration, answer_file: Option<&Path>, hold: &Hold) -> io::Result<Run> {
    let stdout = if answer_file.is_some() { Stdio::null() } else { Stdio::piped() };
    let mut group = Group::spawn(command.stdout(stdout).stderr(Stdio::piped()))?;
    let began = Instant::now();
    let printed = group.0.stdout.take().map(|pipe| collect(pipe, OUTPUT_LIMIT + 1, false)).transpose()?;
    let errors = group.0.stderr.take().map(|pipe| collect(pipe, KEPT_ERRORS, true)).transpose()?;

    // A pipe closes as the process ends, which wakes this thread sooner than any polling would.
    let mut awaited = printed.as_ref().or(errors.as_ref());
    let (mut first, mut pause) = (None, Duration::from_micros(20));
    let is_flooded = |first: &Option<Vec<u8>>| match answer_file {
        Some(path) => path.metadata().is_ok_and(|file| file.len() > OUTPUT_LIMIT),
        None => first.as_ref().is_some_and(|bytes| bytes.len() as u64 > OUTPUT_LIMIT),
    };
    let ending = loop {
        if let Some(pipe) = awaited {
            first = pipe.recv_timeout(TICK).ok();
            awaited = awaited.filter(|_| first.is_none());
        } else {
            thread::sleep(pause);
            pause = TICK.min(pause * 2);
        }
        if hold.interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if is_flooded(&first) {
            break Ending::Flooded;
        } else if let Some(status) = group.0.try_wait()? {
            break Ending::Exited(status);
        } else if began.elapsed() > limit {
            break Ending::TimedOut;
        }
    };
    let time = began.elapsed();
    drop(group);

    // A process that has left the group may hold a pipe open for ever.
    let rest = |pipe: Option<&Receiver<Vec<u8>>>| pipe?.recv_timeout(limit).ok();
    let first = first.or_else(|| rest(awaited));
    let ending = if is_flooded(&first) { Ending::Flooded } else { ending };
    let (stdout, stderr) = if printed.is_some() { (first, rest(errors.as_ref())) } else { (None, first) };
    let stderr = String::from_utf8_lossy(&stderr.unwrap_or_default()).into_owned();
    Ok(Run { ending, stdout: stdout.unwrap_or_default(), stderr, time })
}

/// Reads up to `most` bytes on a thread of its own, and with `drain`, reads and drops the rest.
fn collect(mut pipe: impl Read + Send + 'static, most: u64, drain: bool) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        // A pipe that fails has ended, and a run that is over no longer listens.
        let _ = pipe.by_ref().take(most).read_to_end(&mut bytes);
        if drain {
            let _ = io::copy(&mut pipe, &mut io::sink());
        }
        let _ = sender.send(bytes);
    })?;
    Ok(receiver)
}

/// A process and all that it starts. Dropping this ends them.
struct Group(Child);

impl Group {
    fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only when there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        if cfg!(windows) && matches!(self.0.try_wait(), Ok(None)) {
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.0.id().to_string()]).output();
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
