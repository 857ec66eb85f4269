//! Display adapters, their software components and their keys, from the configuration manager.

use std::ptr::null_mut;

use windows_registry::{HSTRING, Key, Type};
use windows_sys::Win32::Devices::DeviceAndDriverInstallation::{
    CM_GETIDLIST_FILTER_CLASS, CM_GETIDLIST_FILTER_PRESENT, CM_Get_DevNode_Status,
    CM_Get_Device_ID_List_SizeW, CM_Get_Device_ID_ListW, CM_Get_Parent, CM_LOCATE_DEVNODE_NORMAL,
    CM_Locate_DevNodeW, CM_Open_DevNode_Key, CM_PROB_NEED_RESTART, CM_REGISTRY_SOFTWARE,
    CR_BUFFER_SMALL, CR_SUCCESS, DN_HAS_PROBLEM, DN_NEED_RESTART, RegDisposition_OpenExisting,
};
use windows_sys::Win32::System::Registry::KEY_QUERY_VALUE;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, IsWow64Process};

use super::rules::{Adapter, DRIVER_NAME, Device, State, Value};

const DISPLAY_CLASS: &str = "{4d36e968-e325-11ce-bfc1-08002be10318}";
const SOFTWARE_COMPONENT_CLASS: &str = "{5c4c3332-344d-483c-8739-259e934c9cc8}";

/// A device in the configuration manager's tree.
struct Node {
    id: String,
    handle: u32,
}

pub(super) fn adapters() -> Vec<Adapter> {
    let components = nodes_of(SOFTWARE_COMPONENT_CLASS);
    let describe = |adapter: Node| {
        let own = components.iter().filter(|node| node.parent() == Some(adapter.handle));
        let components = own.filter_map(Node::device).collect();
        Some(Adapter { device: adapter.device()?, components })
    };
    nodes_of(DISPLAY_CLASS).into_iter().filter_map(describe).collect()
}

impl Node {
    fn locate(id: String) -> Option<Self> {
        let (mut handle, wide) = (0, HSTRING::from(&id));
        // SAFETY: the id ends in a NUL, and the handle is writable.
        let status =
            unsafe { CM_Locate_DevNodeW(&mut handle, wide.as_ptr(), CM_LOCATE_DEVNODE_NORMAL) };
        (status == CR_SUCCESS).then_some(Self { id, handle })
    }

    fn parent(&self) -> Option<u32> {
        let mut parent = 0;
        // SAFETY: the result is writable.
        (unsafe { CM_Get_Parent(&mut parent, self.handle, 0) } == CR_SUCCESS).then_some(parent)
    }

    fn device(&self) -> Option<Device> {
        let name = if is_wow64() { format!("{DRIVER_NAME}Wow") } else { DRIVER_NAME.into() };
        let driver = self.software_key().and_then(|key| key.get_value(name).ok()).map(value_of);
        Some(Device { id: self.id.clone(), state: self.state()?, driver })
    }

    fn state(&self) -> Option<State> {
        let (mut flags, mut problem) = (0, 0);
        // SAFETY: both results are writable.
        if unsafe { CM_Get_DevNode_Status(&mut flags, &mut problem, self.handle, 0) } != CR_SUCCESS
        {
            None
        } else if flags & DN_HAS_PROBLEM != 0 && problem == CM_PROB_NEED_RESTART {
            Some(State::StoppedUntilRestart)
        } else if flags & DN_NEED_RESTART != 0 {
            Some(State::RunsUntilRestart)
        } else {
            Some(State::Settled)
        }
    }

    fn software_key(&self) -> Option<Key> {
        let (mut key, existing) = (null_mut(), RegDisposition_OpenExisting);
        let (access, branch) = (KEY_QUERY_VALUE, CM_REGISTRY_SOFTWARE);
        // SAFETY: the result is writable. After a success it is an open key that nothing else owns.
        unsafe {
            let status = CM_Open_DevNode_Key(self.handle, access, 0, existing, &mut key, branch);
            (status == CR_SUCCESS).then(|| Key::from_raw(key))
        }
    }
}

/// The devices of a setup class that are present.
fn nodes_of(class: &str) -> Vec<Node> {
    let class = HSTRING::from(class);
    let filter = CM_GETIDLIST_FILTER_CLASS | CM_GETIDLIST_FILTER_PRESENT;
    let mut ids = Vec::new();
    // A device may arrive between the two calls.
    let mut status = CR_BUFFER_SMALL;
    while status == CR_BUFFER_SMALL {
        let mut length = 0;
        // SAFETY: the class ends in a NUL, and the length is writable.
        if unsafe { CM_Get_Device_ID_List_SizeW(&mut length, class.as_ptr(), filter) } != CR_SUCCESS
        {
            return Vec::new();
        }
        ids = vec![0; length as usize];
        // SAFETY: there is room for `length` characters.
        status =
            unsafe { CM_Get_Device_ID_ListW(class.as_ptr(), ids.as_mut_ptr(), length, filter) };
    }
    let ids = ids.split(|&unit| unit == 0).take_while(|id| !id.is_empty());
    ids.map(String::from_utf16_lossy).filter_map(Node::locate).collect()
}

fn is_wow64() -> bool {
    let mut answer = 0;
    // SAFETY: the current process needs no closing, and the answer is writable.
    unsafe { IsWow64Process(GetCurrentProcess(), &mut answer) != 0 && answer != 0 }
}

pub(super) fn value_of(value: windows_registry::Value) -> Value {
    match (value.ty(), <[u8; 4]>::try_from(&*value)) {
        (Type::U32, Ok(bytes)) => Value::Number(u32::from_le_bytes(bytes)),
        (Type::String | Type::MultiString, _) => Value::Text(first_string(value.as_wide())),
        _ => Value::Other(value.len()),
    }
}

pub(super) fn first_string(wide: &[u16]) -> String {
    String::from_utf16_lossy(wide.split(|&unit| unit == 0).next().unwrap_or_default())
}
