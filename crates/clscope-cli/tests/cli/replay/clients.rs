//! Real programs are undisturbed by a capture, and each of their launches replays.

use clscope_testkit::{Driver, run, test_with, tools};

use super::{FILE, Workplace};
use crate::CLSCOPE;
use crate::run::source;

const FFMPEG: &str = "ffmpeg -nostdin -v error -init_hw_device opencl=cl:0.0 -filter_hw_device cl \
    -f lavfi -i testsrc2=s=128x96:r=5:d=0.4 \
    -vf format=yuv420p,hwupload,unsharp_opencl,avgblur_opencl,hwdownload,format=yuv420p -f md5 -";

impl Workplace {
    #[track_caller]
    fn captures_undisturbed(&self, command: &[&str]) {
        let captured =
            run(self.command(CLSCOPE).args(["run", "--capture", FILE, "--"]).args(command))
                .exits(0);
        assert!(!captured.stderr.contains("captured"), "{captured:?}");
        assert_eq!(
            captured.stdout,
            run(self.command(command[0]).args(&command[1..])).exits(0).stdout
        );
    }
}

#[test_with(conda_forge)]
fn ffmpeg_replays_the_same_on_its_driver_and_agrees_on_another() {
    let place = Workplace::on(Driver::Pocl);
    place.captures_undisturbed(&Vec::from_iter(FFMPEG.split_whitespace()));
    assert_eq!(place.verdicts(&[], 0), ["same"; 18]);
    place.moved_to(Driver::Intel).replay(&[]).exits(0);
}

#[test]
fn pyopencl_and_opencv_give_their_source_even_from_their_caches() {
    for script in ["with_pyopencl", "with_opencv"] {
        let mut place = Workplace::on(Driver::Pocl);
        place.stack = place
            .stack
            .env("PYTHONPATH", tools().join("python-clients"))
            .env("OPENCV_OPENCL_DEVICE", ":CPU:")
            .env("OPENCV_OPENCL_CACHE_ENABLE", "1");
        let script = source(script).with_extension("py").display().to_string();
        for _ in ["filling the cache", "from the cache"] {
            place.captures_undisturbed(&["python3", &script]);
        }
        let launches = place.launches(&[], 0);
        let is_good = |it: &serde_json::Value| {
            it["verdict"] == "same"
                && it["location"]["file"].as_str().is_some_and(|it| it.ends_with(".py"))
        };
        assert!(launches.iter().all(is_good), "{launches:#?}");
    }
}
