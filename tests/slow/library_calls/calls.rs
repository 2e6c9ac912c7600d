//! Makes the standard library's ordinary calls, checks what each did, and echoes its input.

use std::fs::{self, File};
use std::process::Command;
use std::time::SystemTime;

fn main() -> std::io::Result<()> {
    fs::write("first.txt", "pear")?;
    assert_eq!(fs::copy("first.txt", "second.txt")?, 4);
    File::create("third.txt")?.set_modified(SystemTime::UNIX_EPOCH)?;
    Command::new("sleep").arg("20").spawn()?.kill()?;
    fs::write("/dev/stdout", fs::read("/dev/stdin")?)
}
