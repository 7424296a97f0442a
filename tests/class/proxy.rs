//! A bad wifi: a proxy on loopback, between one browser and the test's own server.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fault {
    #[default]
    None,
    /// Every connection is closed.
    Cut,
    /// Forms go nowhere, and their connections stay open.
    Hang,
    /// Forms reach the server, and their answers are lost.
    LoseAnswers,
    /// Event streams stay open and carry nothing.
    Silence,
}

#[derive(Default)]
struct State {
    fault: Fault,
    browser_ends: Vec<TcpStream>,
    /// The first line of each request.
    requests: Vec<String>,
}

#[derive(Clone)]
pub struct Proxy {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

impl Proxy {
    pub fn to(server: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        let shared = proxy.clone();
        thread::spawn(move || {
            for browser in listener.incoming().flatten().filter(|_| shared.fault() != Fault::Cut) {
                if let Ok(server) = TcpStream::connect(("127.0.0.1", server)) {
                    shared.join(browser, server);
                }
            }
        });
        proxy
    }

    pub fn set(&self, fault: Fault) {
        let mut state = self.state.lock().unwrap();
        state.fault = fault;
        if fault == Fault::Cut {
            state.browser_ends.drain(..).for_each(|end| drop(end.shutdown(Shutdown::Both)));
        }
    }

    /// How many requests have begun like this.
    pub fn count(&self, start: &str) -> usize {
        self.state.lock().unwrap().requests.iter().filter(|line| line.starts_with(start)).count()
    }

    fn fault(&self) -> Fault {
        self.state.lock().unwrap().fault
    }

    fn join(&self, browser: TcpStream, server: TcpStream) {
        self.state.lock().unwrap().browser_ends.push(browser.try_clone().unwrap());
        let latest = Arc::new(Mutex::new(String::new()));
        let (proxy, request) = (self.clone(), latest.clone());
        pump(&browser, &server, move |text| {
            let mut request = request.lock().unwrap();
            if text.starts_with("GET ") || text.starts_with("POST ") {
                *request = text.lines().next().unwrap().into();
                proxy.state.lock().unwrap().requests.push(request.clone());
            }
            Some(!(proxy.fault() == Fault::Hang && request.starts_with("POST")))
        });
        let proxy = self.clone();
        pump(&server, &browser, move |_| {
            let request = latest.lock().unwrap();
            match proxy.fault() {
                Fault::LoseAnswers if request.starts_with("POST") => None,
                fault => Some(!(fault == Fault::Silence && request.contains("events"))),
            }
        });
    }
}

/// Passes on the pieces that `passes` allows, and closes both ends when it returns `None`.
fn pump(from: &TcpStream, to: &TcpStream, passes: impl Fn(&str) -> Option<bool> + Send + 'static) {
    let [mut from, mut to] = [from, to].map(|end| end.try_clone().unwrap());
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            match passes(&String::from_utf8_lossy(&buffer[..count])) {
                Some(true) if to.write_all(&buffer[..count]).is_ok() => {}
                Some(false) => {}
                _ => break,
            }
        }
        drop([from, to].map(|end| end.shutdown(Shutdown::Both)));
    });
}
