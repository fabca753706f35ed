//! Puts off Ctrl-C and its kin while something has to be tidied up.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{SigId, consts, flag, low_level};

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

/// While this lives, the first Ctrl-C only asks for the work to be [wound up](Self::is_due), and is then forgotten. A second
/// one ends the process at once.
pub struct WindUp {
    hold: Hold,
    rearm: Option<SigId>,
}

impl WindUp {
    pub fn new() -> Self {
        // Actions run in the order of their registration, so the signal that sets `fatal` has been let through already.
        Self { hold: Hold::new(), rearm: flag::register(consts::SIGINT, SWITCHES.fatal.clone()).ok() }
    }

    pub fn is_due(&self) -> bool {
        self.hold.interrupted()
    }
}

impl Drop for WindUp {
    fn drop(&mut self) {
        self.rearm.map(low_level::unregister);
        let _ = SWITCHES.caught.compare_exchange(consts::SIGINT as usize, 0, SeqCst, SeqCst);
    }
}
