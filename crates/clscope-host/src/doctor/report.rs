//! A diagnosis for people and as JSON. `docs/schemas/doctor.schema.json` describes the latter.

use clscope_report::document::{Span, Tone};
use clscope_report::page::{self, Page};
use clscope_report::{Document, Severity};
use clscope_spec::text::counted;
use serde_json::{Value as Json, json};

use super::Diagnosis;
use super::facts::{Device, Driver, Loader, Machine, Platform};
use crate::os::hardware::Gpu;
use crate::probe::KernelCheck;

impl Diagnosis {
    /// For a terminal or Markdown.
    pub fn to_document(&self) -> Document {
        let mut document = self.summary();
        document.paragraph(self.verdict());
        self.findings.iter().for_each(|finding| document.finding(finding));
        document
    }

    /// For a browser.
    pub fn to_page(&self) -> Page {
        let mut page = Page::new("OpenCL diagnosis");
        page.lead(page::verdict(&self.verdict()));
        page.lead(self.summary());
        if !self.findings.is_empty() {
            let mut document = Document::new();
            self.findings.iter().for_each(|finding| document.finding(finding));
            page.section("Findings", document);
        }
        let drivers: Vec<_> = self.machine.drivers.iter().map(driver_row).collect();
        if !drivers.is_empty() {
            let mut document = Document::new();
            document.table(["Library", "Registered in", "File"], drivers);
            page.section("Drivers", document);
        }
        page
    }

    fn summary(&self) -> Document {
        let mut document = Document::new();
        document.fields(self.overview());
        let rows: Vec<_> =
            devices(&self.machine).map(|(platform, device)| row(platform, device)).collect();
        if !rows.is_empty() {
            document.table(["Device", "Name", "Platform", "Small kernel"], rows);
        }
        document
    }

    /// For programs.
    pub fn to_json(&self) -> Json {
        let machine = &self.machine;
        let drivers = machine.drivers.iter().map(|driver| {
            json!({
                "library": driver.library().to_string_lossy(),
                "registered_in": driver.registration.origin(),
                "file": driver.file.as_ref().map(|file| file.path.to_string_lossy()),
            })
        });
        let loader = machine.loaders.active.as_ref().map(|loader| {
            json!({"path": loader.path.to_string_lossy(), "kind": machine.family().map(|it| it.id())})
        });
        json!({
            "format": "clscope-doctor",
            "version": 1,
            "healthy": self.is_healthy(),
            "system": {"name": machine.system.name, "kernel": machine.system.kernel},
            "gpus": machine.hardware.gpus.iter().map(gpu_to_json).collect::<Json>(),
            "loader": loader,
            "drivers": drivers.collect::<Json>(),
            "devices": devices(machine).map(device_to_json).collect::<Json>(),
            "findings": self.findings,
        })
    }

    fn overview(&self) -> Vec<(&str, String)> {
        let Machine { system, hardware, loaders, .. } = &self.machine;
        let mut fields = vec![("System", format!("{}, Linux {}", system.name, system.kernel))];
        // Where all is well, the table shows the GPUs.
        if !self.is_healthy() {
            fields.extend(hardware.gpus.iter().map(|gpu| ("Hardware", gpu.to_string())));
        }
        fields.extend(loaders.active.iter().map(|loader| ("Loader", describe(loader))));
        fields
    }

    fn verdict(&self) -> Span {
        let problems = self.findings.iter().filter(|it| it.severity != Severity::Note).count();
        let found = counted(problems, "problem");
        match (problems, self.machine.has_working_device()) {
            (0, _) => Tone::Good.of("OpenCL works."),
            (_, true) => Tone::Warning.of(format!("OpenCL works in part: {found}.")),
            (_, false) => Tone::Bad.of(format!("OpenCL does not work: {found}.")),
        }
    }
}

fn devices(machine: &Machine) -> impl Iterator<Item = (&Platform, &Device)> {
    let platforms = machine.platforms.iter();
    platforms.flat_map(|platform| platform.devices.iter().map(move |device| (platform, device)))
}

fn describe(loader: &Loader) -> String {
    let kind = loader.rules.as_ref().map_or("of no known kind", |rules| rules.family.name());
    format!("{} ({kind})", loader.path.display())
}

fn row(platform: &Platform, device: &Device) -> Vec<Span> {
    let result = match (&device.kernel, platform.isolated) {
        (Some(KernelCheck::Passed), false) => Tone::Good.of("ran"),
        (Some(KernelCheck::Passed), true) => Tone::Warning.of("ran"),
        (Some(KernelCheck::NoCompiler), _) => Tone::Faint.of("not tried: no compiler"),
        (Some(KernelCheck::Failed(_)) | None, _) => Tone::Bad.of("failed"),
    };
    let mark = if platform.isolated { " (isolated)" } else { "" };
    let platform = format!("{}{mark}", platform.name);
    vec![Tone::Strong.of(&device.index), device.name.as_str().into(), platform.into(), result]
}

fn driver_row(driver: &Driver) -> Vec<Span> {
    let file = match &driver.file {
        Some(file) => Tone::Plain.of(file.path.display()),
        None => Tone::Bad.of("not found"),
    };
    let origin = Tone::Plain.of(driver.registration.origin());
    vec![Tone::Strong.of(driver.library().display()), origin, file]
}

fn gpu_to_json(gpu: &Gpu) -> Json {
    json!({
        "vendor": gpu.vendor.name(),
        "address": gpu.address,
        "pci_device": gpu.pci_device,
        "kernel_driver": gpu.kernel_driver,
    })
}

fn device_to_json((platform, device): (&Platform, &Device)) -> Json {
    let kernel = match device.kernel {
        Some(KernelCheck::Passed) => "passed",
        Some(KernelCheck::NoCompiler) => "no-compiler",
        Some(KernelCheck::Failed(_)) | None => "failed",
    };
    json!({
        "index": device.index,
        "name": device.name,
        "platform": platform.name,
        "driver": platform.library.as_ref().map(|library| library.to_string_lossy()),
        "isolated": platform.isolated,
        "kernel": kernel,
    })
}
