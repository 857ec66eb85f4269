//! The layout of a record, in words.
//!
//! Every record begins with its length and its time. An event goes on with its message. A call
//! goes on with the rest of its [`Header`], its arguments, and any number of [`Part`]s: copies of
//! what the arguments point to.

use std::{iter, mem};

use clscope_spec::function::Function;

use crate::codec;
use crate::message::{Envelope, Message};
use crate::object::{Handle, Id};
use crate::result::CallResult;

/// The most that a record has of the string or array that one parameter points to.
pub const MOST_POINTED_BYTES: usize = 4096;

/// Stands where a call has its function's number.
const EVENT: u64 = 0xffff;
const REFUSED: u64 = 1 << 48;
const NESTED: u64 = 1 << 49;
/// The keys of [`Part::Handles`] start here.
const HANDLES: u64 = 0x200;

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
    /// How many words of a record come before the arguments.
    pub const WORDS: usize = 6;

    /// Writes it and the arguments at the front of a record, which has its final length.
    #[inline]
    pub fn write(&self, arguments: &[u64], record: &mut [u64]) {
        let refused = if self.refused { REFUSED } else { 0 };
        let nested = if self.nested { NESTED } else { 0 };
        let words: [u64; Self::WORDS] = [
            refused | nested | (self.function as u64) << 32 | record.len() as u64,
            self.end,
            self.start,
            u64::from(self.thread) << 32 | u64::from(self.outcome.code as u32),
            self.caller,
            self.outcome.value,
        ];
        record[..Self::WORDS].copy_from_slice(&words);
        record[Self::WORDS..][..arguments.len()].copy_from_slice(arguments);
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
    /// A launched kernel's arguments, as [`Binding`](crate::checks::Binding)s.
    Bindings,
    /// The message of this topic that a feature has attached.
    Attached(u32),
}

impl Part {
    fn key(self) -> u64 {
        match self {
            Self::Result => 0,
            Self::Stack => 1,
            Self::Bindings => 2,
            Self::Attached(topic) => topic.into(),
            Self::Bytes(index) => 0x100 + index as u64,
            Self::Handles(index) => HANDLES + index as u64,
        }
    }
}

/// One of 64 bits. Keys that differ seldom share it.
#[inline]
fn bit_of(key: u64) -> u64 {
    1 << (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58)
}

/// The key, the words and the length in bytes of each part.
#[inline]
fn split_parts(mut rest: &[u64]) -> impl Iterator<Item = (u64, &[u64], usize)> {
    iter::from_fn(move || {
        let (&head, tail) = rest.split_first()?;
        let length = head as u32 as usize;
        let words;
        (words, rest) = tail.split_at_checked(length.div_ceil(8))?;
        Some((head >> 32, words, length))
    })
}

fn handle_from_words(words: &[u64]) -> Handle {
    Handle { address: words[0], id: Id::from_word(words[1]) }
}

/// Builds one record after another in the same memory.
#[derive(Clone, Default)]
pub struct RecordWriter {
    words: Vec<u64>,
    /// For encoding messages.
    scratch: Vec<u8>,
}

impl RecordWriter {
    /// A writer that has no memory yet.
    pub const fn new() -> Self {
        Self { words: Vec::new(), scratch: Vec::new() }
    }

    /// Starts the record of a call with so many arguments.
    #[inline]
    pub fn begin(&mut self, arguments: usize) {
        self.words.clear();
        self.words.resize(Header::WORDS + arguments, 0);
    }

    /// Adds a feature's message.
    #[inline]
    pub fn attach<M: Message>(&mut self, message: &M) {
        let mut room = mem::take(&mut self.scratch);
        self.bytes(Part::Attached(M::TOPIC), codec::encode_in(message, &mut room));
        self.scratch = room;
    }

    /// Adds a part of whole words.
    #[inline]
    pub fn words(&mut self, part: Part, words: impl IntoIterator<Item = u64>) {
        let at = self.words.len();
        self.words.push(0);
        self.words.extend(words);
        self.close(part, at);
    }

    /// Fills in the head of the part that runs from `at` to the end.
    #[inline]
    fn close(&mut self, part: Part, at: usize) {
        self.words[at] = part.key() << 32 | size_of_val(&self.words[at + 1..]) as u64;
    }

    /// Adds a part of handles.
    #[inline]
    pub fn handles(&mut self, part: Part, handles: impl IntoIterator<Item = Handle>) {
        self.groups(part, handles.into_iter().map(|it| [it.address, Id::word(it.id)]));
    }

    /// Adds a part whose items have `N` words each.
    #[inline]
    pub fn groups<const N: usize>(&mut self, part: Part, items: impl Iterator<Item = [u64; N]>) {
        let at = self.words.len();
        self.words.push(0);
        for item in items {
            self.words.extend_from_slice(&item);
        }
        self.close(part, at);
    }

    /// Adds a part of bytes.
    #[inline]
    pub fn bytes(&mut self, part: Part, bytes: &[u8]) {
        self.words.push(part.key() << 32 | bytes.len() as u64);
        let (whole, rest) = bytes.as_chunks();
        match whole {
            // Most are a size or two, for which a call of `memcpy` costs more than the copy.
            [] | [_] | [_, _] | [_, _, _] => {
                whole.iter().for_each(|&word| self.words.push(u64::from_ne_bytes(word)));
            }
            _ => self.words.extend(whole.iter().copied().map(u64::from_ne_bytes)),
        }
        if !rest.is_empty() {
            let mut last = [0; 8];
            last[..rest.len()].copy_from_slice(rest);
            self.words.push(u64::from_ne_bytes(last));
        }
    }

    /// The call's record so far. Parts may still be added, and this called again.
    #[inline]
    pub fn finish(&mut self, header: &Header, arguments: &[u64]) -> &[u64] {
        header.write(arguments, &mut self.words);
        &self.words
    }

    /// An event's whole record.
    #[inline]
    pub fn event(&mut self, time: u64, event: &impl Message) -> &[u64] {
        self.words.clear();
        self.words.extend([0, time]);
        self.attach(event);
        self.words[0] = EVENT << 32 | self.words.len() as u64;
        &self.words
    }
}

/// A record, read back.
#[derive(Debug)]
pub enum Record<'a> {
    /// A call.
    Call(CallRecord<'a>),
    /// Anything else.
    Event(Envelope<'a>),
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
        if number == EVENT {
            let (head, body) = words.get(2..)?.split_first()?;
            let bytes = bytemuck::cast_slice(body).into();
            return Some(Self::Event(Envelope { topic: (head >> 32) as u32, bytes }));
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
        let keys = split_parts(parts).fold(0, |bits, (key, ..)| bits | bit_of(key));
        Some(Self::Call(CallRecord { header, arguments, parts, keys }))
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
    /// The [`bit_of`] each part's key. Most searches are for a part that is absent.
    keys: u64,
}

impl<'a> CallRecord<'a> {
    /// A part's words, and its length in bytes.
    #[inline]
    fn find(&self, part: Part) -> Option<(&'a [u64], usize)> {
        let wanted = Some(part.key()).filter(|&key| self.keys & bit_of(key) != 0)?;
        let found = split_parts(self.parts).find(|&(key, ..)| key == wanted);
        found.map(|(_, words, length)| (words, length))
    }

    /// A part as words.
    #[inline]
    pub fn words(&self, part: Part) -> Option<&'a [u64]> {
        self.find(part).map(|(words, _)| words)
    }

    /// A part as bytes.
    #[inline]
    pub fn bytes(&self, part: Part) -> Option<&'a [u8]> {
        self.find(part).map(|(words, length)| &bytemuck::cast_slice(words)[..length])
    }

    /// A part as handles.
    #[inline]
    pub fn handles(&self, part: Part) -> impl ExactSizeIterator<Item = Handle> + use<'a> {
        self.words(part).unwrap_or_default().chunks_exact(2).map(handle_from_words)
    }

    /// The handles of all parameters, those that the call gives first. Each comes after the index of
    /// its parameter and its position there.
    #[inline]
    pub fn all_handles(&self) -> impl Iterator<Item = (usize, usize, Handle)> + use<'a> {
        let (mut parts, mut parameter) = (split_parts(self.parts), 0);
        let mut handles = [].chunks_exact(2).enumerate();
        iter::from_fn(move || {
            loop {
                if let Some((position, words)) = handles.next() {
                    return Some((parameter, position, handle_from_words(words)));
                }
                let (key, words, _) = parts.find(|(key, ..)| key & !0xff == HANDLES)?;
                (parameter, handles) =
                    ((key - HANDLES) as usize, words.chunks_exact(2).enumerate());
            }
        })
    }

    /// The message of this type that a feature has attached.
    #[inline]
    pub fn attachment<M: Message>(&self) -> Option<M> {
        codec::decode(self.bytes(Part::Attached(M::TOPIC))?)
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU64;

    use super::{Header, Part, Record, RecordWriter};
    use crate::CallResult;
    use crate::injection::Injected;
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
        writer.begin(3);
        writer.attach(&Injected(7));
        writer.bytes(Part::Bytes(1), b"box_filter");
        writer.handles(Part::Handles(0), [program()]);
        writer.finish(&HEADER, &[0x5000, 0x6000, 0]).to_vec()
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
        assert_eq!(call.all_handles().collect::<Vec<_>>(), [(0, 0, program())]);
        assert_eq!(call.words(Part::Stack), None);
        assert_eq!(call.attachment(), Some(Injected(7)));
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
