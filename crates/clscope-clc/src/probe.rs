//! Learns what a device's macros make of a program's conditions.
//!
//! No query returns those macros. So a probe holds one empty kernel for each question, and the
//! names of the kernels that come out of its build are the answers. Nothing is launched.

use clscope_spec::info::device;
use clscope_spec::value::Words;
use clscope_spec::{Key, object};

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::preprocess::{Answers, DEFERRED_MACROS, Preprocessed, Question, preprocess};
use crate::source::Source;

const TOPIC: &str = "macros";

/// The properties that tell one compiler from another.
pub const IDENTITY: [Key<object::Device, String>; 3] =
    [device::Name, device::Vendor, device::DriverVersion];

/// What rewriting a program needs of a device.
pub trait Device {
    /// What tells its compiler from others in a [`Cache`], such as its name and driver version.
    fn identity(&self) -> String;

    /// `CL_DEVICE_MAX_PARAMETER_SIZE`.
    fn max_parameter_size(&self) -> u64;

    /// Builds a program, and gives its `CL_PROGRAM_KERNEL_NAMES`. None if the build fails.
    fn kernel_names(&self, source: &str, options: &str) -> Option<String>;
}

/// What is known of one device under one set of options.
pub struct Probe<'a> {
    device: &'a dyn Device,
    cache: &'a Cache,
    options: &'a Options,
    /// Of the answers in the cache.
    key: String,
    answers: Answers,
}

impl<'a> Probe<'a> {
    /// Starts from the answers in the cache.
    pub fn new(device: &'a dyn Device, cache: &'a Cache, options: &'a Options) -> Self {
        let key = format!("{}\n{}", device.identity(), options.for_probe());
        let answers = cache.load(TOPIC, key.as_bytes()).map(decode).unwrap_or_default();
        Self { device, cache, options, key, answers }
    }

    /// Preprocesses `source` as the device would, again and again until nothing rests on a guess.
    ///
    /// It stops earlier, and builds no probe, once `is_enough` accepts a result with guesses.
    pub fn preprocess(
        &mut self,
        source: &Source,
        predefined: &str,
        is_enough: impl Fn(&Preprocessed) -> bool,
    ) -> Result<Preprocessed> {
        loop {
            let result = preprocess(source, self.options, predefined, &self.answers);
            if result.unanswered.is_empty() || is_enough(&result) {
                return Ok(result);
            }
            self.learn(&result.unanswered)?;
        }
    }

    /// Builds a probe that answers `questions`, or at least the first.
    fn learn(&mut self, questions: &[Question]) -> Result<()> {
        // The later questions were reached by guessing, and may make no sense on this device.
        let first_alone = || if questions.len() > 1 { self.ask(&questions[..1]) } else { None };
        let learned = self.ask(questions).or_else(first_alone);
        let (Question::Condition(first) | Question::Expansion(first)) = &questions[0];
        self.answers.extend(learned.ok_or_else(|| Error::Probe(first.clone()))?);
        // Without a cache the next run builds the probe again, and that is all.
        let _ = self.cache.store(TOPIC, self.key.as_bytes(), encode(&self.answers).as_bytes());
        Ok(())
    }

    fn ask(&self, questions: &[Question]) -> Option<Answers> {
        // With `-cl-kernel-arg-info`, NVIDIA cannot build a kernel that has no parameter.
        let kernel = |name: &str| format!("__kernel void {name}(int clscope_) {{}}\n");
        let mut source = DEFERRED_MACROS.join("\n") + "\n";
        for (number, question) in questions.iter().enumerate() {
            source += &match question {
                Question::Condition(condition) => {
                    let [yes, no] =
                        [1, 0].map(|truth| kernel(&format!("clscope_{number}_{truth}")));
                    format!("#if {condition}\n{yes}#else\n{no}#endif\n")
                }
                Question::Expansion(name) => {
                    kernel(&format!("CLSCOPE_PASTE(clscope_{number}_, {name})"))
                }
            };
        }
        let names = Words::new(self.device.kernel_names(&source, &self.options.for_probe())?);
        let answer = |(number, question): (usize, &Question)| {
            let prefix = format!("clscope_{number}_");
            let word = names.iter().find_map(|name| name.strip_prefix(&prefix))?;
            Some((question.clone(), word.to_owned()))
        };
        questions.iter().enumerate().map(answer).collect()
    }
}

fn encode(answers: &Answers) -> String {
    let line = |(question, answer): (&Question, &String)| match question {
        Question::Condition(condition) => format!("if {answer} {condition}\n"),
        Question::Expansion(name) => format!("expansion {answer} {name}\n"),
    };
    answers.iter().map(line).collect()
}

fn decode(bytes: Vec<u8>) -> Answers {
    let answer = |line: &str| match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
        ["if", answer, condition] => Some((Question::Condition(condition.into()), answer.into())),
        ["expansion", answer, name] => Some((Question::Expansion(name.into()), answer.into())),
        _ => None,
    };
    String::from_utf8_lossy(&bytes).lines().filter_map(answer).collect()
}
