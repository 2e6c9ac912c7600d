//! Messages to and from the warm JVMs: a letter, a length of four bytes, and that many bytes.

use anyhow::Result;

use crate::execute::child::Child;
use crate::execute::clock::TICK;

pub fn send(child: &mut Child, tag: u8, payload: &[u8]) {
    child.send(&[tag]);
    child.send(&(payload.len() as u32).to_be_bytes());
    child.send(payload);
}

/// The next frame. `None` when the process has ended or its clock has passed the deadline.
pub fn receive(child: &mut Child, deadline: f64) -> Result<Option<(u8, Vec<u8>)>> {
    loop {
        if let Some((&tag, mut rest)) = child.output.split_first()
            && let Some(payload) = take(&mut rest)
        {
            let payload = payload.to_vec();
            child.output.drain(..5 + payload.len());
            return Ok(Some((tag, payload)));
        }
        if child.ending.is_some() || child.clock.seconds > deadline {
            return Ok(None);
        }
        child.exchange(TICK)?;
    }
}

/// Adds a named file to a payload.
pub fn pack(payload: &mut Vec<u8>, name: &str, contents: &[u8]) {
    for part in [name.as_bytes(), contents] {
        payload.extend((part.len() as u32).to_be_bytes());
        payload.extend(part);
    }
}

pub fn unpack(mut payload: &[u8]) -> impl Iterator<Item = (String, &[u8])> {
    std::iter::from_fn(move || {
        Some((
            String::from_utf8_lossy(take(&mut payload)?).into_owned(),
            take(&mut payload)?,
        ))
    })
}

fn take<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (part, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    *bytes = rest;
    Some(part)
}
