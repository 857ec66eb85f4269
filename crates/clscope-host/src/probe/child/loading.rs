//! A child's first steps: the loader, its platforms, and which driver each belongs to.

use std::ffi::{OsStr, OsString, c_void};
use std::io;

use clscope::{ErrorKind, Loader, Platform};

use super::Prober;
use crate::os::driver::{self, Driver};
use crate::os::variables::Variables;
use crate::os::{Discovered, discovery, library};
use crate::probe::event::Event;
use crate::probe::failure::LoadFailure;

/// A driver's handles for its platforms, of which there is at least one.
type Offer = Result<Vec<*mut c_void>, LoadFailure>;

impl Prober {
    /// The loader's platforms. Whatever keeps one away is sent to the parent. `None` where the
    /// loader must not be started.
    pub(super) fn load(&mut self) -> io::Result<Option<Vec<Platform>>> {
        self.calling(library::OPEN)?;
        let loader = match Loader::open() {
            Ok(loader) => loader.path(),
            Err(error) => return self.not_loaded("libOpenCL", error.message()).map(Some),
        };
        self.send(Event::Loader(loader.display().to_string()))?;
        let file = driver::file_of(loader.as_os_str()).unwrap_or_else(|| loader.to_owned());
        let discovered = discovery::discover(&file, &Variables::current());
        self.send(Event::LoaderFile(file.into()))?;
        let lazily = discovered.as_ref().is_none_or(|discovered| discovered.binds_lazily);
        let libraries = discovered.map_or(Ok(Vec::new()), |it| self.registered(it))?;

        // The loader does all this within one call. Going first tells which step is fatal.
        if let Some(library) = self.task.alone.clone() {
            let load_failure = self.offer(&library, lazily)?.err();
            let is_refused = load_failure.is_some();
            load_failure
                .map(|load_failure| self.send(Event::Refused(library, load_failure)))
                .transpose()?;
            if !discovery::CAN_SELECT {
                // It would load all the other drivers too.
                return Ok(None);
            } else if is_refused {
                return Ok(Some(Vec::new()));
            }
        }
        self.calling("clGetPlatformIDs")?;
        let platforms = match clscope::platforms() {
            Ok(platforms) => platforms,
            Err(error) if error.kind() == ErrorKind::NoPlatform => Vec::new(),
            Err(error) => self.not_loaded(loader.display(), error.message())?,
        };
        self.find_owners(&platforms, libraries, lazily)?;
        Ok(Some(platforms))
    }

    /// The libraries that the loader will try, each once.
    fn registered(&mut self, discovered: Discovered) -> io::Result<Vec<OsString>> {
        let Discovered { mut libraries, unusable, .. } = discovered;
        for (origin, reason) in unusable {
            self.not_loaded(origin, reason)?;
        }
        libraries.sort();
        libraries.dedup();
        self.send(Event::Registered(libraries.clone()))?;
        Ok(libraries)
    }

    /// No loader says where a platform came from, but it hands out the driver's own handle.
    fn find_owners(
        &mut self,
        platforms: &[Platform],
        libraries: Vec<OsString>,
        lazily: bool,
    ) -> io::Result<()> {
        let mut offers = Vec::new();
        for library in libraries {
            offers.push((self.offer(&library, lazily)?, library));
        }
        let holds = |offer: &Offer, platform: &Platform| {
            offer.as_ref().is_ok_and(|handles| handles.contains(&platform.as_raw()))
        };
        let owner = |platform| offers.iter().find(|(offer, _)| holds(offer, platform));
        let owners: Vec<_> = platforms.iter().map(|it| Some(owner(it)?.1.clone())).collect();
        // A platform without an owner may be one of those that seem to be left out.
        let all_have_owners = owners.iter().all(Option::is_some);
        for (offer, library) in offers {
            let is_left_out = !platforms.iter().any(|platform| holds(&offer, platform));
            let rejected = (is_left_out && all_have_owners).then_some(LoadFailure::Rejected);
            if let Some(load_failure) = offer.err().or(rejected) {
                self.send(Event::Refused(library, load_failure))?;
            }
        }
        self.send(Event::Owners(owners))
    }

    fn offer(&mut self, library: &OsStr, lazily: bool) -> io::Result<Offer> {
        self.calling(library::OPEN)?;
        let driver = match Driver::open(library, lazily) {
            Ok(driver) => driver,
            Err(error) => return Ok(Err(LoadFailure::NotLoaded(error))),
        };
        self.calling("clIcdGetPlatformIDsKHR")?;
        Ok(match driver.platforms() {
            None => Err(LoadFailure::NotAnIcd),
            Some(Err(status)) => Err(LoadFailure::NoPlatform(status)),
            Some(Ok(handles)) if handles.is_empty() => Err(LoadFailure::NoPlatform(0)),
            Some(Ok(handles)) => Ok(handles),
        })
    }

    /// Reports a library that gives no platforms.
    fn not_loaded(&mut self, library: impl ToString, reason: String) -> io::Result<Vec<Platform>> {
        self.send(Event::NotLoaded { library: library.to_string(), reason })?;
        Ok(Vec::new())
    }
}
