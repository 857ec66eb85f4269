//! Reads the output of `clinfo --json`.
//!
//! That is often not JSON: it has bare error messages, hexadecimal numbers, stray commas and
//! repeated keys. So this goes from key to key, and a damaged value costs only itself.

use clscope_spec::Property;
use clscope_spec::info::{device, platform};

use super::builder::{Builder, LONGEST_VALUE, MAX_OBJECTS};
use super::text::DAMAGED;
use super::{ImportError, json_text, labels};
use crate::clinfo::row::Row;

/// The deepest value, a queue family, nests four deep.
const MAX_VALUE_DEPTH: usize = 6;

/// An object's properties, each as the raw form would have it, unless it is damaged.
type Members = Vec<(&'static Row, Option<String>)>;

#[derive(Default)]
struct Document {
    loader: Members,
    platforms: Vec<Members>,
    /// For each platform.
    devices: Vec<Vec<Members>>,
    section: Section,
    objects: usize,
    /// Whether the lists of devices may have been longer.
    is_cut: bool,
}

#[derive(Default)]
enum Section {
    #[default]
    Other,
    Loader,
    Platforms,
    Devices,
}

pub(super) fn read(text: &str) -> Result<Builder, ImportError> {
    let mut document = Document::default();
    let mut cursor = Cursor(text);
    while let Some(mark) = cursor.next_mark() {
        if document.objects > MAX_OBJECTS {
            return Err(ImportError::TooMany);
        }
        if mark == '{' {
            document.object(&mut cursor);
        } else if let Some(key) = cursor.key() {
            if key.contains(DAMAGED) {
                // It may have been the key that starts the next platform's devices.
                document.is_cut = true;
                break;
            }
            document.member(key, &mut cursor);
        }
    }
    document.is_cut |= document.loader.is_empty() && json_text::is_cut(text);
    Ok(document.build())
}

impl Document {
    /// Follows an opening brace.
    fn object(&mut self, cursor: &mut Cursor) {
        let inside = cursor.0.trim_start();
        let mut members = Members::new();
        if inside.starts_with(|c: char| c.is_ascii_digit()) {
            // With `-l`, clinfo puts a line such as `0.0: name` in each device's braces.
            let line = cursor.until(&['\n', '{']);
            let name = line.split_once(": ").map(|(_, name)| name.to_owned());
            members.push((&labels::RAW[device::Name.property().name()], name));
        } else if !inside.starts_with('}') && !inside.starts_with("\"CL_") {
            return;
        }
        self.objects += 1;
        match (&self.section, self.devices.last_mut()) {
            (Section::Platforms, _) => self.platforms.push(members),
            (Section::Devices, Some(devices)) => devices.push(members),
            _ => {}
        }
    }

    fn member(&mut self, key: &str, cursor: &mut Cursor) {
        match key {
            "platforms" => {
                self.section = Section::Platforms;
                self.platforms.extend(cursor.names(platform::Name.property()));
                self.objects += self.platforms.len();
            }
            "icd_loader" => self.section = Section::Loader,
            "devices" | "offline" => self.section = Section::Other,
            "online" => {
                self.section = Section::Devices;
                let devices = cursor.names(device::Name.property());
                self.objects += 1 + devices.len();
                self.devices.push(devices);
            }
            _ if key.starts_with("CL_") => {
                let value = cursor.whole_value();
                if let (Some(row), Some(members)) = (labels::RAW.get(key), self.current()) {
                    members.push((row, value));
                }
            }
            _ => {}
        }
    }

    fn current(&mut self) -> Option<&mut Members> {
        match self.section {
            Section::Other => None,
            Section::Loader => Some(&mut self.loader),
            Section::Platforms => self.platforms.last_mut(),
            Section::Devices => self.devices.last_mut()?.last_mut(),
        }
    }

    fn build(self) -> Builder {
        fn add(builder: &mut Builder, members: Members) {
            for (row, text) in members {
                match text {
                    Some(text) => builder.row(row, &text),
                    None => builder.note_unreadable(row),
                }
            }
        }

        let mut builder = Builder::default();
        builder.expect_platforms(self.platforms.len().max(self.devices.len()));
        for platform in self.platforms {
            builder.add_platform();
            add(&mut builder, platform);
        }
        for devices in self.devices {
            builder.expect_devices(devices.len());
            for device in devices {
                builder.end_device();
                add(&mut builder, device);
            }
        }
        if self.is_cut {
            builder.doubt_counts();
        }
        add(&mut builder, self.loader);
        builder
    }
}

/// The text that is still to be read.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    /// Takes all up to one of `ends`.
    fn until(&mut self, ends: &[char]) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.find(ends).unwrap_or(self.0.len()));
        taken
    }

    /// Takes `mark`, if it comes next.
    fn take(&mut self, mark: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    /// Takes the comma after the parts of a value `so_far`, unless they are too many to be read.
    fn take_comma(&mut self, so_far: &[String]) -> bool {
        so_far.len() < LONGEST_VALUE / 2 && self.take(',')
    }

    /// Moves past the next brace or quote.
    fn next_mark(&mut self) -> Option<char> {
        self.until(&['{', '"']);
        ['{', '"'].into_iter().find(|mark| self.take(*mark))
    }

    /// Takes a key and its colon, if the quote just passed opens one.
    fn key(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let key = ahead.until(&['"', '{']);
        // An escaped quote must not end a key, or each of many strings could run to the end.
        (!key.ends_with('\\') && ahead.take('"') && ahead.take(':')).then(|| *self = ahead)?;
        Some(key)
    }

    /// Takes an array of names, which is all that clinfo 3.0.25 gives for objects under `-l`.
    fn names(&mut self, property: &Property) -> Vec<Members> {
        let mut objects = Vec::new();
        while objects.len() <= MAX_OBJECTS {
            let mut ahead = *self;
            let is_next = ahead.take(if objects.is_empty() { '[' } else { ',' }) && ahead.take('"');
            let Some(name) = is_next.then(|| ahead.string()).flatten() else { break };
            objects.push(vec![(&labels::RAW[property.name()], Some(name))]);
            *self = ahead;
        }
        objects
    }

    /// Takes a value, if what follows shows that it is whole.
    fn whole_value(&mut self) -> Option<String> {
        let mut ahead = *self;
        let value = ahead.value(0)?;
        ahead.0.trim_start().starts_with([',', '}']).then(|| *self = ahead)?;
        Some(value)
    }

    fn value(&mut self, depth: usize) -> Option<String> {
        if depth > MAX_VALUE_DEPTH {
            None
        } else if self.take('"') {
            self.string()
        } else if self.take('[') {
            self.array(depth)
        } else if self.take('{') {
            self.object(depth)
        } else if self.take('<') {
            let message = self.until(&['>', '"']);
            self.take('>').then(|| format!("<{message}>"))
        } else {
            match self.until(&[',', '}', ']', '"', ' ', '\n']) {
                "" | "null" => None,
                "true" => Some("1".to_owned()),
                "false" => Some("0".to_owned()),
                number => Some(number.to_owned()),
            }
        }
    }

    /// A quote ends a string only where punctuation follows it, as not every one is escaped.
    fn string(&mut self) -> Option<String> {
        let start = self.0;
        loop {
            self.until(&['"', '\\', '\n']);
            let length = start.len() - self.0.len();
            let mut chars = self.0.chars();
            let mark = chars.next().filter(|mark| *mark != '\n')?;
            if mark == '\\' {
                chars.next();
            }
            self.0 = chars.as_str();
            if mark == '"' && self.0.trim_start().starts_with([',', ':', '}', ']']) {
                return Some(unescape(&start[..length]));
            }
        }
    }

    fn array(&mut self, depth: usize) -> Option<String> {
        let mut items = Vec::new();
        while !self.take(']') {
            (items.is_empty() || self.take_comma(&items)).then_some(())?;
            items.push(self.value(depth + 1)?);
        }
        Some(items.join(", "))
    }

    /// The member `raw` stands for a whole object. Any other object maps names to versions.
    fn object(&mut self, depth: usize) -> Option<String> {
        let (mut members, mut raw) = (Vec::new(), None);
        while !self.take('}') {
            ((members.is_empty() || self.take_comma(&members)) && self.take('"')).then_some(())?;
            let key = self.string().filter(|_| self.take(':'))?;
            let value = self.value(depth + 1)?;
            members.push(format!("{key}:{value}"));
            raw = raw.or((key.trim() == "raw").then_some(value));
        }
        Some(raw.unwrap_or_else(|| members.join(" ")))
    }
}

fn unescape(text: &str) -> String {
    let decoded = text.contains('\\').then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    decoded.flatten().unwrap_or_else(|| text.to_owned())
}
