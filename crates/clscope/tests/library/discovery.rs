//! Finding the loader, platforms and devices.

use clscope::flags::DeviceType;
use clscope::{Device, ErrorCode, ErrorKind, Loader, Platform, Version, info};
use clscope_testkit::{Driver, Mock, Stack, in_child};

use crate::on_mocks;

#[test]
fn a_missing_or_foreign_loader_is_an_error_that_names_it() {
    let stacks = || {
        ["/no/such/libOpenCL.so", "libm.so.6"]
            .map(|path| Stack::empty().env("CLSCOPE_LOADER", path))
    };
    in_child(stacks, || {
        let error = clscope::devices().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoLoader);
        assert!(error.message().contains(&std::env::var("CLSCOPE_LOADER").unwrap()), "{error}");
    });
}

#[test]
fn no_driver_is_no_platform() {
    in_child(
        || [Stack::empty()],
        || {
            let error = clscope::devices().unwrap_err();
            assert_eq!(error.kind(), ErrorKind::NoPlatform);
            assert_eq!(error.code(), Some(ErrorCode::PLATFORM_NOT_FOUND_KHR));
            assert_eq!(error.location().file(), file!());
        },
    );
}

#[test]
fn an_empty_platform_is_no_device() {
    in_child(
        || [Stack::of(Driver::Clover)],
        || {
            assert_eq!(clscope::platforms().unwrap()[0].devices().unwrap(), []);
            let error = clscope::devices().unwrap_err();
            assert_eq!(error.kind(), ErrorKind::NoDevice);
            assert_eq!(error.message(), "there is no OpenCL device on `Clover`");
        },
    );
}

#[test]
fn the_loader_describes_itself() {
    in_child(
        || [Stack::empty()],
        || {
            let loader = Loader::open().unwrap();
            assert_eq!(loader.path().to_str(), Some("libOpenCL.so.1"));
            assert_eq!(loader.get(info::loader::Name).unwrap(), "OpenCL ICD Loader");
        },
    );
}

#[test]
fn custom_devices_are_listed_too() {
    on_mocks([Mock::new().set("DEVICE_TYPE", "CL_DEVICE_TYPE_CUSTOM")], |device| {
        assert_eq!(device.get(info::device::Type).unwrap(), DeviceType::CUSTOM);
    });
}

#[test]
fn threads_that_start_together_all_find_the_devices() {
    in_child(
        || [Stack::of(Driver::Pocl)],
        || {
            let threads: Vec<_> = (0..8).map(|_| std::thread::spawn(clscope::devices)).collect();
            for thread in threads {
                assert_eq!(thread.join().unwrap().unwrap().len(), 1);
            }
        },
    );
}

#[test]
fn filters_choose_by_type_version_extension_and_predicate() {
    in_child(
        || [Stack::of(Driver::Pocl).with_mock(&Mock::new())],
        || {
            let mock = Device::filter().device_type(DeviceType::GPU).first().unwrap();
            assert!(mock.is_gpu() && !mock.is_cpu());
            let pocl = Device::filter().min_version(Version::new(1, 10)).first().unwrap();
            assert!(pocl.is_cpu());
            assert_eq!(Device::filter().extension("cl_khr_fp64").all().unwrap().len(), 2);
            assert_eq!(Device::filter().matching(|device| *device != mock).all().unwrap(), [pocl]);

            let platform = Platform::filter().device_type(DeviceType::GPU).extension("cl_khr_icd");
            assert_eq!(platform.all().unwrap(), [mock.platform().unwrap()]);
        },
    );
}

#[test]
fn a_filter_that_nothing_meets_says_what_each_missed() {
    on_mocks([Mock::new()], |_| {
        let filter = Device::filter().device_type(DeviceType::GPU).extension("cl_khr_fp16");
        assert_eq!(filter.all().unwrap(), []);
        let error = filter.first().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoDevice);
        assert_eq!(error.message(), "no OpenCL device fits: `Mock device` lacks cl_khr_fp16");
    });
}
