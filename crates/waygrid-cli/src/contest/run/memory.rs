//! A program's stack and peak memory.
//!
//! The peak that the system reports for a process is never below that of the one that started it. So a run is measured
//! through a fresh copy of waygrid, which is small, and which writes what it saw to a file.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};
use std::{env, fs, io};

/// What judges commonly allow.
const STACK: u64 = 256 << 20;
const LAUNCH_FLAG: &str = "--launch-and-measure";

pub const IS_MEASURED: bool = cfg!(unix);

/// The compiler's flag for a large stack, on the systems that fix its size at link time.
pub fn stack_flag() -> Option<String> {
    let flag = if cfg!(windows) { "-Wl,--stack," } else { "-Wl,-stack_size," };
    cfg!(any(windows, target_os = "macos")).then(|| format!("{flag}{STACK:#x}"))
}

/// Gives every program that is started from now on a large stack, as far as the system allows.
pub fn raise_stack(memory_limit: Option<u64>) {
    let _wanted = memory_limit.map_or(STACK, |limit| limit.clamp(STACK, 4 * STACK));
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Stack);
        limit.current = limit.current.map(|current| current.max(_wanted.min(limit.maximum.unwrap_or(u64::MAX))));
        // The programs can still be tested with the stack that there is.
        let _ = setrlimit(Resource::Stack, limit);
    }
}

/// A command that runs the words given to it next, ends them if they pass `limit`, and writes to `record`.
pub fn launcher(record: &Path, limit: Option<u64>) -> Option<Command> {
    let mut command = Command::new(env::current_exe().ok().filter(|path| IS_MEASURED && path.is_file())?);
    command.arg(LAUNCH_FLAG).arg(record).arg(limit.unwrap_or(u64::MAX).to_string());
    Some(command)
}

/// How the program ended and its peak in bytes, or why it did not start. There is no record if the launcher was ended.
pub fn take_record(record: &Path) -> Option<io::Result<(ExitStatus, u64)>> {
    #[cfg(unix)]
    use std::os::unix::process::ExitStatusExt;
    #[cfg(windows)]
    use std::os::windows::process::ExitStatusExt;

    let text = fs::read_to_string(record).ok()?;
    fs::remove_file(record).ok()?;
    match text.split_once(' ')? {
        ("error", code) => Some(Err(io::Error::from_raw_os_error(code.parse().ok()?))),
        (status, peak) => Some(Ok((ExitStatus::from_raw(status.parse().ok()?), peak.parse().ok()?))),
    }
}

/// Acts as the launcher, if these are its arguments.
pub fn launch_if_asked(mut words: impl Iterator<Item = OsString>) -> Option<ExitCode> {
    words.next().filter(|first| first == LAUNCH_FLAG)?;
    let (record, limit) = (words.next()?, words.next()?.to_str()?.parse().ok()?);
    let text = match measure(Command::new(words.next()?).args(words), limit) {
        Ok((status, peak)) => format!("{status} {peak}"),
        Err(error) => format!("error {}", error.raw_os_error().unwrap_or(0)),
    };
    Some(if fs::write(record, text).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[cfg(unix)]
fn measure(command: &mut Command, limit: u64) -> io::Result<(i32, u64)> {
    use std::os::unix::process::ExitStatusExt;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    let mut child = command.spawn()?;
    let (pid, status_file) = (Pid::from_child(&child), format!("/proc/{}/status", child.id()));
    // Only Linux tells how much a running process holds. Elsewhere the peak is judged when it has ended.
    let peak_so_far = move || {
        let status = fs::read_to_string(&status_file).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok().map(|kibibytes| kibibytes << 10)
    };
    if limit < u64::MAX {
        std::thread::Builder::new().spawn(move || {
            while peak_so_far().is_none_or(|peak| peak <= limit) {
                std::thread::sleep(Duration::from_millis(10));
            }
            kill_process(pid, Signal::KILL)
        })?;
    }
    let status = child.wait()?;
    // SAFETY: `rusage` holds only numbers, for which zero is valid, and the call writes nowhere else.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok((status.into_raw(), usage.ru_maxrss as u64 * unit))
}

#[cfg(not(unix))]
fn measure(_: &mut Command, _: u64) -> io::Result<(i32, u64)> {
    Err(io::ErrorKind::Unsupported.into())
}
