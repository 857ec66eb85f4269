//! Prints the milliseconds that it takes to `lower`, to `sanitize` or to `compile` a file, on the first device.
//! `cargo xtask bench lowering` runs it.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use clscope::{Context, Program, SourceFile};
use clscope_images::{Cache, Device, Lowering, Mode, Source};
use clscope_sanitize::{Checks, Settings, sanitize};

struct Only(Context);

impl Device for Only {
    fn identity(&self) -> String {
        String::new()
    }

    fn max_parameter_size(&self) -> u64 {
        1024
    }

    fn kernel_names(&self, source: &str, options: &str) -> Option<String> {
        let probe = Program::build(&self.0, source, options).ok()?;
        Some(probe.get(clscope::info::program::KernelNames).ok()?.to_string())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, task, path] = &env::args().collect::<Vec<_>>()[..] else { return Ok(()) };
    let device = Only(Context::new(clscope::devices()?.first().ok_or("no device")?)?);
    let folder = tempfile::tempdir()?;
    let cache = Cache::in_folder(folder.path());
    let lowering = Lowering::new(Mode::Software, &device).with_cache(cache.clone());
    let source = Source::new(fs::read(path)?).with_path(path);
    let settings = Settings {
        checks: Checks { memory: true, uninit: true, race: true, barrier: true, nan: false },
        selects: &|_| true,
        is_part: false,
        is_64_bit: true,
        has_wide_atomics: true,
        is_gpu: false,
        local_memory: 32 << 10,
    };
    let work = |task: &str| -> Result<(), Box<dyn Error>> {
        match task {
            "lower" => drop(lowering.lower(&source)?.ok_or("the file has no image")?),
            "sanitize" => drop(sanitize(&source, &settings, &[&device], &cache)?),
            _ => drop(Program::build(&device.0, SourceFile::read(path)?, "-w")?),
        }
        Ok(())
    };
    // These ask the device about its macros, which a later run finds in the cache.
    work("lower")?;
    work("sanitize")?;

    let start = Instant::now();
    work(task)?;
    println!("{}", start.elapsed().as_secs_f64() * 1e3);
    Ok(())
}
