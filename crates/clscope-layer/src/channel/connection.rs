//! One conversation on the supervisor's socket.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;

use clscope_protocol::{Address, Answer, Reply, Request};
use rustix::net::{self, SendFlags};

use crate::sys::NoCancellation;

/// It is opened anew each time. A descriptor that stayed open would be the program's to close, to
/// reuse, and to hand down to its children.
pub(crate) struct Connection {
    stream: UnixStream,
    /// It comes last, since closing the stream is a cancellation point too.
    _no_cancellation: NoCancellation,
}

impl Connection {
    /// Connects, and sends the request.
    pub(crate) fn open(address: &Address, request: &Request) -> io::Result<Self> {
        let no_cancellation = NoCancellation::new();
        let by_path = retry(|| UnixStream::connect(address.socket()));
        let stream = by_path.or_else(|error| connect_without_path(address).ok_or(error))?;
        let connection = Self { stream, _no_cancellation: no_cancellation };
        (&connection).write_all(address.key().as_bytes())?;
        clscope_protocol::send(&connection, request)?;
        Ok(connection)
    }

    pub(crate) fn reply(&self) -> io::Result<Reply> {
        clscope_protocol::receive(&self.stream)
    }

    pub(crate) fn answer(&self, answer: &Answer) -> io::Result<()> {
        clscope_protocol::send(self, answer)
    }

    /// Sends bytes as they lie in memory. The kernel checks that they can be read.
    pub(crate) fn send_memory(&self, address: u64, length: usize) -> io::Result<()> {
        let (socket, mut sent) = (self.stream.as_raw_fd(), 0);
        while sent < length {
            let rest = (address as *const u8).wrapping_add(sent).cast();
            sent += retry(|| {
                // SAFETY: only the kernel reads there, and fails the call if it cannot.
                let count = unsafe { libc::send(socket, rest, length - sent, libc::MSG_NOSIGNAL) };
                usize::try_from(count).map_err(|_| io::Error::last_os_error())
            })?;
        }
        Ok(())
    }

    /// The file that was asked for, unless the supervisor cannot make it.
    pub(super) fn file(&self) -> io::Result<Option<File>> {
        let is_coming = self.reply()? == Reply::File;
        is_coming.then(|| clscope_protocol::receive_file(&self.stream)).transpose()
    }
}

/// Anyone can take an abstract name that has come free, so the peer must be the right user.
fn connect_without_path(address: &Address) -> Option<UnixStream> {
    let stream = retry(|| UnixStream::connect_addr(&address.abstract_socket()?)).ok()?;
    (clscope_protocol::peer_credentials(&stream)?.uid == address.owner()?).then_some(stream)
}

fn retry<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Before Rust 1.90, `std` would raise `SIGPIPE` in the program if the supervisor had gone.
impl Write for &Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(net::send(&self.stream, bytes, SendFlags::NOSIGNAL)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
