//! Puts off Ctrl-C and its kin while something has to be tidied up.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const SIGNALS: [c_int; 4] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

struct Switches {
    /// The last signal, or 0.
    caught: Arc<AtomicUsize>,
    fatal: Arc<AtomicBool>,
}

/// Installed at first use, so that most commands pay nothing.
static SWITCHES: LazyLock<Switches> = LazyLock::new(|| {
    let switches = Switches { caught: Arc::default(), fatal: Arc::new(AtomicBool::new(true)) };
    for signal in SIGNALS {
        // A signal that cannot be caught just ends the process at once, as it would have.
        let _ = flag::register_conditional_default(signal, switches.fatal.clone())
            .and_then(|_| flag::register_usize(signal, switches.caught.clone(), signal as usize));
    }
    switches
});

/// While this lives, a signal only sets [`interrupted`](Self::interrupted). It takes effect when this is dropped, so
/// declare this before whatever must be dropped first.
pub struct Hold {
    was_fatal: bool,
}

impl Hold {
    pub fn new() -> Self {
        Self { was_fatal: SWITCHES.fatal.swap(false, SeqCst) }
    }

    pub fn interrupted(&self) -> bool {
        SWITCHES.caught.load(SeqCst) != 0
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        SWITCHES.fatal.store(self.was_fatal, SeqCst);
        if self.was_fatal && self.interrupted() {
            let _ = low_level::emulate_default_handler(SWITCHES.caught.load(SeqCst) as c_int);
        }
    }
}
