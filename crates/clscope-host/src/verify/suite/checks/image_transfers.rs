//! The host's calls that move pixels. Each works on a part of a fresh image.

use clscope::flags::{MapFlags, MemFlags};
use clscope::{Color, Event, Image, Region, Result};

use super::writing;
use crate::verify::suite::capabilities::Capabilities;
use crate::verify::suite::harness::Harness;
use crate::verify::suite::outcome::Mismatch;
use crate::verify::suite::reference::{Scalar, Texture, places, tuple};
use crate::verify::suite::tally::Tally;

const PART_ORIGIN: [usize; 3] = [2, 1, 1];
const PART_SIZE: [usize; 3] = [4, 3, 2];
/// The specification does not say how a fill rounds or saturates. So its colour is in range, and
/// its codes may be one less or more.
const FILL_SLACK: f64 = 0.5;

type Change<'a> = &'a dyn Fn(&Image) -> Result<Event>;

struct Transfers<'a> {
    harness: &'a Harness<'a>,
    /// What each image starts as.
    whole: &'a Texture,
    part: Region,
    /// What is put into the part.
    patch: Texture,
    /// The function that is being checked.
    call: &'static str,
    tally: Tally,
}

pub(super) fn check(harness: &Harness, whole: &Texture, device: &Capabilities) -> Result<Tally> {
    let patch = Texture::random(whole.image_type, whole.layout, PART_SIZE, 2);
    let mut origin = PART_ORIGIN;
    origin[whole.image_type.axes()..].fill(0);
    let part = Region::new(origin, patch.size);
    let mut transfers =
        Transfers { harness, whole, part, patch, call: "", tally: Tally::default() };
    transfers.take_out()?;
    transfers.put_in()?;
    if device.is_at_least(1, 2) {
        transfers.fill()?;
    }
    Ok(transfers.tally)
}

impl Transfers<'_> {
    fn take_out(&mut self) -> Result<()> {
        let (harness, part) = (self.harness, Some(self.part));
        let uploaded = harness.image(self.whole, MemFlags::READ_ONLY)?;
        let pixels = self.indexes().into_iter().map(|index| self.whole.pixels[index]).collect();
        let expected = Texture { pixels, ..self.patch };

        self.turn_to("clEnqueueReadImage");
        let mut bytes = self.patch.bytes();
        harness.queue.read_image(&uploaded.image, part, &mut bytes, &[])?;
        self.compare(&expected, &expected.with_bytes(&bytes));

        self.turn_to("clEnqueueCopyImageToBuffer");
        let buffer = harness.buffer(&self.patch.bytes())?;
        harness.queue.copy_image_to_buffer(&uploaded.image, part, &buffer, 0, &[])?;
        self.compare(&expected, &expected.with_bytes(&harness.read(&buffer)?));
        Ok(())
    }

    fn put_in(&mut self) -> Result<()> {
        let (harness, queue, part, bytes) =
            (self.harness, &self.harness.queue, self.part, self.patch.bytes());
        let mut expected = self.whole.clone();
        for (index, &pixel) in self.indexes().into_iter().zip(&self.patch.pixels) {
            expected.pixels[index] = pixel;
        }
        let (source, buffer) =
            (harness.image(&self.patch, MemFlags::READ_ONLY)?, harness.buffer(&bytes)?);
        let row_size = part.size()[0] * self.whole.layout.size;

        let write = |image: &Image| queue.write_image(image, Some(part), &bytes, &[]);
        let copy = |image: &Image| queue.copy_image(&source.image, None, image, part.origin(), &[]);
        let load = |image: &Image| queue.copy_buffer_to_image(&buffer, 0, image, Some(part), &[]);
        let map = |image: &Image| write_by_mapping(harness, image, part, bytes.chunks(row_size));
        let changes: [(_, Change); 4] = [
            ("clEnqueueWriteImage", &write),
            ("clEnqueueCopyImage", &copy),
            ("clEnqueueCopyBufferToImage", &load),
            ("clEnqueueMapImage", &map),
        ];
        for (call, change) in changes {
            self.turn_to(call);
            self.compare(&expected, &self.after(change)?);
        }
        Ok(())
    }

    fn fill(&mut self) -> Result<()> {
        self.turn_to("clEnqueueFillImage");
        let (layout, scalar) = (self.whole.layout, self.whole.layout.scalar());
        let color = layout.read(self.patch.pixels[0], scalar, false).map(|allowed| allowed.value);
        let typed = match scalar {
            Scalar::Int => Color::Signed(color.map(|value| value as i32)),
            Scalar::Uint => Color::Unsigned(color.map(|value| value as u32)),
            Scalar::Float | Scalar::Half => Color::Float(color.map(|value| value as f32)),
        };
        let mut actual =
            self.after(|image| self.harness.queue.fill_image(image, Some(self.part), typed, &[]))?;
        for index in self.indexes() {
            let what = || format!("clEnqueueFillImage with {}: pixel {index}", tuple(&color));
            writing::compare(
                &mut self.tally,
                layout,
                color,
                actual.pixels[index],
                FILL_SLACK,
                what,
            );
            actual.pixels[index] = self.whole.pixels[index];
        }
        self.compare(self.whole, &actual);
        Ok(())
    }

    fn turn_to(&mut self, call: &'static str) {
        self.call = call;
        self.harness.announce(call);
        self.tally.about(call);
    }

    /// What a fresh image holds after `change`.
    fn after(&self, change: impl FnOnce(&Image) -> Result<Event>) -> Result<Texture> {
        let uploaded = self.harness.image(self.whole, MemFlags::READ_ONLY)?;
        change(&uploaded.image)?;
        self.harness.download(&uploaded.image, self.whole)
    }

    /// The indexes of the part's pixels in the whole image.
    fn indexes(&self) -> Vec<usize> {
        let [left, top, front] = self.part.origin();
        let index = |[x, y, z]: [usize; 3]| self.whole.index([left + x, top + y, front + z]);
        places(self.part.size()).map(index).collect()
    }

    /// Padding is left out, which a driver need not keep.
    fn compare(&mut self, expected: &Texture, actual: &Texture) {
        let (layout, axes) = (expected.layout, expected.image_type.axes());
        let stored = |pixel| layout.distinct().map(|(_, it)| it.stored(pixel)).collect::<Vec<_>>();
        let pairs = expected.pixels.iter().zip(&actual.pixels);
        for (place, (&expected, &actual)) in places(expected.size).zip(pairs) {
            self.tally.count(expected == actual || stored(expected) == stored(actual), || {
                let what = format!("{}: the pixel at {:?}", self.call, &place[..axes]);
                Mismatch::new(what, tuple(&stored(expected)), tuple(&stored(actual)))
            });
        }
    }
}

fn write_by_mapping<'a>(
    harness: &Harness,
    image: &Image,
    part: Region,
    rows: impl Iterator<Item = &'a [u8]>,
) -> Result<Event> {
    let [_, height, _] = part.size();
    // SAFETY: nothing else uses the image while it is mapped.
    let mut mapping = unsafe { harness.queue.map_image(image, Some(part), MapFlags::WRITE, &[]) }?;
    for (row, bytes) in rows.enumerate() {
        mapping.row_mut(row % height, row / height).copy_from_slice(bytes);
    }
    mapping.unmap(&[])
}
