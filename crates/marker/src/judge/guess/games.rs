//! The rules that one game of `guess` can break.

use std::collections::BTreeSet;

use doorprize_marks::rule::Rule;
use doorprize_rules::guess::{Hint, Level, Outcome};
use doorprize_runner::printed::pattern;
use doorprize_runner::transcript::Transcript;
use doorprize_text::wording::{Line, Value};

use crate::judge::lines::At;
use crate::judge::{Findings, Lines};
use crate::observe::dialogue::Values;
use crate::observe::guess::{Game, Stop, Turn};
use crate::thresholds::FEWEST_FINISHED_GAMES;

/// One game being read.
struct Reading<'a> {
    lines: &'a Lines<'a>,
    findings: &'a mut Findings,
    game: &'a Game,
    run: &'a Transcript,
}

pub fn judge_menus(lines: &Lines, findings: &mut Findings, game: &Game) {
    let run = &game.run;
    let mut reading = Reading { lines, findings, game, run };
    let [players, levels, _] = game.menus;
    reading.expect(Rule::Menus, 0..=players, Line::GuessWelcome, &[&"your name"]);
    reading.expect(Rule::Menus, players..=players, Line::AskPlayers, &[]);
    for line in [Line::MenuTitle, Line::MenuInstructions, Line::AskLevel] {
        reading.expect(Rule::Menus, players + 1..=levels, line, &[]);
    }
    for (line, level) in Line::LEVELS.into_iter().zip(Level::ALL) {
        reading.expect_numbers(Rule::Menus, players + 1..=levels, line, &[level.max()]);
    }
    findings.pass(Rule::Menus);
}

pub fn judge_games(lines: &Lines, findings: &mut Findings, games: &[&Game]) {
    // Hints that are all alike mean a secret out of range, unless other games show them to be false.
    let is_beyond_range = |game: &Game, player| {
        let mut hints =
            game.turns.iter().filter(|turn| turn.player == player).map(|turn| turn.hint);
        hints.next().is_some_and(|first| hints.all(|hint| hint == first))
    };
    let false_hints = games.iter().any(
        |game| matches!(game.stop, Stop::Contradiction(player) if !is_beyond_range(game, player)),
    );
    let mut outcomes = BTreeSet::new();
    for game in games {
        let run = &game.run;
        let mut reading = Reading { lines, findings, game, run };
        reading.lines();
        match game.stop {
            Stop::Finished => {
                reading.ends();
                outcomes.extend(reading.replay());
            }
            Stop::Contradiction(player) if !is_beyond_range(game, player) => {
                reading.contradiction(player)
            }
            Stop::Contradiction(_) if false_hints => {}
            Stop::Contradiction(player) => {
                let (number, max) = (player + 1, game.level.max());
                findings.fail(Rule::SecretRange, format!("By your hints, player {number}'s secret is not among the numbers from 0 to {max}."), run);
            }
            Stop::WrongPlayer(number) => {
                let message = format!(
                    "You asked player {number} for a guess, but that player is not in the game or was already right."
                );
                findings.fail(Rule::TurnOrder, message, run);
            }
            Stop::NoPrompt | Stop::UnreadReply => reading.broke_off(),
        }
    }
    let finished = |players| {
        games.iter().filter(|game| game.stop == Stop::Finished && game.players == players).count()
    };
    if finished(1).min(finished(2)) >= FEWEST_FINISHED_GAMES {
        [Rule::Levels, Rule::Hints, Rule::SecretRange, Rule::TryCounts, Rule::Winning]
            .into_iter()
            .for_each(|rule| findings.pass(rule));
    }
    // Each player must have been seen to win.
    if outcomes.len() > 1 {
        [Rule::TurnOrder, Rule::Winner].into_iter().for_each(|rule| findings.pass(rule));
    }
}

impl Reading<'_> {
    /// Expects a line in any of these replies.
    fn expect(
        &mut self,
        rule: Rule,
        steps: std::ops::RangeInclusive<usize>,
        line: Line,
        values: &[&dyn Value],
    ) -> Option<(Values, usize)> {
        let last = (*steps.end()).min(self.run.answers.len());
        let step = steps
            .into_iter()
            .find(|&step| self.lines.dialogue.says(line, self.run.reply(step)))
            .unwrap_or(last);
        Some((
            self.lines.expect(self.findings, rule, At { run: self.run, step }, line, values)?,
            step,
        ))
    }

    fn expect_numbers(
        &mut self,
        rule: Rule,
        steps: std::ops::RangeInclusive<usize>,
        line: Line,
        numbers: &[u64],
    ) {
        let values = Vec::from_iter(numbers.iter().map(|number| number as &dyn Value));
        if let Some((found, step)) = self.expect(rule, steps, line, &values)
            && found
                .iter()
                .zip(numbers)
                .any(|(found, number)| found.is_some_and(|found| found != *number))
        {
            let message = format!(
                "A number is wrong here. The line should be \"{}\".",
                self.lines.dialogue.wording.text(line, &values)
            );
            self.findings.fail(rule, message, &self.run.cut(step));
        }
    }

    /// The lines that go with each guess.
    fn lines(&mut self) {
        let (game, max) = (self.game, self.game.level.max());
        let start = game.menus[1] + 1;
        self.expect_numbers(Rule::Levels, start..=game.menus[2], Line::Thinking, &[max]);
        if let Some(second) = game.turns.iter().find(|turn| turn.player == 1) {
            self.expect_numbers(Rule::Levels, start..=second.step - 1, Line::ThinkingAgain, &[max]);
        }
        for &Turn { player, hint, step, .. } in &game.turns {
            let number = player as u64 + 1;
            self.expect_numbers(Rule::Levels, step - 1..=step - 1, Line::AskGuess, &[number, max]);
            match hint {
                Some(Hint::TooLow) => {
                    self.expect_numbers(Rule::Levels, step..=step, Line::TooLow, &[number])
                }
                Some(Hint::TooHigh) => {
                    self.expect_numbers(Rule::Levels, step..=step, Line::TooHigh, &[number])
                }
                Some(Hint::Right) => self.congratulation(player, step),
                None => {}
            }
        }
    }

    fn congratulation(&mut self, player: usize, step: usize) {
        let own =
            || self.game.turns.iter().filter(|turn| turn.player == player && turn.step <= step);
        let (tries, guess) = (own().count() as u64, own().next_back().map_or(0, |turn| turn.guess));
        let word = self.lines.dialogue.wording.tries(tries);
        let (secret, told) = match (self.game.players, player) {
            (1, _) => (
                None,
                self.expect(Rule::Levels, step..=step, Line::WellDone, &[&tries, &word])
                    .and_then(|(found, _)| found[0]),
            ),
            _ => {
                let line = [Line::FirstIsRight, Line::SecondIsRight][player];
                let found = self
                    .expect(Rule::Levels, step..=step, line, &[&guess, &tries, &word])
                    .unwrap_or_default()
                    .0;
                (found[0], found[1])
            }
        };
        let (number, so_far) = (player + 1, self.run.cut(step));
        if let Some(secret) = secret.filter(|&secret| secret != guess) {
            self.findings.fail(Rule::Hints, format!("You called the guess {guess} right, but said that player {number}'s number is {secret}."), &so_far);
        }
        if let Some(told) = told.filter(|&told| told != tries) {
            self.findings.fail(
                Rule::TryCounts,
                format!(
                    "Player {number} was right with guess number {tries}, but you counted {told}."
                ),
                &so_far,
            );
        }
    }

    /// A game that asks for guesses after the win, without a new secret, cannot be left.
    fn ends(&mut self) {
        let after = self.run.since(self.game.turns.last().map_or(0, |turn| turn.step));
        let says = |line| self.lines.dialogue.says(line, &after);
        if self.run.is_waiting() && says(Line::AskGuess) && !says(Line::Thinking) {
            let message = "Everybody has found their secret, but you ask for another guess. End the game after the win.";
            self.findings.fail(Rule::Winning, message, self.run);
        }
    }

    /// Plays a finished game of two again, by the rules. Returns the winner's number, if there is one.
    fn replay(&mut self) -> Option<u8> {
        let mut rules = doorprize_rules::guess::Game::with_secrets(
            self.game.level,
            &[self.game.secret(0)?, self.game.secret(1)?],
        )
        .ok()?;
        for turn in &self.game.turns {
            let due = rules.turn()?.number();
            if usize::from(due) != turn.player + 1 {
                let message = format!(
                    "It was player {due}'s turn, but you asked player {}.",
                    turn.player + 1
                );
                self.findings.fail(Rule::TurnOrder, message, &self.run.cut(turn.step - 1));
                return None;
            }
            rules.guess(turn.guess).ok()?;
        }
        let (last, end) = (self.game.turns.last()?.step, self.run.answers.len());
        let ending = self.run.replies[last..].concat();
        let Some(Outcome::Winner(winner)) = rules.outcome() else {
            if self.lines.dialogue.says(Line::Winner, &ending) {
                self.findings.advise(Line::Tie as usize, "When both players need as many tries, you name a winner. A tie would be fairer.".into());
            }
            return None;
        };
        let number = u64::from(winner.number());
        let (_, step) = self.expect(Rule::Winner, last..=end, Line::Winner, &[&number])?;
        if self
            .lines
            .dialogue
            .find_all(Line::Winner, &ending)
            .iter()
            .any(|found| found[0].is_some_and(|named| named != number))
        {
            self.findings.fail(
                Rule::Winner,
                format!(
                    "Player {number} needed fewer tries, but you named the other as the winner."
                ),
                self.run,
            );
        }
        self.lines.compare_bytes(
            self.findings,
            Rule::Levels,
            At { run: self.run, step },
            Line::Banner,
            Values::default(),
        );
        Some(winner.number())
    }

    fn contradiction(&mut self, player: usize) {
        let guesses = |hint| {
            self.game
                .turns
                .iter()
                .filter(move |turn| turn.player == player && turn.hint == Some(hint))
                .map(|turn| turn.guess)
        };
        let reason = match (guesses(Hint::TooLow).max(), guesses(Hint::TooHigh).min()) {
            (Some(low), Some(high)) => {
                format!("you said that {low} is lower than the secret and that {high} is higher")
            }
            _ => "you called a guess right that your other hints had ruled out".into(),
        };
        let message = format!(
            "No number fits your hints to player {}: {reason}. Check which way they point, and that the secret never changes.",
            player + 1
        );
        self.findings.fail(Rule::Hints, message, self.run);
    }

    /// The game stopped making sense before everybody was right.
    fn broke_off(&mut self) {
        let (last, max, step) =
            (self.game.turns.last(), self.game.level.max(), self.run.answers.len());
        let reply = self.run.last();
        let says_lost =
            pattern!(r"(?i)\b(lose|lost|loser|game over|wrong|sorry)\b").is_match(reply);
        let goes_on = self.lines.dialogue.says(Line::AskGuess, reply);
        match last.map(|turn| (turn.hint, turn.player as u64 + 1)) {
            Some((Some(Hint::Right), _))
                if !self.run.waited_after(step)
                    || self.lines.dialogue.says(Line::Winner, reply) =>
            {
                self.findings.fail(Rule::TurnOrder, "You ended the game when one player was right. The other must play on until right too.", self.run);
            }
            Some((None, _)) if says_lost && !goes_on => {
                self.findings.fail(Rule::Hints, "You told the player that they lost. The game must go on until the guess is right, and then say so.", self.run);
            }
            Some((None, number)) => {
                let example =
                    |line, values: &[&dyn Value]| self.lines.dialogue.wording.text(line, values);
                let right = match self.game.players {
                    1 => example(Line::WellDone, &[&"N", &"tries"]),
                    _ => example(
                        [Line::FirstIsRight, Line::SecondIsRight][number as usize - 1],
                        &[&"S", &"N", &"tries"],
                    ),
                };
                let message = format!(
                    "After a guess, print just one of \"{}\", \"{}\" and \"{right}\".",
                    example(Line::TooLow, &[&number]),
                    example(Line::TooHigh, &[&number])
                );
                self.findings.fail(Rule::Levels, message, self.run);
            }
            _ if goes_on => self.findings.fail(
                Rule::Levels,
                "Your program asked for a guess, but ended without waiting for it.",
                self.run,
            ),
            _ => drop(self.expect(Rule::Levels, step..=step, Line::AskGuess, &[&"P", &max])),
        }
    }
}
