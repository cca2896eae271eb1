//! Cuts the bytes of a connection into messages.

const MAX_HEADERS: usize = 128;

#[derive(Default)]
pub struct Head {
    /// The method and the target of a request.
    pub method: String,
    pub target: String,
    pub status: u16,
    pub reason: String,
    pub minor_version: u8,
    pub headers: Vec<(String, String)>,
}

impl Head {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    fn has(&self, name: &str, word: &str) -> bool {
        self.header(name).is_some_and(|value| value.to_ascii_lowercase().contains(word))
    }

    pub fn keeps_alive(&self) -> bool {
        if self.minor_version == 0 { self.has("connection", "keep-alive") } else { !self.has("connection", "close") }
    }
}

pub fn status_has_body(status: u16) -> bool {
    !matches!(status, 100..200 | 204 | 304)
}

pub enum Part {
    Head(Head),
    Body(Vec<u8>),
    End,
    Malformed,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Expects {
    #[default]
    Requests,
    Response,
    ResponseToHead,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Head,
    Sized(usize),
    ChunkSize,
    Chunk(usize),
    /// The line end after a chunk, or after the last one.
    ChunkEnd {
        is_last: bool,
    },
    UntilClose,
}

#[derive(Default)]
pub struct Parser {
    pub expects: Expects,
    stage: Stage,
    input: Vec<u8>,
}

impl Parser {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.input.extend(bytes);
    }

    /// The connection has ended, which completes a body that has no other end.
    pub fn close(&mut self) {
        if self.stage == Stage::UntilClose {
            self.stage = Stage::Sized(self.input.len());
        }
    }

    /// `None` until more has been fed.
    pub fn next_part(&mut self) -> Option<Part> {
        match self.stage {
            Stage::Sized(0) => {
                self.stage = Stage::Head;
                Some(Part::End)
            }
            _ if self.input.is_empty() => None,
            Stage::Head => self.head().map_or(Some(Part::Malformed), |head| head.map(Part::Head)),
            Stage::Sized(left) => Some(self.body(left, Stage::Sized)),
            Stage::UntilClose => Some(self.body(usize::MAX, |_| Stage::UntilClose)),
            Stage::Chunk(left) => Some(
                self.body(left, |left| if left == 0 { Stage::ChunkEnd { is_last: false } } else { Stage::Chunk(left) }),
            ),
            Stage::ChunkSize => match httparse::parse_chunk_size(&self.input) {
                Ok(httparse::Status::Complete((used, size))) => self.skip(
                    used,
                    if size == 0 { Stage::ChunkEnd { is_last: true } } else { Stage::Chunk(size as usize) },
                ),
                Ok(httparse::Status::Partial) => None,
                Err(_) => Some(Part::Malformed),
            },
            Stage::ChunkEnd { is_last } => match self.input.get(..2)? {
                b"\r\n" => self.skip(2, if is_last { Stage::Sized(0) } else { Stage::ChunkSize }),
                _ => Some(Part::Malformed),
            },
        }
    }

    fn skip(&mut self, count: usize, next: Stage) -> Option<Part> {
        self.input.drain(..count);
        self.stage = next;
        self.next_part()
    }

    fn body(&mut self, left: usize, next: fn(usize) -> Stage) -> Part {
        let size = left.min(self.input.len());
        self.stage = next(left - size);
        Part::Body(self.input.drain(..size).collect())
    }

    fn head(&mut self) -> Result<Option<Head>, httparse::Error> {
        let mut room = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let own = |text: Option<&str>| text.unwrap_or_default().to_owned();
        let listed = |headers: &[httparse::Header]| {
            headers
                .iter()
                .map(|header| (header.name.to_owned(), header.value.iter().copied().map(char::from).collect()))
                .collect()
        };
        let (parsed, head) = if self.expects == Expects::Requests {
            let mut request = httparse::Request::new(&mut room);
            let parsed = request.parse(&self.input)?;
            let (method, target, minor_version) =
                (own(request.method), own(request.path), request.version.unwrap_or(1));
            (parsed, Head { method, target, minor_version, headers: listed(request.headers), ..Head::default() })
        } else {
            let mut response = httparse::Response::new(&mut room);
            let parsed = response.parse(&self.input)?;
            let (status, reason, minor_version) =
                (response.code.unwrap_or(0), own(response.reason), response.version.unwrap_or(1));
            (parsed, Head { status, reason, minor_version, headers: listed(response.headers), ..Head::default() })
        };
        let httparse::Status::Complete(used) = parsed else { return Ok(None) };
        self.input.drain(..used);
        self.stage = match head.header("content-length") {
            _ if self.expects == Expects::ResponseToHead || !status_has_body(head.status) => Stage::Sized(0),
            _ if head.has("transfer-encoding", "chunked") => Stage::ChunkSize,
            Some(length) => Stage::Sized(length.parse().map_err(|_| httparse::Error::HeaderValue)?),
            None if self.expects == Expects::Requests => Stage::Sized(0),
            None => Stage::UntilClose,
        };
        Ok(Some(head))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunked_body_survives_any_cut() {
        let message = b"POST /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n3\r\ncde\r\n0\r\n\r\n";
        for size in 1..message.len() {
            let (mut parser, mut seen) = (Parser::default(), Vec::new());
            for piece in message.chunks(size) {
                parser.feed(piece);
                seen.extend(std::iter::from_fn(|| parser.next_part()).flat_map(|part| match part {
                    Part::Head(head) => head.target.into_bytes(),
                    Part::Body(bytes) => bytes,
                    Part::End => vec![b'.'],
                    Part::Malformed => panic!("malformed when cut every {size} bytes"),
                }));
            }
            assert_eq!(seen, b"/aabcde.");
        }
    }
}
