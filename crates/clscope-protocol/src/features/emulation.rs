//! What the interposer needs to make real devices answer and refuse as others would.
//!
//! Only the answers differ from one device to the next: `--as` alters one device, and `--set`
//! gives all the same value. So a rule holds for the whole process. There is none for a limit that
//! the driver enforces by itself.

use clscope_spec::cl;
use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use crate::message::messages;

messages!(Rules, LimitViolation, OtherDevices);

/// The process has other devices than the emulated ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherDevices;

/// The answers and the limits of a run's emulated devices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// The devices that emulate others.
    pub devices: Vec<EmulatedDevice>,
    /// The program sees no other device, nor any other platform.
    pub hides_others: bool,
    /// The limits that are stricter than the real ones.
    pub limits: Vec<Limit>,
    /// `CL_DEVICE_MAX_WORK_ITEM_SIZES`, if any of them is.
    pub work_item_sizes: Vec<u64>,
    /// How many work-items a group may have, beyond the device's limit, if its kernel has
    /// `reqd_work_group_size`.
    pub most_required_items: u64,
    /// When the last work-group of a range may be smaller.
    pub uneven_groups: UnevenGroups,
    /// The calls that the real device takes and the emulated one does not.
    pub bans: Vec<Ban>,
    /// The real device has images and the emulated one has none.
    pub lacks_images: bool,
    /// The formats that only the real device has.
    pub withheld_formats: Vec<Format>,
}

impl Rules {
    /// Whether some limit can be applied only to a kernel whose declarations are known.
    pub fn needs_declarations(&self) -> bool {
        let by_declaration = [
            cl::DEVICE_MAX_CONSTANT_BUFFER_SIZE,
            cl::DEVICE_MAX_CONSTANT_ARGS,
            cl::DEVICE_MAX_READ_IMAGE_ARGS,
            cl::DEVICE_MAX_WRITE_IMAGE_ARGS,
            cl::DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
            cl::DEVICE_MAX_SAMPLERS,
        ];
        by_declaration.into_iter().any(|property| self.limit(property).is_some())
    }

    /// The emulated value of a property, if it has to be enforced.
    pub fn limit(&self, property: u64) -> Option<u64> {
        self.limits.iter().find(|limit| limit.property == property).map(|limit| limit.value)
    }
}

/// One real device, and how it answers. It goes by names, since the program's loader may put
/// the platforms in another order than ours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EmulatedDevice {
    /// The real `CL_PLATFORM_NAME`.
    pub platform_name: String,
    /// The real `CL_PLATFORM_VERSION`.
    pub platform_version: String,
    /// The real `CL_DEVICE_NAME`.
    pub device_name: String,
    /// How many devices of that name come before it.
    pub rank: usize,
    /// What its platform answers otherwise than the real one.
    pub platform_facts: Vec<Fact>,
    /// The same for the device.
    pub device_facts: Vec<Fact>,
    /// The same for its kernels' work-groups.
    pub work_group_facts: Vec<Fact>,
}

/// The emulated answer to one query.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    /// Its `param_name`.
    pub property: u64,
    /// Its error code.
    pub code: i32,
    /// Its value, if that code is `CL_SUCCESS`.
    pub bytes: Vec<u8>,
}

impl Fact {
    /// The one about this property.
    pub fn find(facts: &[Self], property: u64) -> Option<&Self> {
        facts.iter().find(|fact| fact.property == property)
    }

    /// Its value, if that is a size or a bit set.
    pub fn word(&self) -> Option<u64> {
        Some(u64::from_ne_bytes(*self.bytes.first_chunk()?))
    }
}

/// A property of the emulated device that is enforced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    /// Its `cl_device_info`.
    pub property: u64,
    /// Its value.
    pub value: u64,
}

/// When a global size need not be a multiple of the local size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum UnevenGroups {
    /// When the driver says so.
    #[default]
    AsTheDriver,
    /// In programs of OpenCL C 2.0 and later.
    ByLanguage,
    /// Never.
    Never,
}

/// A call that is refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    /// Its function.
    pub function: Function,
    /// Which of its calls are meant.
    pub condition: Condition,
    /// The code that it fails with.
    pub code: i32,
    /// The `cl_device_info` that shows what the device lacks, or 0 if none does.
    pub property: u64,
}

/// Which calls of a function are refused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Condition {
    /// All.
    Always,
    /// Those with one of these among their flags or queue properties.
    Flags { bits: u64 },
    /// Those with this `param_name`.
    Query { name: u64 },
    /// Those for a program from source.
    Source,
    /// Those with a global size of 0.
    EmptyRange,
    /// Those for a kernel that was built from source without `-cl-kernel-arg-info`.
    Undeclared,
}

/// One format of one type of image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Format {
    /// The `cl_mem_object_type`.
    pub image_type: u64,
    /// Its channel order.
    pub order: u32,
    /// Its data type.
    pub data_type: u32,
    /// The kinds of access that are meant, as `cl_mem_flags`.
    pub access: u64,
}

/// Attached to a call that an emulated device has refused: why it has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum LimitViolation {
    /// The call needs so much, which this property does not allow.
    Limit { property: u64, needed: u64 },
    /// This property shows that the device cannot do it at all.
    Lack { property: u64 },
    /// The last work-group would be smaller.
    UnevenGroups,
    /// The device does not have the image's format.
    Format,
}
