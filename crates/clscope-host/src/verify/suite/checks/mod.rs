//! The checks. Each gives its tally of right and wrong values, or the call that failed.

mod arithmetic;
mod image_transfers;
mod queries;
mod reading;
mod transfers;
mod work_groups;
mod writing;

use clscope::Result;
use fastrand::Rng;

use crate::verify::suite::capabilities::Capabilities;
use crate::verify::suite::harness::Harness;
use crate::verify::suite::outcome::CheckOutcome;
use crate::verify::suite::plan::Check;
use crate::verify::suite::reference::Texture;

/// Small, and no power of two, so that no row is aligned by luck and no two axes can be confused.
const IMAGE_SIZE: [usize; 3] = [7, 5, 3];

pub(crate) fn run(check: &Check, harness: &Harness, device: &Capabilities) -> Result<CheckOutcome> {
    let kernel = || harness.kernel(&check.kernel().expect("the check has a kernel"));
    let texture = |image_type, layout| Texture::random(image_type, layout, IMAGE_SIZE, 1);
    let is_embedded = device.is_embedded;
    let tally = match *check {
        Check::Build => work_groups::identify(harness, kernel()?),
        Check::Transfer(transfer) => transfers::check(harness, transfer),
        Check::Integers => arithmetic::integers(harness, kernel()?),
        Check::Floats => arithmetic::floats(harness, kernel()?, is_embedded),
        Check::Doubles => arithmetic::doubles(harness, kernel()?),
        Check::LocalMemory => work_groups::prefix_sums(harness, kernel()?),
        Check::Atomics => work_groups::atomics(harness, kernel()?),
        Check::Queries(image_type, ref bindings) => {
            queries::check(harness, kernel()?, image_type, bindings)
        }
        Check::ImageTransfers(image_type, layout) => {
            image_transfers::check(harness, &texture(image_type, layout), device)
        }
        Check::Read(image_type, layout, scalar) => {
            reading::check(harness, kernel()?, &texture(image_type, layout), scalar, None, device)
        }
        Check::Sample(image_type, layout, sampler) => {
            let (texture, scalar) = (texture(image_type, layout), layout.scalar());
            reading::check(harness, kernel()?, &texture, scalar, Some(sampler), device)
        }
        Check::Write(image_type, layout, scalar) => {
            writing::check(harness, kernel()?, &texture(image_type, layout), scalar, is_embedded)
        }
    };
    tally.map(CheckOutcome::from)
}

/// Random values, which `seed` determines.
fn random_words(count: usize, seed: u64) -> Vec<u32> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| rng.u32(..)).collect()
}
