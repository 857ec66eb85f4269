//! A driver that misbehaves to order. `mock/driver.c` says what each setting does.

use std::path::PathBuf;

/// The settings of one mock driver.
#[derive(Clone, Debug, Default)]
pub struct Mock {
    defines: Vec<String>,
}

impl Mock {
    /// A healthy OpenCL 1.2 platform named `Mock`, with one GPU named `Mock device`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Defines the macro `name` as this C expression.
    pub fn set(mut self, name: &str, expression: impl ToString) -> Self {
        self.defines.push(format!("-D{name}={}", expression.to_string()));
        self
    }

    /// Defines the macro `name` as a C string with these bytes.
    pub fn text(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let escaped: String = bytes.as_ref().iter().map(|byte| format!("\\{byte:03o}")).collect();
        self.set(name, format!("\"{escaped}\""))
    }

    /// Makes the answer for `property` go wrong, as one of the file's `enum fault` says.
    pub fn fault(self, property: &str, fault: &str) -> Self {
        self.set("FAULTY_PROPERTY", property).set("FAULT", fault)
    }

    /// Makes the driver go wrong at one of the file's `enum place`.
    pub fn fault_at(self, place: &str, fault: &str) -> Self {
        self.set("FAULTY_PLACE", place).set("PLACE_FAULT", fault)
    }

    /// Compiles it, and gives the library's path.
    pub fn build(&self) -> PathBuf {
        let flags: Vec<_> = self.defines.iter().map(String::as_str).collect();
        crate::compile_library(&crate::root().join("crates/clscope-testkit/mock/driver.c"), &flags)
    }
}
