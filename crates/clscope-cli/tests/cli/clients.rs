//! How to start the real programs that `scripts/setup-tests` installs.

use std::env::consts::ARCH;
use std::path::PathBuf;

use clscope_testkit::{Stack, tools};

pub(crate) const PIGLIT_PASS: &str = r#"PIGLIT: {"result": "pass" }"#;

/// A command that passes `frames` small frames through `filters`, and prints their checksum.
/// `device` picks the OpenCL device in ffmpeg's syntax.
pub(crate) fn ffmpeg_with(device: &str, frames: u32, filters: &str) -> Vec<String> {
    let command = format!(
        "ffmpeg -nostdin -v error -init_hw_device opencl=cl:{device} -filter_hw_device cl \
         -f lavfi -i testsrc2=s=128x96:r=1:d={frames} -vf {filters} -f md5 -"
    );
    command.split_whitespace().map(str::to_owned).collect()
}

/// The same for OpenCL `filters` on the first device. Each launches a kernel for three planes a frame.
pub(crate) fn ffmpeg(frames: u32, filters: &str) -> Vec<String> {
    let chain = format!("format=yuv420p,hwupload,{filters},hwdownload,format=yuv420p");
    ffmpeg_with("0.0", frames, &chain)
}

/// Lets `python3` find PyPI's pyopencl and OpenCV.
pub(crate) fn with_pypi(stack: Stack) -> Stack {
    stack.env("PYTHONPATH", tools().join("python-clients"))
}

/// A path in piglit's folder.
pub(crate) fn piglit(path: &str) -> PathBuf {
    PathBuf::from(format!("/usr/lib/{ARCH}-linux-gnu/piglit/{path}"))
}
