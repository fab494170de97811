//! The screen that a program's output draws, however that output is cut into reads.

use std::num::NonZeroU16;

pub struct Emulator {
    parser: vt100::Parser,
    output: Vec<u8>,
    /// How much of the output the parser has had.
    parsed: usize,
}

fn some(count: u16) -> NonZeroU16 {
    count.try_into().unwrap()
}

impl Emulator {
    pub fn new(columns: u16, rows: u16) -> Self {
        let parser = vt100::Parser::new(some(rows), some(columns), 0);
        Self { parser, output: Vec::new(), parsed: 0 }
    }

    /// Takes the next read.
    pub fn take(&mut self, bytes: &[u8]) {
        self.output.extend(bytes);

        // Given half a character, the parser (vte 0.15) can lose the byte that follows it.
        let fresh = &self.output[self.parsed..];
        let cut_short = fresh.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        self.parser.process(&fresh[..fresh.len() - cut_short]);
        self.parsed = self.output.len() - cut_short;
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(some(rows), some(columns));
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn output(&self) -> &[u8] {
        &self.output
    }

    pub fn is_half_drawn(&self) -> bool {
        last(&self.output, b"\x1b[?2026h") > last(&self.output, b"\x1b[?2026l")
    }
}

fn last(bytes: &[u8], mark: &[u8]) -> Option<usize> {
    bytes.windows(mark.len()).rposition(|window| window == mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_does_not_matter_where_a_read_ends() {
        let output = "▐ · · ·▌\x1b[c 김 🎮".as_bytes();
        for cut in 0..=output.len() {
            let mut emulator = Emulator::new(20, 2);
            emulator.take(&output[..cut]);
            emulator.take(&output[cut..]);
            assert_eq!(emulator.screen().contents(), "▐ · · ·▌ 김 🎮", "cut at {cut}");
        }
    }
}
