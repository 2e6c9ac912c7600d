//! Who is going to read a report.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// They see no hidden case, nothing about another team, and no suspicion.
    Students,
    Instructor,
}
