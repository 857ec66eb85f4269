//! Turns messages into bytes and back. Both sides come from one build, so there are no versions.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

use crate::command::Command;
use crate::object::{Id, Kind};

/// A value that can cross between the processes.
pub trait Wire: Sized {
    /// Appends the value to `out`.
    fn encode(&self, out: &mut Vec<u8>);

    /// Takes a value from the front of `input`.
    fn decode(input: &mut &[u8]) -> Option<Self>;

    /// The value's bytes.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode(&mut bytes);
        bytes
    }
}

/// Writes one message.
pub fn send(mut stream: impl Write, message: &impl Wire) -> io::Result<()> {
    let body = message.to_bytes();
    stream.write_all(&[body.len().to_bytes(), body].concat())
}

/// Reads one message.
pub fn receive<T: Wire>(mut stream: impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    stream.read_exact(&mut length)?;
    let mut body = Vec::new();
    stream.take(u64::from_ne_bytes(length)).read_to_end(&mut body)?;
    T::decode(&mut &body[..]).ok_or_else(|| io::ErrorKind::InvalidData.into())
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Wire for $type {
            fn encode(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_ne_bytes());
            }

            fn decode(input: &mut &[u8]) -> Option<Self> {
                let (bytes, rest) = input.split_first_chunk()?;
                *input = rest;
                Some(Self::from_ne_bytes(*bytes))
            }
        }
    )*};
}
integers!(u8, i32, u32, i64, u64, usize);

/// Sends a type as another: `Type as Other: into, back`, where `back` may refuse.
macro_rules! converted {
    ($($type:ty as $other:ty: $into:expr, $back:expr;)*) => {$(
        impl Wire for $type {
            fn encode(&self, out: &mut Vec<u8>) {
                let into: fn(&Self) -> $other = $into;
                into(self).encode(out);
            }

            fn decode(input: &mut &[u8]) -> Option<Self> {
                <$other>::decode(input).and_then($back)
            }
        }
    )*};
}
converted! {
    bool as u8: |flag| u8::from(*flag), |byte| Some(byte != 0);
    Command as u64: |command| *command as u64, Command::from_number;
    Kind as usize: |kind| *kind as usize, |index| Kind::ALL.get(index).copied();
    Id as u64: |id| Id::word(Some(*id)), Id::from_word;
    String as Vec<u8>: |text| text.as_bytes().to_vec(), |bytes| String::from_utf8(bytes).ok();
    PathBuf as Vec<u8>:
        |path| path.as_os_str().as_bytes().to_vec(), |bytes| Some(OsString::from_vec(bytes).into());
}

impl<T: Wire> Wire for Vec<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.len().encode(out);
        for item in self {
            item.encode(out);
        }
    }

    fn decode(input: &mut &[u8]) -> Option<Self> {
        (0..usize::decode(input)?).map(|_| T::decode(input)).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.is_some().encode(out);
        if let Some(value) = self {
            value.encode(out);
        }
    }

    fn decode(input: &mut &[u8]) -> Option<Self> {
        if bool::decode(input)? { T::decode(input).map(Some) } else { Some(None) }
    }
}

/// Defines a struct, or an enum of unit and struct variants, together with its [`Wire`].
macro_rules! wire {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl $crate::wire::Wire for $name {
            fn encode(&self, out: &mut Vec<u8>) {
                $($crate::wire::Wire::encode(&self.$field, out);)*
            }

            fn decode(input: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::wire::Wire::decode(input)?,)* })
            }
        }
    };
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident $({ $($field:ident: $type:ty),* $(,)? })?,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs, reason = "a variant's comment covers its fields")]
        pub enum $name {
            $($(#[$variant_meta])* $variant $({ $($field: $type),* })?,)*
        }

        const _: () = {
            enum Tag {
                $($variant,)*
            }

            impl $crate::wire::Wire for $name {
                fn encode(&self, out: &mut Vec<u8>) {
                    match self {
                        $(Self::$variant $({ $($field),* })? => {
                            out.push(Tag::$variant as u8);
                            $($($crate::wire::Wire::encode($field, out);)*)?
                        })*
                    }
                }

                fn decode(input: &mut &[u8]) -> Option<Self> {
                    let tag: u8 = $crate::wire::Wire::decode(input)?;
                    $(if tag == Tag::$variant as u8 {
                        return Some(Self::$variant $({
                            $($field: $crate::wire::Wire::decode(input)?),*
                        })?);
                    })*
                    None
                }
            }
        };
    };
}
pub(crate) use wire;

#[cfg(test)]
mod tests {
    use super::{Wire, receive, send};
    use crate::command::Command;
    use crate::wire::{Operand, Reply};

    fn question() -> Reply {
        let operands = vec![Operand::Word { word: 7 }, Operand::Input { bytes: b"-w\0".to_vec() }];
        Reply::Call { command: Command::BuildProgram, operands }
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
        let bytes = question().to_bytes();
        for length in 0..bytes.len() {
            assert_eq!(Reply::decode(&mut &bytes[..length]), None, "at {length}");
        }
    }
}
