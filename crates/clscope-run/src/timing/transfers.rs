//! The transfers of each route, in all and for each place and size.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::durations::Durations;
use super::sites::{CallSite, CallSites};
use crate::profile::{self, Place, Route, SiteTransfers};
use crate::report::total;

#[derive(Default)]
struct Group {
    count: u64,
    bytes: u64,
    smallest: u64,
    largest: u64,
    /// The bytes of those that have a time.
    timed_bytes: u64,
    times: Durations,
}

/// By route, then by place and by the power of two of the size.
#[derive(Default)]
pub(super) struct Transfers(BTreeMap<Route, BTreeMap<(CallSite, Option<u32>), Group>>);

impl Transfers {
    pub(super) fn add(&mut self, route: Route, site: CallSite, bytes: u64) {
        let group = self.group(route, site, bytes);
        group.count += 1;
        group.bytes = group.bytes.saturating_add(bytes);
        (group.smallest, group.largest) = (group.smallest.min(bytes), group.largest.max(bytes));
    }

    /// Gives its time to a transfer that has been added.
    pub(super) fn add_time(&mut self, route: Route, site: CallSite, bytes: u64, ns: u64) {
        let group = self.group(route, site, bytes);
        group.timed_bytes = group.timed_bytes.saturating_add(bytes);
        group.times.add(ns);
    }

    fn group(&mut self, route: Route, site: CallSite, bytes: u64) -> &mut Group {
        let new = || Group { smallest: bytes, ..Group::default() };
        self.0.entry(route).or_default().entry((site, bytes.checked_ilog2())).or_insert_with(new)
    }

    pub(super) fn summarize(&self, sites: &CallSites) -> BTreeMap<Route, profile::Transfers> {
        let of_route = |(&route, groups): (&Route, &BTreeMap<(CallSite, _), Group>)| {
            let of_site = |(&(site, _), group): (&(CallSite, _), &Group)| SiteTransfers {
                place: Place::of(&sites[site]),
                smallest_bytes: group.smallest,
                largest_bytes: group.largest,
                totals: totals(route, [group].into_iter()),
                spread: group.times.spread(),
            };
            let mut sites = Vec::from_iter(groups.iter().map(of_site));
            sites.sort_by_key(|site| Reverse((site.totals.device_ns, site.totals.bytes)));
            (route, profile::Transfers { sites, ..totals(route, groups.values()) })
        };
        self.0.iter().map(of_route).collect()
    }
}

fn totals<'a>(route: Route, groups: impl Iterator<Item = &'a Group> + Clone) -> profile::Transfers {
    let sum = |figure: fn(&Group) -> u64| total(groups.clone().map(figure));
    let device_ns = groups.clone().filter_map(|it| it.times.total()).reduce(u64::saturating_add);
    let rate = |ns: u64| (sum(|group| group.timed_bytes) as f64 * 1e9 / ns as f64) as u64;
    profile::Transfers {
        count: sum(|group| group.count),
        bytes: sum(|group| group.bytes),
        device_ns,
        // A device that shares the host's memory maps without moving anything.
        bytes_per_second: device_ns.filter(|&ns| ns > 0 && route != Route::Map).map(rate),
        sites: Vec::new(),
    }
}
