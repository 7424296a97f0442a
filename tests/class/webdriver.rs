//! Just enough WebDriver to work headless Chromium.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use base64::Engine;
use serde_json::{Value, json};

use crate::client::{between, eventually, request};
use crate::support::tool;

pub struct Driver {
    child: Child,
    port: u16,
    chromium: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Projector,
    Phone,
    PhoneWithoutScripts,
}

/// A browser with its own cookies.
pub struct Browser<'a> {
    driver: &'a Driver,
    session: String,
}

impl Driver {
    pub fn start() -> Option<Self> {
        let (chromium, program) = (tool("chromium")?, tool("chromedriver")?);
        let child = Command::new(program).arg("--port=0").stdout(Stdio::piped()).spawn().unwrap();
        let mut driver = Self { child, port: 0, chromium };
        let mut lines = BufReader::new(driver.child.stdout.as_mut().unwrap()).lines();
        let ready = lines.find(|line| line.as_ref().unwrap().contains("successfully"));
        driver.port = between(&ready.unwrap().unwrap(), "on port ", ".").parse().unwrap();
        Some(driver)
    }

    pub fn browser(&self, device: Device) -> Browser<'_> {
        let mut args = Vec::from_iter(
            "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
             --disable-component-update --disable-sync --no-proxy-server --disable-dev-shm-usage"
                .split(' '),
        );
        // Browsers trust localhost more than a classroom's address, so the test has a name.
        args.push("--host-resolver-rules=MAP class.test 127.0.0.1, MAP * ~NOTFOUND");
        #[cfg(unix)]
        args.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let scripts = if device == Device::PhoneWithoutScripts { 2 } else { 1 };
        let prefs = json!({ "profile.managed_default_content_settings.javascript": scripts });
        let wanted = json!({
            "goog:chromeOptions": { "binary": self.chromium, "args": args, "prefs": prefs },
            "goog:loggingPrefs": { "browser": "SEVERE" },
        });
        let started =
            self.call("POST /session", json!({ "capabilities": { "alwaysMatch": wanted } }));
        let browser = Browser {
            driver: self,
            session: started.unwrap()["sessionId"].as_str().unwrap().into(),
        };
        match device {
            Device::Projector => browser.resize(1280, 720),
            _ => browser.resize(360, 640),
        }
        browser
    }

    fn call(&self, line: &str, body: Value) -> Result<Value, String> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let (reply, _) = request(self.port, line, "", &body).map_err(|error| error.to_string())?;
        let mut answer: Value = serde_json::from_str(&reply.body).unwrap();
        if reply.status == 200 { Ok(answer["value"].take()) } else { Err(reply.body) }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Browser<'_> {
    /// A null body makes it a GET.
    fn try_call(&self, path: &str, body: Value) -> Result<Value, String> {
        let method = if body.is_null() { "GET" } else { "POST" };
        self.driver.call(&format!("{method} /session/{}/{path}", self.session), body)
    }

    pub fn call(&self, path: &str, body: Value) -> Value {
        self.try_call(path, body).unwrap()
    }

    pub fn devtools(&self, command: &str, params: Value) -> Value {
        self.call("goog/cdp/execute", json!({ "cmd": command, "params": params }))
    }

    pub fn resize(&self, width: u32, height: u32) {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600 });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn go(&self, url: &str) -> &Self {
        self.call("url", json!({ "url": url }));
        self
    }

    pub fn eval(&self, expression: &str) -> Value {
        let script = json!({ "script": format!("return {expression}"), "args": [] });
        self.try_call("execute/sync", script).unwrap_or_else(Value::from)
    }

    pub fn text(&self) -> String {
        let text = self.eval("document.body.innerText");
        text.as_str().unwrap_or("").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn shows(&self, text: &str) -> &Self {
        eventually(text, || self.text().contains(text));
        self
    }

    /// Waits for the element, and tries again if a live update replaces it.
    fn act(&self, xpath: &str, action: &str, body: Value) -> &Self {
        eventually(xpath, || {
            let found = self.try_call("element", json!({ "using": "xpath", "value": xpath }));
            let id = found
                .ok()
                .and_then(|it| Some(it.as_object()?.values().next()?.as_str()?.to_owned()));
            id.is_some_and(|id| {
                self.try_call(&format!("element/{id}/{action}"), body.clone()).is_ok()
            })
        });
        self
    }

    pub fn press(&self, label: &str) -> &Self {
        let kinds = "self::button or self::a or self::summary or self::label or self::option";
        self.act(&format!("//*[{kinds}][normalize-space()='{label}']"), "click", json!({}))
    }

    pub fn fill(&self, name: &str, text: &str) -> &Self {
        let input = format!("//input[@name='{name}']");
        self.act(&input, "clear", json!({})).act(&input, "value", json!({ "text": text }))
    }

    pub fn keys(&self, keys: &str) -> &Self {
        let strokes = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })));
        let keyboard =
            json!({ "type": "key", "id": "keyboard", "actions": Vec::from_iter(strokes) });
        self.call("actions", json!({ "actions": [keyboard] }));
        self
    }

    /// Saves what the screen shows in `target/tmp/class`.
    pub fn photograph(&self, name: &str) {
        eventually("the pictures", || {
            self.eval("[...document.images].every(it => it.naturalWidth > 0)") == true
        });
        let encoded = self.call("screenshot", Value::Null);
        let picture = base64::engine::general_purpose::STANDARD.decode(encoded.as_str().unwrap());
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("class");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join(format!("{name}.png")), picture.unwrap()).unwrap();
    }
}

impl Drop for Browser<'_> {
    fn drop(&mut self) {
        let _ = self.driver.call(&format!("DELETE /session/{}", self.session), Value::Null);
    }
}
