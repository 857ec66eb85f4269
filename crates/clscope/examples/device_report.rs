//! Asks a device by typed key, by name, and for everything.

use clscope::{Version, info};

fn main() -> clscope::Result<()> {
    let device = clscope::devices()?.remove(0);

    let units: u32 = device.get(info::device::MaxComputeUnits)?;
    println!("{} has {units} compute units", device.name()?);
    println!("memory: {}", device.get_by_name("global-mem-size")?);
    println!("OpenCL 2.0 or later: {}", device.version()? >= Version::new(2, 0));
    println!("doubles: {}", device.has_extension("cl_khr_fp64")?);

    println!("\n{}", device.describe());
    Ok(())
}
