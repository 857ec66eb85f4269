//! Drivers that get the size-then-value pattern wrong.

use clscope::{ErrorKind, Version, info};
use clscope_testkit::Mock;

use crate::on_mocks;

fn faulty<const N: usize>(property: &str, faults: [&str; N]) -> [Mock; N] {
    faults.map(|fault| Mock::new().fault(property, fault))
}

#[test]
fn text_is_whole_whatever_its_size_and_terminator() {
    let mocks = faulty("CL_DEVICE_NAME", ["NO_NUL", "UNCOUNTED_NUL", "SIZE_UNSET", "SIZE_ABSURD"]);
    on_mocks(mocks, |device| assert_eq!(device.get(info::device::Name).unwrap(), "Mock device"));
}

#[test]
fn inner_nuls_and_foreign_bytes_lose_nothing() {
    on_mocks([Mock::new().text("DEVICE_NAME", b"Caf\xe9\0GPU\0")], |device| {
        assert_eq!(device.get(info::device::Name).unwrap(), "Caf\u{fffd} GPU");
        assert_eq!(device.answer(info::device::Name).unwrap().raw(), b"Caf\xe9\0GPU\0\0");
    });
}

#[test]
fn a_number_is_right_whatever_its_size() {
    let faults = ["NARROW", "SIZE_ZERO", "SIZE_UNSET", "SIZE_ABSURD"];
    on_mocks(faulty("CL_DEVICE_MAX_WORK_GROUP_SIZE", faults), |device| {
        assert_eq!(device.get(info::device::MaxWorkGroupSize).unwrap(), 256);
        assert_eq!(
            device.answer(info::device::MaxWorkGroupSize).unwrap().value().as_u64(),
            Some(256)
        );
    });
}

#[test]
fn a_list_is_whole_without_a_usable_size() {
    on_mocks(faulty("CL_DEVICE_MAX_WORK_ITEM_SIZES", ["SIZE_UNSET", "SIZE_ABSURD"]), |device| {
        assert_eq!(device.get(info::device::MaxWorkItemSizes).unwrap(), [256, 128, 64]);
    });
}

#[test]
fn an_empty_list_is_not_fetched() {
    on_mocks(faulty("CL_DEVICE_MAX_WORK_ITEM_SIZES", ["EMPTY_REFUSED"]), |device| {
        assert_eq!(device.get(info::device::MaxWorkItemSizes).unwrap(), [0usize; 0]);
    });
}

#[test]
fn an_answer_that_needs_terabytes_is_an_error() {
    on_mocks(faulty("CL_DEVICE_NAME", ["NEEDS_ABSURD"]), |device| {
        let error = device.name().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadAnswer);
        assert_eq!(error.message(), "CL_DEVICE_NAME: the driver claims an answer of 16 TiB");
    });
}

#[test]
fn a_version_without_its_prefix_is_read() {
    on_mocks([Mock::new().text("VERSION", "1.1 coprthr")], |device| {
        assert_eq!(device.version().unwrap(), Version::new(1, 1));
    });
}

#[test]
fn an_empty_version_counts_as_the_first() {
    on_mocks([Mock::new().text("VERSION", "")], |device| {
        assert_eq!(device.version().unwrap(), Version::new(1, 0));
    });
}

#[test]
fn pointers_are_followed_where_an_extension_promises_them() {
    on_mocks(
        [Mock::new().text("EXTENSIONS", "cl_amd_copy_buffer_p2p cl_khr_spirv_queries")],
        |device| {
            let names = device.get(info::device::SpirvExtensions).unwrap();
            assert_eq!(names.iter().collect::<Vec<_>>(), ["SPV_KHR_a", "SPV_KHR_b"]);
            assert_eq!(device.get(info::device::P2pDevicesAmd).unwrap(), [device]);
        },
    );
}

#[test]
fn amds_free_memory_has_both_values_although_the_driver_claims_one() {
    on_mocks([Mock::new().text("EXTENSIONS", "cl_amd_device_attribute_query")], |device| {
        assert_eq!(device.get(info::device::GlobalFreeMemoryAmd).unwrap(), [8000, 4000]);
    });
}

#[test]
fn pointers_that_nothing_promises_are_not_followed() {
    on_mocks([Mock::new()], |device| {
        let error = device.get(info::device::SpirvExtensions).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert_eq!(
            device.get(info::device::P2pDevicesAmd).unwrap_err().kind(),
            ErrorKind::Unsupported
        );
    });
}
