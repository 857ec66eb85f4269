//! Completes a call's record, and sends it.

use clscope_protocol::{CallResult, Header, Interest, Part, RecordWriter};
use clscope_spec::function::Function;

use super::record_parts::{self, Pointers};
use crate::call::{Call, MOST_ARGUMENTS, Report, return_writer};
use crate::chain::Next;
use crate::channel::Thread;

/// The record of a call that has not been made yet, with its stack.
pub(crate) fn before_call(call: &mut Call, thread: &Thread) -> Vec<u64> {
    call.report.was_asked_about = true;
    let mut record = RecordWriter::new();
    call.write_parts(|_, so_far| record.clone_from(so_far));
    if !call.report.has_handles {
        record_parts::handles(&mut record, call);
    }
    record_parts::inputs(&mut record, call, Pointers::Unchecked);
    record.words(Part::Stack, thread.stack().iter().copied());
    record
        .finish(&header(call.function, &call.report, thread, CallResult::status(0)), call.words())
        .to_vec()
}

/// Sends the record of a call that has been through the chain.
#[inline]
pub(crate) fn send(call: &mut Call, thread: &Thread, result: CallResult, next: Next) {
    let result = call.report.result.unwrap_or(result);
    let failure = (call.report.wants_explanation)
        .then(|| (call.function, result.code, thread.stack().to_vec()));
    let mut interest = call.report.interest;
    if let Some(failure) = &failure {
        let is_fresh = thread.process.is_worth_explaining(failure);
        interest = if is_fresh { Interest::Awaited } else { Interest::Recorded };
    }
    let mut record = call.take_record();
    if interest >= Interest::Recorded {
        if !call.report.has_handles {
            record_parts::handles(&mut record, call);
        }
        let is_used = !result.is_failure_of(call.function);
        record_parts::inputs(
            &mut record,
            call,
            if is_used { Pointers::Used } else { Pointers::Unchecked },
        );
        if interest == Interest::Awaited || call.report.wants_stack || failure.is_some() {
            record.words(Part::Stack, thread.stack().iter().copied());
        }
    }
    let mut header = header(call.function, &call.report, thread, result);
    if header.end == 0 {
        header.end = thread.now();
        header.start = if next.settings().times_calls { header.end } else { 0 };
    }
    let words = record.finish(&header, call.words());
    if interest == Interest::Awaited {
        next.hand_over(thread, words, Some(call));
        if let Some(failure) = failure {
            thread.process.count_explained(failure);
        }
    } else {
        thread.push(words);
    }
    return_writer(record);
}

/// Sends the record of a call that has taken the fast path, and so has no parts.
#[inline]
pub(crate) fn send_stamp(
    function: Function,
    arguments: &[u64],
    report: &Report,
    thread: &Thread,
    outcome: CallResult,
) {
    let record = &mut [0; Header::WORDS + MOST_ARGUMENTS][..Header::WORDS + arguments.len()];
    header(function, report, thread, outcome).write(arguments, record);
    thread.push(record);
}

#[inline(always)]
fn header(function: Function, report: &Report, thread: &Thread, outcome: CallResult) -> Header {
    Header {
        function,
        thread: thread.id,
        caller: report.caller,
        start: report.span.0,
        end: report.span.1,
        outcome,
        refused: report.is_refused,
        nested: report.is_nested,
    }
}
