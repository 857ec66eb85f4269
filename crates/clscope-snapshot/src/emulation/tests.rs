use clscope_spec::info::{device, platform};
use clscope_spec::{ErrorCode, Value};

use super::{Assignment, Emulation, Shortfall};
use crate::{Fault, Snapshot, import};

const REAL: &str = "\
  Platform Name                Real
  Platform Version             OpenCL 3.0 real
  Platform Extensions          cl_khr_icd
  Platform Name                Real
Number of devices              1
  Device Name                  Host
  Device Version               OpenCL 3.0 real
  Device Numeric Version       0xc00000 (3.0.0)
  Device OpenCL C Version      OpenCL C 1.2 real
  Device OpenCL C features     __opencl_c_images 0xc00000 (3.0.0)
                               __opencl_c_fp64 0xc00000 (3.0.0)
  Device Type                  CPU
  Max compute units            2
  Device Partition             (core)
    Max number of sub-devices  2
    Supported partition types  equally, by counts
  Max work item dimensions     3
  Max work item sizes          512x512x512
  Max work group size          512
  Address bits                 64, Little-Endian
  Global memory size           1073741824 (1GiB)
  Max memory allocation        268435456 (256MiB)
  Max constant buffer size     1048576 (1024KiB)
  Image support                Yes
    Max 2D image size          8192x8192 pixels
  Device Extensions            cl_khr_fp64 cl_khr_3d_image_writes
";

const SAVED: &str = "\
  Platform Name                Saved
  Platform Version             OpenCL 2.0 saved
  Platform Name                Saved
Number of devices              1
  Device Name                  Card
  Device Version               OpenCL 2.0 saved
  Device OpenCL C Version      OpenCL C 2.0 saved
  Device Type                  GPU
  Max compute units            60
  Max work item sizes          1024x1024x64
  Max work group size          256
  Address bits                 32, Little-Endian
  Device Extensions            cl_khr_fp16 cl_khr_fp64 cl_amd_device_attribute_query
";

fn read(text: &str) -> Snapshot {
    import::read(format!("Number of platforms 1\n  {text}").as_bytes()).unwrap().snapshot
}

fn emulation(saved: Option<&str>, assignments: &[&str]) -> Result<Emulation, String> {
    let (real, saved) = (read(REAL), saved.map(read));
    let assignments: Result<Vec<Assignment>, _> = assignments.iter().map(|it| it.parse()).collect();
    let saved = saved.as_ref().and_then(|saved| saved.devices().next());
    let real = real.devices().next().unwrap();
    let emulation = assignments.and_then(|all| {
        all.iter().try_for_each(|assignment| assignment.check_names(&[real]))?;
        Ok(Emulation::new(real, saved, &all))
    });
    emulation.map_err(|error| error.to_string())
}

#[test]
fn with_nothing_to_emulate_nothing_changes() {
    assert_eq!(emulation(None, &[]).unwrap().changes().count(), 0);
    assert_eq!(emulation(Some(REAL), &[]).unwrap().shortfalls().count(), 0);
}

#[test]
fn a_saved_device_is_cut_down_only_where_the_real_one_has_less() {
    let emulation = emulation(Some(SAVED), &[]).unwrap();
    assert_eq!(emulation.emulated.number(device::MaxWorkGroupSize), Some(256));
    assert_eq!(emulation.emulated.number(device::MaxComputeUnits), Some(60));
    assert_eq!(emulation.emulated.number(device::GlobalMemSize), Some(1 << 30));
    let describe = |(property, shortfall)| match shortfall {
        Shortfall::CutDown { emulated, .. } => format!("{property} {emulated}"),
        Shortfall::LeftOut(names) => format!("{property} -{}", names.concat()),
    };
    let expected = [
        "CL_DEVICE_OPENCL_C_VERSION OpenCL C 1.2 saved",
        "CL_DEVICE_MAX_WORK_ITEM_SIZES 512 512 64",
        "CL_DEVICE_ADDRESS_BITS 64",
        "CL_DEVICE_EXTENSIONS -cl_khr_fp16",
    ];
    assert_eq!(Vec::from_iter(emulation.shortfalls().map(describe)), expected);
}

#[test]
fn a_lower_version_takes_its_platform_and_its_properties_along() {
    let emulated = emulation(None, &["version=1.1"]).unwrap().emulated;
    assert_eq!(emulated.text(device::Version), Some("OpenCL 1.1 real"));
    assert_eq!(emulated.text(device::OpenclCVersion), Some("OpenCL C 1.1 real"));
    assert_eq!(emulated.text(platform::Version), Some("OpenCL 1.1 real"));
    let refusal = Err(Fault::Code(ErrorCode::INVALID_VALUE));
    assert_eq!(emulated.get(device::NumericVersion), Some(&refusal));
}

#[test]
fn without_images_their_limits_and_extensions_go() {
    let emulated = emulation(None, &["image-support=no"]).unwrap().emulated;
    assert_eq!(emulated.number(device::Image2dMaxWidth), Some(0));
    assert_eq!(emulated.names(device::Extensions), ["cl_khr_fp64"]);
}

#[test]
fn any_answer_that_shows_doubles_or_images_takes_them_along() {
    for removal in ["__opencl_c_fp64=false", "double-fp-config=0"] {
        let emulated = emulation(None, &[removal]).unwrap().emulated;
        assert!(!emulated.has_doubles(), "{removal}");
        assert_eq!(emulated.names(device::OpenclCFeatures), ["__opencl_c_images"]);
    }
    let emulated = emulation(None, &["__opencl_c_images=false"]).unwrap().emulated;
    assert!(!emulated.has(device::ImageSupport) && emulated.has_doubles());
}

#[test]
fn a_limit_goes_down_with_the_one_that_it_lies_within_unless_it_is_set() {
    let emulated = |assignments| emulation(None, assignments).unwrap().emulated;
    let sizes =
        |assignments| emulated(assignments).value(device::MaxWorkItemSizes).unwrap().to_string();
    assert_eq!(sizes(&["max-work-group-size=64"]), "64 64 64");
    assert_eq!(sizes(&["max-work-group-size=64", "max-work-item-sizes=128"]), "128 128 128");
    assert_eq!(sizes(&["max-work-item-dimensions=2"]), "512 512");
    let constants = emulated(&["global-mem-size=96KiB"]).number(device::MaxConstantBufferSize);
    assert_eq!(constants, Some(96 << 10));
}

#[test]
fn only_a_device_with_the_real_compute_units_can_be_split() {
    let ways = device::PartitionProperties.property();
    let larger = REAL.replace("units            2", "units            8");
    let emulation = |saved, assignments| emulation(saved, assignments).unwrap();
    for emulation in [emulation(None, &["max-compute-units=1"]), emulation(Some(SAVED), &[])] {
        assert!(emulation.loses(ways) && emulation.shortfall(ways).is_none());
        assert_eq!(emulation.emulated.number(device::PartitionMaxSubDevices), Some(0));
    }
    assert!(matches!(emulation(Some(&larger), &[]).shortfall(ways), Some(Shortfall::LeftOut(_))));
    assert!(emulation(Some(&larger), &["max-compute-units=2"]).emulated.has(ways));
}

#[test]
fn assignments_apply_in_order_on_top_of_the_saved_device() {
    let changes =
        ["max-work-group-size=8", "CL_DEVICE_MAX_WORK_GROUP_SIZE=64", "global-mem-size=1M"];
    let emulated = emulation(Some(SAVED), &changes).unwrap().emulated;
    assert_eq!(emulated.number(device::MaxWorkGroupSize), Some(64));
    assert_eq!(emulated.value(device::MaxMemAllocSize), Some(&Value::Unsigned(1 << 20)));
}

#[test]
fn an_extension_is_removed_and_added_in_each_spelling() {
    for removal in ["cl_khr_fp64=false", "extensions=-cl_khr_fp64", "extensions-=cl_khr_fp64"] {
        assert!(!emulation(None, &[removal]).unwrap().emulated.has_doubles(), "{removal}");
        for addition in ["cl_khr_fp64=true", "extensions=+cl_khr_fp64", "extensions+=cl_khr_fp64"] {
            assert!(
                emulation(None, &[removal, addition]).unwrap().emulated.has_doubles(),
                "{addition}"
            );
        }
    }
}

#[test]
fn a_bad_assignment_says_what_was_expected() {
    for (text, complaint) in [
        ("image-support", "expected PROPERTY=VALUE"),
        ("max-work-groop-size=1", "did you mean max-work-group-size"),
        ("image-support=maybe", "takes true or false"),
        ("local-mem-size=big", "takes a size such as"),
        ("local-mem-size-=4", "takes a size such as"),
        ("max-compute-units=4294967296", "fits in 32 bits"),
        ("max-work-group-size=0", "takes more than 0"),
        ("max-work-item-sizes=4,0,4", "takes more than 0"),
        ("type=gpuu", "cpu, gpu"),
        ("version=new", "a version such as 1.2"),
        ("version=OpenCL next", "a version such as 1.2"),
        ("max-work-item-sizes=1,2", "three sizes"),
        ("cl_khr_fp46=false", "did you mean cl_khr_fp"),
        ("__opencl_c_pipe=false", "did you mean __opencl_c_pipes"),
        ("cl_khr_fp64=gone", "cl_khr_fp64=true or"),
        ("extensions=-", "a name after"),
        ("reference-count=2", "cannot be set"),
    ] {
        let error = emulation(None, &[text]).unwrap_err();
        assert!(error.contains(complaint), "{text}: {error}");
    }
}
