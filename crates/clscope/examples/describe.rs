//! Makes an object of each kind, and prints all that it tells about itself.

use clscope::enums::{AddressingMode, ChannelOrder, ChannelType, FilterMode};
use clscope::flags::{MemFlags, QueueProperties};
use clscope::{
    Buffer, Context, Coordinates, Image, ImageFormat, ImageShape, Pipe, Program, Queue, Sampler,
};

const SOURCE: &str = "kernel void scale(global float *values, float factor) {
    values[get_global_id(0)] *= factor;
}";

fn main() -> clscope::Result<()> {
    let device = clscope::devices()?.remove(0);
    let context = Context::new(&device)?;
    let queue = Queue::with_properties(&context, &device, QueueProperties::PROFILING_ENABLE)?;
    println!("{}\n{}", context.describe(), queue.describe());

    let buffer = Buffer::<f32>::new(&context, MemFlags::READ_WRITE, 1024)?;
    let format = ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNORM_INT8);
    let shape = ImageShape::Image2d { width: 64, height: 48 };
    let image = Image::new(&context, MemFlags::READ_ONLY, format, shape)?;
    let sampler =
        Sampler::new(&context, Coordinates::Pixels, AddressingMode::CLAMP, FilterMode::NEAREST)?;
    println!("{}\n{}\n{}", buffer.describe(), image.describe(), sampler.describe());

    match Pipe::new(&context, 4, 256) {
        Ok(pipe) => println!("{}", pipe.describe()),
        Err(error) => println!("no pipe: {}", error.message()),
    }

    let program = Program::build(&context, SOURCE, "")?;
    let event = queue.write(&buffer, 0, &[1.0; 1024], &[])?;
    println!("{}\n{}", program.describe(), program.kernel("scale")?.describe());
    println!("{}", event.describe());
    Ok(())
}
