//! Lists the platforms and their devices.

fn main() -> clscope::Result<()> {
    for platform in clscope::platforms()? {
        println!("{} (OpenCL {})", platform.name()?, platform.version()?);
        for device in platform.devices()? {
            println!("  {}", device.name()?);
        }
    }
    Ok(())
}
