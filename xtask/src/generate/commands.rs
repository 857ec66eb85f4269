//! The tables of commands and of extensions.

use super::fill;
use crate::registry::{Command, Registry};

pub(super) fn files(registry: &Registry) -> [(&'static str, String); 3] {
    let (core, others): (Vec<_>, Vec<_>) =
        registry.commands.iter().partition(|command| command.is_core());
    [
        ("core_commands.rs", commands(&core)),
        ("extension_commands.rs", commands(&others)),
        ("extensions.rs", extensions(registry)),
    ]
}

fn commands(commands: &[&Command]) -> String {
    let mut text = String::from("commands! {\n");
    for Command { name, returns, parameters, providers } in commands {
        let parameters: Vec<_> = parameters
            .iter()
            .map(|parameter| format!("{}: {:?}", parameter.name, parameter.c_type))
            .collect();
        let tail = format!(") -> {returns:?} [{}];", providers.join(", "));
        text += &fill(&format!("{name}("), &parameters, &tail);
    }
    text + "}\n"
}

fn extensions(registry: &Registry) -> String {
    let mut extensions: Vec<_> = registry.extensions.iter().collect();
    extensions.sort_by_key(|extension| &extension.name);
    let mut text = String::from("extensions! {\n");
    for extension in extensions {
        text += &match &extension.promoted_to {
            Some(version) => format!("    {} => {version};\n", extension.name),
            None => format!("    {};\n", extension.name),
        };
    }
    text + "}\n"
}
