//! Runs one process under a time limit and an output limit, and leaves nothing of it running.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::interrupt::Hold;

/// The most that a program may print as a short answer, in bytes.
pub const OUTPUT_LIMIT: u64 = 1 << 20;
/// How much of stderr is kept, at its beginning and again at its end. Any amount may be written.
const KEPT_ERRORS: usize = 1 << 15;
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It printed more than this many bytes.
    Flooded(u64),
    OutOfMemory,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub time: Duration,
    /// In bytes.
    pub output: u64,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub time: Duration,
    /// In bytes, if it was measured.
    pub peak_memory: Option<u64>,
    /// Whether it had its input on stdin and left it unread.
    pub ignored_stdin: bool,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }
}

/// Runs `command`, whose stdin is already set. The output limit applies to `answer_file` if there is one, and
/// otherwise to stdout. Ctrl-C gives an error of kind `Interrupted`.
pub fn run(command: &mut Command, bounds: Bounds, answer_file: Option<&Path>, hold: &Hold) -> io::Result<Run> {
    let stdout = if answer_file.is_some() { Stdio::null() } else { Stdio::piped() };
    let mut group = Group::spawn(command.stdout(stdout).stderr(Stdio::piped()))?;
    let began = Instant::now();
    let printed = group.0.stdout.take().map(|pipe| collect(move || beginning(pipe, bounds.output + 1))).transpose()?;
    let errors = group.0.stderr.take().map(|pipe| collect(move || both_ends(pipe))).transpose()?;

    // A pipe closes as the process ends, which wakes this thread sooner than any polling would.
    let mut awaited = printed.as_ref().or(errors.as_ref());
    let (mut first, mut pause) = (None, Duration::from_micros(20));
    let is_flooded = |first: &Option<Vec<u8>>| match answer_file {
        Some(path) => path.metadata().is_ok_and(|file| file.len() > bounds.output),
        None => first.as_ref().is_some_and(|bytes| bytes.len() as u64 > bounds.output),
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
            break Ending::Flooded(bounds.output);
        } else if let Some(status) = group.0.try_wait()? {
            break Ending::Exited(status);
        } else if began.elapsed() > bounds.time {
            break Ending::TimedOut;
        }
    };
    let time = began.elapsed();
    drop(group);

    // A process that has left the group may hold a pipe open for ever.
    let rest = |pipe: Option<&Receiver<Vec<u8>>>| pipe?.recv_timeout(bounds.time).ok();
    let first = first.or_else(|| rest(awaited));
    let ending = if is_flooded(&first) { Ending::Flooded(bounds.output) } else { ending };
    let (stdout, stderr) = if printed.is_some() { (first, rest(errors.as_ref())) } else { (None, first) };
    let stderr = String::from_utf8_lossy(&stderr.unwrap_or_default()).into_owned();
    Ok(Run { ending, stdout: stdout.unwrap_or_default(), stderr, time, peak_memory: None, ignored_stdin: false })
}

/// Reads a pipe on a thread of its own.
fn collect(read: impl FnOnce() -> Vec<u8> + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    // A run that is over no longer listens.
    thread::Builder::new().spawn(move || drop(sender.send(read())))?;
    Ok(receiver)
}

fn beginning(pipe: impl Read, most: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    // A pipe that fails has ended.
    let _ = pipe.take(most).read_to_end(&mut bytes);
    bytes
}

/// Java names an exception in its first line, and Python in its last.
fn both_ends(mut pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    loop {
        let more = beginning(&mut pipe, KEPT_ERRORS as u64);
        if more.is_empty() {
            return bytes;
        }
        bytes.extend(more);
        if bytes.len() > 2 * KEPT_ERRORS {
            bytes.drain(KEPT_ERRORS..bytes.len() - KEPT_ERRORS);
        }
    }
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
