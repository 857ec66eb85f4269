//! The counts, sizes and times of two runs, side by side.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::noise::{self, Group, Noise, Time};
use super::{Change, Verdict};
use crate::profile::{KernelTimes, Profile, Route, Transfers};
use crate::report::{Kernel, Report, total};

#[derive(Serialize)]
pub(super) struct Figures {
    /// The run after its set-up.
    pub(super) work_ns: Change,
    /// The greatest change of time first.
    pub(super) kernels: Vec<KernelChange>,
    pub(super) transfers: Vec<TransferChange>,
    pub(super) builds: BuildChange,
    pub(super) peak_memory_bytes: Change,
}

#[derive(Serialize)]
pub(super) struct KernelChange {
    pub(super) name: String,
    pub(super) launches: Change,
    pub(super) device_ns: Change,
    /// Under `--sample`, in either run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) estimated: bool,
}

#[derive(Serialize)]
pub(super) struct TransferChange {
    pub(super) route: Route,
    pub(super) count: Change,
    pub(super) bytes: Change,
    pub(super) device_ns: Change,
}

#[derive(Serialize)]
pub(super) struct BuildChange {
    pub(super) count: Change,
    pub(super) host_ns: Change,
}

impl Figures {
    pub(super) fn of(reports: [&Report; 2]) -> Self {
        let profiles = reports.map(|report| report.profile.as_ref());
        let noise = noise_of(profiles);
        let names = BTreeSet::from_iter(reports.iter().flat_map(|report| report.kernels.keys()));
        let mut kernels = Vec::from_iter(names.into_iter().map(|it| kernel(it, reports, noise)));
        kernels.sort_by_key(|KernelChange { device_ns: it, .. }| {
            Reverse(it.before.unwrap_or(0).abs_diff(it.after.unwrap_or(0)))
        });
        let routes =
            profiles.iter().flatten().flat_map(|profile| profile.transfers.keys().copied());
        let routes = BTreeSet::from_iter(routes).into_iter();
        let each = |figure: fn(&Profile) -> Option<u64>| profiles.map(|profile| figure(profile?));
        let work_ns = match each(|profile| profile.work_ns) {
            both @ [Some(_), Some(_)] => both,
            _ => each(|profile| Some(profile.run_ns?.saturating_sub(build_ns(profile)))),
        };
        Self {
            work_ns: Change::of_time(work_ns.map(|ns| ns.map(Time::on_host))),
            kernels,
            transfers: routes.map(|route| transfers(route, profiles, noise)).collect(),
            builds: builds(profiles),
            peak_memory_bytes: Change::exact(each(|profile| Some(profile.peak_memory_bytes))),
        }
    }

    pub(super) fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        let totals = [self.work_ns, self.builds.count, self.builds.host_ns, self.peak_memory_bytes];
        let kernels = self.kernels.iter().flat_map(|it| [it.launches, it.device_ns]);
        let transfers = self.transfers.iter().flat_map(|it| [it.count, it.bytes, it.device_ns]);
        totals.into_iter().chain(kernels).chain(transfers).map(|change| change.verdict)
    }
}

fn build_ns(profile: &Profile) -> u64 {
    total(profile.builds.iter().map(|builds| builds.host_ns))
}

/// A driver's cache makes the same builds many times faster, so their time differs only with their count.
fn builds(profiles: [Option<&Profile>; 2]) -> BuildChange {
    let count = |profile: &Profile| total(profile.builds.iter().map(|builds| builds.count));
    let count = Change::exact(profiles.map(|profile| profile.map(count)));
    let mut host_ns = Change::of_time(profiles.map(|it| it.map(build_ns).map(Time::on_host)));
    if host_ns.verdict.differs() && host_ns.verdict != count.verdict {
        host_ns.verdict = Verdict::WithinNoise;
    }
    BuildChange { count, host_ns }
}

/// A report of the first release does not say what its devices are.
fn noise_of(profiles: [Option<&Profile>; 2]) -> Noise {
    let is_steady = |it: &Profile| !it.devices.is_empty() && it.devices.iter().all(|it| !it.is_cpu);
    if profiles.iter().all(|it| it.is_some_and(is_steady)) { noise::OTHER } else { noise::CPU }
}

fn kernel(name: &str, reports: [&Report; 2], noise: Noise) -> KernelChange {
    let kernels = reports.map(|report| report.kernels.get(name));
    let time =
        |kernel: Option<&Kernel>| kernel.map_or(Some(Time::default()), |it| kernel_time(it, noise));
    KernelChange {
        name: name.to_owned(),
        launches: Change::exact(kernels.map(|it| Some(it.map_or(0, |kernel| kernel.launches)))),
        device_ns: Change::of_time(kernels.map(time)),
        estimated: kernels.iter().flatten().flat_map(|it| &it.times).any(|times| times.estimated),
    }
}

/// A kernel's shapes are judged apart, or those that are small would pass for noise in the large.
fn kernel_time(kernel: &Kernel, noise: Noise) -> Option<Time> {
    let group =
        |count, it: &KernelTimes| Group { count, timed: it.timed_launches, spread: it.spread };
    let times = kernel.times.as_ref()?;
    let shapes = kernel.shapes.iter().map(|it| Some(group(it.launches, it.times.as_ref()?)));
    let shapes = shapes.collect::<Option<Vec<_>>>().filter(|shapes| !shapes.is_empty());
    let groups = shapes.unwrap_or_else(|| vec![group(kernel.launches, times)]);
    Some(Time::on_device(times.device_ns, groups, noise))
}

fn transfers(route: Route, profiles: [Option<&Profile>; 2], noise: Noise) -> TransferChange {
    let none = Transfers { device_ns: Some(0), ..Transfers::default() };
    let both = profiles.map(|profile| Some(profile?.transfers.get(&route).unwrap_or(&none)));
    TransferChange {
        route,
        count: Change::exact(both.map(|it| Some(it?.count))),
        bytes: Change::exact(both.map(|it| Some(it?.bytes))),
        device_ns: Change::of_time(both.map(|it| transfer_time(it?, noise))),
    }
}

fn transfer_time(transfers: &Transfers, noise: Noise) -> Option<Time> {
    let ns = transfers.device_ns?;
    // A report of the first release has only the sum.
    if transfers.count > 0 && transfers.sites.is_empty() {
        return Some(Time::on_host(ns));
    }
    let groups = transfers.sites.iter().filter_map(|site| {
        Some(Group { count: site.totals.count, timed: site.totals.count, spread: site.spread? })
    });
    Some(Time::on_device(ns, groups, noise))
}
