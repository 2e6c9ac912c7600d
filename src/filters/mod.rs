//! The six filters: programs that answer commands until the input ends.
//!
//! `program` has the one loop that they share. It takes commands from `lines`, and hands each to a
//! `Filter`. Each of the six has a file with its options and its commands.

mod characters;
mod filter;
mod fraction;
mod game;
mod game_of_15;
mod lines;
mod pig;
mod program;
mod shuffler;
mod sqrt;
mod tic_tac_toe;

pub use program::Program;

pub const PERFECT_SHUFFLER: Program = Program::new::<shuffler::Options>("perfect-shuffler");
pub const BIG_FRACTION: Program = Program::new::<fraction::Options>("big-fraction");
pub const PIG_TURN_MATH: Program = Program::new::<pig::Options>("pig-turn-math");
pub const GAME_OF_15: Program = Program::new::<game_of_15::Options>("game-of-15");
pub const BABYLONIAN_SQRT: Program = Program::new::<sqrt::Options>("babylonian-sqrt");
pub const TIC_TAC_TOE: Program = Program::new::<tic_tac_toe::Options>("tic-tac-toe");

pub const ALL: [Program; 6] = [
    PERFECT_SHUFFLER,
    BIG_FRACTION,
    PIG_TURN_MATH,
    GAME_OF_15,
    BABYLONIAN_SQRT,
    TIC_TAC_TOE,
];
