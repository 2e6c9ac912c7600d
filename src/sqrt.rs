//! The Babylonian square root: average a guess with its sibling until the guess stops moving.

/// One round of the method.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The guess that the round starts from.
    pub guess: f64,
    /// The number divided by the guess. The root lies between the two.
    pub sibling: f64,
    /// Their average: the new guess.
    pub average: f64,
}

/// Every round from the guess 1. The last one's average is the answer.
///
/// It stops when the new guess is within `tolerance` of the one before, or can get no closer.
/// `None` unless the number is finite and not negative, and the tolerance is above 0.
///
/// ```
/// let steps = answer_key::sqrt::steps(2.0, 0.0001).unwrap();
/// assert_eq!(steps.last().unwrap().average, 1.4142135623746899);
/// ```
pub fn steps(number: f64, tolerance: f64) -> Option<Vec<Step>> {
    if !(number.is_finite() && number >= 0.0 && tolerance > 0.0) {
        return None;
    }
    let mut steps = Vec::new();
    let mut guess = 1.0;
    loop {
        let sibling = number / guess;
        let average = (guess + sibling) / 2.0;
        // After the first round the guesses only fall, until rounding takes over.
        let stalled = !steps.is_empty() && average >= guess;
        steps.push(Step {
            guess,
            sibling,
            average,
        });
        if stalled || (average - guess).abs() <= tolerance {
            return Some(steps);
        }
        guess = average;
    }
}
