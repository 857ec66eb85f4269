//! The reader against files that are cut, changed at random, or well formed and wrong.

use std::fs::{self, File};
use std::path::Path;

use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::{Capture, Error, Key, Writer};
use crate::compare::{Output, Tolerance};
use crate::export::Export;
use crate::records::End;
use crate::{Changes, Listing};

/// How many files each test tries. `CLSCOPE_FUZZ_RUNS` asks for more.
fn runs() -> u64 {
    std::env::var("CLSCOPE_FUZZ_RUNS").map_or(600, |it| it.parse().unwrap())
}

/// Writes two launches, and lets `edit` change each record first.
fn write(path: &Path, mut edit: impl FnMut(&mut Json)) {
    let mut writer = Writer::new(Box::new(File::create(path).unwrap()), u64::MAX);
    let texts: [&[u8]; 4] = [b"#include \"a.h\"\nkernel void k();", b"int a;", &[7; 64], &[9; 64]];
    let [main, header, before, after] = texts.map(|it| writer.add_blob(it).unwrap());
    let mut edited = |mut record: Json| {
        edit(&mut record);
        record
    };
    let mut add = |record| writer.add_record(&edited(record)).unwrap();
    let files = json!([{"text": main, "includes": [["\"a.h\"", 1]]}, {"name": "a.h", "text": header, "includes": []}]);
    let program = add(json!({"form": "source", "options": "-I x -DY", "files": files}));
    let device = add(clscope_snapshot::json::snapshot_to_json(&Default::default()));
    let fields = json!([
        {"name": "a", "offset": 0, "scalar": "half", "count": 2},
        {"name": "b", "offset": 8, "scalar": "long", "count": 1},
    ]);
    let parameter = json!({"name": "p", "is_const": false, "element": {"name": "s", "size": 16, "fields": fields}});
    let kernel = add(json!({
        "name": "k", "program": program, "device": device, "parameters": [parameter, parameter, parameter],
        "computes_with_reals": true, "filters_linearly": true,
    }));
    let place = add(json!({"stack": [{"file": "a.c", "line": 3}]}));
    let image = json!({"image": {"image_type": 0x10f1, "order": 0x10b5, "data_type": 0x10d2, "extent": [4, 4, 1]}});
    let kinds = [json!("buffer"), json!({"svm": {"address": 4096}}), image];
    let view = |index, offset| json!({"memory": {"index": index, "offset": offset, "size": 32}});
    let sampler =
        json!({"sampler": {"is_normalized": true, "addressing": 0x1130, "filter": 0x1140}});
    let launch = json!({
        "kernel": kernel, "place": place, "global_size": [4, 4], "local_size": [2, 2],
        "arguments": [view(0, 16), view(1, 8), view(2, 0), {"value": "01ff"}, {"null": 8}, sampler],
        "memory": kinds.map(|kind| json!({"kind": kind, "size": 64, "access": 1, "before": before})),
    });
    for index in [1, 2] {
        let key = Key { process: 1, index };
        if let Ok(launch) = serde_json::from_value(edited(launch.clone())) {
            writer.add_launch(key, &launch).unwrap();
        }
        if let Ok(outcome) = serde_json::from_value(edited(json!({"after": [after, after, after]})))
        {
            writer.add_outcome(key, &outcome).unwrap();
        }
    }
    writer.end(&End::default()).unwrap();
}

/// Does all with a file that needs no driver. Returns how many of its launches have outputs.
fn use_all(path: &Path) -> anyhow::Result<usize> {
    let (capture, mut whole) = (Capture::open(path)?, 0);
    Listing::of(&capture, capture.entries())?.to_document();
    for entry in capture.entries() {
        Export::of(&capture, entry, &Changes::default(), None)?;
        let saved = capture.launch(entry)?;
        let Ok(after) = &saved.after else { continue };
        let (before, after) =
            (capture.contents(&saved, None)?, capture.contents(&saved, Some(after))?);
        for output in Output::all(&saved) {
            let states = [&before[output.memory][..], &after[output.memory]];
            let allowances = output.allowances(states, Tolerance::of(&saved, None));
            output.compare(states[0], states[1], &allowances);
            output.draw(states, &allowances, &saved.launch.global_size);
        }
        whole += 1;
    }
    Ok(whole)
}

fn sample() -> (tempfile::NamedTempFile, Vec<u8>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    write(file.path(), |_| {});
    assert_eq!(use_all(file.path()).unwrap(), 2);
    let bytes = fs::read(&file).unwrap();
    (file, bytes)
}

#[test]
fn a_file_cut_anywhere_after_its_header_has_the_launches_before_the_cut() {
    let ((file, whole), mut launches) = (sample(), 0);
    for length in 20..whole.len() {
        fs::write(&file, &whole[..length]).unwrap();
        let now = use_all(file.path()).unwrap();
        assert!(now >= launches && Capture::open(file.path()).unwrap().warning().is_some());
        launches = now;
    }
    assert_eq!(launches, 2);
}

#[test]
fn any_changed_bit_is_noticed() {
    let ((file, whole), mut random) = (sample(), Rng::with_seed(1));
    for _ in 0..runs() {
        let (mut bytes, at) = (whole.clone(), random.usize(..whole.len()));
        bytes[at] ^= 1 << random.u8(..8);
        fs::write(&file, bytes).unwrap();
        assert!(use_all(file.path()).unwrap_err().is::<Error>(), "at {at}");
    }
}

fn mutate(value: &mut Json, random: &mut Rng) {
    let is_due = random.u8(..60) == 0;
    match value {
        Json::Number(number) if is_due => {
            let old = number.as_u64().unwrap();
            let choices =
                [0, 1, 3, 20, old + 1, old * 2, old / 2, 1 << 31, 1 << 44, 1 << 63, u64::MAX];
            *value = json!(random.choice(choices));
        }
        Json::String(text) if is_due => {
            *text = random.choice(["", "../x", "*/\"\n", "double"]).unwrap().into()
        }
        Json::Array(items) => {
            items.iter_mut().for_each(|item| mutate(item, random));
            if is_due && random.bool() {
                items.pop();
            } else if is_due {
                items.extend(items.clone());
            }
        }
        Json::Object(members) => members.values_mut().for_each(|member| mutate(member, random)),
        _ => {}
    }
}

#[test]
fn records_with_good_checksums_and_any_values_cause_no_panic() {
    let (file, _) = sample();
    let is_taken = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        write(file.path(), |record| mutate(record, &mut random));
        use_all(file.path()).is_ok()
    };
    let taken = (0..runs()).filter(is_taken).count() as u64;
    assert!((runs() / 10..runs() * 9 / 10).contains(&taken), "{taken}");
}
