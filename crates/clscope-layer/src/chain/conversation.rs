//! Stops a thread for the supervisor, and makes the calls that it asks for meanwhile.

use clscope_protocol::{
    Answer, Envelope, Message, Operand, Question, RecordWriter, Reply, Request,
};
use clscope_spec::function::Function;

use super::Next;
use crate::call::{Call, Target};
use crate::channel::Thread;
use crate::sys::{self, memory};

impl Next {
    /// Stops until the supervisor has answered. Returns none if it cannot, or if the call in
    /// progress is its own.
    pub(crate) fn ask<Q: Question>(self, question: &Q) -> Option<Q::Answer> {
        let thread = Thread::current()?;
        let request =
            Request::Question { process: thread.process.number, question: Envelope::new(question) };
        let Reply::Answer(bytes) = self.converse(thread, &request, None)? else { return None };
        clscope_protocol::decode(&bytes)
    }

    /// Sends an event and stops, so that the supervisor can ask the driver about it.
    pub(crate) fn send_and_wait(self, event: &impl Message) {
        if let Some(thread) = Thread::current() {
            self.hand_over(thread, RecordWriter::new().event(thread.now(), event), None);
        }
    }

    /// Stops with a record, which may be of `call`. If that fails, the record goes in the ring.
    pub(crate) fn hand_over(self, thread: &Thread, record: &[u64], call: Option<&Call>) {
        let request = Request::Record { process: thread.process.number, record: record.to_vec() };
        if self.converse(thread, &request, call).is_none() {
            thread.push(record);
        }
    }

    fn converse(self, thread: &Thread, request: &Request, stopped: Option<&Call>) -> Option<Reply> {
        let stop = thread.stop(request)?;
        let mut must_trap = false;
        let last = loop {
            let answer = match stop.connection.reply().ok()? {
                Reply::Call { function, operands } => {
                    let same = stopped.filter(|call| call.function == function);
                    self.serve(function, same.map_or(Target::Any, |call| call.target), &operands)
                }
                Reply::Peek { address, length } => Answer {
                    outputs: Vec::from_iter(memory::peek(address, length)),
                    ..Answer::default()
                },
                Reply::Fetch { address, length } => {
                    stop.connection.send_memory(address, length).ok()?;
                    continue;
                }
                Reply::Trap => {
                    must_trap = true;
                    Answer::default()
                }
                last => break last,
            };
            stop.connection.answer(&answer).ok()?;
        };
        drop(stop);
        if must_trap {
            sys::raise(libc::SIGTRAP);
        }
        Some(last)
    }

    /// The supervisor's calls go through every feature that changes calls, so it sees what the
    /// program would.
    fn serve(self, function: Function, target: Target, operands: &[Operand]) -> Answer {
        let mut storage = Storage::default();
        let mut words = storage.words(operands);
        // SAFETY: the supervisor gives live handles, and sizes that match its buffers.
        let result = unsafe { self.chain.unwatched().invoke_words(function, target, &mut words) };
        Answer { value: result.value, code: result.code, outputs: storage.outputs }
    }
}

/// The memory that operands point to. A vector's contents stay put when the vector moves.
#[derive(Default)]
struct Storage {
    outputs: Vec<Vec<u8>>,
    arrays: Vec<Vec<u64>>,
}

impl Storage {
    fn words(&mut self, operands: &[Operand]) -> Vec<u64> {
        operands.iter().map(|operand| self.word(operand)).collect()
    }

    fn word(&mut self, operand: &Operand) -> u64 {
        match operand {
            Operand::Word { word } => *word,
            Operand::Input { bytes } => bytes.as_ptr() as u64,
            Operand::Output { length } => keep(&mut self.outputs, vec![0; *length]),
            Operand::Array { items } => {
                let words = self.words(items);
                keep(&mut self.arrays, words)
            }
        }
    }
}

fn keep<T>(kept: &mut Vec<Vec<T>>, mut items: Vec<T>) -> u64 {
    let address = items.as_mut_ptr() as u64;
    kept.push(items);
    address
}
