//! Drives Chromium through its DevTools protocol, over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value as Json, json};
use tempfile::TempDir;

/// Far more than any answer needs on a busy machine.
const LIMIT: Duration = Duration::from_secs(300);

/// The protocol's pipes are descriptors 3 and 4.
const LAUNCHER: &str = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

const FLAGS: [&str; 10] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// One tab. When it is dropped, it asserts that no page has complained or asked for another file.
pub(super) struct Browser {
    child: Child,
    messages: Receiver<Json>,
    folder: TempDir,
    session: Option<String>,
    sent: u64,
    is_loaded: bool,
    complaints: Vec<String>,
}

impl Browser {
    pub(super) fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let is_root = fs::metadata(&folder).unwrap().uid() == 0;
        let mut child = Command::new("sh")
            .args(["-c", LAUNCHER, "chromium"])
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .env("TMPDIR", folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(folder.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let pieces = BufReader::new(child.stdout.take().unwrap()).split(0).map_while(Result::ok);
        let mut parsed = pieces.map_while(|piece| serde_json::from_slice(&piece).ok());
        thread::spawn(move || parsed.try_for_each(|message| sender.send(message).ok()));

        let (session, complaints) = (None, Vec::new());
        let mut browser =
            Self { child, messages, folder, session, sent: 0, is_loaded: false, complaints };
        browser.open_tab();
        browser
    }

    fn open_tab(&mut self) {
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let joining = json!({"targetId": tab["targetId"], "flatten": true});
        let joined = self.call("Target.attachToTarget", joining);
        self.session = joined["sessionId"].as_str().map(str::to_owned);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        self.resize(1280);
    }

    #[track_caller]
    pub(super) fn call(&mut self, method: &str, parameters: Json) -> Json {
        self.sent += 1;
        let mut request = json!({"id": self.sent, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.as_str().into();
        }
        // A browser that has gone is reported, with its log, when its answer does not come.
        let _ = self.child.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes());
        loop {
            let mut message = self.receive();
            if message["id"] == self.sent {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].take();
            }
        }
    }

    #[track_caller]
    fn receive(&mut self) -> Json {
        let message = self.messages.recv_timeout(LIMIT).unwrap_or_else(|error| {
            let log = fs::read_to_string(self.folder.path().join("log")).unwrap();
            panic!("no answer from chromium ({error}); see scripts/setup-tests\n{log}")
        });
        let is_complaint = match message["method"].as_str().unwrap_or("") {
            "Runtime.consoleAPICalled" | "Runtime.exceptionThrown" | "Log.entryAdded" => true,
            "Network.requestWillBeSent" => {
                let url = message["params"]["request"]["url"].as_str().unwrap_or("");
                url != self.address() && !url.starts_with("data:")
            }
            _ => false,
        };
        self.complaints.extend(is_complaint.then(|| message.to_string()));
        self.is_loaded |= message["method"] == "Page.loadEventFired";
        message
    }

    fn address(&self) -> String {
        format!("file://{}/page.html", self.folder.path().display())
    }

    /// Opens it as a file that has no neighbours.
    pub(super) fn open(&mut self, html: &str) {
        fs::write(self.folder.path().join("page.html"), html).unwrap();
        self.load("Page.navigate", json!({"url": self.address()}));
    }

    /// Leaves for an empty page, and comes back as the browser's Back button does.
    pub(super) fn leave_and_go_back(&mut self) {
        let entry = self.call("Page.getNavigationHistory", json!({}));
        let entry = &entry["entries"][entry["currentIndex"].as_u64().unwrap() as usize]["id"];
        self.load("Page.navigate", json!({"url": "about:blank"}));
        self.load("Page.navigateToHistoryEntry", json!({"entryId": entry}));
        self.settle();
    }

    fn load(&mut self, method: &str, parameters: Json) {
        self.is_loaded = false;
        self.call(method, parameters);
        while !self.is_loaded {
            self.receive();
        }
    }

    /// Console messages, exceptions and requests so far, which then no longer fail the test.
    pub(super) fn take_complaints(&mut self) -> Vec<String> {
        self.eval("0");
        std::mem::take(&mut self.complaints)
    }

    pub(super) fn resize(&mut self, width: u32) {
        let size = json!({"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// For the pages that are opened from now on.
    pub(super) fn forbid_scripts(&mut self) {
        self.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    }

    #[track_caller]
    pub(super) fn eval(&mut self, code: &str) -> Json {
        let request = json!({"expression": code, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", request);
        assert!(answer["exceptionDetails"].is_null(), "{code}: {answer}");
        answer["result"]["value"].take()
    }

    /// The text of each visible element that matches, with single spaces.
    #[track_caller]
    pub(super) fn texts(&mut self, selector: &str) -> Vec<String> {
        let code = format!(
            "[...document.querySelectorAll({selector:?})].filter((it) => it.checkVisibility())
                .map((it) => it.innerText.replace(/\\s+/g, ' ').trim())"
        );
        serde_json::from_value(self.eval(&code)).unwrap()
    }

    #[track_caller]
    pub(super) fn text(&mut self, selector: &str) -> String {
        self.texts(selector).join("\n")
    }

    /// Asserts that `words` can be read there.
    #[track_caller]
    pub(super) fn shows(&mut self, selector: &str, words: &str) {
        let text = self.text(selector);
        assert!(text.contains(words), "no {words:?} in {selector}:\n{text}");
    }

    /// Presses a key with a name, such as `Tab`, or one that gives a character.
    pub(super) fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            " " => (32, " "),
            _ => (0, if key.len() == 1 { key } else { "" }),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event =
                json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Presses Tab until the focus is on an element that matches.
    #[track_caller]
    pub(super) fn tab_to(&mut self, selector: &str) {
        let is_there = format!("document.activeElement.matches({selector:?})");
        let has_arrived = (0..60).any(|_| {
            self.press("Tab");
            self.eval(&is_there) == true
        });
        assert!(has_arrived, "Tab does not reach {selector}");
    }

    /// Goes to the search by its key, and types over what is there.
    pub(super) fn search(&mut self, words: &str) {
        self.eval("document.activeElement.blur()");
        self.press("/");
        self.call("Input.insertText", json!({"text": words}));
    }

    /// Waits until the page has handled all input and drawn the result.
    pub(super) fn settle(&mut self) {
        self.eval(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
        );
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let complaints = if thread::panicking() { Vec::new() } else { self.take_complaints() };
        // Once its pipe is closed it ends in good order, and leaves no files behind.
        drop(self.child.stdin.take());
        while self.messages.recv_timeout(LIMIT).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
        assert!(complaints.is_empty(), "{complaints:#?}");
    }
}
