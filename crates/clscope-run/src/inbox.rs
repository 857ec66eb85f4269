//! Collects the threads' requests without waiting for any of them, since a process may be stopped
//! halfway through sending one.

use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::time::{Duration, Instant};

use clscope_protocol::Request;

/// How long a connection is kept that has not shown the run's key.
const KEY_LIMIT: Duration = Duration::from_secs(60);

pub(crate) struct Inbox {
    listeners: Vec<UnixListener>,
    key: String,
    /// The oldest first.
    connections: Vec<Connection>,
}

/// A connection whose request has not all arrived.
struct Connection {
    stream: UnixStream,
    opened: Instant,
    key: Vec<u8>,
    message: Vec<u8>,
}

impl Inbox {
    /// Only requests that begin with `key` are taken.
    pub(crate) fn new(listeners: Vec<UnixListener>, key: &str) -> io::Result<Self> {
        listeners.iter().try_for_each(|listener| listener.set_nonblocking(true))?;
        Ok(Self { listeners, key: key.to_owned(), connections: Vec::new() })
    }

    /// One of these becomes readable when there is more to collect.
    pub(crate) fn descriptors(&self) -> Vec<BorrowedFd<'_>> {
        let streams = self.connections.iter().map(|connection| connection.stream.as_fd());
        self.listeners.iter().map(AsFd::as_fd).chain(streams).collect()
    }

    /// A whole request, if there is one, and the stream on which its thread waits.
    pub(crate) fn take(&mut self) -> Option<(Request, UnixStream)> {
        let arrivals = self.listeners.iter().filter_map(|it| Connection::accept(it).ok());
        self.connections.extend(arrivals);
        let mut index = 0;
        while let Some(connection) = self.connections.get_mut(index) {
            match connection.read(self.key.as_bytes()) {
                Ok(None) => index += 1,
                Ok(Some(request)) => return Some((request, self.connections.remove(index).stream)),
                Err(_) => drop(self.connections.remove(index)),
            }
        }
        None
    }
}

impl Connection {
    fn accept(listener: &UnixListener) -> io::Result<Self> {
        let (stream, _) = listener.accept()?;
        stream.set_nonblocking(true)?;
        Ok(Self { stream, opened: Instant::now(), key: Vec::new(), message: Vec::new() })
    }

    /// Reads what has arrived. Fails if the request never will.
    fn read(&mut self, key: &[u8]) -> io::Result<Option<Request>> {
        let lacking = (key.len() - self.key.len()) as u64;
        let mut result = (&self.stream).take(lacking).read_to_end(&mut self.key);
        if self.key == key {
            result = (&self.stream).read_to_end(&mut self.message);
        } else if self.opened.elapsed() > KEY_LIMIT {
            return Err(ErrorKind::TimedOut.into());
        }
        if clscope_protocol::is_whole_message(&self.message) {
            self.stream.set_nonblocking(false)?;
            return clscope_protocol::receive(&self.message[..]).map(Some);
        }
        match result {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            // The peer has gone, or has another key.
            _ => Err(ErrorKind::InvalidData.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::unix::net::{UnixListener, UnixStream};

    use clscope_protocol::Request;

    use super::Inbox;

    #[test]
    fn a_request_that_stalls_holds_up_no_other_and_is_not_lost() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("socket");
        let mut inbox = Inbox::new(vec![UnixListener::bind(&path).unwrap()], "key").unwrap();
        let mut bytes = b"key".to_vec();
        clscope_protocol::send(&mut bytes, &Request::Ring { process: 7 }).unwrap();
        for length in 0..bytes.len() {
            let [mut slow, mut quick] = [(); 2].map(|()| UnixStream::connect(&path).unwrap());
            slow.write_all(&bytes[..length]).unwrap();
            assert!(inbox.take().is_none());
            quick.write_all(b"key").unwrap();
            clscope_protocol::send(&quick, &Request::Drain).unwrap();
            assert!(matches!(inbox.take(), Some((Request::Drain, _))));
            slow.write_all(&bytes[length..]).unwrap();
            assert!(matches!(inbox.take(), Some((Request::Ring { process: 7 }, _))));
        }
        let mut stranger = UnixStream::connect(&path).unwrap();
        stranger.write_all(&[b"not", &bytes[3..]].concat()).unwrap();
        assert!(inbox.take().is_none());
        assert_eq!(inbox.descriptors().len(), 1);
    }
}
