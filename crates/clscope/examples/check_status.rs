//! Turns the raw status of any binding into an error that has a name and a place.

fn main() -> clscope::Result<()> {
    // As `clFinish` and `clEnqueueNDRangeKernel` might have returned them.
    let (finished, launched) = (0, -54);

    clscope::check("clFinish", finished)?;
    if let Err(error) = clscope::check("clEnqueueNDRangeKernel", launched) {
        println!("{error}");
    }
    Ok(())
}
