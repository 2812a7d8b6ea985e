//! Lines as they arrive, in UTF-8 or UTF-16 and with any line ends. An endless line costs bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub struct Line {
    /// Cut to the limit.
    pub bytes: Vec<u8>,
    /// False for a last line with no line end.
    pub is_ended: bool,
}

pub struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    max_bytes: usize,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, max_bytes: usize) -> Self {
        let reader = BufReader::new(DecodeReaderBytesBuilder::new().build(source));
        Self { reader, max_bytes, after_carriage_return: false }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!bytes.is_empty()).then_some(Line { bytes, is_ended: false }));
            }
            let start = usize::from(self.after_carriage_return && buffer[0] == b'\n');
            let end = (start..buffer.len()).find(|&place| matches!(buffer[place], b'\n' | b'\r'));
            bytes.extend(&buffer[start..end.unwrap_or(buffer.len())]);
            bytes.truncate(self.max_bytes);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() {
                return Ok(Some(Line { bytes, is_ended: true }));
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
