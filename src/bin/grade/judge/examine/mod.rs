//! Takes one program, as written or with changes made, through an exercise's cases. Start at
//! `examiner`.

pub mod chance;
pub mod changes;
pub mod examiner;
pub mod launchers;
pub mod manner;
pub mod mend;
pub mod steadiness;
