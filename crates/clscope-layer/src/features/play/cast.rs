//! Which handles are those of the devices that play, and of their platforms.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::inside::call::Next;
use crate::inside::cl;
use crate::inside::thread::Thread;
use clscope_protocol::Note;
use clscope_protocol::emulation::{Play, Role};
use clscope_spec::function::Function;

/// A role goes to the first handle that fits it. There is no lock, as a driver that is still
/// loading may call us back.
pub(super) struct Cast {
    pub(super) play: Arc<Play>,
    /// For each role, or 0 until it is known.
    platforms: Vec<AtomicU64>,
    devices: Vec<AtomicU64>,
    has_reported: AtomicBool,
}

impl Cast {
    pub(super) fn new(play: Arc<Play>) -> Self {
        let unknown = || play.roles.iter().map(|_| AtomicU64::new(0)).collect();
        Self {
            platforms: unknown(),
            devices: unknown(),
            has_reported: AtomicBool::new(false),
            play,
        }
    }

    /// Says once that the program's drivers are not those that the supervisor has seen.
    #[cold]
    pub(super) fn report_mismatch(&self) {
        if let Some(thread) = Thread::existing().filter(|_| !self.has_reported.swap(true, Relaxed))
        {
            thread.note(&Note::Uncast);
        }
    }

    fn known(&self, handles: &[AtomicU64], handle: u64) -> Option<&Role> {
        let position = handles.iter().position(|known| known.load(Relaxed) == handle)?;
        (handle != 0).then(|| &self.play.roles[position])
    }

    /// A role of one of the platform's devices. NULL is the loader's default platform.
    pub(super) unsafe fn of_platform(&self, platform: u64, next: Next) -> Option<&Role> {
        if let Some(role) = self.known(&self.platforms, platform) {
            return Some(role);
        }
        // SAFETY: as the caller promises.
        let text = |name| unsafe { text(Function::GetPlatformInfo, platform, name, next) };
        let (name, version) = (text(cl::PLATFORM_NAME)?, text(cl::PLATFORM_VERSION)?);
        let mut roles = self.play.roles.iter().zip(&self.platforms);
        let found = roles.find(|(role, known)| {
            let fits = role.platform_name == name && role.platform_version == version;
            fits && (platform == 0 || claim(known, platform))
        });
        found.map(|(role, _)| role)
    }

    /// The role of a root device.
    pub(super) unsafe fn of_device(&self, device: u64, next: Next) -> Option<&Role> {
        if let Some(role) = self.known(&self.devices, device) {
            return Some(role);
        }
        // SAFETY: as the caller promises, and the others are its platform's devices.
        unsafe {
            let platform =
                next.number(Function::GetDeviceInfo, &[device, cl::DEVICE_PLATFORM]).ok()?;
            let owner = self.of_platform(platform, next)?;
            let name_of = |device| text(Function::GetDeviceInfo, device, cl::DEVICE_NAME, next);
            let name = name_of(device)?;
            let mut twins =
                next.list(Function::GetDeviceIDs, &[platform, cl::DEVICE_TYPE_ALL]).ok()?;
            twins.retain(|&other| name_of(other).as_ref() == Some(&name));
            let rank = twins.iter().position(|&twin| twin == device)?;
            let found = self.play.roles.iter().zip(&self.devices).find(|(role, known)| {
                (&role.platform_name, &role.platform_version, &role.device_name, role.rank)
                    == (&owner.platform_name, &owner.platform_version, &name, rank)
                    && claim(known, device)
            });
            found.map(|(role, _)| role)
        }
    }

    /// The role of a device, or of the one that it was split from, which makes the flag true.
    pub(super) unsafe fn of_family(&self, device: u64, next: Next) -> Option<(&Role, bool)> {
        // SAFETY: as the caller promises, and a sub-device keeps its parent alive.
        unsafe {
            if let Some(role) = self.of_device(device, next) {
                return Some((role, false));
            }
            let parent = next.number(Function::GetDeviceInfo, &[device, cl::DEVICE_PARENT_DEVICE]);
            let parent = parent.ok().filter(|&parent| parent != 0 && parent != device)?;
            self.of_family(parent, next).map(|(role, _)| (role, true))
        }
    }
}

fn claim(known: &AtomicU64, handle: u64) -> bool {
    let taken_by = known.compare_exchange(0, handle, Relaxed, Relaxed).err();
    taken_by.is_none_or(|other| other == handle)
}

/// Without the padding that some drivers add.
unsafe fn text(function: Function, handle: u64, name: u64, next: Next) -> Option<String> {
    // SAFETY: as the caller promises.
    let text = unsafe { next.text(function, &[handle, name]) }.ok()?;
    Some(text.trim().to_owned())
}
