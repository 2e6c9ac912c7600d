//! Perfect (Faro) shuffles: cut the deck exactly in half, then interleave the halves.

/// An even number of cards, from the top down.
///
/// ```
/// use answer_key::shuffle::Deck;
///
/// let mut deck = Deck::new(vec![0, 1, 2, 3]).unwrap();
/// deck.out_shuffle();
/// assert_eq!(deck.cards(), [0, 2, 1, 3]);
/// deck.in_shuffle();
/// assert_eq!(deck.cards(), [1, 0, 3, 2]);
/// ```
#[derive(Clone, Debug)]
pub struct Deck<Card> {
    cards: Vec<Card>,
    /// Where the next shuffle lands, kept so that shuffling allocates nothing.
    spare: Vec<Card>,
}

impl<Card: Copy> Deck<Card> {
    /// A deck of these cards, or `None` when they cannot be cut into equal halves.
    pub fn new(cards: Vec<Card>) -> Option<Self> {
        if !cards.len().is_multiple_of(2) {
            return None;
        }
        let spare = cards.clone();
        Some(Self { cards, spare })
    }

    /// The cards, from the top down.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Shuffles so that the top card stays on top, outside the deck.
    pub fn out_shuffle(&mut self) {
        self.riffle(|top, bottom| [top, bottom]);
    }

    /// Shuffles so that the top card becomes the second, inside the deck.
    pub fn in_shuffle(&mut self) {
        self.riffle(|top, bottom| [bottom, top]);
    }

    /// Pairs each card of the top half with one of the bottom half, in the given order.
    fn riffle(&mut self, order: impl Fn(Card, Card) -> [Card; 2]) {
        let (top, bottom) = self.cards.split_at(self.cards.len() / 2);
        let (pairs, _) = self.spare.as_chunks_mut();
        for (pair, (&top, &bottom)) in pairs.iter_mut().zip(top.iter().zip(bottom)) {
            *pair = order(top, bottom);
        }
        std::mem::swap(&mut self.cards, &mut self.spare);
    }
}
