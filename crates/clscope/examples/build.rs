//! Shows a failed build's log, then builds a program again from its binary.

use clscope::{Context, Program, SourceFile};

const SOURCE: &str = "kernel void clear(global int *tile) {
    tile[get_global_id(0) % TILE] = 0;
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let device = clscope::devices()?.remove(0);
    let context = Context::new(&device)?;
    let source = SourceFile::new("clear.cl", SOURCE);

    // Nothing defines TILE.
    if let Err(error) = Program::build(&context, &source, "") {
        println!("{error}\n");
    }

    let program = Program::build(&context, &source, "-DTILE=16")?;
    let binary = program.build_on(&device)?.binary()?.ok_or("the driver gives no binary")?;
    // SAFETY: the driver has just made the binary.
    let cached = unsafe { Program::build_binaries(&context, &[(&device, &binary)], "") }?;
    println!("`{}` is back from {} bytes", cached.kernel("clear")?.name()?, binary.len());
    Ok(())
}
