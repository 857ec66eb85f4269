//! Writes JSON with clinfo's keys. Unlike clinfo's, it is always valid.

use clscope_spec::value::QueueFamily;
use clscope_spec::{Object, Value, Version};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::entry::entries;
use super::gate::Subject;
use super::options::{Form, Options};
use super::row::{Row, Style};
use super::{Report, style};
use crate::{Device, Platform};

/// Like `serde_json`'s value, but a key may recur: all versions of OpenCL C have the same one.
#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Plain(serde_json::Value),
    Array(Vec<Json>),
    #[serde(serialize_with = "as_map")]
    Object(Members),
}

type Members = Vec<(String, Json)>;

fn as_map<S: Serializer>(members: &Members, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(members.iter().map(|(key, value)| (key, value)))
}

pub(super) fn write(report: &Report, options: &Options) -> String {
    let null_platform = report.null_platform().filter(|_| options.null_platform);
    let all = report.snapshot.platforms.iter().chain(&null_platform);
    let picked = all.filter(|platform| options.picks_platform(platform.index));

    let platforms = picked.clone().map(|platform| {
        let members = || members(Object::Platform, Subject::of(&platform.answers), options);
        let is_described = options.describes_platforms() || options.names_only;
        Json::Object(if is_described { members() } else { Members::new() })
    });
    let mut document = vec![("platforms".to_owned(), Json::Array(platforms.collect()))];
    if !report.snapshot.platforms.is_empty() {
        let devices = picked.map(|platform| devices(report, platform, options));
        document.push(("devices".to_owned(), Json::Array(devices.collect())));
    }
    let loader = &report.snapshot.loader.answers;
    if options.describes_platforms() && !loader.is_empty() {
        let mut members = members(Object::Loader, Subject::of(loader), options);
        let detected = report.loader_version().map(|it| Json::Plain(it.to_string().into()));
        members.extend(detected.map(|version| ("_detected_version".to_owned(), version)));
        document.push(("icd_loader".to_owned(), Json::Object(members)));
    }
    let text = serde_json::to_string(&Json::Object(document)).expect("every key is a string");
    crate::json::safe_for_terminals(text) + "\n"
}

fn devices(report: &Report, platform: &Platform, options: &Options) -> Json {
    let array = |devices: &[Device], options: &Options| {
        let picked = devices.iter().filter(|device| options.picks_device(platform, device));
        let subjects =
            picked.map(|it| Subject { answers: &it.answers, platform: &platform.answers });
        Json::Array(subjects.map(|it| Json::Object(members(Object::Device, it, options))).collect())
    };
    let mut lists = vec![("online".to_owned(), array(&platform.devices, options))];
    if let Some(offline) = report.offline_devices(platform) {
        lists.push((
            "offline".to_owned(),
            array(offline.unwrap_or_default(), &options.for_offline()),
        ));
    }
    Json::Object(lists)
}

fn members(object: Object, subject: Subject, options: &Options) -> Members {
    let entries = entries(object, subject, options).into_iter();
    let members = entries.map(|entry| {
        let json = match entry.values.as_deref() {
            Ok([value]) => of_value(object, entry.row, value),
            _ => Json::Plain(style::raw(&entry).into()),
        };
        (entry.row.raw_name.to_owned(), json)
    });
    members.collect()
}

fn of_value(object: Object, row: &Row, value: &Value) -> Json {
    Json::Plain(match (row.style, value) {
        (Style::Named(words) | Style::Checklist(words, _), Value::Flags(flags)) => {
            json!({"raw": flags.raw(), words.json_key: style::names(words, value, Form::Raw)})
        }
        (Style::Named(words), Value::List(_)) => style::names(words, value, Form::Raw).into(),
        (Style::Interops, _) => style::raw_value(row, value).into(),
        (_, Value::Bool(_) | Value::Unsigned(_) | Value::Signed(_)) => json!(value),
        (_, Value::Address(address)) => json!(address),
        // The spaces in this key are clinfo's.
        (_, Value::Version(it)) if object == Object::Device => version(" raw ", *it),
        (_, Value::Version(it)) => version("raw", *it),
        (Style::Plain, Value::List(items)) if !style::is_handles(row) => {
            return Json::Object(items.iter().filter_map(named_item).collect());
        }
        (_, Value::List(items)) => {
            return Json::Array(items.iter().map(|item| of_value(object, row, item)).collect());
        }
        _ => style::raw_value(row, value).into(),
    })
}

fn named_item(item: &Value) -> Option<(String, Json)> {
    let (name, json) = match item {
        Value::NameVersion(it) => (&it.name, version("raw", it.version)),
        Value::QueueFamily(family) => (&family.name, queue_family(family)),
        _ => return None,
    };
    Some((name.clone(), Json::Plain(json)))
}

fn version(key: &str, version: Version) -> serde_json::Value {
    json!({key: version.raw(), "version": format!("{version:#}")})
}

fn queue_family(family: &QueueFamily) -> serde_json::Value {
    let [properties, capabilities] = style::family_names(family, Form::Raw);
    let raw = family.properties.raw();
    json!({
        "count": family.count,
        "proprerties": {"raw": raw, "properties": properties},
        "capabilities": {"raw": raw, "capabilities": capabilities},
    })
}
