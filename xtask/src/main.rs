//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod dist;
mod generate;
mod process;
mod registry;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Development tasks for clscope")]
enum Task {
    /// Rewrite the generated sources from the Khronos API registry
    Generate {
        /// The registry's cl.xml [default: $CLSCOPE_REGISTRY, or ../shared/registry/cl.xml]
        registry: Option<PathBuf>,
    },
    Bench(bench::Bench),
    Dist(dist::Dist),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(bench) => bench.run(),
        Task::Dist(dist) => dist.run(),
        Task::Generate { registry } => {
            generate::write(&registry.unwrap_or_else(registry::default_path))
        }
    }
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the workspace")
}
