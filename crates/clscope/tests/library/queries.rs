//! Typed and named queries on the real drivers.

use clscope::enums::{ChannelOrder, ChannelType, MemType};
use clscope::flags::MemFlags;
use clscope::{Context, ErrorKind, ImageFormat, Object, Value, Version, info};
use clscope_testkit::{Driver, Mock, test_on};

use crate::{on_driver, on_mocks};

#[test_on(all)]
fn typed_and_named_queries_agree(driver: Driver) {
    on_driver(driver, |device| {
        let bytes: u64 = device.get(info::device::GlobalMemSize).unwrap();
        let answer = device.get_by_name("global-mem-size").unwrap();
        assert_eq!(
            (answer.value(), answer.raw()),
            (&Value::Unsigned(bytes), &bytes.to_ne_bytes()[..])
        );

        let sizes: Vec<usize> = device.get(info::device::MaxWorkItemSizes).unwrap();
        assert_eq!(sizes.len(), device.get(info::device::MaxWorkItemDimensions).unwrap() as usize);
        assert!(device.version().unwrap() >= Version::new(1, 2));
        assert_eq!(device.platform().unwrap().devices().unwrap(), [device]);
    });
}

#[test_on(all)]
fn each_rows_type_has_the_size_that_drivers_give(driver: Driver) {
    // PoCL 3.1 answers this one in four bytes.
    const KNOWN_DRIVER_BUGS: &[&str] = &["CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES"];
    on_driver(driver, |device| {
        let answers = Object::Device.properties().iter().map(|property| device.answer(*property));
        let (mut compared, mut different) = (0, Vec::new());
        for answer in answers {
            let answer = match answer {
                Ok(answer) => answer,
                Err(error) => {
                    assert_ne!(error.kind(), ErrorKind::BadAnswer, "{error}");
                    continue;
                }
            };
            if let Some(size) = answer.property().kind().size() {
                if answer.raw().len() != size {
                    different.push(answer.property().name());
                }
                compared += 1;
            }
        }
        different.retain(|name| !KNOWN_DRIVER_BUGS.contains(name));
        assert!(compared > 50 && different.is_empty(), "{different:?} of {compared}");
    });
}

#[test_on(all)]
fn image_formats_have_names_and_sizes(driver: Driver) {
    on_driver(driver, |device| {
        let context = Context::new(&device).unwrap();
        let formats = context.image_formats(MemType::IMAGE2D, MemFlags::READ_ONLY).unwrap();
        assert!(formats.contains(&ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNORM_INT8)));
        for format in formats {
            assert!(format.order.name().is_some() && format.data_type.name().is_some(), "{format}");
            assert!(format.bytes_per_pixel().is_some(), "{format}");
        }
    });
}

#[test]
fn a_wrong_name_gets_the_nearest() {
    on_mocks([Mock::new()], |device| {
        let error = device.get_by_name("CL_DEVICE_MAX_COMPUTE_UNIT").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnknownProperty);
        assert!(error.message().contains("did you mean CL_DEVICE_MAX_COMPUTE_UNITS"), "{error}");
        let error = device.answer(info::platform::Name).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnknownProperty);
    });
}
