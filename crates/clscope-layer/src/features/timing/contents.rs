//! Hashes programs and uploads, so that the supervisor can tell when one comes again.
//!
//! To hash an upload takes about as long as to make it. So only a few of its bytes are read at first,
//! and all of them only if those have been seen before.

use std::hash::{BuildHasher, Hash, Hasher};
use std::slice;
use std::sync::Mutex;

use clscope_protocol::Region;
use clscope_protocol::timing::{ContentHash, SMALL_TRANSFER_BYTES};
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};
use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::call::args::{CreateProgramWithBinary, CreateProgramWithSource};
use crate::call::{Call, HostPtr, List};
use crate::chain::Next;
use crate::features::host_region;
use crate::sys::lock;

const SAMPLES: u64 = 16;
const SAMPLE_BYTES: u64 = 64;
/// Beyond so many, all earlier uploads are forgotten.
const MOST_UPLOADS: usize = 4096;
/// Uploads that keep differing only outside their samples are hashed so often in a row,
const TRIES: u32 = 4;
/// and then not again until so many have passed.
const PAUSE: u32 = 256;

pub(super) fn wants(function: Function) -> bool {
    use Function as F;
    matches!(function, F::CreateProgramWithSource | F::CreateProgramWithBinary)
        || matches!(function, F::CreateBuffer | F::CreateBufferWithProperties)
        || function.position(Param::il).is_some()
}

/// The uploads that have the same samples.
#[derive(Default)]
struct SimilarUploads {
    latest_hash: Option<u64>,
    /// How many have come since two in a row were the same.
    since_repeat: u32,
}

/// By the hash of their samples.
#[derive(Default)]
pub(super) struct Contents(Mutex<HashMap<u64, SimilarUploads>>);

impl Contents {
    /// Takes in any call that has succeeded.
    pub(super) fn attach_hash(&self, call: &mut Call, next: Next) {
        let hash = match uploaded(call, next) {
            // SAFETY: the driver has accepted these bytes, and the program must keep them for it at
            // least until this call has returned.
            Some(region) => unsafe { self.hash_if_seen(&region) },
            None => code(call).map(hash),
        };
        if let Some(hash) = hash {
            call.attach(&ContentHash(hash));
        }
    }

    /// # Safety
    /// The region must be readable.
    unsafe fn hash_if_seen(&self, region: &Region) -> Option<u64> {
        // SAFETY: each piece lies within the region.
        let read = |(start, length)| unsafe { slice::from_raw_parts(start as _, length as usize) };
        let key = region.bytes() ^ hash((0..SAMPLES).map(|nth| sample(region, nth)).map(read));
        self.is_worth_hashing(key).then_some(())?;
        let whole = hash((0..region.rows()).map(|row| (region.row(row), region.width())).map(read));
        let mut uploads = lock(&self.0);
        let similar = uploads.entry(key).or_default();
        if similar.latest_hash.replace(whole) == Some(whole) {
            similar.since_repeat = 0;
        }
        Some(whole)
    }

    fn is_worth_hashing(&self, key: u64) -> bool {
        let mut uploads = lock(&self.0);
        if let Some(similar) = uploads.get_mut(&key) {
            similar.since_repeat = (similar.since_repeat + 1) % PAUSE;
            return similar.since_repeat <= TRIES;
        }
        if uploads.len() == MOST_UPLOADS {
            uploads.clear();
        }
        uploads.insert(key, SimilarUploads::default());
        false
    }
}

/// The start and the length of one of the pieces that are spread evenly over a region.
fn sample(region: &Region, nth: u64) -> (u64, u64) {
    let (byte, width) = (region.bytes() / SAMPLES * nth, region.width());
    (region.row(byte / width) + byte % width, SAMPLE_BYTES.min(width - byte % width))
}

fn hash<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    pieces.into_iter().for_each(|piece| piece.hash(&mut hasher));
    hasher.finish()
}

/// The host's memory that a call gives to a device, unless that is small.
fn uploaded(call: &Call, next: Next) -> Option<Region> {
    use Function as F;
    let region = match call.function {
        F::EnqueueWriteBuffer | F::EnqueueWriteBufferRect | F::EnqueueWriteImage => {
            host_region::transferred(call, next)
        }
        F::CreateBuffer | F::CreateBufferWithProperties
            if call.arg::<u64>(Param::flags) & cl::MEM_COPY_HOST_PTR != 0 =>
        {
            Region::linear(call.arg::<HostPtr>(Param::host_ptr).address(), call.arg(Param::size))
        }
        _ => None,
    };
    region.filter(|region| region.bytes() > SMALL_TRANSFER_BYTES)
}

/// What a call makes a program of.
fn code<'a>(call: &Call<'a>) -> Option<Vec<&'a [u8]>> {
    match call.function {
        Function::CreateProgramWithSource => call.args::<CreateProgramWithSource>().texts(),
        Function::CreateProgramWithBinary => call.args::<CreateProgramWithBinary>().contents(),
        _ => call.get::<List<u8>>(Param::il).map(|module| vec![module.as_slice()]),
    }
}

#[cfg(test)]
mod tests {
    use super::{Contents, PAUSE, Region, TRIES};

    fn upload(contents: &Contents, bytes: &[u8]) -> Option<u64> {
        let region = Region::linear(bytes.as_ptr() as u64, bytes.len() as u64).unwrap();
        // SAFETY: the region is the slice.
        unsafe { contents.hash_if_seen(&region) }
    }

    #[test]
    fn an_upload_is_hashed_from_its_second_time_and_every_byte_counts() {
        let (contents, mut bytes) = (Contents::default(), vec![0; 100_000]);
        assert_eq!(upload(&contents, &bytes), None);
        let second = upload(&contents, &bytes);
        assert!(second.is_some() && (0..20).all(|_| upload(&contents, &bytes) == second));
        bytes[99_999] = 1;
        assert!(upload(&contents, &bytes).is_some_and(|third| Some(third) != second));
    }

    #[test]
    fn uploads_that_differ_only_outside_their_samples_are_seldom_hashed() {
        let (contents, mut bytes) = (Contents::default(), vec![0; 10_000]);
        let hashed = (0..PAUSE).filter(|round| {
            bytes[9_996..].copy_from_slice(&round.to_ne_bytes());
            upload(&contents, &bytes).is_some()
        });
        assert_eq!(hashed.count() as u32, TRIES);
    }
}
