//! Sheets as spreadsheets and gradebooks save them.
//!
//! `delimited` reads CSV and `workbook` the rest, with help from `open_document`. `splice` changes
//! cells in the file's own bytes, so that what is written back never depends on a guess at its
//! encoding.

mod delimited;
mod open_document;
mod splice;
mod table;
mod workbook;

pub use table::Sheet;
