//! Messages to and from the warm JVMs.
//!
//! A frame is a tag of one byte and then a payload. A payload, and each part of one, is written as
//! a length of four bytes, highest first, and then that many bytes.

use anyhow::Result;

use crate::execute::child::Child;
use crate::execute::clock::TICK;
use crate::text::decode_output;

#[derive(Debug, PartialEq, Eq)]
pub struct Frame {
    pub tag: u8,
    pub payload: Vec<u8>,
}

/// One of the files in a payload.
#[derive(Debug, PartialEq, Eq)]
pub struct PackedFile<'a> {
    pub name: String,
    pub contents: &'a [u8],
}

pub fn send(child: &mut Child, tag: u8, payload: &[u8]) {
    child.send(&[tag]);
    child.send(&length_of(payload));
    child.send(payload);
}

/// The next frame. `None` when the process has ended or its clock has passed the deadline.
pub fn receive(child: &mut Child, deadline: f64) -> Result<Option<Frame>> {
    loop {
        if let Some(frame) = take_frame(&mut child.output) {
            return Ok(Some(frame));
        }
        if child.ending.is_some() || child.clock.seconds() > deadline {
            return Ok(None);
        }
        child.exchange(TICK)?;
    }
}

/// Adds a named file to a payload.
pub fn pack_file(payload: &mut Vec<u8>, name: &str, contents: &[u8]) {
    for part in [name.as_bytes(), contents] {
        payload.extend(length_of(part));
        payload.extend(part);
    }
}

/// The whole files in a payload.
pub fn unpack_files(mut payload: &[u8]) -> Vec<PackedFile<'_>> {
    let mut files = Vec::new();
    while let Some(name) = take_part(&mut payload)
        && let Some(contents) = take_part(&mut payload)
    {
        let name = decode_output(name);
        files.push(PackedFile { name, contents });
    }
    files
}

fn length_of(part: &[u8]) -> [u8; 4] {
    (part.len() as u32).to_be_bytes()
}

/// Removes the first frame from what has arrived, if all of it is there.
fn take_frame(arrived: &mut Vec<u8>) -> Option<Frame> {
    let (&tag, mut rest) = arrived.split_first()?;
    let payload = take_part(&mut rest)?.to_vec();
    let frame_length = arrived.len() - rest.len();
    arrived.drain(..frame_length);
    Some(Frame { tag, payload })
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (part, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    *bytes = rest;
    Some(part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_taken_only_when_all_of_it_has_arrived() {
        let whole = b"O\0\0\0\x02hi";
        for length in 0..whole.len() {
            let mut arrived = whole[..length].to_vec();
            assert_eq!(take_frame(&mut arrived), None);
            assert_eq!(arrived.len(), length);
        }
        let mut arrived = b"O\0\0\0\x02hiW\0".to_vec();
        let frame = take_frame(&mut arrived).unwrap();
        assert_eq!((frame.tag, frame.payload), (b'O', b"hi".to_vec()));
        assert_eq!(arrived, b"W\0");
    }

    #[test]
    fn files_are_packed_as_names_and_contents_with_their_lengths() {
        let mut payload = Vec::new();
        pack_file(&mut payload, "A", b"\xca\xfe");
        assert_eq!(payload, b"\0\0\0\x01A\0\0\0\x02\xca\xfe");
        pack_file(&mut payload, "Größe", b"");

        let files = unpack_files(&payload);
        assert_eq!(files[0].contents, b"\xca\xfe");
        assert_eq!(files[1].name, "Größe");
        assert_eq!(unpack_files(&payload[..payload.len() - 1]), files[..1]);
    }
}
