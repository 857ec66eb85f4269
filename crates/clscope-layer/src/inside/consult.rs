//! One conversation with the supervisor, in which this thread makes the calls that it asks for.

use std::ffi::c_int;
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use super::call::Next;
use super::memory;
use super::setup::Setup;
use clscope_protocol::{Answer, Operand, Reply, Request, SOCKET_FILE};
use clscope_spec::function::Function;

/// Connects anew each time. A descriptor that stayed open would be the program's to close, to
/// reuse, and to hand down to its children.
pub(super) fn consult(setup: &'static Setup, request: &Request) -> io::Result<Reply> {
    let stream = connect(&setup.own.path.with_file_name(SOCKET_FILE))?;
    clscope_protocol::send(WithoutSignal(&stream), request)?;
    loop {
        let answer = match clscope_protocol::receive(&stream)? {
            Reply::Call { function, operands } => call(setup, function, &operands),
            Reply::Peek { address, length } => Answer {
                outputs: Vec::from_iter(memory::peek(address, length)),
                ..Answer::default()
            },
            last => return Ok(last),
        };
        clscope_protocol::send(WithoutSignal(&stream), &answer)?;
    }
}

/// Before Rust 1.90, writing to a supervisor that has gone would raise `SIGPIPE` in the program.
struct WithoutSignal<'a>(&'a UnixStream);

impl Write for WithoutSignal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const MSG_NOSIGNAL: c_int = 0x4000;
        unsafe extern "C" {
            fn send(fd: c_int, bytes: *const u8, length: usize, flags: c_int) -> isize;
        }
        // SAFETY: the pointer and the length are a slice's.
        let sent = unsafe { send(self.0.as_raw_fd(), bytes.as_ptr(), bytes.len(), MSG_NOSIGNAL) };
        usize::try_from(sent).map_err(|_| io::Error::last_os_error())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn connect(path: &Path) -> io::Result<UnixStream> {
    loop {
        match UnixStream::connect(path) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn call(setup: &'static Setup, function: Function, operands: &[Operand]) -> Answer {
    let mut storage = Storage::default();
    let mut arguments = storage.words(operands);
    // SAFETY: the supervisor gives live handles, and sizes that match its buffers.
    let outcome = unsafe { Next::first(setup).own_call(function, &mut arguments) };
    Answer { value: outcome.value, code: outcome.code, outputs: storage.outputs }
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
