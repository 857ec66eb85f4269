//! The layout of a record, in words.
//!
//! Every record begins with its length and its time. A note goes on with its encoded bytes. A call
//! goes on with the rest of its [`Header`], its arguments, and any number of [`Part`]s: copies of
//! what the arguments point to.

use std::slice;

use crate::CallResult;
use crate::codec;
use crate::message::Note;
use crate::object::{Handle, Id};
use clscope_spec::function::Function;

/// Stands where a call has its command's number.
const NOTE: u64 = 0xffff;
const REFUSED: u64 = 1 << 48;
const NESTED: u64 = 1 << 49;
const HEADER_WORDS: usize = 6;

/// What every call's record has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Header {
    /// The function.
    pub function: Function,
    /// The kernel's id of the calling thread.
    pub thread: u32,
    /// The address that the call returns to.
    pub caller: u64,
    /// When it began, if calls are timed, or else 0.
    pub start: u64,
    /// When it ended.
    pub end: u64,
    /// How it ended.
    pub outcome: CallResult,
    /// It never reached the driver.
    pub refused: bool,
    /// It was made inside another call, by a callback or by the driver.
    pub nested: bool,
}

impl Header {
    /// For a call that has not been made yet.
    #[inline]
    pub fn new(function: Function, thread: u32) -> Self {
        let (caller, start, end, refused, nested) = Default::default();
        Self {
            function,
            thread,
            caller,
            start,
            end,
            outcome: CallResult::status(0),
            refused,
            nested,
        }
    }
}

/// A piece of a call's record beyond its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The bytes that this parameter points to. Long ones are cut short.
    Bytes(usize),
    /// The handles in this parameter, given or received.
    Handles(usize),
    /// The handle that the call returned.
    Result,
    /// The return addresses of the callers, innermost first.
    Stack,
    /// The arguments of the launched kernel.
    Bindings,
    /// The index of the rule of `--fail` that made it fail.
    Injected,
}

impl Part {
    fn key(self) -> u64 {
        match self {
            Self::Result => 0,
            Self::Stack => 1,
            Self::Bindings => 2,
            Self::Injected => 3,
            Self::Bytes(index) => 0x100 + index as u64,
            Self::Handles(index) => 0x200 + index as u64,
        }
    }
}

/// What an argument of a kernel was last set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// Nothing yet.
    Unset,
    /// A value, NULL, or a pointer to shared virtual memory.
    Value,
    /// This many bytes of local memory.
    Local(u64),
    /// An object.
    Object(Handle),
}

impl Binding {
    /// The binding as two words. No handle has an address as small as the other variants' tags.
    pub fn words(self) -> [u64; 2] {
        match self {
            Self::Unset => [0, 0],
            Self::Value => [1, 0],
            Self::Local(size) => [2, size],
            Self::Object(handle) => [handle.address, Id::word(handle.id)],
        }
    }

    fn from_words(words: &[u64]) -> Self {
        match words[0] {
            0 => Self::Unset,
            1 => Self::Value,
            2 => Self::Local(words[1]),
            _ => Self::Object(handle_from_words(words)),
        }
    }
}

fn handle_from_words(words: &[u64]) -> Handle {
    Handle { address: words[0], id: Id::from_word(words[1]) }
}

fn as_bytes(words: &[u64]) -> &[u8] {
    // SAFETY: the same memory, and every byte of a word is a valid `u8`.
    unsafe { slice::from_raw_parts(words.as_ptr().cast(), size_of_val(words)) }
}

/// Builds one record after another in the same memory.
#[derive(Default)]
pub struct RecordWriter(Vec<u64>);

impl RecordWriter {
    /// Starts a call's record.
    #[inline]
    pub fn begin(&mut self, arguments: &[u64]) {
        self.0.clear();
        self.0.extend([0; HEADER_WORDS]);
        self.0.extend(arguments.iter().copied());
    }

    /// Adds a part of whole words.
    #[inline]
    pub fn words(&mut self, part: Part, words: impl IntoIterator<Item = u64>) {
        let at = self.0.len();
        self.0.push(0);
        self.0.extend(words);
        self.0[at] = part.key() << 32 | size_of_val(&self.0[at + 1..]) as u64;
    }

    /// Adds a part of handles.
    #[inline]
    pub fn handles(&mut self, part: Part, handles: impl IntoIterator<Item = Handle>) {
        let pairs = handles.into_iter().map(|handle| [handle.address, Id::word(handle.id)]);
        self.words(part, pairs.flatten());
    }

    /// Adds a part of bytes.
    #[inline]
    pub fn bytes(&mut self, part: Part, bytes: &[u8]) {
        self.0.push(part.key() << 32 | bytes.len() as u64);
        self.pad(bytes);
    }

    fn pad(&mut self, bytes: &[u8]) {
        self.0.extend(bytes.chunks(8).map(|chunk| {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            u64::from_ne_bytes(word)
        }));
    }

    /// The call's record so far. Parts may still be added, and this called again.
    #[inline]
    pub fn finish(&mut self, header: &Header) -> &[u64] {
        let refused = if header.refused { REFUSED } else { 0 };
        let nested = if header.nested { NESTED } else { 0 };
        let words: [u64; HEADER_WORDS] = [
            refused | nested | (header.function as u64) << 32 | self.0.len() as u64,
            header.end,
            header.start,
            u64::from(header.thread) << 32 | u64::from(header.outcome.code as u32),
            header.caller,
            header.outcome.value,
        ];
        self.0[..HEADER_WORDS].copy_from_slice(&words);
        &self.0
    }

    /// A note's whole record.
    pub fn note(&mut self, time: u64, note: &Note) -> &[u64] {
        self.0.clear();
        self.0.extend([0, time]);
        self.pad(&codec::encode(note));
        self.0[0] = NOTE << 32 | self.0.len() as u64;
        &self.0
    }
}

/// A record, read back.
#[derive(Debug)]
pub enum Record<'a> {
    /// A call.
    Call(CallRecord<'a>),
    /// Anything else.
    Note(Note),
}

impl<'a> Record<'a> {
    /// The length and the time of the record that `words` begins with.
    #[inline]
    pub fn peek(words: &[u64]) -> Option<(usize, u64)> {
        let &[first, time] = words.first_chunk()?;
        let length = first as u32 as usize;
        (2..=words.len()).contains(&length).then_some((length, time))
    }

    /// Reads exactly one record. Returns none if it is damaged.
    #[inline]
    pub fn decode(words: &'a [u64]) -> Option<Self> {
        let number = (words.first()? >> 32) & 0xffff;
        if number == NOTE {
            return codec::decode(as_bytes(words.get(2..)?)).map(Self::Note);
        }
        let function = Function::from_number(number)?;
        let (&[first, end, start, thread, caller, value], rest) = words.split_first_chunk()?;
        let (arguments, parts) = rest.split_at_checked(function.parameters().len())?;
        let header = Header {
            function,
            thread: (thread >> 32) as u32,
            caller,
            start,
            end,
            outcome: CallResult { value, code: thread as i32 },
            refused: first & REFUSED != 0,
            nested: first & NESTED != 0,
        };
        Some(Self::Call(CallRecord { header, arguments, parts }))
    }
}

/// A call's record. A part that it lacks reads as none, or as empty.
#[derive(Clone, Copy, Debug)]
pub struct CallRecord<'a> {
    /// Who called what, when, and with what result.
    pub header: Header,
    /// One word for each parameter.
    pub arguments: &'a [u64],
    parts: &'a [u64],
}

impl<'a> CallRecord<'a> {
    /// A part's words, and its length in bytes.
    fn find(&self, part: Part) -> Option<(&'a [u64], usize)> {
        let mut rest = self.parts;
        loop {
            let (&head, tail) = rest.split_first()?;
            let length = head as u32 as usize;
            let (words, tail) = tail.split_at_checked(length.div_ceil(8))?;
            if head >> 32 == part.key() {
                return Some((words, length));
            }
            rest = tail;
        }
    }

    /// A part as words.
    pub fn words(&self, part: Part) -> Option<&'a [u64]> {
        self.find(part).map(|(words, _)| words)
    }

    /// A part as bytes.
    pub fn bytes(&self, part: Part) -> Option<&'a [u8]> {
        self.find(part).map(|(words, length)| &as_bytes(words)[..length])
    }

    /// A part as handles.
    pub fn handles(&self, part: Part) -> impl ExactSizeIterator<Item = Handle> + use<'a> {
        self.words(part).unwrap_or_default().chunks_exact(2).map(handle_from_words)
    }

    /// The launched kernel's arguments, up to the last that has been set.
    pub fn bindings(&self) -> impl Iterator<Item = Binding> + use<'a> {
        self.words(Part::Bindings).unwrap_or_default().chunks_exact(2).map(Binding::from_words)
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU64;

    use super::{Header, Part, Record, RecordWriter};
    use crate::CallResult;
    use crate::{Handle, Id};
    use clscope_spec::function::Function;
    use clscope_spec::function::ObjectKind;

    const HEADER: Header = Header {
        function: Function::CreateKernel,
        thread: 77,
        caller: 0x40_1000,
        start: 5,
        end: 9,
        outcome: CallResult::status(-46),
        refused: true,
        nested: false,
    };

    fn program() -> Handle {
        Handle { address: 0x5000, id: Some(Id::new(ObjectKind::Program, NonZeroU64::MIN)) }
    }

    fn record() -> Vec<u64> {
        let mut writer = RecordWriter::default();
        writer.begin(&[0x5000, 0x6000, 0]);
        writer.bytes(Part::Bytes(1), b"box_filter");
        writer.handles(Part::Handles(0), [program()]);
        writer.finish(&HEADER).to_vec()
    }

    #[test]
    fn a_call_reads_back_as_it_was_written() {
        let words = record();
        assert_eq!(Record::peek(&words), Some((words.len(), 9)));
        let Some(Record::Call(call)) = Record::decode(&words) else { panic!("not a call") };
        assert_eq!(call.header, HEADER);
        assert_eq!(call.arguments, [0x5000, 0x6000, 0]);
        assert_eq!(call.bytes(Part::Bytes(1)), Some(&b"box_filter"[..]));
        assert_eq!(call.handles(Part::Handles(0)).collect::<Vec<_>>(), [program()]);
        assert_eq!(call.words(Part::Stack), None);
    }

    #[test]
    fn a_record_cut_short_yields_no_part_beyond_its_end() {
        let words = record();
        for length in 0..words.len() {
            assert_eq!(Record::peek(&words[..length]), None);
            if let Some(Record::Call(call)) = Record::decode(&words[..length]) {
                assert_eq!(call.words(Part::Handles(0)), None, "at {length}");
            }
        }
    }
}
