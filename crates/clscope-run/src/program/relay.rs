//! Stands in for the program towards whoever signals it or waits for it: each signal reaches the
//! program once, and we stop when it stops.

use rustix::process::{self, Pid, WaitId, WaitIdOptions};

use super::signals::{self, Signal, Signals};
use super::witness::Witness;

/// Under a flood of signals, the program's threads must still be served.
const MOST_ROUNDS: usize = 64;

pub(super) struct Relay {
    /// It has not been reaped, so the number is still its own.
    program: Pid,
    /// Without one, a signal to the group may arrive twice. None is ever lost.
    witness: Option<Witness>,
}

impl Relay {
    pub(super) fn new(program: Pid, witness: Option<Witness>) -> Self {
        Self { program, witness }
    }

    /// Sends on the signals that have come, but for those that the program has had too.
    pub(super) fn pass_on(&mut self, signals: &Signals) {
        let (ours, mut groups) = self.collect(signals);
        // In our place it would lead our group, and so could not have left it.
        let us = process::getpid();
        if is_in_group(us, us) && !is_in_group(self.program, us) {
            groups.clear();
        }
        for (signal, value) in ours {
            if let Some(index) = groups.iter().position(|other| *other == signal) {
                // Only real-time signals queue. The witness may have had several others as one.
                if signal.number >= libc::SIGRTMIN() {
                    groups.swap_remove(index);
                }
            } else if signal.sender != self.program.as_raw_pid() as u32 {
                signals::send(self.program, signal, value);
            } else if let (Some(parent), Some(_)) = (process::getppid(), &self.witness) {
                // It has taken us for the parent that it would have had.
                signals::send(parent, signal, value);
            }
        }
    }

    /// The signals that we have had, and those that the witness has. It asks both until neither
    /// has more, so that the two copies of one signal are always seen together.
    fn collect(&mut self, signals: &Signals) -> (Vec<(Signal, u64)>, Vec<Signal>) {
        let (mut ours, mut groups) = (Vec::new(), Vec::new());
        for round in 0..MOST_ROUNDS {
            let (old, has_asked) = (ours.len(), round > 0);
            ours.extend(signals.take().filter(|(signal, _)| !is_about_us(signal)));
            let Some(witness) = &self.witness else { break };
            if ours.is_empty() && !has_asked {
                break;
            }
            // `SIGSTOP` may have been for the group, and this for us alone.
            if ours[old..].iter().any(|(signal, _)| signal.number == libc::SIGCONT) {
                let _ = process::kill_process(witness.pid(), process::Signal::CONT);
            }
            match witness.report() {
                Ok(report) if report.is_empty() && ours.len() == old => break,
                Ok(report) => groups.extend(report),
                Err(_) => self.witness = None,
            }
        }
        let witness = self.witness.as_ref().map(|witness| witness.pid().as_raw_pid() as u32);
        ours.retain(|(signal, _)| Some(signal.sender) != witness);
        // As in the kernel, and so in the witness, a stop and a continue each cancel the other.
        if let Some(last) = ours.iter().rev().find_map(|(signal, _)| stops(signal)) {
            ours.retain(|(signal, _)| stops(signal) != Some(!last));
        }
        (ours, groups)
    }

    /// If the program has stopped, stops us by the same signal, which a shell is waiting to see.
    pub(super) fn stop_with_program(&mut self) {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG;
        let status = process::waitid(WaitId::Pid(self.program), options).ok().flatten();
        let Some(signal) = status.and_then(|status| status.stopping_signal()) else { return };
        // A stop of the whole group has reached us by now. If we have been continued since, the
        // program is about to be, and stopping again would discard that signal.
        self.witness.iter().for_each(Witness::wait_for_senders);
        if signals::is_pending(libc::SIGCONT) {
            return;
        }
        let will_wake =
            self.witness.as_mut().is_some_and(|it| it.wake_us_with(self.program).is_ok());
        if will_wake || signals::JOB_STOPS.contains(&signal) {
            signals::take_default_action(signal);
        }
    }
}

fn is_in_group(member: Pid, leader: Pid) -> bool {
    // SAFETY: it touches no memory.
    unsafe { libc::getpgid(member.as_raw_pid()) == leader.as_raw_pid() }
}

/// Whether it stops a job or continues one, if it does either.
fn stops(signal: &Signal) -> Option<bool> {
    let is_stop = signals::JOB_STOPS.contains(&signal.number);
    (is_stop || signal.number == libc::SIGCONT).then_some(is_stop)
}

/// Whether it comes of our own children, writes or limits.
fn is_about_us(signal: &Signal) -> bool {
    let is_from_kernel = signal.code > 0;
    signal.sender == std::process::id()
        || (is_from_kernel && matches!(signal.number, libc::SIGCHLD | libc::SIGXCPU))
}
