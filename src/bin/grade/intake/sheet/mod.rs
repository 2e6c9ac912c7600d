//! Sheets as spreadsheets and gradebooks save them.
//!
//! `delimited` reads CSV and `workbook` the rest. `splice` changes cells in the file's own bytes,
//! so that what is written back never depends on a guess at its encoding.

mod delimited;
mod splice;
mod table;
mod workbook;

pub use table::Sheet;
