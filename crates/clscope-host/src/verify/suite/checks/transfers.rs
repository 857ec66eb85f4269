//! Moving data to, from and between buffers.

use std::ops::Range;

use clscope::flags::{MapFlags, MemFlags};
use clscope::{Buffer, Result, info};

use super::random_words;
use crate::verify::suite::harness::Harness;
use crate::verify::suite::plan::Transfer;
use crate::verify::suite::tally::Tally;

/// Several pages, and not a whole number of them.
const WORDS: usize = 20_011;
/// Each transfer changes this part, and must leave the rest alone.
const PART: Range<usize> = 1_027..9_004;

pub(super) fn check(harness: &Harness, transfer: Transfer) -> Result<Tally> {
    let mut tally = Tally::default();
    let mut expected = random_words(WORDS, 1);
    let buffer = harness.buffer(&expected)?;
    let (mut new, mut start) = (random_words(PART.len(), 2), PART.start);
    match transfer {
        Transfer::WriteAndRead => drop(harness.queue.write(&buffer, start, &new, &[])?),
        Transfer::Copy => {
            let source = harness.buffer(&new)?;
            harness.queue.copy(&source, 3.., &buffer, start, &[])?.wait()?;
            new.drain(..3);
        }
        Transfer::Fill => {
            let word = new[0];
            harness.queue.fill(&buffer, PART, word, &[])?;
            new.fill(word);
        }
        Transfer::Map => {
            let old = exchange_by_mapping(harness, &buffer, &new)?;
            tally.all_equal(&expected[PART], &old, |index| format!("mapped word {index}"));
        }
        Transfer::SubBuffer => {
            let alignment = harness.device.get(info::device::MemBaseAddrAlign)?;
            start = start.next_multiple_of((alignment / u32::BITS).max(1) as usize);
            let part = buffer.sub_buffer(MemFlags::READ_WRITE, start..start + new.len())?;
            harness.queue.write(&part, 0, &new, &[])?;
        }
    }
    expected[start..][..new.len()].copy_from_slice(&new);
    tally.all_equal(&expected, &harness.read(&buffer)?, |index| format!("word {index}"));
    Ok(tally)
}

fn exchange_by_mapping(harness: &Harness, buffer: &Buffer<u32>, new: &[u32]) -> Result<Vec<u32>> {
    // SAFETY: nothing else uses the buffer while it is mapped.
    let mut mapping =
        unsafe { harness.queue.map(buffer, PART, MapFlags::READ | MapFlags::WRITE, &[]) }?;
    let old = mapping.to_vec();
    mapping.copy_from_slice(new);
    mapping.unmap(&[])?;
    Ok(old)
}
