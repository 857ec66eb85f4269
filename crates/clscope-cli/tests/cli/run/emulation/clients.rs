//! Real programs take the emulated device for a GPU, and give the results that they give alone.

use clscope_testkit::run;

use super::CARD;
use crate::clients::{ffmpeg_with, with_pypi};
use crate::run::{findings, pocl, script, supervise};

#[test]
fn ffmpeg_finds_a_gpu_and_filters_on_it_with_its_images_or_with_software_ones() {
    let cache = tempfile::tempdir().unwrap();
    let stack = pocl().caching_in(cache.path());
    let on_cpu = ffmpeg_with("0.0", 2, "format=yuv420p,transpose");
    let expected = run(stack.command("ffmpeg").args(&on_cpu[1..])).exits(0).prints("MD5=").stdout;
    let filter = "format=yuv420p,hwupload,transpose_opencl,hwdownload,format=yuv420p";
    let on_gpu = ffmpeg_with(",device_type=gpu", 2, filter);
    assert_ne!(run(stack.command("ffmpeg").args(&on_gpu[1..])).status, Some(0));
    let flags = ["--as", CARD, "--set", "image-support=false", "--images", "auto"];
    for flags in [&flags[..2], &flags] {
        let (outcome, report) = supervise(&stack, flags, &on_gpu);
        assert_eq!(outcome.exits(0).stdout, expected, "{flags:?}");
        assert_eq!(report["kernels"]["transpose"]["launches"], 2 * 3);
    }
}

#[test]
fn opencv_finds_a_gpu_and_caches_its_kernels() {
    let cache = tempfile::tempdir().unwrap();
    let stack = with_pypi(pocl()).env("OPENCV_OPENCL_CACHE_DIR", cache.path());
    let command = ["python3".into(), script("with_opencv")];
    let (on_cpu, report) = supervise(&stack, &[], &command);
    assert!(report["calls"]["clEnqueueNDRangeKernel"].is_null(), "it takes no CPU by itself");
    assert_eq!(on_cpu.exits(0).stdout.trim().len(), 64);

    let [(first, _), (second, report)] =
        [(); 2].map(|()| supervise(&stack, &["--as", CARD], &command));
    assert_eq!(first.exits(0).stdout, second.exits(0).stdout);
    assert!(report["calls"]["clEnqueueNDRangeKernel"]["count"].as_u64() >= Some(3), "{report:#}");
    assert!(report["calls"]["clCreateProgramWithBinary"].is_object(), "{report:#}");
    assert!(findings(&report).iter().all(|it| it["severity"] == "note" || it["id"] == "leak"));
}
