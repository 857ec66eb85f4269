//! The functions of the API, and the extensions.

use super::Provider;
use crate::Version;

/// A function of the API.
#[derive(Debug)]
pub struct Command {
    /// Such as `clCreateBuffer`.
    pub name: &'static str,
    /// In the order of the call.
    pub parameters: &'static [Parameter],
    /// The C type of the result.
    pub returns: &'static str,
    /// The version and the extensions that have it.
    pub providers: &'static [Provider],
}

/// A parameter of a [`Command`].
#[derive(Debug)]
pub struct Parameter {
    /// As in the specification.
    pub name: &'static str,
    /// Such as `const size_t*`.
    pub c_type: &'static str,
}

/// A registered extension.
#[derive(Debug)]
pub struct Extension {
    /// Such as `cl_khr_fp64`.
    pub name: &'static str,
    /// The version of OpenCL that took it into the core.
    pub promoted: Option<Provider>,
}

impl Command {
    /// The version of OpenCL that added it, unless only extensions have it.
    pub fn since(&self) -> Option<Version> {
        self.providers.iter().find_map(|provider| match provider {
            Provider::Core(version) => Some(*version),
            Provider::Extension(_) => None,
        })
    }
}

macro_rules! commands {
    ($(
        $name:ident($($parameter:ident: $c_type:literal),* $(,)?)
            -> $returns:literal [$($provider:tt),*];
    )*) => {
        &[$(Command {
            name: stringify!($name),
            parameters: &[$(Parameter { name: stringify!($parameter), c_type: $c_type }),*],
            returns: $returns,
            providers: super::providers!($($provider),*),
        }),*]
    };
}

macro_rules! extensions {
    (@promoted) => { None };
    (@promoted $version:tt) => { Some(Provider::parse(stringify!($version))) };
    ($($name:ident $(=> $version:tt)?;)*) => {
        &[$(Extension { name: stringify!($name), promoted: extensions!(@promoted $($version)?) }),*]
    };
}

static CORE: &[Command] = include!("generated/core_commands.rs");
static OF_EXTENSIONS: &[Command] = include!("generated/extension_commands.rs");

/// Every registered extension, sorted by name.
pub static EXTENSIONS: &[Extension] = include!("generated/extensions.rs");

/// The commands of OpenCL 1.0 to 3.1.
pub fn core_commands() -> &'static [Command] {
    CORE
}

/// Every command: the core's, then the extensions'.
pub fn commands() -> impl Iterator<Item = &'static Command> + Clone {
    CORE.iter().chain(OF_EXTENSIONS)
}

/// The command with exactly this name.
pub fn command(name: &str) -> Option<&'static Command> {
    commands().find(|command| command.name == name)
}
