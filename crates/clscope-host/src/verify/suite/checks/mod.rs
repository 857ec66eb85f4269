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

use crate::verify::suite::abilities::Abilities;
use crate::verify::suite::outcome::Outcome;
use crate::verify::suite::plan::Check;
use crate::verify::suite::reference::Texture;
use crate::verify::suite::rig::Rig;

/// Small, and no power of two, so that no row is aligned by luck and no two axes can be confused.
const IMAGE_SIZE: [usize; 3] = [7, 5, 3];

pub(crate) fn run(check: &Check, rig: &Rig, device: &Abilities) -> Result<Outcome> {
    let kernel = || rig.kernel(&check.kernel().expect("the check has a kernel"));
    let texture = |image_type, layout| Texture::random(image_type, layout, IMAGE_SIZE, 1);
    let is_embedded = device.is_embedded;
    let tally = match *check {
        Check::Build => work_groups::identify(rig, kernel()?),
        Check::Transfer(transfer) => transfers::check(rig, transfer),
        Check::Integers => arithmetic::integers(rig, kernel()?),
        Check::Floats => arithmetic::floats(rig, kernel()?, is_embedded),
        Check::Doubles => arithmetic::doubles(rig, kernel()?),
        Check::LocalMemory => work_groups::prefix_sums(rig, kernel()?),
        Check::Atomics => work_groups::atomics(rig, kernel()?),
        Check::Queries(image_type, ref bindings) => {
            queries::check(rig, kernel()?, image_type, bindings)
        }
        Check::ImageTransfers(image_type, layout) => {
            image_transfers::check(rig, &texture(image_type, layout), device)
        }
        Check::Read(image_type, layout, scalar) => {
            reading::check(rig, kernel()?, &texture(image_type, layout), scalar, None, device)
        }
        Check::Sample(image_type, layout, sampler) => {
            let (texture, scalar) = (texture(image_type, layout), layout.scalar());
            reading::check(rig, kernel()?, &texture, scalar, Some(sampler), device)
        }
        Check::Write(image_type, layout, scalar) => {
            writing::check(rig, kernel()?, &texture(image_type, layout), scalar, is_embedded)
        }
    };
    tally.map(Outcome::from)
}

/// The same for each `seed`.
fn random_words(count: usize, seed: u64) -> Vec<u32> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| rng.u32(..)).collect()
}
