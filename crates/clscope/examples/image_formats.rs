//! Lists the formats of the 2D images that kernels can read.

use clscope::Context;
use clscope::enums::MemType;
use clscope::flags::MemFlags;

fn main() -> clscope::Result<()> {
    let context = Context::new(&clscope::devices()?[0])?;
    for format in context.image_formats(MemType::IMAGE2D, MemFlags::READ_ONLY)? {
        match format.bytes_per_pixel() {
            Some(bytes) => println!("{format}: {bytes} bytes a pixel"),
            None => println!("{format}"),
        }
    }
    Ok(())
}
