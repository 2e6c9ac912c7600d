//! `grade`, through its command line, with the real toolchains.

mod assignments;
mod commands;
mod downloads;
mod durability;
mod feedback;
mod games;
mod gradebooks;
mod gradescope;
mod manual;
mod misbehaviour;
mod mistakes;
mod packaging;
mod pages;
mod planted;
mod review;
mod sandbox;
mod support;
mod teams;
mod warm;
