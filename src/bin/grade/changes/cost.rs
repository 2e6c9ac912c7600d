//! How unlikely a change is to be what its author meant. The search tries the cheapest first, and
//! may run out of budget before the dearest, so only the order of these ranks matters.
//!
//! A change starts at the rank of its kind of slip, and each doubt about its place adds one.

/// The code is nearly always wrong as it stands, or this is the commonest slip of all: `<` for
/// `<=`.
pub const CLASSIC: u8 = 1;
/// Every class has it several times: `&&` for `||`, or a count that starts at 1.
pub const COMMON: u8 = 2;
/// A well-known slip, in code that is usually right: `+` for `-`.
pub const LIKELY: u8 = 3;
/// It takes a slip of thought and not of the fingers: a missing `break`, or another variable.
pub const PLAUSIBLE: u8 = 4;
/// It is seen now and then, and nothing in the code points to it.
pub const POSSIBLE: u8 = 5;
/// It fits many places and is seldom right. No dearer change is tried in several places at once.
pub const UNLIKELY: u8 = 6;
/// It is worth trying only when all else has failed.
pub const RARE: u8 = 7;
/// It keeps little of the student's own code.
pub const REMOTE: u8 = 8;
/// No number of doubts costs more than this.
pub const LAST_RESORT: u8 = 9;

/// One rank. A strong doubt counts as several.
pub const DOUBT: u8 = 1;

pub fn doubt_if(is_doubtful: bool) -> u8 {
    if is_doubtful { DOUBT } else { 0 }
}
