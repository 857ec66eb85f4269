//! Merges the answers of all workers.

use std::ffi::{OsStr, OsString};

use clscope_snapshot::{Failure, FailureKind, Fault, Platform, Snapshot};

use super::session::Session;
use crate::os::discovery::CAN_SELECT;

const BESIDE_OTHERS: &str = "but only beside the other drivers";

/// The answers of all workers.
pub(crate) struct ProbeResults {
    /// The child that loaded all drivers, as programs do.
    pub(crate) together: Session,
    /// The children that each loaded one library.
    pub(crate) alone: Vec<(OsString, Session)>,
}

/// A platform as some child saw it, and its place in the report.
pub(crate) struct IndexedPlatform<'a> {
    pub(crate) index: usize,
    pub(crate) isolated: bool,
    pub(crate) library: Option<&'a OsStr>,
    pub(crate) session: &'a Session,
    /// With the index that it has in `session`.
    pub(crate) platform: &'a Platform,
}

impl ProbeResults {
    pub(super) fn snapshot(&self) -> Snapshot {
        let mut loaders = self.sessions().map(|session| &session.snapshot.loader);
        let described = loaders.find(|loader| !loader.answers.is_empty());
        Snapshot {
            loader: described.unwrap_or(&self.together.snapshot.loader).clone(),
            platforms: self.platforms().iter().map(IndexedPlatform::to_platform).collect(),
            failures: self.failures(),
            is_partial: false,
            may_lack_devices: false,
        }
    }

    /// What the drivers printed, without the repeats that further children caused.
    pub(super) fn output(&self) -> String {
        self.sessions().fold(String::new(), |all, session| {
            if all.contains(&session.output) { all } else { all + &session.output }
        })
    }

    pub(crate) fn session_of(&self, library: &OsStr) -> Option<&Session> {
        self.alone.iter().find(|(name, _)| name == library).map(|(_, session)| session)
    }

    /// The platforms that programs see, under the loader's indexes, then the isolated ones.
    pub(crate) fn platforms(&self) -> Vec<IndexedPlatform<'_>> {
        let count = self.together.owners.as_ref().map_or(0, Vec::len);
        let shared: Vec<IndexedPlatform> =
            (0..count).filter_map(|index| self.shared(index)).collect();
        let mut isolated = Vec::new();
        for (library, session) in &self.alone {
            let library = Some(library.as_os_str());
            let own = || shared.iter().filter(|indexed| indexed.library == library);
            let is_seen = own().next().is_some();
            let shows_devices = own().any(|indexed| !indexed.platform.devices.is_empty());
            for platform in &session.snapshot.platforms {
                if !is_seen || (!shows_devices && !platform.devices.is_empty()) {
                    let index = count + isolated.len();
                    isolated.push(IndexedPlatform {
                        index,
                        isolated: true,
                        library,
                        session,
                        platform,
                    });
                }
            }
        }
        shared.into_iter().chain(isolated).collect()
    }

    /// The loader's platform with this index, from the child that knows most about it.
    fn shared(&self, index: usize) -> Option<IndexedPlatform<'_>> {
        let together = &self.together;
        let seen = together.snapshot.platforms.get(index).map(|platform| (together, platform));
        let (session, platform) = self.seen_alone(index).or(seen)?;
        Some(IndexedPlatform {
            index,
            isolated: false,
            library: together.owner(index),
            session,
            platform,
        })
    }

    /// What its driver said alone about a platform that the first child did not finish.
    fn seen_alone(&self, index: usize) -> Option<(&Session, &Platform)> {
        let together = &self.together;
        let library = together.owner(index).filter(|_| !together.has_finished(index))?;
        let session = self.session_of(library)?;
        let platforms = &session.snapshot.platforms;
        // ocl-icd lists a driver's platforms again for each file that registers it.
        let nth = together.owned_by(library).position(|owned| owned == index)?;
        let platform = &platforms[nth.checked_rem(platforms.len())?];

        let failure = together.failures.last()?;
        let died_listing =
            failure.position.platform == Some(index) && failure.call == "clGetDeviceIDs";
        // Then programs cannot get these devices, and they count as isolated.
        (!died_listing || platform.devices.is_empty()).then_some((session, platform))
    }

    fn failures(&self) -> Vec<Failure> {
        let mut entries = self.together.snapshot.failures.clone();
        for (library, session) in &self.alone {
            let driver = library.display();
            entries.extend(session.failures.iter().map(|failure| failure.blamed_on(&driver)));
            let detail = match (session.load_failure(library), self.together.load_failure(library))
            {
                (Some(load_failure), _) => load_failure.to_string(),
                (None, Some(load_failure)) if !CAN_SELECT => load_failure.to_string(),
                (None, Some(load_failure)) if session.failures.is_empty() => {
                    format!("{load_failure}, {BESIDE_OTHERS}")
                }
                _ => continue,
            };
            let (driver, kind) = (driver.to_string(), FailureKind::NotLoaded);
            entries.push(Failure { driver, kind, detail });
        }
        // In a shared process one driver may crash another, so a failure alone is better evidence.
        if self.alone.iter().all(|(_, session)| session.failures.is_empty()) {
            entries.extend(self.failures_together());
        }
        entries
    }

    fn failures_together(&self) -> impl Iterator<Item = Failure> {
        let Session { snapshot, failures, is_complete, .. } = &self.together;
        failures.iter().map(move |failure| {
            let index = failure.position.platform;
            let library = index.and_then(|index| self.together.owner(index));
            let platform = index.and_then(|index| snapshot.platforms.get(index));
            let name = platform.map(Platform::name).or(snapshot.loader.path.as_deref());
            let mut entry = match library {
                Some(library) => failure.blamed_on(library.display()),
                None => failure.blamed_on(name.unwrap_or("libOpenCL")),
            };
            if !is_complete && !self.alone.is_empty() {
                entry.detail += ", though no driver fails alone";
            }
            entry
        })
    }

    fn sessions(&self) -> impl Iterator<Item = &Session> {
        [&self.together].into_iter().chain(self.alone.iter().map(|(_, session)| session))
    }
}

impl IndexedPlatform<'_> {
    fn to_platform(&self) -> Platform {
        let mut platform = self.platform.clone();
        if !self.session.has_finished(platform.index) && platform.devices.is_empty() {
            let failure = self.session.failures.last();
            platform.devices_fault = failure.map(|failure| Fault::Other(failure.to_string()));
        }
        let driver = self.library.map(|library| library.display().to_string());
        Platform { index: self.index, isolated: self.isolated, driver, ..platform }
    }
}
