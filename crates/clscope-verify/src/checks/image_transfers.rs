//! The host's calls that move pixels. Each works on a part of a fresh image.

use clscope::flags::{MapFlags, MemFlags};
use clscope::{Color, Image, Region, Result};
use fastrand::Rng;

use super::writing;
use crate::abilities::Abilities;
use crate::outcome::{Mismatch, Wrong};
use crate::reference::{Scalar, Texture, places, tuple};
use crate::rig::Rig;

const PART_ORIGIN: [usize; 3] = [2, 1, 1];
const PART_SIZE: [usize; 3] = [4, 3, 2];

struct Transfers<'a> {
    rig: &'a Rig<'a>,
    /// What each image starts as.
    whole: &'a Texture,
    part: Region,
    /// What is put into the part.
    patch: Texture,
    tally: Wrong,
}

pub(super) fn check(rig: &Rig, whole: &Texture, device: &Abilities) -> Result<Wrong> {
    let patch = Texture::random(whole.image_type, whole.layout, PART_SIZE, 2);
    let mut origin = PART_ORIGIN;
    origin[whole.image_type.axes()..].fill(0);
    let part = Region::new(origin, patch.size);
    let mut transfers = Transfers { rig, whole, part, patch, tally: Wrong::default() };
    transfers.take_out()?;
    transfers.put_in()?;
    if device.is_at_least(1, 2) {
        transfers.fill(device.is_embedded)?;
    }
    Ok(transfers.tally)
}

impl Transfers<'_> {
    fn take_out(&mut self) -> Result<()> {
        let (rig, part) = (self.rig, Some(self.part));
        let uploaded = rig.image(self.whole, MemFlags::READ_ONLY)?;
        let pixels = self.indexes().map(|index| self.whole.pixels[index]).collect();
        let expected = Texture { pixels, ..self.patch };

        let mut bytes = self.patch.bytes();
        rig.queue.read_image(&uploaded.image, part, &mut bytes, &[])?;
        self.compare("clEnqueueReadImage", &expected, &expected.with_bytes(&bytes));

        let buffer = rig.buffer(&self.patch.bytes())?;
        rig.queue.copy_image_to_buffer(&uploaded.image, part, &buffer, 0, &[])?;
        let copied = expected.with_bytes(&rig.read(&buffer)?);
        self.compare("clEnqueueCopyImageToBuffer", &expected, &copied);
        Ok(())
    }

    fn put_in(&mut self) -> Result<()> {
        let (rig, part, bytes) = (self.rig, self.part, self.patch.bytes());
        let mut expected = self.whole.clone();
        for (index, &pixel) in self.indexes().zip(&self.patch.pixels) {
            expected.pixels[index] = pixel;
        }
        let (source, buffer) = (rig.image(&self.patch, MemFlags::READ_ONLY)?, rig.buffer(&bytes)?);

        let written = self.after(|image| rig.queue.write_image(image, Some(part), &bytes, &[]))?;
        self.compare("clEnqueueWriteImage", &expected, &written);
        let copied = self
            .after(|image| rig.queue.copy_image(&source.image, None, image, part.origin(), &[]))?;
        self.compare("clEnqueueCopyImage", &expected, &copied);
        let copied =
            self.after(|image| rig.queue.copy_buffer_to_image(&buffer, 0, image, Some(part), &[]))?;
        self.compare("clEnqueueCopyBufferToImage", &expected, &copied);
        let mapped = self.after(|image| self.write_by_mapping(image, &bytes))?;
        self.compare("clEnqueueMapImage", &expected, &mapped);
        Ok(())
    }

    fn write_by_mapping(&self, image: &Image, bytes: &[u8]) -> Result<clscope::Event> {
        let [width, height, _] = self.part.size();
        // SAFETY: nothing else uses the image while it is mapped.
        let mut mapping =
            unsafe { self.rig.queue.map_image(image, Some(self.part), MapFlags::WRITE, &[]) }?;
        for (row, bytes) in bytes.chunks(width * self.whole.layout.size).enumerate() {
            mapping.row_mut(row % height, row / height).copy_from_slice(bytes);
        }
        mapping.unmap(&[])
    }

    fn fill(&mut self, is_embedded: bool) -> Result<()> {
        let layout = self.whole.layout;
        let color = layout.random_color(layout.scalar(), &mut Rng::with_seed(3));
        let typed = match layout.scalar() {
            Scalar::Int => Color::Signed(color.map(|value| value as i32)),
            Scalar::Uint => Color::Unsigned(color.map(|value| value as u32)),
            Scalar::Float | Scalar::Half => Color::Float(color.map(|value| value as f32)),
        };
        let mut actual =
            self.after(|image| self.rig.queue.fill_image(image, Some(self.part), typed, &[]))?;
        for index in self.indexes() {
            let what = || format!("clEnqueueFillImage with {}: pixel {index}", tuple(&color));
            writing::compare(
                &mut self.tally,
                layout,
                color,
                actual.pixels[index],
                is_embedded,
                what,
            );
            actual.pixels[index] = self.whole.pixels[index];
        }
        self.compare("clEnqueueFillImage", self.whole, &actual);
        Ok(())
    }

    /// What a fresh image holds after `change`.
    fn after(&self, change: impl FnOnce(&Image) -> Result<clscope::Event>) -> Result<Texture> {
        let uploaded = self.rig.image(self.whole, MemFlags::READ_ONLY)?;
        change(&uploaded.image)?;
        self.rig.download(&uploaded.image, self.whole)
    }

    /// Those of the part's pixels in the whole.
    fn indexes(&self) -> impl Iterator<Item = usize> + use<> {
        let [left, top, front] = self.part.origin();
        let index = |[x, y, z]: [usize; 3]| self.whole.index([left + x, top + y, front + z]);
        places(self.part.size()).map(index).collect::<Vec<_>>().into_iter()
    }

    /// Padding is left out, which a driver need not keep.
    fn compare(&mut self, call: &str, expected: &Texture, actual: &Texture) {
        let (layout, axes) = (expected.layout, expected.image_type.axes());
        let stored = |pixel| layout.distinct().map(|(_, it)| it.stored(pixel)).collect::<Vec<_>>();
        let pairs = expected.pixels.iter().zip(&actual.pixels);
        for (place, (&expected, &actual)) in places(expected.size).zip(pairs) {
            self.tally.count(expected == actual || stored(expected) == stored(actual), || {
                let what = format!("{call}: the pixel at {:?}", &place[..axes]);
                Mismatch::new(what, tuple(&stored(expected)), tuple(&stored(actual)))
            });
        }
    }
}
