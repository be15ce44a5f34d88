use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use super::Desk;

/// A running `foible serve`.
pub(crate) struct Site {
    server: Child,
    pub address: String,
}

impl Drop for Site {
    fn drop(&mut self) {
        // As a crash would.
        self.server
            .kill()
            .and_then(|()| self.server.wait())
            .unwrap();
    }
}

impl Site {
    pub(crate) fn open(desk: &Desk, flags: &[&str]) -> Self {
        let (mut server, mut line) = (
            desk.command(&[&["serve", "--port", "0", "--json"], flags].concat())
                .spawn()
                .unwrap(),
            String::new(),
        );
        BufReader::new(server.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self {
            server,
            address: line.split('/').nth(2).expect("it did not start").to_owned(),
        }
    }

    /// The status and the whole response.
    pub(crate) fn raw(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address)
        };
        let head = format!(
            "{request} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let (mut socket, mut response) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        // The server hangs up on a body that is too large.
        let _ = (
            socket.write_all(&[head.as_bytes(), body].concat()),
            socket.read_to_end(&mut response),
        );
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    pub(crate) fn ask(&self, request: &str, body: Value) -> Value {
        let (_, response) = self.raw(
            request,
            "Content-Type: application/json\r\n",
            body.to_string().as_bytes(),
        );
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    pub(crate) fn command(&self, game: &Value, command: Value) -> Value {
        self.ask(
            &format!("POST /api/games/{}", game["id"].as_str().unwrap()),
            command,
        )
    }

    pub(crate) fn until(&self, game: &Value, holds: impl Fn(&Value) -> bool) -> Value {
        let route = format!("GET /api/games/{}", game["id"].as_str().unwrap());
        let states = std::iter::successors(Some(self.ask(&route, Value::Null)), |state| {
            (!holds(state))
                .then(|| self.ask(&format!("{route}?after={}", state["version"]), Value::Null))
        });
        states
            .take(8)
            .last()
            .filter(holds)
            .expect("the game never got there")
    }

    pub(crate) fn play(&self, game: &Value, mv: &str) -> Value {
        assert_eq!(
            self.command(game, json!({ "do": "move", "move": mv }))["error"],
            Value::Null
        );
        self.until(game, |state| {
            state["legal"][0].is_string() || state["outcome"].is_object()
        })
    }
}
