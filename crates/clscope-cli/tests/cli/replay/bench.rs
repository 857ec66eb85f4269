//! A capture as a bench for one kernel.

use clscope_testkit::{Driver, Stack};
use serde_json::json;

use super::judging::GRADING;
use super::{CaptureFolder, each};

fn graded() -> CaptureFolder {
    let place = CaptureFolder::on(Driver::Pocl);
    place.capture_kernels(GRADING, "start wave grade twice", &[]).exits(0);
    place
}

#[test]
fn an_edited_source_is_checked_and_timed_for_the_kernels_that_it_names() {
    let place = graded();
    let twice = |body| {
        format!(
            "#include \"two.h\"\r\nkernel void twice(global float *v) {{ int i = get_global_id(0); {body} }}"
        )
    };
    place.write("my edits/two.h", "#define TWO 2\n");
    let utf16 = format!("\u{feff}{}", twice("v[i] = TWO * v[i];"));
    place.write("my edits/new.cl", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    let launches =
        place.launches(&["--source", "my edits/new.cl", "--repeat", "3", "--local", "32"], 0);
    assert_eq!(
        (each(&launches, "/index"), each(&launches, "/time/runs")),
        (json!([4]), json!([3]))
    );
    let time = |key: &str| launches[0]["time"][key].as_u64().unwrap();
    assert!(0 < time("least_ns") && time("least_ns") <= time("median_ns"));

    place.write("my edits/new.cl", twice("v[i] += TWO;"));
    assert_eq!(place.verdicts(&["--source", "my edits/new.cl"], 1), ["differs"]);
    place.write("my edits/new.cl", twice("v[i] = three;"));
    place.replay(&["--source", "my edits/new.cl"]).exits(1).prints("--> my edits/new.cl:2:");
    place.write("my edits/new.cl", twice(""));
    place.write("my edits/two.h", "\nconstant int two = three;\n");
    place.replay(&["--source", "my edits/new.cl"]).exits(1).prints("2 | constant int two = three;");
}

#[test]
fn a_change_that_cannot_work_says_why() {
    let place = graded();
    place
        .replay(&["--local", "48"])
        .exits(1)
        .prints("not a multiple of local size 48")
        .prints("the same goes for");
    place.replay(&["--local", "8,8"]).exits(1).prints("more dimensions");
    assert_eq!(place.launches(&["--local", "48"], 1)[0]["suspect"], "local-size");
    place.write("other.cl", "kernel void blur(void) {}");
    for (flags, complaint) in [
        (["--source", "other.cl"], "other.cl has the name of no picked kernel"),
        (["--source", "absent.cl"], "cannot read absent.cl"),
        (["--local", "1,1,1,1"], "more than three"),
        (["--local", "0"], "zero"),
        (["--tolerance", "NaN"], "not negative"),
        (["-o", "app.capture"], "an input"),
    ] {
        place.replay(&flags).exits(2).complains(complaint);
    }
    place.replay(&["-d", "no such device"]).exits(1).complains("no such device");
}

#[test]
fn listing_needs_no_driver_and_the_capture_serves_as_a_snapshot() {
    let place = graded();
    let own = place.clscope(&["get", "max-work-group-size"]).exits(0).stdout;
    let place = CaptureFolder { stack: Stack::empty().env("CLSCOPE_LOADER", "/absent"), ..place };
    place.replay(&["--list"]).exits(0).prints("4 launches, captured on").prints("captured.c:");
    let grade = &place.launches(&["--list", "--kernel", "grade"], 0)[0];
    assert_eq!(
        [&grade["index"], &grade["local_size"], &grade["bytes"]],
        [&json!(3), &json!([64]), &json!(4096)]
    );
    place.clscope(&["get", "max-work-group-size", "--from", "app.capture"]).exits(0).prints(&own);
}
