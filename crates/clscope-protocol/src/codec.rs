//! Turns messages into bytes and back. Both sides come from one build, so there are no versions.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The bytes of a value.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every message can be serialized")
}

/// The bytes of a value, at the front of `room`, which grows if it must.
#[inline]
pub(crate) fn encode_in<'a>(value: &impl Serialize, room: &'a mut Vec<u8>) -> &'a [u8] {
    let length = postcard::to_slice(value, room).map(|bytes| bytes.len()).unwrap_or_else(|_| {
        *room = encode(value);
        room.len()
    });
    &room[..length]
}

/// Reads a value from the front of `bytes`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// Writes one message, behind its length.
pub fn send(mut stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = encode(message);
    stream.write_all(&[&(body.len() as u64).to_ne_bytes(), &body[..]].concat())
}

/// Whether `bytes` hold all of the message that they begin.
pub fn is_whole_message(bytes: &[u8]) -> bool {
    let parts = bytes.split_first_chunk();
    parts.is_some_and(|(length, body)| u64::from_ne_bytes(*length) <= body.len() as u64)
}

/// Reads one message.
pub fn receive<T: DeserializeOwned>(mut stream: impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    stream.read_exact(&mut length)?;
    let mut body = Vec::new();
    stream.take(u64::from_ne_bytes(length)).read_to_end(&mut body)?;
    decode(&body).ok_or_else(|| io::ErrorKind::InvalidData.into())
}

/// For `#[serde(with)]`. Serde's own form of a path must be UTF-8.
pub(crate) mod path {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
        path.as_os_str().serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
        OsString::deserialize(from).map(PathBuf::from)
    }
}

#[cfg(test)]
mod tests {
    use super::{decode, encode, receive, send};
    use crate::{Operand, Reply};
    use clscope_spec::function::Function;

    fn question() -> Reply {
        let operands = vec![Operand::Word { word: 7 }, Operand::Input { bytes: b"-w\0".to_vec() }];
        Reply::Call { function: Function::BuildProgram, operands }
    }

    #[test]
    fn messages_arrive_as_they_were_sent() {
        let mut stream = Vec::new();
        send(&mut stream, &question()).unwrap();
        send(&mut stream, &Reply::Done).unwrap();
        let mut input = &stream[..];
        assert_eq!(receive::<Reply>(&mut input).unwrap(), question());
        assert_eq!(receive::<Reply>(&mut input).unwrap(), Reply::Done);
    }

    #[test]
    fn a_message_cut_short_anywhere_is_refused() {
        let bytes = encode(&question());
        for length in 0..bytes.len() {
            assert_eq!(decode::<Reply>(&bytes[..length]), None, "at {length}");
        }
    }
}
