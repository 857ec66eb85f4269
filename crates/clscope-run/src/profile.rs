//! What `--profile` has measured, as the report holds it.

use std::collections::BTreeMap;
use std::ops::Not;

use clscope_report::{Frame, stack};
use clscope_spec::text::sizes;
use serde::{Deserialize, Serialize};

use crate::symbols::{Frames, Location};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Profile {
    /// From the start of the first call to the end of the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) run_ns: Option<u64>,
    /// The same without set-up and without what clscope is known to have added, if advice was looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) work_ns: Option<u64>,
    /// One launch in so many was timed, and not each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sample: Option<u32>,
    /// The least loss that would have got advice, if any was looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) advice_threshold_ns: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) devices: Vec<DeviceUse>,
    pub(crate) transfers: BTreeMap<Route, Transfers>,
    pub(crate) builds: Vec<Builds>,
    pub(crate) peak_memory_bytes: u64,
    /// Those that the driver accepted and gave no true times for.
    pub(crate) untimed_commands: u64,
}

/// Where in the program some calls are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) location: Option<Location>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) stack: Vec<Frame>,
}

impl Place {
    pub(crate) fn of(frames: &Frames) -> Self {
        Self { location: frames.location(), stack: frames.outer.clone() }
    }

    /// As in `util.c:5 in make, from blur.c:12 in main`.
    pub(crate) fn describe(&self) -> Option<String> {
        stack::describe(&self.stack).or_else(|| Some(self.location.as_ref()?.to_string()))
    }
}

/// How much one device has worked, for all processes together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DeviceUse {
    pub(crate) name: String,
    pub(crate) is_cpu: bool,
    pub(crate) commands: u64,
    /// The time in which it ran any command. None if no command has a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) busy_ns: Option<u64>,
    /// From the start of its first command to the end of its last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) span_ns: Option<u64>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) estimated: bool,
    /// The longest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) gaps: Vec<Gaps>,
}

/// The times between two commands in which a device was idle for one reason.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Gaps {
    pub(crate) count: u64,
    pub(crate) idle_ns: u64,
    pub(crate) cause: Cause,
    /// The function that is called at `place`.
    pub(crate) call: String,
    #[serde(flatten)]
    pub(crate) place: Place,
    /// With [`Cause::HostCode`], the call before that code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) after: Option<Location>,
}

/// What a device has waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    /// The program's own code, up to a call.
    HostCode,
    /// A call that enqueues nothing, such as a build.
    Call,
    /// A command that has been enqueued, and has not started.
    Start,
}

/// How long each of some commands has taken.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Spread {
    pub(crate) shortest_ns: u64,
    /// The lower, the median and the upper. Reports of the first release lack them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) quartiles_ns: Option<[u64; 3]>,
    pub(crate) longest_ns: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KernelTimes {
    pub(crate) timed_launches: u64,
    pub(crate) device_ns: u64,
    /// `device_ns` is for all launches, of which `--sample` has left some untimed.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) estimated: bool,
    #[serde(flatten)]
    pub(crate) spread: Spread,
}

/// A kernel's launches with the same sizes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ShapeLaunches {
    /// Empty for all the shapes beyond those that are kept apart.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) global_size: Vec<u64>,
    /// Empty if it was left to the driver.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) local_size: Vec<u64>,
    pub(crate) launches: u64,
    #[serde(flatten)]
    pub(crate) times: Option<KernelTimes>,
}

impl ShapeLaunches {
    /// As in `global size 1920x1080, local size 16x8`, which is also how a timeline says it.
    pub(crate) fn label(&self) -> String {
        match (sizes(&self.global_size), sizes(&self.local_size)) {
            (global, _) if global.is_empty() => "other sizes".to_owned(),
            (global, local) if local.is_empty() => format!("global size {global}"),
            (global, local) => format!("global size {global}, local size {local}"),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Transfers {
    pub(crate) count: u64,
    pub(crate) bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) device_ns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bytes_per_second: Option<u64>,
    /// The same transfers by place and size, the longest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sites: Vec<SiteTransfers>,
}

/// The transfers of one place whose sizes lie between the same powers of two.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SiteTransfers {
    #[serde(flatten)]
    pub(crate) place: Place,
    pub(crate) smallest_bytes: u64,
    pub(crate) largest_bytes: u64,
    #[serde(flatten)]
    pub(crate) totals: Transfers,
    #[serde(flatten)]
    pub(crate) spread: Option<Spread>,
}

/// The builds that one stack has asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Builds {
    pub(crate) call: String,
    #[serde(flatten)]
    pub(crate) place: Place,
    pub(crate) count: u64,
    pub(crate) host_ns: u64,
}

/// Where the bytes of a transfer go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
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
