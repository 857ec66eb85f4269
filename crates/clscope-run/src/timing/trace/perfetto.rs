//! Perfetto's own form: a `Trace` message of track events.
//!
//! A few fields of it are written here by hand. Filling in generated structs would take longer than
//! the calls that they describe.

use super::encoder::Encoder;
use crate::timeline::{Arrow, Detail, Slice, Track, TrackKind};

/// The numbers of the fields, by message, as in `perfetto_trace.proto`.
mod field {
    pub(super) const TRACE_PACKET: u32 = 1;

    pub(super) const PACKET_TIMESTAMP: u32 = 8;
    pub(super) const PACKET_SEQUENCE: u32 = 10;
    pub(super) const PACKET_TRACK_EVENT: u32 = 11;
    pub(super) const PACKET_INTERNED_DATA: u32 = 12;
    pub(super) const PACKET_SEQUENCE_FLAGS: u32 = 13;
    pub(super) const PACKET_TRACK_DESCRIPTOR: u32 = 60;

    pub(super) const TRACK_UUID: u32 = 1;
    pub(super) const TRACK_NAME: u32 = 2;
    pub(super) const TRACK_PROCESS: u32 = 3;
    pub(super) const TRACK_THREAD: u32 = 4;
    pub(super) const TRACK_PARENT: u32 = 5;
    pub(super) const TRACK_COUNTER: u32 = 8;
    pub(super) const PROCESS_PID: u32 = 1;
    pub(super) const PROCESS_NAME: u32 = 6;
    pub(super) const THREAD_PID: u32 = 1;
    pub(super) const THREAD_TID: u32 = 2;
    pub(super) const THREAD_NAME: u32 = 5;
    pub(super) const COUNTER_UNIT: u32 = 3;

    pub(super) const EVENT_ANNOTATION: u32 = 4;
    pub(super) const EVENT_TYPE: u32 = 9;
    pub(super) const EVENT_NAME_IID: u32 = 10;
    pub(super) const EVENT_TRACK: u32 = 11;
    pub(super) const EVENT_COUNTER_VALUE: u32 = 30;
    pub(super) const EVENT_FLOW: u32 = 47;
    pub(super) const EVENT_TERMINATING_FLOW: u32 = 48;
    pub(super) const ANNOTATION_NUMBER: u32 = 3;
    pub(super) const ANNOTATION_TEXT: u32 = 6;
    pub(super) const ANNOTATION_NAME: u32 = 10;

    pub(super) const INTERNED_EVENT_NAME: u32 = 2;
    pub(super) const NAME_IID: u32 = 1;
    pub(super) const NAME_TEXT: u32 = 2;
}

const SEQUENCE: u64 = 1;
const STATE_CLEARED: u64 = 1;
const NEEDS_STATE: u64 = 2;
const SLICE_BEGIN: u64 = 1;
const SLICE_END: u64 = 2;
const COUNTER: u64 = 4;
const UNIT_BYTES: u64 = 3;

#[derive(Default)]
pub(super) struct Perfetto {
    /// Whether each name has been written, by its number. After that the number stands for it.
    interned: Vec<bool>,
}

impl Perfetto {
    fn is_new(&mut self, name: usize) -> bool {
        if name >= self.interned.len() {
            self.interned.resize(name + 1, false);
        }
        !std::mem::replace(&mut self.interned[name], true)
    }
}

impl Encoder for Perfetto {
    fn begin(&mut self, out: &mut Vec<u8>) {
        packet(out, |packet| packet.number(field::PACKET_SEQUENCE_FLAGS, STATE_CLEARED));
    }

    fn track(&mut self, out: &mut Vec<u8>, track: Track, name: &str) {
        packet(out, |packet| {
            packet.message(field::PACKET_TRACK_DESCRIPTOR, |fields| describe(fields, track, name));
        });
    }

    fn slice(&mut self, out: &mut Vec<u8>, slice: &Slice) {
        let iid = slice.name_number as u64 + 1;
        let is_new = self.is_new(slice.name_number);
        packet(out, |packet| {
            packet.number(field::PACKET_SEQUENCE_FLAGS, NEEDS_STATE);
            if is_new {
                packet.message(field::PACKET_INTERNED_DATA, |data| intern(data, iid, slice.name));
            }
            event(packet, slice.track, slice.span.start, SLICE_BEGIN, |event| {
                event.number(field::EVENT_NAME_IID, iid);
                match slice.arrow {
                    Some(Arrow::Tail(flow)) => event.fixed(field::EVENT_FLOW, flow),
                    Some(Arrow::Head(flow)) => event.fixed(field::EVENT_TERMINATING_FLOW, flow),
                    None => {}
                }
                for (name, detail) in slice.details {
                    event.message(field::EVENT_ANNOTATION, |fields| annotate(fields, name, detail));
                }
            });
        });
        packet(out, |packet| event(packet, slice.track, slice.span.end, SLICE_END, |_| {}));
    }

    fn memory(&mut self, out: &mut Vec<u8>, track: Track, time: u64, bytes: u64) {
        let value = |event: &mut Fields| event.number(field::EVENT_COUNTER_VALUE, bytes);
        packet(out, |packet| event(packet, track, time, COUNTER, value));
    }
}

#[inline(always)]
fn packet(out: &mut Vec<u8>, fill: impl FnOnce(&mut Fields)) {
    Fields(out).message(field::TRACE_PACKET, |packet| {
        packet.number(field::PACKET_SEQUENCE, SEQUENCE);
        fill(packet);
    });
}

#[inline(always)]
fn event(packet: &mut Fields, track: Track, time: u64, kind: u64, fill: impl FnOnce(&mut Fields)) {
    packet.number(field::PACKET_TIMESTAMP, time);
    packet.message(field::PACKET_TRACK_EVENT, |event| {
        event.number(field::EVENT_TYPE, kind);
        event.number(field::EVENT_TRACK, track.number.into());
        fill(event);
    });
}

fn describe(fields: &mut Fields, track: Track, name: &str) {
    fields.number(field::TRACK_UUID, track.number.into());
    match track.kind {
        TrackKind::Process => fields.message(field::TRACK_PROCESS, |process| {
            process.number(field::PROCESS_PID, track.pid.into());
            process.text(field::PROCESS_NAME, name);
        }),
        TrackKind::Thread { id } => fields.message(field::TRACK_THREAD, |thread| {
            thread.number(field::THREAD_PID, track.pid.into());
            thread.number(field::THREAD_TID, id.into());
            thread.text(field::THREAD_NAME, name);
        }),
        TrackKind::Queue { process } | TrackKind::Memory { process } => {
            fields.text(field::TRACK_NAME, name);
            fields.number(field::TRACK_PARENT, process.into());
        }
    }
    if let TrackKind::Memory { .. } = track.kind {
        fields.message(field::TRACK_COUNTER, |counter| {
            counter.number(field::COUNTER_UNIT, UNIT_BYTES)
        });
    }
}

fn intern(data: &mut Fields, iid: u64, text: &str) {
    data.message(field::INTERNED_EVENT_NAME, |name| {
        name.number(field::NAME_IID, iid);
        name.text(field::NAME_TEXT, text);
    });
}

fn annotate(fields: &mut Fields, name: &str, detail: &Detail) {
    fields.text(field::ANNOTATION_NAME, name);
    match detail {
        Detail::Number(number) => fields.number(field::ANNOTATION_NUMBER, *number),
        Detail::Text(text) => fields.text(field::ANNOTATION_TEXT, text),
    }
}

const fn key(field: u32, wire_type: u64) -> u64 {
    (field as u64) << 3 | wire_type
}

/// Appends the fields of a protocol buffer.
struct Fields<'a>(&'a mut Vec<u8>);

impl Fields<'_> {
    const VARINT: u64 = 0;
    const FIXED: u64 = 1;
    const SIZED: u64 = 2;

    #[inline(always)]
    fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    /// A key and the number after it, which mostly take a byte each.
    #[inline(always)]
    fn pair(&mut self, key: u64, value: u64) {
        if key | value < 0x80 {
            self.0.extend([key as u8, value as u8]);
        } else {
            self.varint(key);
            self.varint(value);
        }
    }

    #[inline(always)]
    fn number(&mut self, field: u32, value: u64) {
        self.pair(key(field, Self::VARINT), value);
    }

    fn fixed(&mut self, field: u32, value: u64) {
        self.varint(key(field, Self::FIXED));
        self.0.extend(value.to_le_bytes());
    }

    fn text(&mut self, field: u32, text: &str) {
        self.message(field, |fields| fields.0.extend(text.as_bytes()));
    }

    /// Leaves one byte for the length, which is nearly always enough.
    #[inline(always)]
    fn message(&mut self, field: u32, fill: impl FnOnce(&mut Fields)) {
        self.pair(key(field, Self::SIZED), 0);
        let at = self.0.len() - 1;
        fill(self);
        match self.0.len() - at - 1 {
            length @ ..0x80 => self.0[at] = length as u8,
            length => self.widen(at, length),
        }
    }

    #[cold]
    fn widen(&mut self, at: usize, length: usize) {
        let mut bytes = Vec::new();
        Fields(&mut bytes).varint(length as u64);
        self.0.splice(at..=at, bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::Fields;

    #[test]
    fn a_number_takes_a_byte_for_each_seven_bits() {
        let encode = |field, value| {
            let mut out = Vec::new();
            Fields(&mut out).number(field, value);
            out
        };
        assert_eq!(encode(15, 127), [0x78, 0x7f]);
        assert_eq!(encode(16, 128), [0x80, 0x01, 0x80, 0x01]);
        assert_eq!(encode(1, (1 << 14) - 1), [0x08, 0xff, 0x7f]);
        assert_eq!(encode(1, 1 << 14), [0x08, 0x80, 0x80, 0x01]);
        assert_eq!(encode(1, u64::MAX)[1..], *[&[0xff; 9][..], &[0x01]].concat());
    }

    #[test]
    fn a_long_message_within_another_gets_longer_lengths() {
        let mut out = Vec::new();
        Fields(&mut out).message(1, |outer| outer.text(60, &"k".repeat(300)));
        assert_eq!(out[..8], [0x0a, 0xb0, 0x02, 0xe2, 0x03, 0xac, 0x02, b'k']);
        assert_eq!(out.len(), 307);
    }
}
