//! What `grade play` prints. Two programs get their games move by move, and more get a table.

use answer_key::games::{Outcome, Player};

use super::table::aligned;
use super::words;
use crate::referee::{Absence, Duel};
use crate::text::visible;

/// With more players than this, a column for each would not fit on a screen.
const MOST_COLUMNS: usize = 26;

#[derive(Default)]
pub struct Tournament {
    /// Each program as it was given on the command line, or by its submission's id.
    pub players: Vec<String>,
    pub pairings: Vec<Pairing>,
    /// The players who can take only one side, with that side.
    pub one_sided: Vec<(usize, Player)>,
    /// Those who could not play at all.
    pub absent: Vec<(String, Absence)>,
    /// Some games were not played, since the two programs started from different piles.
    pub has_unequal_piles: bool,
}

/// One game between two players, who are given by their places in the list.
pub struct Pairing {
    pub first: usize,
    pub second: usize,
    pub duel: Duel,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum GameResult {
    Win,
    Draw,
    Loss,
}

impl GameResult {
    fn word(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        }
    }
}

impl Pairing {
    fn player_on(&self, side: Player) -> usize {
        match side {
            Player::First => self.first,
            Player::Second => self.second,
        }
    }

    /// `None` when the player had no part in this game.
    fn result_for(&self, player: usize) -> Option<GameResult> {
        if player != self.first && player != self.second {
            return None;
        }
        Some(match self.duel.outcome {
            Outcome::Draw => GameResult::Draw,
            Outcome::Win(side) if self.player_on(side) == player => GameResult::Win,
            Outcome::Win(_) => GameResult::Loss,
        })
    }

    fn forfeit_sentence(&self) -> Option<String> {
        let Outcome::Win(side) = self.duel.outcome else {
            return None;
        };
        let reason = words::games::forfeit(self.duel.forfeit.as_ref()?);
        let winner = label(self.player_on(side));
        let loser = label(self.player_on(side.other()));
        Some(format!("{loser} forfeits to {winner}: it {reason}."))
    }
}

impl Tournament {
    pub fn text(&self) -> String {
        let games = match self.players.len() {
            0 | 1 => "There are not two programs that can play.\n".to_owned(),
            2 => self.move_by_move(),
            _ => self.table(),
        };
        games + &safe_text(&self.games_not_played())
    }

    fn games_not_played(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (side, order) in [(Player::First, "first"), (Player::Second, "second")] {
            let players = self.one_sided.iter().filter(|(_, only)| *only == side);
            let labels = Vec::from_iter(players.map(|&(player, _)| label(player)));
            if !labels.is_empty() {
                let labels = labels.join(", ");
                lines.push(format!(
                    "These were only seen to go {order}, and so have fewer games: {labels}."
                ));
            }
        }
        if self.has_unequal_piles {
            lines
                .push("Programs that started from different piles did not play each other.".into());
        }
        for (name, absence) in &self.absent {
            lines.push(format!(
                "{name} is left out: it {}.",
                words::games::absence(*absence)
            ));
        }
        lines
    }

    fn has_a_column_for_each(&self) -> bool {
        self.players.len() <= MOST_COLUMNS
    }

    fn move_by_move(&self) -> String {
        let mut lines = Vec::new();
        for (player, name) in self.players.iter().enumerate() {
            lines.push(format!("{}: {name}", label(player)));
        }
        for pairing in &self.pairings {
            lines.push(String::new());
            lines.push(format!("{} goes first.", label(pairing.first)));
            lines.extend(self.move_lines(pairing));
            if let Some(sentence) = pairing.forfeit_sentence() {
                lines.push(sentence);
            }
            lines.push(self.result_line(pairing));
        }
        safe_text(&lines)
    }

    fn move_lines(&self, pairing: &Pairing) -> Vec<String> {
        let mut lines = Vec::new();
        let mut side = Player::First;
        let mut chips = pairing.duel.chips;
        for &choice in &pairing.duel.moves {
            let mut line = format!("  {} takes {choice}.", label(pairing.player_on(side)));
            if let Some(chips) = &mut chips {
                *chips -= i64::from(choice);
                line += &format!(" Chips left: {chips}.");
            }
            lines.push(line);
            side = side.other();
        }
        lines
    }

    fn result_line(&self, pairing: &Pairing) -> String {
        match pairing.duel.outcome {
            Outcome::Draw => "Draw.".into(),
            Outcome::Win(side) => {
                let winner = pairing.player_on(side);
                format!("{} wins: {}", label(winner), self.players[winner])
            }
        }
    }

    fn table(&self) -> String {
        let mut heading = vec![String::new(), "program".into()];
        let mut order = Vec::from_iter(0..self.players.len());
        let mut notes = vec![String::new()];
        if self.has_a_column_for_each() {
            heading.extend(order.iter().copied().map(label));
            notes.push("Each row's program goes first; the totals count both orders.".into());
        } else {
            order.sort_by_cached_key(|&it| {
                (
                    std::cmp::Reverse(self.total(it, GameResult::Win)),
                    self.total(it, GameResult::Loss),
                )
            });
        }
        heading.extend(["won", "drawn", "lost"].map(String::from));
        let mut rows = vec![heading];
        rows.extend(order.into_iter().map(|player| self.row(player)));

        // A program that forfeits to everyone in one way is mentioned once.
        let mut mentioned = Vec::new();
        for pairing in &self.pairings {
            let loser = [pairing.first, pairing.second]
                .into_iter()
                .find(|&it| pairing.result_for(it) == Some(GameResult::Loss));
            let forfeit = (loser, &pairing.duel.forfeit);
            if !mentioned.contains(&forfeit) {
                mentioned.push(forfeit);
                notes.extend(pairing.forfeit_sentence());
            }
        }
        aligned(&rows) + &safe_text(&notes)
    }

    fn row(&self, player: usize) -> Vec<String> {
        let mut against = vec!["-"; self.players.len()];
        for pairing in self
            .pairings
            .iter()
            .filter(|pairing| pairing.first == player)
        {
            if let Some(result) = pairing.result_for(player) {
                against[pairing.second] = result.word();
            }
        }

        let mut row = vec![label(player), self.players[player].clone()];
        if self.has_a_column_for_each() {
            row.extend(against.into_iter().map(String::from));
        }
        for kind in [GameResult::Win, GameResult::Draw, GameResult::Loss] {
            row.push(self.total(player, kind).to_string());
        }
        row
    }

    fn total(&self, player: usize, kind: GameResult) -> usize {
        let results = self
            .pairings
            .iter()
            .filter_map(|pairing| pairing.result_for(player));
        results.filter(|&result| result == kind).count()
    }
}

/// A player's short name: A to Z, then A1 to Z1, and so on.
fn label(player: usize) -> String {
    let letter = char::from(b'A' + (player % 26) as u8);
    match player / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

/// The lines may hold a student's file name or error message, which must not steer the terminal.
fn safe_text(lines: &[String]) -> String {
    lines.iter().map(|line| visible(line) + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::referee::Forfeit;

    fn pairing(first: usize, second: usize, outcome: Outcome) -> Pairing {
        let duel = Duel {
            chips: Some(15),
            moves: vec![3, 2],
            outcome,
            forfeit: None,
        };
        Pairing {
            first,
            second,
            duel,
        }
    }

    #[test]
    fn two_players_get_each_move_and_a_crash_message_stays_text() {
        let mut crashed = pairing(1, 0, Outcome::Win(Player::Second));
        let message = Some("\u{1b}[2J".into());
        crashed.duel.forfeit = Some(Forfeit::Crash { message });
        let tournament = Tournament {
            players: vec!["ada".into(), "bo".into()],
            pairings: vec![crashed],
            ..Tournament::default()
        };
        let expected = [
            "A: ada",
            "B: bo",
            "",
            "B goes first.",
            "  B takes 3. Chips left: 12.",
            "  A takes 2. Chips left: 10.",
            "B forfeits to A: it crashes (<U+001B>[2J).",
            "A wins: ada",
        ];
        assert_eq!(tournament.text().lines().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn the_table_shows_first_games_and_totals_all() {
        let tournament = Tournament {
            players: vec!["ada".into(), "bo".into(), "cy".into()],
            pairings: vec![
                pairing(0, 1, Outcome::Draw),
                pairing(0, 2, Outcome::Win(Player::First)),
                pairing(2, 0, Outcome::Win(Player::Second)),
            ],
            ..Tournament::default()
        };
        assert_eq!(tournament.row(0).join(" "), "A ada - draw win 2 1 0");
        assert_eq!(tournament.row(2).join(" "), "C cy loss - - 0 0 2");
    }

    #[test]
    fn labels_go_on_after_z() {
        assert_eq!([0, 25, 26, 53].map(label), ["A", "Z", "A1", "B2"]);
    }
}
