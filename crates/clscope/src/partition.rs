//! Splitting a device into sub-devices.

use std::ptr::null_mut;

use crate::enums::PartitionProperty;
use crate::ffi::entry_point;
use crate::flags::AffinityDomains;
use crate::{Device, Error, ErrorCode, Result, info, query};

const CALL: &str = "clCreateSubDevices";

/// How [`Device::partition`] shares out a device's compute units.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Partition {
    /// As many sub-devices as there can be, of this many units each.
    Equally(u32),
    /// One sub-device for each of these numbers of units.
    ByCounts(Vec<u32>),
    /// One sub-device for each cache of this level, or for each NUMA node.
    ByAffinityDomain(AffinityDomains),
}

impl Partition {
    /// The way to split, and what follows it in the list of properties.
    fn properties(&self) -> (PartitionProperty, Vec<u64>) {
        match self {
            Self::Equally(units) => (PartitionProperty::EQUALLY, vec![u64::from(*units)]),
            Self::ByCounts(counts) => {
                (PartitionProperty::BY_COUNTS, counts.iter().copied().map(u64::from).collect())
            }
            Self::ByAffinityDomain(domain) => {
                (PartitionProperty::BY_AFFINITY_DOMAIN, vec![domain.raw()])
            }
        }
    }
}

impl Device {
    /// New sub-devices, each with a part of its compute units. Needs OpenCL 1.2, and a device
    /// that lists this way in [`PartitionProperties`](info::device::PartitionProperties).
    #[track_caller]
    pub fn partition(&self, partition: &Partition) -> Result<Vec<Self>> {
        let (way, values) = partition.properties();
        if !self.get(info::device::PartitionProperties).unwrap_or_default().contains(&way) {
            return Err(Error::unsupported(CALL, format!("a device with {way}")));
        }
        self.require_units(way, &values)?;
        let mut list = vec![way.raw()];
        list.extend(values.iter().map(|&value| value as isize));
        // One zero ends a list of counts, and another the whole.
        list.extend([0, 0]);

        let create = entry_point!(clCreateSubDevices)?;
        let made = query::list(CALL, null_mut(), |capacity, ids, count| {
            // SAFETY: a device that can be split has the function, the list ends with zero, and
            // `list` passes room for `capacity` handles.
            unsafe { create(self.as_raw(), list.as_ptr(), capacity, ids, count) }
        });
        let ids = made.map_err(|error| error.because(format!("asked for {partition:?}")))?;
        let ids = ids.into_iter().filter(|id| !id.is_null());
        // SAFETY: the call gave a reference to each.
        Ok(ids.map(|id| unsafe { Self::from_raw(id) }).collect())
    }

    /// A zero would end the list early or be divided by, and PoCL's sum of the counts can overflow.
    #[track_caller]
    fn require_units(&self, way: PartitionProperty, values: &[u64]) -> Result<()> {
        if values.is_empty() || values.contains(&0) {
            return Err(Error::refused(ErrorCode::INVALID_VALUE, "a sub-device cannot be empty"));
        }
        let (asked, units) = (values.iter().sum::<u64>(), self.get(info::device::MaxComputeUnits)?);
        if way == PartitionProperty::BY_AFFINITY_DOMAIN || asked <= units.into() {
            return Ok(());
        }
        let message =
            format!("asked for {asked} units, and CL_DEVICE_MAX_COMPUTE_UNITS is {units}");
        Err(Error::refused(ErrorCode::INVALID_DEVICE_PARTITION_COUNT, message))
    }
}
