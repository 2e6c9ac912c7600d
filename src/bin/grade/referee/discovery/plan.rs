//! What a discovery gives: how to start and play a game with one program, on each side.

use answer_key::games::Player;

use super::Route;
use crate::model::Turn;
use crate::referee::RefereeSettings;
use crate::referee::game::dialogue::Dialogue;
use crate::referee::game::seat::Side;

#[derive(Clone)]
pub struct Plan<'a> {
    /// The sides that it was seen to play, or that the assignment sets up.
    pub sides: Vec<Side<'a>>,
    /// The best way that there is to try for the other side.
    pub unseen_side: Option<UnseenSide<'a>>,
    /// Whether a game was followed. With the assignment's own dialogue, it is played in any case.
    pub was_followed: bool,
    /// The first request that was taken to be for a move may have been another question.
    pub may_start_too_early: bool,
    /// Its prompt offers other numbers than those that it takes.
    pub misnumbers_squares: bool,
    /// A game that shows how it talks.
    pub example: Vec<Turn>,
}

#[derive(Clone)]
pub struct UnseenSide<'a> {
    pub side: Side<'a>,
    /// Every question before the game was understood, so no answer can have been missed.
    pub is_surely_tried: bool,
}

impl<'a> Plan<'a> {
    /// With no side in it yet.
    pub(super) fn new(route: &Route) -> Self {
        let offered = route.rehearsal.opening.last.offered_numbers();
        let dialogue = &route.learned.dialogue;
        let was_followed = route.learned.fit.is_convincing;
        Self {
            sides: Vec::new(),
            unseen_side: None,
            was_followed,
            may_start_too_early: !route.is_sure && !dialogue.settings.gives_setup(),
            misnumbers_squares: was_followed && dialogue.typing.contradicts(&offered),
            example: route.rehearsal.transcript.clone(),
        }
    }

    /// For a program that ends before it reads anything. One game shows that.
    pub fn with_no_setup(settings: &'a RefereeSettings) -> Self {
        Self {
            sides: vec![Side {
                player: Player::Second,
                dialogue: Dialogue::new(settings, Vec::new()),
                may_be_by_lot: false,
            }],
            unseen_side: None,
            was_followed: false,
            may_start_too_early: false,
            misnumbers_squares: false,
            example: Vec::new(),
        }
    }

    /// The way to play on one side, whether or not the program was seen to.
    pub fn side(&self, player: Player) -> &Side<'a> {
        let unseen = self.unseen_side.iter().map(|unseen| &unseen.side);
        let mut all = self.sides.iter().chain(unseen);
        all.find(|side| side.player == player)
            .expect("a game was played on that side")
    }

    pub fn all_sides_mut(&mut self) -> Vec<&mut Side<'a>> {
        let unseen = self.unseen_side.iter_mut().map(|unseen| &mut unseen.side);
        self.sides.iter_mut().chain(unseen).collect()
    }

    pub(super) fn add(&mut self, player: Player, dialogue: &Dialogue<'a>, may_be_by_lot: bool) {
        self.sides.push(Side {
            player,
            dialogue: dialogue.clone(),
            may_be_by_lot,
        });
        self.sides.sort_by_key(|side| side.player == Player::Second);
    }
}
