//! Clang takes what the pass makes of the test kernels, with no warning, for any kind of device.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

use std::fs;
use std::process::Command;

use clscope_clc::{Cache, Device, Source};
use clscope_protocol::sanitize::Status;
use clscope_sanitize::{Checks, Settings, sanitize};
use clscope_testkit::run;

struct WithoutMacros;

impl Device for WithoutMacros {
    fn identity(&self) -> String {
        String::new()
    }

    fn max_parameter_size(&self) -> u64 {
        1024
    }

    fn kernel_names(&self, _: &str, _: &str) -> Option<String> {
        None
    }
}

const KERNELS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../clscope-cli/tests/cli/run/sanitize/kernels");

#[test]
fn the_rewritten_kernels_compile_without_a_warning() {
    let all = Checks { memory: true, uninit: true, race: true, barrier: true, nan: true };
    let folder = tempfile::tempdir().unwrap();
    for (language, is_64_bit, checks, is_part) in [
        ("CL1.2", true, all, false),
        ("CL1.2", false, all, true),
        ("CL2.0", true, all, false),
        ("CL3.0", true, Checks { memory: true, ..Checks::default() }, false),
        ("CL1.2", true, Checks { race: true, ..Checks::default() }, false),
    ] {
        let (selects, local_memory) = (&|_: &str| true, 32 << 10);
        let settings = Settings {
            checks,
            selects,
            is_part,
            is_64_bit,
            has_wide_atomics: true,
            is_gpu: is_64_bit,
            local_memory,
        };
        for name in ["memory", "uninit", "race", "barrier", "copies", "images"] {
            let option = format!("-cl-std={language}");
            let source = Source::new(fs::read(format!("{KERNELS}/{name}.cl")).unwrap())
                .with_options(&option);
            let sanitized = sanitize(&source, &settings, &[&WithoutMacros], &Cache::default())
                .unwrap()
                .unwrap();
            assert!(
                sanitized.unit.kernels.iter().all(|it| matches!(it.status, Status::Checked(_)))
            );
            let path = folder.path().join(format!("{name}.cl"));
            fs::write(&path, sanitized.text).unwrap();
            let target = if is_64_bit { "--target=spir64" } else { "--target=spir" };
            let mut clang = Command::new("clang");
            clang.args([
                target,
                &option,
                "-fsyntax-only",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-Wno-unused-parameter",
            ]);
            run(clang.arg(path)).exits(0);
        }
    }
}
