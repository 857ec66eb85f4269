//! What this process was started with, and what Rust's runtime changes before `main`. The program
//! must get it as it was.

use std::sync::OnceLock;

use libc::c_int;

use super::signals;

#[derive(Clone, Copy, Default)]
pub(super) struct Inherited {
    /// The runtime ignores `SIGPIPE`, and gives every child the default.
    ignores_broken_pipes: bool,
    /// By descriptor. The runtime opens `/dev/null` on each standard one that is closed.
    is_closed: [bool; 3],
}

static AT_START: OnceLock<Inherited> = OnceLock::new();

/// The dynamic linker calls this before the runtime starts.
#[used]
#[unsafe(link_section = ".init_array")]
static RECORD: extern "C" fn() = record;

extern "C" fn record() {
    // SAFETY: `F_GETFD` only asks, and may be asked of any number.
    let is_closed = [0, 1, 2].map(|fd| unsafe { libc::fcntl(fd, libc::F_GETFD) } < 0);
    let ignores_broken_pipes = signals::is_ignored(libc::SIGPIPE);
    AT_START.get_or_init(|| Inherited { ignores_broken_pipes, is_closed });
}

impl Inherited {
    pub(super) fn get() -> Self {
        AT_START.get().copied().unwrap_or_default()
    }

    /// For a program that is given other standard streams than ours.
    pub(super) fn without_streams(self) -> Self {
        Self { is_closed: [false; 3], ..self }
    }

    /// # Safety
    /// Only `exec` may follow, since this closes descriptors that the runtime takes to be open.
    pub(super) unsafe fn restore(self) {
        if self.ignores_broken_pipes {
            signals::set_ignored(libc::SIGPIPE, true);
        }
        for fd in (0..3).filter(|&fd: &c_int| self.is_closed[fd as usize]) {
            // SAFETY: nothing uses it before `exec`.
            unsafe { rustix::io::close(fd) };
        }
    }
}
