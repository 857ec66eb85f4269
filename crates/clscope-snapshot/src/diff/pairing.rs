//! Which device of one snapshot is to be compared with which of another. Indexes say little: the
//! order of platforms differs between loaders, and with what is installed.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use clscope_spec::flags::DeviceType;
use clscope_spec::{Value, info};

use crate::{DeviceRef, Platform, Snapshot};

/// The same thing before and after, or one that only one side has.
pub(super) type Pair<T> = [Option<T>; 2];

/// What must agree for two devices to pair, from the surest sign to the weakest.
type Sign = for<'a> fn(DeviceRef<'a>) -> Option<String>;
const SIGNS: [Sign; 6] = [
    |device| Some(format!("{} {}", uuid(device)?, device.platform.name())),
    |device| Some(format!("{} {}", device.name(), device.platform.name())),
    |device| Some(format!("{} {}", kind(device)?, device.platform.name())),
    |device| Some(device.name().to_owned()),
    |device| {
        Some(format!("{} {}", kind(device)?, device.device.answers.text(info::device::Vendor)?))
    },
    |device| kind(device).map(|kind| kind.to_string()),
];

pub(super) fn devices<'a>(before: &'a Snapshot, after: &'a Snapshot) -> Vec<Pair<DeviceRef<'a>>> {
    let mut pairing = Pairing::new(before.devices(), after.devices());
    for sign in SIGNS {
        pairing.join_by(sign, sign);
    }
    // Whoever compares two single devices wants them compared, however unlike they are.
    if pairing.before.len() == 1 && pairing.after.len() == 1 {
        pairing.join_by(|_| Some(()), |_| Some(()));
    }
    pairing.finish()
}

/// Platforms pair by name, or else where their devices did.
pub(super) fn platforms<'a>(
    before: &'a Snapshot,
    after: &'a Snapshot,
    devices: &[Pair<DeviceRef<'a>>],
) -> Vec<Pair<&'a Platform>> {
    let mut pairing = Pairing::new(&before.platforms, &after.platforms);
    pairing.join_by(|old| Some(old.name()), |new| Some(new.name()));
    let indexes = devices.iter().rev().filter_map(|pair| super::both(*pair));
    let partners: HashMap<_, _> =
        indexes.map(|(old, new)| (old.platform.index, new.platform.index)).collect();
    pairing.join_by(|old| partners.get(&old.index).copied(), |new| Some(new.index));
    pairing.finish()
}

fn uuid(device: DeviceRef) -> Option<String> {
    device.device.answers.value(info::device::Uuid).map(Value::to_string)
}

fn kind(device: DeviceRef) -> Option<DeviceType> {
    let bits = device.device.answers.value(info::device::Type)?.as_u64()?;
    Some(DeviceType::from_raw(bits).without(DeviceType::DEFAULT))
}

struct Pairing<T> {
    /// Each with its partner's position in `after`.
    before: Vec<(T, Option<usize>)>,
    /// Each with whether it has a partner.
    after: Vec<(T, bool)>,
}

impl<T: Copy> Pairing<T> {
    fn new(before: impl IntoIterator<Item = T>, after: impl IntoIterator<Item = T>) -> Self {
        Self {
            before: before.into_iter().map(|item| (item, None)).collect(),
            after: after.into_iter().map(|item| (item, false)).collect(),
        }
    }

    /// Pairs the single ones whose keys are equal, in their order.
    fn join_by<K: Eq + Hash>(
        &mut self,
        key_before: impl Fn(T) -> Option<K>,
        key_after: impl Fn(T) -> Option<K>,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (position, (item, _)) in
            self.after.iter().enumerate().filter(|(_, (_, is_paired))| !is_paired)
        {
            if let Some(key) = key_after(*item) {
                waiting.entry(key).or_default().push_back(position);
            }
        }
        for (item, partner) in self.before.iter_mut().filter(|(_, partner)| partner.is_none()) {
            *partner = key_before(*item).and_then(|key| waiting.get_mut(&key)?.pop_front());
            if let Some(position) = *partner {
                self.after[position].1 = true;
            }
        }
    }

    /// What only one side has comes first, since that matters most.
    fn finish(self) -> Vec<Pair<T>> {
        let partner = |position: Option<usize>| position.map(|position| self.after[position].0);
        let old = self.before.iter().map(|(item, position)| [Some(*item), partner(*position)]);
        let new = self
            .after
            .iter()
            .filter(|(_, is_paired)| !is_paired)
            .map(|(item, _)| [None, Some(*item)]);
        let mut pairs: Vec<_> = old.chain(new).collect();
        pairs.sort_by_key(|pair| Reverse(pair.iter().any(Option::is_none)));
        pairs
    }
}
