//! Chrome's JSON form, the Trace Event Format, with one event a line.

use std::io::Write;

use serde_json::json;

use super::encoder::{Encoder, MEMORY_TRACK};
use crate::timeline::{Arrow, Detail, Slice, Track, TrackKind};

/// The format has only threads, so a queue poses as one. Linux gives no thread so high an id.
const FIRST_QUEUE_ID: u32 = 1 << 24;

#[derive(Default)]
pub(super) struct Chrome {
    /// The start of a slice's event, by the number of its name. Empty until the name's first use.
    openings: Vec<Vec<u8>>,
}

impl Chrome {
    fn opening(&mut self, slice: &Slice) -> &[u8] {
        if slice.name_number >= self.openings.len() {
            self.openings.resize(slice.name_number + 1, Vec::new());
        }
        let opening = &mut self.openings[slice.name_number];
        if opening.is_empty() {
            *opening = format!(",\n{{\"ph\":\"X\",\"name\":{}", json!(slice.name)).into_bytes();
        }
        opening
    }
}

impl Encoder for Chrome {
    fn begin(&mut self, out: &mut Vec<u8>) {
        out.extend(br#"{"displayTimeUnit":"ns","traceEvents":["#);
    }

    fn track(&mut self, out: &mut Vec<u8>, track: Track, name: &str) {
        let key = match track.kind {
            TrackKind::Process => "process_name",
            TrackKind::Thread { .. } | TrackKind::Queue { .. } => "thread_name",
            TrackKind::Memory { .. } => return,
        };
        let (pid, tid) = (track.pid, thread_id(track));
        let event = json!({"ph": "M", "name": key, "pid": pid, "tid": tid, "args": {"name": name}});
        // Every other event follows its track's.
        let comma = if track.number == 1 { "" } else { "," };
        out.extend(format!("{comma}\n{event}").bytes());
    }

    fn slice(&mut self, out: &mut Vec<u8>, slice: &Slice) {
        out.extend_from_slice(self.opening(slice));
        place(out, slice.track, slice.span.start);
        out.extend_from_slice(br#","dur":"#);
        microseconds(out, slice.span.duration());
        if let Some(arrow) = slice.arrow {
            let (Arrow::Tail(number) | Arrow::Head(number)) = arrow;
            let end = if matches!(arrow, Arrow::Tail(_)) { "flow_out" } else { "flow_in" };
            // Writing to a `Vec` cannot fail.
            let _ = write!(out, r#","bind_id":"{number:#x}","{end}":true"#);
        }
        for (index, (name, detail)) in slice.details.iter().enumerate() {
            let lead = if index == 0 { r#","args":{"# } else { "," };
            let value = match detail {
                Detail::Number(number) => json!(number),
                Detail::Text(text) => json!(text),
            };
            let _ = write!(out, r#"{lead}"{name}":{value}"#);
        }
        out.extend_from_slice(if slice.details.is_empty() { b"}" } else { b"}}" });
    }

    fn memory(&mut self, out: &mut Vec<u8>, track: Track, time: u64, bytes: u64) {
        let _ = write!(out, ",\n{{\"ph\":\"C\",\"name\":\"{MEMORY_TRACK}\"");
        place(out, track, time);
        let _ = write!(out, r#","args":{{"bytes":{bytes}}}}}"#);
    }

    fn end(&mut self, out: &mut Vec<u8>) {
        out.extend(b"\n]}\n");
    }
}

fn thread_id(track: Track) -> u32 {
    match track.kind {
        TrackKind::Thread { id } => id,
        TrackKind::Queue { .. } => FIRST_QUEUE_ID + track.number,
        TrackKind::Process | TrackKind::Memory { .. } => track.pid,
    }
}

fn place(out: &mut Vec<u8>, track: Track, time: u64) {
    out.extend_from_slice(br#","pid":"#);
    integer(out, track.pid.into());
    out.extend_from_slice(br#","tid":"#);
    integer(out, thread_id(track).into());
    out.extend_from_slice(br#","ts":"#);
    microseconds(out, time);
}

fn integer(out: &mut Vec<u8>, number: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn microseconds(out: &mut Vec<u8>, nanoseconds: u64) {
    integer(out, nanoseconds / 1000);
    let digit = |place: u64| b'0' + (nanoseconds / place % 10) as u8;
    out.extend_from_slice(&[b'.', digit(100), digit(10), digit(1)]);
}
