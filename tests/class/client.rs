//! A browser without JavaScript: it keeps cookies, follows redirects and presses buttons.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

/// Only a test that is already failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "still waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut fields = self.head.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(field, _)| field.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }
}

pub fn connect(port: u16) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(("127.0.0.1", port))?;
    stream.set_read_timeout(Some(PATIENCE))?;
    Ok(stream)
}

/// Sends one request. A body with no stated length, such as an event stream, is left to be read.
pub fn request(
    port: u16,
    line: &str,
    headers: &str,
    body: &str,
) -> io::Result<(Reply, BufReader<TcpStream>)> {
    let mut stream = BufReader::new(connect(port)?);
    let length = body.len();
    let text = format!(
        "{line} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
    );
    stream.get_mut().write_all(text.as_bytes())?;
    let mut reply = Reply::default();
    while !reply.head.ends_with("\r\n\r\n") {
        if stream.read_line(&mut reply.head)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    let mut body = vec![0; reply.header("content-length").map_or(0, |it| it.parse().unwrap())];
    stream.read_exact(&mut body)?;
    (reply.status, reply.body) =
        (reply.head[9..12].parse().unwrap(), String::from_utf8(body).unwrap());
    Ok((reply, stream))
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let found = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    found.unwrap_or_else(|| panic!("no {start}…{end} in {text}")).0
}

/// The words of some HTML, with a space for every tag.
fn words(html: &str) -> String {
    let pieces = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

pub type Form = BTreeMap<String, String>;

/// A clone is a second tab, or the page that the back button returns to.
#[derive(Clone, Default)]
pub struct Tab {
    pub port: u16,
    pub path: String,
    pub cookie: String,
    pub page: Reply,
}

impl Tab {
    pub fn open(port: u16, path: &str) -> Self {
        let mut tab = Self { port, ..Self::default() };
        tab.go(path);
        tab
    }

    pub fn go(&mut self, path: &str) -> &mut Self {
        self.load("GET", path, "").unwrap()
    }

    pub fn reload(&mut self) -> &mut Self {
        self.go(&self.path.clone())
    }

    fn load(&mut self, method: &str, path: &str, body: &str) -> io::Result<&mut Self> {
        let headers = format!(
            "Cookie: {}\r\nContent-Type: application/x-www-form-urlencoded\r\n",
            self.cookie
        );
        (self.page, _) = request(self.port, &format!("{method} {path}"), &headers, body)?;
        self.path = path.into();
        if let Some(cookie) = self.page.header("set-cookie") {
            self.cookie = cookie.split(';').next().unwrap().into();
        }
        match self.page.header("location") {
            Some(to) => self.load("GET", &format!("/{}", to.trim_start_matches("./")), ""),
            None => Ok(self),
        }
    }

    /// What pressing the first button with this label would send.
    pub fn form(&self, label: &str) -> Option<Form> {
        let field = |tag: &str| {
            (between(tag, " name=\"", "\"").into(), between(tag, " value=\"", "\"").into())
        };
        self.page.body.split("<form").skip(1).find_map(|form| {
            let form = form.split("</form>").next()?;
            let buttons = form.split("<button").skip(1);
            let button = buttons
                .into_iter()
                .find(|it| words(it.split("</button>").next().unwrap()) == label)?;
            let hidden = form.split("<input type=\"hidden\"").skip(1);
            Some(hidden.chain([button]).map(field).collect())
        })
    }

    pub fn send(&mut self, form: &Form) -> io::Result<&mut Self> {
        let escape =
            |text: &str| String::from_iter(text.bytes().map(|byte| format!("%{byte:02x}")));
        let fields: Vec<_> =
            form.iter().map(|(name, value)| format!("{name}={}", escape(value))).collect();
        self.load("POST", &self.path.clone(), &fields.join("&"))
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, fields: &[(&str, &str)]) -> &mut Self {
        let Some(mut form) = self.form(label) else { panic!("no {label} in: {}", self.text()) };
        form.extend(fields.iter().map(|&(name, value)| (name.into(), value.into())));
        self.send(&form).unwrap()
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        self.fill(label, &[])
    }

    pub fn text(&self) -> String {
        words(&self.page.body)
    }

    pub fn has(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "no '{text}' in: {}", self.text());
        self
    }

    #[track_caller]
    pub fn refused(&mut self, status: u16, why: &str) -> &mut Self {
        assert_eq!(self.page.status, status, "{}", self.text());
        self.shows(why)
    }

    /// Plays a door game to its end, and returns whether it was won.
    pub fn play(&mut self, choice: &str) -> bool {
        if self.has("Play again") {
            self.press("Play again");
        }
        if self.press("Door 1").has("Stay or switch?") {
            self.press(choice);
        }
        self.shows("Play again").has("You win")
    }

    /// Finds the secret by halving, and returns the guesses.
    pub fn guess(&mut self, max: u32) -> Vec<u32> {
        let (mut low, mut high, mut guesses) = (0, max, Vec::new());
        while !self.has("Play again") {
            let guess = (low + high) / 2;
            guesses.push(guess);
            if self.fill("Guess", &[("number", &guess.to_string())]).has("is too low") {
                low = guess + 1;
            } else if self.has("is too high") {
                high = guess - 1;
            } else {
                self.shows("is right!");
            }
        }
        guesses
    }

    pub fn vote(&mut self, answer: &str, confidence: &str) -> &mut Self {
        self.reload().fill("Vote", &[("answer", answer), ("confidence", confidence)])
    }
}
