//! Learns what a device's macros make of a program's conditions.
//!
//! No query returns those macros. So a probe holds one empty kernel under each condition, and the
//! names of the kernels that come out of its build are the answers. Nothing is launched.

use clscope_spec::info::device;
use clscope_spec::value::Words;
use clscope_spec::{Key, object};

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::preprocess::Answers;

const TOPIC: &str = "macros";

/// The properties that tell one compiler from another.
pub const IDENTITY: [Key<object::Device, String>; 3] =
    [device::Name, device::Vendor, device::DriverVersion];

/// What lowering needs of a device.
pub trait Device {
    /// What tells its compiler from others in a [`Cache`], such as its name and driver version.
    fn identity(&self) -> String;

    /// `CL_DEVICE_MAX_PARAMETER_SIZE`.
    fn max_parameter_size(&self) -> u64;

    /// Builds a program, and gives its `CL_PROGRAM_KERNEL_NAMES`. None if the build fails.
    fn kernel_names(&self, source: &str, options: &str) -> Option<String>;
}

/// What is known of one device under one set of options.
pub(crate) struct Probe<'a> {
    device: &'a dyn Device,
    cache: &'a Cache,
    options: String,
    /// None until the first question, which many programs never ask.
    key: Option<String>,
    pub(crate) answers: Answers,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(device: &'a dyn Device, cache: &'a Cache, options: String) -> Self {
        Self { device, cache, options, key: None, answers: Answers::new() }
    }

    /// Gets nearer to answering `questions`: from the cache at first, and then by building.
    pub(crate) fn learn(&mut self, questions: &[String]) -> Result<()> {
        let Some(key) = &self.key else {
            let key = format!("{}\n{}", self.device.identity(), self.options);
            self.answers = self.cache.load(TOPIC, key.as_bytes()).map(decode).unwrap_or_default();
            self.key = Some(key);
            return Ok(());
        };
        // The later questions were reached by guessing, and may make no sense on this device.
        let first_alone = || if questions.len() > 1 { self.ask(&questions[..1]) } else { None };
        let learned = self.ask(questions).or_else(first_alone);
        self.answers.extend(learned.ok_or_else(|| Error::Probe(questions[0].clone()))?);
        // Without a cache the next run builds the probe again, and that is all.
        let _ = self.cache.store(TOPIC, key.as_bytes(), encode(&self.answers).as_bytes());
        Ok(())
    }

    fn ask(&self, questions: &[String]) -> Option<Answers> {
        // With `-cl-kernel-arg-info`, NVIDIA cannot build a kernel that has no parameter.
        let mut source = String::from("__kernel void clscope_probe(int clscope_) {}\n");
        for (number, question) in questions.iter().enumerate() {
            source += &format!(
                "#if {question}\n__kernel void clscope_{number}(int clscope_) {{}}\n#endif\n"
            );
        }
        let names = Words::new(self.device.kernel_names(&source, &self.options)?);
        let has = |name: &str| names.contains(name);
        let answers = questions.iter().enumerate();
        let answers = answers.map(|(n, question)| (question.clone(), has(&format!("clscope_{n}"))));
        has("clscope_probe").then(|| answers.collect())
    }
}

fn encode(answers: &Answers) -> String {
    answers.iter().map(|(question, holds)| format!("{holds} {question}\n")).collect()
}

fn decode(bytes: Vec<u8>) -> Answers {
    let answer = |line: &str| {
        let (holds, question) = line.split_once(' ')?;
        Some((question.to_owned(), holds.parse().ok()?))
    };
    String::from_utf8_lossy(&bytes).lines().filter_map(answer).collect()
}
