//! Blurs an image on a GPU, or else on any device, and times the kernel.

use clscope::enums::{ChannelOrder, ChannelType};
use clscope::flags::{MemFlags, QueueProperties};
use clscope::{Context, Image, ImageFormat, ImageShape, Program, Queue};

const WIDTH: usize = 50;
const HEIGHT: usize = 30;

const SOURCE: &str = "
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void blur(read_only image2d_t input, write_only image2d_t output, int radius) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (any(at >= get_image_dim(output)))
        return;
    float4 sum = 0;
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            sum += read_imagef(input, edge, at + (int2)(x, y));
    write_imagef(output, at, sum / ((2 * radius + 1) * (2 * radius + 1)));
}";

fn main() -> clscope::Result<()> {
    let devices = clscope::devices()?;
    let device = devices.iter().find(|device| device.is_gpu()).unwrap_or(&devices[0]);
    let context = Context::new(device)?;
    let queue = Queue::with_properties(&context, device, QueueProperties::PROFILING_ENABLE)?;

    // One bright pixel on black.
    let mut pixels = vec![[0u8; 4]; WIDTH * HEIGHT];
    pixels[10 * WIDTH + 20] = [225; 4];
    let format = ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNORM_INT8);
    let shape = ImageShape::Image2d { width: WIDTH, height: HEIGHT };
    let input = Image::from_slice(&context, MemFlags::READ_ONLY, format, shape, &pixels)?;
    let output = Image::new(&context, MemFlags::WRITE_ONLY, format, shape)?;

    let mut kernel = Program::build(&context, SOURCE, "")?.kernel("blur")?;
    kernel.set_arg("input", &input)?;
    kernel.set_arg("output", &output)?;
    kernel.set_arg("radius", 1)?;
    let range = kernel.range_covering(device, [WIDTH, HEIGHT])?;
    // SAFETY: the kernel checks its bounds, and the sampler clamps its reads.
    let blurred = unsafe { queue.launch(&kernel, range, &[]) }?;
    queue.read_image(&output, None, &mut pixels, &[&blurred])?;

    let lit: Vec<_> = pixels.iter().map(|[red, ..]| red).filter(|&&red| red > 0).collect();
    println!("one pixel of 225 became {lit:?}");
    blurred.wait()?;
    println!("{range} took {:?}", blurred.profile()?.running);
    Ok(())
}
