//! Blurs a picture, shrinks it, finds its edges, and prints those as text.

use clscope::enums::{ChannelOrder, ChannelType};
use clscope::flags::{MemFlags, QueueProperties};
use clscope::{Buffer, Context, Image, ImageFormat, ImageShape, Program, Queue, SourceFile};

const LARGE: [usize; 2] = [120, 120];
/// Characters are twice as high as they are wide.
const SMALL: [usize; 2] = [40, 20];

fn main() -> clscope::Result<()> {
    let device = clscope::devices()?.remove(0);
    let context = Context::new(&device)?;
    let queue = Queue::with_properties(&context, &device, QueueProperties::PROFILING_ENABLE)?;
    let source = SourceFile::new("filters.cl", include_str!("filters.cl"));
    let program = Program::build(&context, source, "")?;

    let format = ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNORM_INT8);
    let [large, small] =
        [LARGE, SMALL].map(|[width, height]| ImageShape::Image2d { width, height });
    let picture = Image::from_slice(&context, MemFlags::READ_ONLY, format, large, &disc())?;
    let blurred = Image::new(&context, MemFlags::READ_WRITE, format, large)?;
    let shrunk = Image::new(&context, MemFlags::READ_WRITE, format, small)?;
    let mut strengths = vec![0u8; SMALL[0] * SMALL[1]];
    let found = Buffer::<u8>::new(&context, MemFlags::WRITE_ONLY, strengths.len())?;

    let mut blur = program.kernel("blur")?;
    blur.set_arg("input", &picture)?;
    blur.set_arg("output", &blurred)?;
    blur.set_arg("radius", 1)?;
    let mut resize = program.kernel("resize")?;
    resize.set_arg("input", &blurred)?;
    resize.set_arg("output", &shrunk)?;
    let mut edges = program.kernel("edges")?;
    edges.set_arg("input", &shrunk)?;
    edges.set_arg("strengths", &found)?;

    let mut stages = Vec::new();
    for (kernel, size) in [(&blur, LARGE), (&resize, SMALL), (&edges, SMALL)] {
        let range = kernel.range_covering(&device, size)?;
        // SAFETY: each kernel checks its bounds, and the samplers clamp its reads.
        let launched = unsafe { queue.launch(kernel, range, &[]) }?;
        stages.push((kernel.name()?, launched));
    }
    queue.read(&found, 0, &mut strengths, &[])?;

    for row in strengths.chunks(SMALL[0]) {
        let marks = row.iter().map(|&strength| if strength > 128 { '#' } else { '.' });
        println!("{}", String::from_iter(marks));
    }
    for (name, event) in stages {
        // rusticl 22 may mark it as complete only after a later read has returned.
        event.wait()?;
        println!("{name} took {:?}", event.profile()?.running);
    }
    Ok(())
}

/// A yellow disc on blue.
fn disc() -> Vec<[u8; 4]> {
    let [width, height] = LARGE;
    let mut pixels = Vec::new();
    for y in 0..height {
        for x in 0..width {
            let is_inside = x.abs_diff(width / 2).pow(2) + y.abs_diff(height / 2).pow(2) < 40 * 40;
            pixels.push(if is_inside { [255, 255, 0, 255] } else { [0, 0, 255, 255] });
        }
    }
    pixels
}
