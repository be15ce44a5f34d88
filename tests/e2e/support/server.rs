use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;

/// Serves whatever `respond` makes of each request's path, and gives the base URL.
pub(crate) fn serve(respond: impl Fn(&str) -> Vec<u8> + Send + 'static) -> String {
    serve_requests(move |request| respond(request.split(' ').nth(1).unwrap_or_default()))
}

/// As [`serve`], but `respond` sees the request's line and headers.
pub(crate) fn serve_requests(respond: impl Fn(&str) -> Vec<u8> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut connection in listener.incoming().flatten() {
            let head: Vec<String> = BufReader::new(&connection)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            // The client hangs up on a body that is too large.
            let _ = connection.write_all(&respond(&head.join("\n")));
        }
    });
    url
}

pub(crate) fn response(status: &str, length: usize, body: &[u8]) -> Vec<u8> {
    [
        format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n")
            .as_bytes(),
        body,
    ]
    .concat()
}

/// A static web host for a folder.
pub(crate) fn serve_folder(folder: PathBuf) -> String {
    serve(move |path| match std::fs::read(folder.join(&path[1..])) {
        Ok(body) => response("200 OK", body.len(), &body),
        Err(_) => response("404 Not Found", 0, b""),
    })
}
