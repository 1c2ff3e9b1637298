//! A served table on the loopback address, its host, and phones that speak just enough HTTP to play at it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Nothing in a test takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub process: Child,
    /// The lines of its standard output and its standard error.
    output: Receiver<String>,
    pub address: SocketAddr,
    pub code: String,
}

impl Server {
    /// The command is `vingtun serve`, with any options but those that say where to listen.
    pub fn start(mut command: Command) -> Server {
        let (reader, writer) = io::pipe().unwrap();
        command.args(["--listen", "127.0.0.1:0", "--json"]);
        let process =
            command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        drop(command);
        let (sender, output) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });

        let mut server = Server { process, output, address: ([127, 0, 0, 1], 0).into(), code: String::new() };
        let greeting = server.output_until("{\"url\"");
        let greeting: Value = serde_json::from_str(greeting.lines().last().unwrap()).unwrap();
        let (address, code) =
            greeting["url"].as_str().unwrap().trim_start_matches("http://").split_once('/').unwrap();
        server.address = address.parse().unwrap();
        server.code = code.to_owned();
        server
    }

    /// What the terminal shows, up to the line that has this text.
    #[track_caller]
    pub fn output_until(&self, wanted: &str) -> String {
        let mut shown = String::new();
        while !shown.contains(wanted) {
            let Ok(line) = self.output.recv_timeout(PATIENCE) else {
                panic!("{wanted:?} is not in:\n{shown}")
            };
            shown += &(line + "\n");
        }
        shown
    }

    pub fn start_typing(&mut self, text: &str) {
        self.process.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Types a command, and gives what the terminal has shown by the time that the command is done.
    #[track_caller]
    pub fn host(&mut self, line: &str) -> String {
        self.start_typing(&format!("{line}\nprint(\"(done)\")\n"));
        self.output_until("(done)").replace("(done)\n", "")
    }

    /// Gives the rest of what the terminal shows.
    pub fn quit(&mut self) -> String {
        self.start_typing("quit\n");
        assert!(self.process.wait().unwrap().success());
        self.output.iter().map(|line| line + "\n").collect()
    }

    pub fn phone(&self) -> Phone {
        Phone { address: self.address, code: self.code.clone(), cookie: String::new(), connection: None }
    }

    #[track_caller]
    pub fn seat(&self, name: &str) -> Phone {
        let mut phone = self.phone();
        let answer = phone.send(&json!({ "type": "sit", "name": name }));
        assert_eq!(answer.status, 201, "{}", answer.body);
        phone
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Answer {
    pub fn read(connection: &mut impl BufRead) -> io::Result<Answer> {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if connection.read_line(&mut head)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let mut answer = Answer { status: head[9..12].parse().unwrap(), head, body: String::new() };
        let length = answer.header("content-length").map_or(0, |length| length.parse().unwrap());
        connection.take(length).read_to_string(&mut answer.body)?;
        Ok(answer)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

pub struct Phone {
    pub address: SocketAddr,
    pub code: String,
    pub cookie: String,
    connection: Option<BufReader<TcpStream>>,
}

impl Phone {
    /// Opens a connection, and writes this on it.
    pub fn open(&self, text: &str) -> BufReader<TcpStream> {
        let mut connection = TcpStream::connect(self.address).unwrap();
        connection.set_read_timeout(Some(PATIENCE)).unwrap();
        connection.set_nodelay(true).unwrap();
        // The server may refuse a request before it has read all of it.
        let _ = connection.write_all(text.as_bytes());
        BufReader::with_capacity(1 << 16, connection)
    }

    /// The text of a request for a path under the table's address.
    pub fn request(&self, method: &str, path: &str, body: &str) -> String {
        let Phone { address, code, cookie, .. } = self;
        format!(
            "{method} /{code}{path} HTTP/1.1\r\nHost: {address}\r\nOrigin: http://{address}\r\nCookie: {cookie}\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    }

    /// Uses the connection of the last request, unless the server has closed that.
    pub fn ask(&mut self, request: &str) -> Answer {
        if let Some(connection) = &mut self.connection
            && connection.get_mut().write_all(request.as_bytes()).is_ok()
            && let Ok(answer) = Answer::read(connection)
        {
            return answer;
        }
        let connection = self.open(request);
        Answer::read(self.connection.insert(connection)).unwrap()
    }

    pub fn send(&mut self, press: &Value) -> Answer {
        let answer = self.ask(&self.request("POST", "/press", &press.to_string()));
        if let Some(cookie) = answer.header("set-cookie") {
            cookie.split(';').next().unwrap().clone_into(&mut self.cookie);
        }
        answer
    }

    /// The answer to a request in HTTP/1.0 is not cut into chunks.
    pub fn watch(&self) -> Updates {
        loop {
            let mut connection =
                self.open(&self.request("GET", "/events", "").replace("HTTP/1.1", "HTTP/1.0"));
            match Answer::read(&mut connection).unwrap().status {
                200 => return Updates(connection),
                429 => std::thread::sleep(Duration::from_millis(50)),
                status => panic!("the stream is refused with {status}"),
            }
        }
    }

    /// What the phone shows if it is loaded now.
    pub fn look(&self) -> Shown {
        Shown(self.watch().next().unwrap())
    }

    /// Presses the first of these controls that the phone shows.
    #[track_caller]
    pub fn press(&mut self, words: &[&str]) {
        let shown = self.look();
        let Some(press) = words.iter().find_map(|word| shown.control(word)) else {
            panic!("none of {words:?} is in {}", shown.part("controls"))
        };
        let answer = self.send(&press);
        assert_eq!(answer.status, 204, "{}", answer.body);
    }
}

/// The messages of one stream, as they were sent, without its pulses.
pub struct Updates(BufReader<TcpStream>);

impl Iterator for Updates {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let started = Instant::now();
        loop {
            assert!(started.elapsed() < PATIENCE, "no message has come");
            let mut line = String::new();
            if self.0.read_line(&mut line).unwrap() == 0 {
                return None;
            }
            if line.starts_with("data: {") {
                return Some(line.split_off("data: ".len()));
            }
        }
    }
}

/// One message.
pub struct Shown(pub String);

impl Shown {
    /// The HTML of `felt`, `notes`, `controls`, `standings` or `rules`.
    pub fn part(&self, name: &str) -> String {
        let update: Value = serde_json::from_str(&self.0).unwrap();
        update["drawing"][name].as_str().or(update["sidebar"][name].as_str()).unwrap().to_owned()
    }

    /// What is sent by the button that has this word. A stake is the smallest.
    pub fn control(&self, word: &str) -> Option<Value> {
        let controls = self.part("controls");
        let (before, _) = controls.split_once(&format!("<span>{word}</span>"))?;
        let (_, control) = before.rsplit_once("data-press=\"")?;
        let mut press: Value =
            serde_json::from_str(&control.split('"').next()?.replace("&quot;", "\"")).unwrap();
        if let Some((_, steps)) = control.split_once("data-steps=\"") {
            press["chips"] = steps.split([' ', '"']).next()?.parse::<u64>().unwrap().into();
        }
        Some(press)
    }
}
