//! Real programs are undisturbed by a capture, and each of their launches replays.

use std::ffi::OsStr;

use clscope_testkit::{Driver, run, test_with};

use super::{CaptureFolder, FILE};
use crate::CLSCOPE;
use crate::clients::{ffmpeg, with_pypi};
use crate::run::script;

impl CaptureFolder {
    #[track_caller]
    fn captures_undisturbed(&self, command: &[impl AsRef<OsStr>]) {
        let captured =
            run(self.command(CLSCOPE).args(["run", "--capture", FILE, "--"]).args(command))
                .exits(0);
        assert!(!captured.stderr.contains("captured"), "{captured:?}");
        assert_eq!(
            captured.stdout,
            run(self.command(&command[0]).args(&command[1..])).exits(0).stdout
        );
    }
}

#[test_with(conda_forge)]
fn ffmpeg_replays_the_same_on_its_driver_and_agrees_on_another() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.captures_undisturbed(&ffmpeg(2, "unsharp_opencl,avgblur_opencl"));
    assert_eq!(place.verdicts(&[], 0), ["same"; 18]);
    place.moved_to(Driver::Intel).replay(&[]).exits(0);
}

#[test]
fn pyopencl_and_opencv_give_their_source_even_from_their_caches() {
    for name in ["with_pyopencl", "with_opencv"] {
        let mut place = CaptureFolder::on(Driver::Pocl);
        place.stack = with_pypi(place.stack)
            .env("OPENCV_OPENCL_DEVICE", ":CPU:")
            .env("OPENCV_OPENCL_CACHE_ENABLE", "1");
        for _ in ["filling the cache", "from the cache"] {
            place.captures_undisturbed(&["python3", &script(name)]);
        }
        let launches = place.launches(&[], 0);
        let is_good = |it: &serde_json::Value| {
            it["verdict"] == "same"
                && it["location"]["file"].as_str().is_some_and(|it| it.ends_with(".py"))
        };
        assert!(launches.iter().all(is_good), "{launches:#?}");
    }
}
