//! What it takes to play again, in any game.

use doorprize_runner::run::{Purpose, Runner};
use doorprize_runner::transcript::Transcript;

use super::opening::{Opening, spellings};
use super::skip_pauses;
use crate::template::question;
use crate::thresholds::{LIKELIEST_ANSWERS, MENU_LINES};
use crate::words::prompt::{Offer, asks_to_play_again, asks_yes_or_no, offers, quotes, tail};
use crate::words::{Meaning, Reach, Vocabulary};

/// What follows a finished game.
pub enum AnotherGame {
    /// It starts after these answers, of which there may be none.
    StartsAfter(Opening),
    NotOffered,
    /// The program asks whether to play again, but goes on without waiting for the answer.
    NotAwaited(Transcript),
    /// Every way of saying yes ends the program, or only brings the question back.
    Refused(Transcript),
    /// Every way of saying no starts a game.
    Forced(Transcript),
    /// A no gets its farewell, but the program waits on, and a yes still starts a game.
    Unending(Transcript),
    /// It is offered, but no answer that the marker tried led to a game that it recognised.
    NotFound(Transcript),
}

impl AnotherGame {
    pub fn answers(&self) -> Option<&Opening> {
        if let Self::StartsAfter(answers) = self { Some(answers) } else { None }
    }
}

/// A game that has just been played to its end.
pub struct Finished<'a> {
    pub runner: &'a dyn Runner,
    pub words: &'a Vocabulary,
    pub run: &'a Transcript,
    /// What the program printed after the last move.
    pub ending: &'a str,
    /// The answers that came before the game. Some may be asked for again.
    pub opening: &'a Opening,
    /// Whether a game is under way after these further answers.
    pub starts_a_game: &'a dyn Fn(&Opening) -> bool,
}

impl Finished<'_> {
    /// Tries the assignment's word for yes too, if it has one.
    pub fn another_game(&self, yes: Option<&str>) -> AnotherGame {
        let prompt = self.run.last();
        let is_offered = self.run.is_waiting() && asks_to_play_again(prompt, self.words);
        // A move that is typed at a question may slip through, and muddle the next game.
        let is_a_question = is_offered || asks_yes_or_no(prompt, self.words);
        let goes_straight_on = || !is_a_question && (self.starts_a_game)(&Opening::default());
        if self.has_an_unanswered_offer() && (!self.run.is_waiting() || goes_straight_on()) {
            return AnotherGame::NotAwaited(self.run.clone());
        } else if !self.run.is_waiting() {
            return AnotherGame::NotOffered;
        } else if goes_straight_on() {
            return AnotherGame::StartsAfter(Opening::default());
        }
        let mut yeses = ways_to_go_on(prompt, self.words).into_iter().chain(yes.map(String::from));
        let without_a_yes =
            || self.opening.endings().find(|it| !it.0.is_empty() && (self.starts_a_game)(it));
        let found = yeses.find_map(|yes| self.started_by(&yes));
        match found.or_else(|| (!is_a_question).then(without_a_yes).flatten()) {
            Some(answers) => self.ignored_no(&answers).unwrap_or(AnotherGame::StartsAfter(answers)),
            None if is_offered || self.names_both_answers() => {
                self.refusal().map_or(AnotherGame::NotFound(self.run.clone()), AnotherGame::Refused)
            }
            None if self.offers_above_a_menu() => AnotherGame::NotFound(self.run.clone()),
            None => AnotherGame::NotOffered,
        }
    }

    /// All the answers that start a game, if the first of them can be this one.
    pub fn started_by(&self, yes: &str) -> Option<Opening> {
        let after_yes = |rest: Opening| Opening([vec![yes.into()], rest.0].concat());
        self.opening.endings().map(after_yes).find(self.starts_a_game)
    }

    /// The run with these further answers.
    pub fn then(&self, answers: &[&str]) -> Transcript {
        let play = self.runner.play_or_recall(self.run.draw, Purpose::Probe, |run| {
            self.run.answers.iter().for_each(|answer| run.say(answer));
            for answer in answers {
                run.say(answer);
                skip_pauses(run, self.words);
            }
        });
        play.1
    }

    /// "Run me again to play again" is no offer, so the line must name its answers.
    fn has_an_unanswered_offer(&self) -> bool {
        let is_an_offer =
            |line: &str| asks_to_play_again(line, self.words) && asks_yes_or_no(line, self.words);
        self.run.is_sound() && self.ending.lines().any(is_an_offer)
    }

    /// As in "Play again?", followed by a line for each answer.
    fn offers_above_a_menu(&self) -> bool {
        tail(self.run.last(), MENU_LINES).lines().any(|line| asks_to_play_again(line, self.words))
    }

    /// Whether another game is offered together with its yes and its no, in one line or in a menu.
    fn names_both_answers(&self) -> bool {
        let screen = self.run.last();
        let offered = offers(&tail(screen, MENU_LINES), self.words);
        let has = |meaning| offered.iter().any(|it| self.words.has(meaning, &it.label));
        asks_to_play_again(screen, self.words) && asks_yes_or_no(screen, self.words)
            || self.offers_above_a_menu() && has(Meaning::Yes) && has(Meaning::No)
    }

    /// What goes wrong after a no, however it is spelt. These answers are known to start a game.
    fn ignored_no(&self, answers: &Opening) -> Option<AnotherGame> {
        let (offer, (yes, rest)) = (self.run.last(), answers.0.split_first()?);
        let no = way_to_stop(offer, self.words);
        let always_starts_a_game = |then: &[String]| {
            let spellings = [no.clone(), no.to_lowercase(), no.to_uppercase()];
            spellings.into_iter().all(|no| (self.starts_a_game)(&Opening([&[no], then].concat())))
        };
        let is_a_yes = self.words.has(Meaning::Yes, yes);
        // A bare "Play again?" may want any word for its no, but a plain yes must work.
        let is_turned_round = || {
            !is_a_yes
                && asks_to_play_again(offer, self.words)
                && offers(&tail(offer, 1), self.words).is_empty()
                && ["y", "yes"].iter().all(|yes| !self.then(&[yes]).is_waiting())
        };
        if !self.names_both_answers() && !self.names_a_way_out(&no) && !is_turned_round() {
            return None;
        }
        let after_no = Some(self.then(&[&no])).filter(Transcript::is_waiting)?;
        let asks_nothing = !after_no.last().contains(['?', ':', '>'])
            && offers(after_no.last(), self.words).is_empty();
        match () {
            () if always_starts_a_game(rest) => Some(AnotherGame::Forced(after_no)),
            () if is_a_yes && asks_nothing && always_starts_a_game(&answers.0) => {
                Some(AnotherGame::Unending(after_no))
            }
            () => None,
        }
    }

    /// As in "Press Enter to go on, or q to quit".
    fn names_a_way_out(&self, no: &str) -> bool {
        let prompt = tail(self.run.last(), 1);
        let is_a_key = no.len() == 1 || quotes(&prompt, no);
        let leaves = |it: &Offer| it.answer == no && self.words.has(Meaning::Leave, &it.label);
        asks_to_quit(&prompt, self.words)
            || is_a_key && offers(&prompt, self.words).iter().any(leaves)
    }

    fn refusal(&self) -> Option<Transcript> {
        let offer = self.run.last();
        let is_no_game = |run: &Transcript| {
            let is_back = question(run.last()) == question(offer)
                && asks_to_play_again(run.last(), self.words);
            let skipped_the_enter =
                run.answers.last().is_some_and(String::is_empty) && run.last().trim().is_empty();
            run.is_sound() && (!run.is_waiting() || is_back || skipped_the_enter)
        };
        let yeses = ways_to_go_on(offer, self.words);
        // The second yes is for a program that wants to be sure.
        let runs = Vec::from_iter(
            yeses.iter().flat_map(|yes| [self.then(&[yes]), self.then(&[yes, yes])]),
        );
        (self.names_both_answers() && runs.iter().all(is_no_game)).then(|| runs[0].clone())
    }
}

/// "Quit? (y/n)" wants a no for another game.
fn asks_to_quit(screen: &str, words: &Vocabulary) -> bool {
    let prompt = tail(screen, 1);
    let asked = prompt.split_once('?').map_or("", |(asked, _)| asked);
    asks_yes_or_no(&prompt, words)
        && words.ends(Meaning::Leave, asked, Reach::Next)
        && !words.has_any(&[Meaning::Play, Meaning::Or], asked)
        && offers(&prompt, words)
            .iter()
            .all(|it| words.has_any(&[Meaning::Yes, Meaning::No], &it.answer))
}

/// The label of a yes may run on, as in "y for yes, anything else for no".
fn declines(offer: &Offer, words: &Vocabulary) -> bool {
    let is_yes = words.has(Meaning::Yes, &offer.answer)
        && (words.has(Meaning::Yes, &offer.label) || !words.has(Meaning::Quit, &offer.label));
    !is_yes && words.has_any(&[Meaning::Quit, Meaning::No], &offer.label)
}

/// The answers that may start another game, the likeliest first.
pub fn ways_to_go_on(screen: &str, words: &Vocabulary) -> Vec<String> {
    let mut offered = offers(&tail(screen, MENU_LINES), words);
    let wants_a_no = asks_to_quit(screen, words);
    offered.retain(|it| declines(it, words) == wants_a_no);
    offered.sort_by_key(|it| !words.has_any(&[Meaning::Yes, Meaning::Play], &it.label));
    let mut answers = Vec::from_iter(offered.iter().take(LIKELIEST_ANSWERS).flat_map(spellings));
    for usual in ["y", "yes", "Y", "1", ""] {
        answers.extend((!answers.iter().any(|it| it == usual)).then(|| usual.into()));
    }
    answers
}

/// The answer that most likely declines another game.
pub fn way_to_stop(screen: &str, words: &Vocabulary) -> String {
    let offered = offers(&tail(screen, MENU_LINES), words).into_iter();
    let wants_a_yes = asks_to_quit(screen, words);
    let mut declining = offered.filter(|it| declines(it, words) != wants_a_yes);
    declining.next().map_or("n".into(), |offer| offer.answer)
}

/// How a program takes an assignment's two words at its question whether to play again.
pub struct YesAndNo {
    pub after_yes: Transcript,
    pub yes_starts_a_game: bool,
    pub after_no: Transcript,
}

impl YesAndNo {
    pub fn observe(game: &Finished, [yes, no]: &[String; 2]) -> Self {
        Self {
            after_yes: game.then(&[yes]),
            yes_starts_a_game: game.started_by(yes).is_some(),
            after_no: game.then(&[no]),
        }
    }

    pub fn both_work(&self) -> bool {
        self.yes_starts_a_game && !self.after_no.is_waiting()
    }
}
