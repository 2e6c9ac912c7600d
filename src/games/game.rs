//! What the two games have in common.

/// A side in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Player {
    /// Whoever starts.
    #[default]
    First,
    /// Whoever replies.
    Second,
}

impl Player {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This player won.
    Win(Player),
    /// Nobody did.
    Draw,
}

/// A position. The default is the start, and a move is a number from 1 up.
pub trait Game: Copy + Default {
    /// No move is higher than this.
    const HIGHEST_MOVE: u8;

    /// Whose turn it is.
    fn turn(&self) -> Player;

    /// The position after a move, or `None` when the move is illegal or the game is over.
    fn play(&self, choice: u8) -> Option<Self>;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// A move that no other betters against perfect play, or `None` when the game is over.
    fn best_move(&self) -> Option<u8>;

    /// The legal moves, lowest first.
    fn moves(&self) -> impl Iterator<Item = u8> {
        (1..=Self::HIGHEST_MOVE).filter(|&choice| self.play(choice).is_some())
    }
}
