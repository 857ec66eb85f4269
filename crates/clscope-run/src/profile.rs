//! What `--profile` has measured, as the report holds it.

use std::collections::BTreeMap;

use clscope_report::Frame;
use serde::{Deserialize, Serialize};

use crate::symbols::Location;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(crate) transfers: BTreeMap<Route, Transfers>,
    pub(crate) builds: Vec<Builds>,
    pub(crate) peak_memory_bytes: u64,
    /// Those that the driver accepted and gave no true times for.
    pub(crate) untimed_commands: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KernelTimes {
    pub(crate) timed_launches: u64,
    pub(crate) device_ns: u64,
    pub(crate) shortest_ns: u64,
    pub(crate) longest_ns: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Transfers {
    pub(crate) count: u64,
    pub(crate) bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) device_ns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bytes_per_second: Option<u64>,
    /// The bytes of those that have a time.
    #[serde(skip)]
    pub(crate) timed_bytes: u64,
}

/// The builds that one stack has asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Builds {
    pub(crate) call: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) location: Option<Location>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) stack: Vec<Frame>,
    pub(crate) count: u64,
    pub(crate) host_ns: u64,
}

/// Where the bytes of a transfer go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Route {
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
    /// Either pointer may be the host's or a device's.
    BetweenPointers,
    Fill,
    Map,
    /// `CL_MEM_COPY_HOST_PTR`, which is no command and has no time of its own.
    AtCreation,
}

impl Route {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::HostToDevice => "host to device",
            Self::DeviceToHost => "device to host",
            Self::DeviceToDevice => "device to device",
            Self::BetweenPointers => "between pointers",
            Self::Fill => "fill",
            Self::Map => "map",
            Self::AtCreation => "copied at creation",
        }
    }
}
