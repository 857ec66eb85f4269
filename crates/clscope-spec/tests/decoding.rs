//! From drivers' bytes to values, quirks included.

use clscope_spec::enums::ChannelOrder;
use clscope_spec::flags::DeviceType;
use clscope_spec::value::{Decode, PciAddress, Uuid, Words};
use clscope_spec::{ErrorCode, Object, Property, info};
use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;
use serde_json::json;

fn as_json(property: impl Into<&'static Property>, bytes: &[u8]) -> serde_json::Value {
    json!(property.into().kind().decode(bytes).unwrap())
}

#[test]
fn text_survives_misplaced_nuls_and_foreign_bytes() {
    let cases: [(&[u8], &str); 7] = [
        (b"gfx906\0", "gfx906"),
        (b"gfx906", "gfx906"),
        (b"  padded \0\0\0", "  padded "),
        (b"first\n\0second\0\0third\0", "first\nsecond third"),
        (b"Caf\xe9\0", "Caf\u{fffd}"),
        (b"\0", ""),
        (b"", ""),
    ];
    for (bytes, text) in cases {
        assert_eq!(String::decode(bytes).unwrap(), text);
    }
}

#[test]
fn integers_are_read_at_the_width_that_the_driver_gave() {
    assert_eq!(usize::decode(&1024u32.to_ne_bytes()), Ok(1024));
    assert_eq!(u32::decode(&7u64.to_ne_bytes()), Ok(7));
    assert_eq!(isize::decode(&(-1i32).to_ne_bytes()), Ok(-1));
    assert_eq!(bool::decode(&[1]), Ok(true));
    assert!(u32::decode(&u64::MAX.to_ne_bytes()).is_err());
    assert!(u64::decode(&[]).is_err());
    assert!(u64::decode(&[1, 2, 3]).is_err());

    let narrow = [1024u32, 1024, 64].map(u32::to_ne_bytes).concat();
    assert_eq!(Vec::<usize>::decode(&narrow), Ok(vec![1024, 1024, 64]));
    assert_eq!(<[usize; 3]>::decode(&narrow), Ok([1024, 1024, 64]));
}

#[test]
fn extensions_match_as_whole_names_and_keep_their_spacing() {
    let words = Words::decode(b"cl_khr_fp16_extra  cl_khr_fp64 \0").unwrap();
    assert!(words.contains("cl_khr_fp64"));
    assert!(!words.contains("cl_khr_fp16"));
    assert!(!words.contains(""));
    assert_eq!(words.as_str(), "cl_khr_fp16_extra  cl_khr_fp64 ");
}

#[test]
fn unknown_values_survive_as_numbers() {
    let bits = DeviceType::GPU | DeviceType::from_raw(1 << 40);
    assert_eq!(bits.to_string(), "CL_DEVICE_TYPE_GPU | 0x10000000000");
    assert_eq!(json!(bits), json!(["CL_DEVICE_TYPE_GPU", 1u64 << 40]));
    assert_eq!(ChannelOrder::from_raw(0x7777).to_string(), "0x7777");
    assert_eq!(json!(ChannelOrder::from_raw(0x7777)), json!(0x7777));
    assert_eq!(ErrorCode::from_raw(-9999).to_string(), "-9999");
    assert_eq!(ErrorCode::from_raw(-54).to_string(), "CL_INVALID_WORK_GROUP_SIZE");
}

#[test]
fn a_name_that_the_registry_dropped_is_still_known() {
    assert_eq!(
        as_json(info::device::CommandBufferCapabilitiesKhr, &8u64.to_ne_bytes()),
        json!(["CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR"])
    );
}

#[test]
fn structures_are_laid_out_as_in_c() {
    let mut name_version = [&0x40_2000u32.to_ne_bytes()[..], b"SPIR-V\0left over"].concat();
    name_version.resize(68, 0);
    assert_eq!(
        as_json(info::device::IlsWithVersion, &name_version),
        json!([{"name": "SPIR-V", "version": 0x40_2000}])
    );

    let mut topology = [0; 24];
    assert_eq!(as_json(info::device::TopologyAmd, &topology), json!(null));
    topology[..4].copy_from_slice(&1u32.to_ne_bytes());
    topology[21..].copy_from_slice(&[0xc3, 0, 1]);
    assert_eq!(as_json(info::device::TopologyAmd, &topology), json!("0000:c3:00.1"));

    let mut family = [&2u64.to_ne_bytes()[..], &[0; 8], &4u32.to_ne_bytes(), b"ccs"].concat();
    family.resize(88, 0);
    assert_eq!(
        as_json(info::device::QueueFamilyPropertiesIntel, &family),
        json!([{
            "name": "ccs", "count": 4, "properties": ["CL_QUEUE_PROFILING_ENABLE"], "capabilities": []
        }])
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_of_the_right_size_give_a_value(bytes in any::<[u8; 88]>(), length in 0..88usize) {
        for property in Object::ALL.iter().flat_map(|object| object.properties()) {
            let kind = property.kind();
            if let Ok(value) = kind.decode(&bytes[..length]) {
                property.describe(&value);
            }
            assert!(kind.decode(&bytes[..kind.size().unwrap_or(0)]).is_ok(), "{property}");
        }
    }

    #[test]
    fn identifiers_read_back_from_their_text(bytes in any::<[u8; 16]>()) {
        let (uuid, address) = (Uuid(bytes), PciAddress::decode(&bytes).unwrap());
        assert_eq!(Uuid::from_text(&uuid.to_string()), Some(uuid));
        assert_eq!(PciAddress::from_text(&address.to_string()), Some(address));
    }
}
