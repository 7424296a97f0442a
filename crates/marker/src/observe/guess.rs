//! Experiments on `guess`: games by halving, on each level, with one player and with two.

use doorprize_rules::chance::Sfc64;
use doorprize_rules::guess::Level::{self, Easy, Hard, Medium};
use doorprize_rules::guess::{Hint, Possible, Strategy};
use doorprize_runner::run::{Conversation, Purpose, Runner};
use doorprize_runner::transcript::Transcript;
use doorprize_text::wording::Line;

use super::dialogue::Dialogue;
use super::formula::Formula;
use super::statistics::{SUSPICIOUS, draws_to_see, evenness};
use super::{is_controlled, skip_pauses};
use crate::thresholds::{FEWEST_SECRETS, GAMES_OF_TWO, TELLING_DRAWS, is_most, is_nearly_all};
use crate::words::Range;
use crate::words::Vocabulary;

/// Each level is first played this often with one player, which gives enough secrets for a formula.
const FIRST_GAMES_OF_ONE: usize = FEWEST_SECRETS + 1;
/// And this often with two.
const FIRST_GAMES_OF_TWO: usize = TELLING_DRAWS;
/// The games with one player that join those with two in the first sample of easy secrets.
const EASY_GAMES_OF_ONE: usize = 40;
/// If that sample looks uneven, these games about double it.
const SECOND_SAMPLE: [(usize, Level, usize); 2] = [(1, Easy, 60), (2, Easy, 100)];
/// The ends are looked for after each batch of games.
const BATCH: usize = 12;
/// The one player, and the first and the second of two. Each may have code of its own.
pub const SEATS: [Seat; 3] = [
    Seat { players: 1, player: 0 },
    Seat { players: 2, player: 0 },
    Seat { players: 2, player: 1 },
];

#[derive(Clone, Copy)]
pub struct Seat {
    pub players: usize,
    /// 0 or 1.
    pub player: usize,
}

/// One game, as the program told it.
pub struct Game {
    pub players: usize,
    pub level: Level,
    /// The steps of the replies that ask for the players, the level and the first guess.
    pub menus: [usize; 3],
    pub turns: Vec<Turn>,
    pub stop: Stop,
    pub run: Transcript,
}

pub struct Turn {
    pub player: usize,
    pub guess: u64,
    /// `None` if the reply could not be read.
    pub hint: Option<Hint>,
    /// The step of the reply.
    pub step: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// Everybody found their secret.
    Finished,
    /// No request for a guess came, although somebody was still searching.
    NoPrompt,
    /// This player was asked, but is not in the game or was already right.
    WrongPlayer(u64),
    UnreadReply,
    /// No number in the range fits this player's hints.
    Contradiction(usize),
}

#[derive(Default)]
pub struct GuessRuns {
    /// Each has a draw of its own.
    pub games: Vec<Game>,
    /// The run that chose 0, and the step of the menu in it.
    pub instructions: Option<(Transcript, usize)>,
    /// `None` if too few games could be finished to tell.
    pub chance: Option<Chance>,
    /// Formulas that foretold the secrets of the games which they chose.
    pub formulas: Vec<(Level, Formula)>,
}

#[derive(Clone, Copy)]
pub struct Chance {
    pub varies: bool,
    pub is_controlled: bool,
    /// A clock that is out of our hands gives the same secret again and again, and proves nothing.
    pub is_independent: bool,
}

impl Game {
    pub fn secret(&self, player: usize) -> Option<u64> {
        let is_right = |turn: &&Turn| turn.player == player && turn.hint == Some(Hint::Right);
        self.turns.iter().find(is_right).map(|turn| turn.guess)
    }
}

impl GuessRuns {
    /// The secrets that one seat found on one level.
    pub fn secrets(&self, level: Level, seat: Seat) -> Vec<(u64, &Game)> {
        let fitting =
            self.games.iter().filter(|it| (it.players, it.level) == (seat.players, level));
        fitting.filter_map(|game| Some((game.secret(seat.player)?, game))).collect()
    }

    /// How often each easy secret came up. The ends have a rule of their own, and are left out.
    pub fn easy_counts(&self) -> Vec<usize> {
        let all = SEATS.map(|seat| self.secrets(Easy, seat)).concat();
        (1..Easy.max())
            .map(|number| all.iter().filter(|(secret, _)| *secret == number).count())
            .collect()
    }

    /// The secrets of games that broke off are unknown, and then the rest are no fair sample.
    pub fn is_fair_sample(&self) -> bool {
        self.games.iter().all(|game| game.stop == Stop::Finished)
    }

    /// Two runs that were set up alike and had different secrets, on the hardest level that has such.
    fn unlike_runs(&self) -> Option<[&Transcript; 2]> {
        let seats = Level::ALL.into_iter().rev().flat_map(|level| SEATS.map(|seat| (level, seat)));
        seats.map(|(level, seat)| self.secrets(level, seat)).find_map(|found| {
            let (first, game) = found.first()?;
            Some([&game.run, &found.iter().find(|(secret, _)| secret != first)?.1.run])
        })
    }
}

/// How many easy games of one seat it takes before a missing end is a fault.
pub fn games_to_see_the_ends() -> usize {
    draws_to_see(2 * SEATS.len() as u32, Easy.max() as u32 + 1)
}

struct Player<'a> {
    runner: &'a dyn Runner,
    dialogue: &'a Dialogue,
    words: &'a Vocabulary,
}

pub fn observe(runner: &dyn Runner, dialogue: &Dialogue, words: &Vocabulary) -> GuessRuns {
    let (player, mut evidence) = (Player { runner, dialogue, words }, GuessRuns::default());
    player.play_more(
        &mut evidence,
        Level::ALL
            .into_iter()
            .flat_map(|it| [(1, it, FIRST_GAMES_OF_ONE), (2, it, FIRST_GAMES_OF_TWO)]),
    );
    if !dialogue.recognises(&evidence.games[0].run.since(0)) {
        return evidence;
    }
    evidence.instructions = Some(player.ask_for_instructions());
    let finished = evidence.games.iter().filter(|game| game.stop == Stop::Finished).count();
    if !is_most(finished, evidence.games.len()) {
        return evidence;
    }
    let unlike = evidence.unlike_runs();
    let (varies, ends) = (unlike.is_some(), [0, evidence.games.len() - 1]);
    let replayed = unlike.unwrap_or(ends.map(|at| &evidence.games[at].run));
    let is_controlled = is_controlled(runner, replayed, varies);
    let mut is_independent = false;
    if varies {
        player.play_more(
            &mut evidence,
            [
                (1, Easy, EASY_GAMES_OF_ONE - FIRST_GAMES_OF_ONE),
                (2, Easy, GAMES_OF_TWO - FIRST_GAMES_OF_TWO),
            ],
        );
        let in_order = evidence.secrets(Easy, SEATS[1]);
        let repeats = in_order.windows(2).filter(|pair| pair[0].0 == pair[1].0).count();
        is_independent = is_controlled || is_nearly_all(in_order.len() - repeats, in_order.len());
    }
    evidence.chance = Some(Chance { varies, is_controlled, is_independent });
    if is_independent && evidence.is_fair_sample() {
        player.sample_easy_secrets(&mut evidence);
        let formulas = [Medium, Hard].map(|level| Some((level, player.formula(&evidence, level)?)));
        evidence.formulas = formulas.into_iter().flatten().collect();
    }
    evidence
}

impl Player<'_> {
    /// Takes the number of players, the level and the number of games.
    fn play_more(
        &self,
        evidence: &mut GuessRuns,
        setups: impl IntoIterator<Item = (usize, Level, usize)>,
    ) {
        let setups =
            setups.into_iter().flat_map(|(players, level, count)| vec![(players, level); count]);
        let plans = (evidence.games.len() as u32..).zip(setups);
        evidence.games.extend(
            self.runner.each(plans, |&(draw, (players, level))| self.play(draw, players, level)),
        );
    }

    fn sample_easy_secrets(&self, evidence: &mut GuessRuns) {
        for seat in SEATS {
            let is_open = |evidence: &GuessRuns| {
                let seen = evidence.secrets(Easy, seat);
                let lacks = |end| seen.iter().all(|(secret, _)| *secret != end);
                (lacks(0) || lacks(Easy.max())) && seen.len() < games_to_see_the_ends()
            };
            while is_open(evidence) && evidence.is_fair_sample() {
                self.play_more(evidence, [(seat.players, Easy, BATCH)]);
            }
        }
        if evenness(&evidence.easy_counts()) < SUSPICIOUS {
            self.play_more(evidence, SECOND_SAMPLE);
        }
    }

    fn formula(&self, evidence: &GuessRuns, level: Level) -> Option<Formula> {
        let seen = evidence.secrets(level, SEATS[0]);
        let secrets =
            Vec::from_iter(seen.iter().map(|(secret, game)| (game.run.draw, *secret as i64)));
        let foretells = |draw, secret: i64| {
            let game = self.play(draw, 1, level);
            match u64::try_from(secret).ok().filter(|&secret| secret <= level.max()) {
                Some(secret) => game.secret(0) == Some(secret),
                None => game.stop == Stop::Contradiction(0),
            }
        };
        let promised = [Range { low: 0, high: level.max() as i64 }];
        Formula::find(&secrets, seen.first()?.1.menus[2], &promised, foretells)
    }

    /// Answers the first menu, and returns the steps of both menus.
    fn choose_players(&self, run: &mut dyn Conversation, players: usize) -> [usize; 2] {
        skip_pauses(run, self.words);
        let first = run.transcript().step();
        run.say(&players.to_string());
        skip_pauses(run, self.words);
        [first, run.transcript().step()]
    }

    fn ask_for_instructions(&self) -> (Transcript, usize) {
        let (menu, run) = self.runner.play(0, Purpose::Evidence, |run| {
            let [_, menu] = self.choose_players(run, 1);
            run.say("0");
            skip_pauses(run, self.words);
            // Instructions may end in a pause that is not announced.
            if !self.dialogue.recognises(run.transcript().last()) {
                run.say("");
            }
            menu
        });
        (run, menu)
    }

    fn play(&self, draw: u32, players: usize, level: Level) -> Game {
        let ((menus, turns, stop), run) = self.runner.play(draw, Purpose::Evidence, |run| {
            let [first, second] = self.choose_players(run, players);
            run.say(&(Level::ALL.iter().position(|&it| it == level).unwrap_or(0) + 1).to_string());
            skip_pauses(run, self.words);
            let (menus, mut turns) = ([first, second, run.transcript().step()], Vec::new());
            let stop = self.search(run, players, level.max(), &mut turns);
            (menus, turns, stop)
        });
        Game { players, level, menus, turns, stop, run }
    }

    fn search(
        &self,
        run: &mut dyn Conversation,
        players: usize,
        max: u64,
        turns: &mut Vec<Turn>,
    ) -> Stop {
        let (mut possible, mut searching) =
            (vec![Possible::up_to(max); players], Vec::from_iter(0..players));
        while !searching.is_empty() {
            let prompt = self.dialogue.find(Line::AskGuess, run.transcript().last());
            let Some([asked, ..]) = prompt.filter(|_| run.transcript().is_waiting()) else {
                return Stop::NoPrompt;
            };
            // A wording may leave the player out, and then the turns have to be assumed.
            let tries =
                |player: &&usize| turns.iter().filter(|turn| turn.player == **player).count();
            let named = |asked| searching.iter().find(|&&player| player as u64 + 1 == asked);
            let Some(&player) = asked.map_or(searching.iter().min_by_key(tries), named) else {
                return Stop::WrongPlayer(asked.unwrap_or(0));
            };
            let guess = Strategy::Halving.next_guess(possible[player], &mut Sfc64::new(0));
            let Some(hint) = self.try_guess(run, turns, player, guess) else {
                return Stop::UnreadReply;
            };
            searching.retain(|&other| other != player || hint != Hint::Right);
            let Some(left) = possible[player].after(guess, hint) else {
                if players == 1 && (guess == 0 || guess == max) {
                    // The other end tells a secret out of range from hints that point the wrong way.
                    self.try_guess(run, turns, player, max - guess);
                }
                return Stop::Contradiction(player);
            };
            possible[player] = left;
        }
        Stop::Finished
    }

    fn try_guess(
        &self,
        run: &mut dyn Conversation,
        turns: &mut Vec<Turn>,
        player: usize,
        guess: u64,
    ) -> Option<Hint> {
        run.say(&guess.to_string());
        let reply = run.transcript().last();
        let says = |line| self.dialogue.says(line, reply);
        let is_right =
            [Line::WellDone, Line::FirstIsRight, Line::SecondIsRight].into_iter().any(says);
        let hint = match (says(Line::TooLow), says(Line::TooHigh)) {
            _ if is_right => Some(Hint::Right),
            (true, false) => Some(Hint::TooLow),
            (false, true) => Some(Hint::TooHigh),
            _ => None,
        };
        turns.push(Turn { player, guess, hint, step: run.transcript().step() });
        skip_pauses(run, self.words);
        hint
    }
}
