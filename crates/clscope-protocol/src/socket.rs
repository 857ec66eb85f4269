//! The conversations on the socket. Each has a connection of its own, and begins with the
//! [`Address`](crate::Address)'s key and a [`Request`].

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use clscope_spec::function::Function;
use rustix::io::retry_on_intr;
use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::{Deserialize, Serialize};

use crate::message::Envelope;
use crate::settings::Settings;

/// What a thread stops for. The supervisor first takes in all that the rings hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Request {
    /// A process needs the settings, to find its loader.
    Settings,
    /// A process makes its first call. `loader` is none if none could be opened.
    Hello {
        pid: u32,
        #[serde(with = "crate::codec::path")]
        program: PathBuf,
        loader: Option<OsString>,
    },
    /// A thread needs the file of a ring.
    Ring { process: u32 },
    /// A process needs the file of the shared counters.
    Counters,
    /// The thread's ring is full.
    Drain,
    /// A record that is not in the ring, so that the supervisor can ask the driver about it.
    Record { process: u32, record: Vec<u64> },
    /// A feature has a [`Question`](crate::Question).
    Question { process: u32, question: Envelope<'static> },
}

/// The supervisor's side of a conversation. `Call`, `Peek` and `Trap` get an [`Answer`], `Fetch`
/// gets its bytes, and the conversation goes on. Any other reply ends it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Reply {
    /// Make this call for me.
    Call { function: Function, operands: Vec<Operand> },
    /// Read this memory for me. The answer has no output if it cannot be read.
    Peek { address: u64, length: usize },
    /// Send me this memory as it is, however long.
    Fetch { address: u64, length: usize },
    /// Raise `SIGTRAP` once this conversation is over.
    Trap,
    /// The settings of the run.
    Settings(Settings),
    /// The number by which the process goes.
    Welcome { process: u32 },
    /// A file follows, by [`send_file`].
    File,
    /// The bytes of a question's answer.
    Answer(Vec<u8>),
    /// Go on.
    Done,
}

/// An argument of a call that the supervisor asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Operand {
    /// This value.
    Word { word: u64 },
    /// A pointer to these bytes.
    Input { bytes: Vec<u8> },
    /// A pointer to this many bytes, which come back as an output.
    Output { length: usize },
    /// A pointer to an array of the values of these operands.
    Array { items: Vec<Operand> },
}

/// The result of what the supervisor asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The handle or pointer that the call returned.
    pub value: u64,
    /// Its error code.
    pub code: i32,
    /// The bytes of each output, in order.
    pub outputs: Vec<Vec<u8>>,
}

/// Who is at the other end. `pid` is 0 for a process outside our PID namespace, which rustix's
/// type cannot hold.
pub fn peer_credentials(stream: &UnixStream) -> Option<libc::ucred> {
    let mut peer = libc::ucred { pid: 0, uid: 0, gid: 0 };
    let mut size = size_of_val(&peer) as libc::socklen_t;
    let (fd, out) = (stream.as_raw_fd(), (&raw mut peer).cast());
    // SAFETY: `out` points to `size` bytes of the type that this option fills in.
    let result =
        unsafe { libc::getsockopt(fd, libc::SOL_SOCKET, libc::SO_PEERCRED, out, &mut size) };
    (result == 0).then_some(peer)
}

/// Passes an open file, which the receiver may have no right or no path to open.
pub fn send_file(stream: &UnixStream, file: &File) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let files = [file.as_fd()];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&files));
    retry_on_intr(|| {
        net::sendmsg(stream, &[IoSlice::new(&[0])], &mut control, SendFlags::NOSIGNAL)
    })?;
    Ok(())
}

/// Takes the file that [`send_file`] has passed.
pub fn receive_file(stream: &UnixStream) -> io::Result<File> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC;
    retry_on_intr(|| net::recvmsg(stream, &mut [IoSliceMut::new(&mut [0])], &mut control, flags))?;
    let file = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    // The kernel drops a file for which the process has no descriptor.
    Ok(file.ok_or(rustix::io::Errno::MFILE)?.into())
}
