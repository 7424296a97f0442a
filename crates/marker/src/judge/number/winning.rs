//! A right guess must win, whichever try it is, and must end the game.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::{last_line, numbers, sentences, words as words_of};
use doorprize_runner::transcript::shown_line;

use super::first_line;
use crate::judge::{Findings, again};
use crate::observe::number::{Game, LateWin, Level, Solved, Turn};
use crate::template::{Line, Template, lines, question, templates};
use crate::thresholds::SENTENCES_OF_AN_OFFER;
use crate::words::outcome::{Outcome, outcome, says_defeat, says_outright};
use crate::words::{Meaning, Reach, Vocabulary};

/// Whether the secret got just the reply that a wrong guess gets in its place.
pub fn is_taken_for_a_miss(level: &Level, win: &LateWin) -> bool {
    let (turn, reading) = (win.hit.last(), &level.reading);
    let is_whole = win.hit.turns.len() == win.tries && win.hit.run.is_sound();
    let is_like_a_miss = win.near.iter().any(|near| near.last().shape() == turn.shape());
    let is_a_hint =
        reading.event(&turn.reply).points_somewhere() && !reading.shares_with_a_win(&turn.reply);
    let asks_for_another = turn.waits && reading.is_said_to_a_miss(&question(&turn.reply));
    is_whole
        && (is_like_a_miss || is_a_hint && asks_for_another && level.limit() != Some(win.tries))
}

pub fn judge(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    judge_first_try(level, words, findings);
    judge_silence(level, words, findings);
    judge_cheered_misses(level, words, findings);
    judge_a_cheer_for_one_side(level, words, findings);
    judge_early_defeat(level, words, findings);
    advise_on_a_silent_loss(level, findings);
    judge_words_of_both_endings(level, words, findings);
    if let Some(last) = level.late_wins.iter().find(|it| Some(it.tries) == level.limit()) {
        judge_last_try(level, last, words, findings);
    }
    if level.solved.iter().any(|it| it.hit.run.is_sound()) {
        findings.pass(Rule::Winning);
        judge_what_follows(level, findings);
    }
}

fn judge_first_try(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let Solved { secret, hit, .. } = &level.solved[0];
    let is_an_ordinary_line = |line: &Template| {
        level.reading.is_said_to_a_miss(line) || *line == question(&hit.greeting())
    };
    let only_asks_again = |it: &Solved| {
        let reply = templates(&it.hit.last().reply);
        it.hit.last().waits && !reply.is_empty() && reply.iter().all(is_an_ordinary_line)
    };
    if level.solved.iter().all(only_asks_again) {
        let message = format!("The first guess, {secret}, is right, but you only ask for another.");
        findings.fail(Rule::Winning, message, &hit.run);
    }
    if let [.., before, last] = &hit.screens[..]
        && level.opening.0.last().is_some_and(|answer| answer.parse::<i64>().is_ok())
        && templates(last) == [question(before)]
        && words.has(Meaning::Guessing, last)
    {
        findings.fail(
            Rule::Winning,
            "You ask for a first guess and then ignore it, so it cannot win.",
            &hit.run,
        );
    }
}

/// A game may end without a word. But one that goes on, or that has words for a later win, owes some.
fn judge_silence(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let is_silent = |game: &Game| {
        let reply = &game.last().reply;
        let only_offers_another = game.last().waits
            && words.has(Meaning::Again, last_line(reply))
            && words.starts(Meaning::Again, reply, Reach::Clause)
            && sentences(reply.trim()).count() <= SENTENCES_OF_AN_OFFER;
        game.run.is_sound() && [0, usize::from(only_offers_another)].contains(&lines(reply).len())
    };
    let first = &level.solved[0];
    let length = |game: &Game| lines(&game.last().reply).len();
    let later_win_speaks = level
        .late_wins
        .iter()
        .any(|it| it.hit.run.is_sound() && length(&it.hit) > length(&first.hit));
    let hangs_on = first.hit.last().waits && length(&first.hit) == 0;
    if level.solved.iter().all(|it| is_silent(&it.hit)) && (later_win_speaks || hangs_on) {
        let message =
            format!("The first guess, {}, is right, but you do not say so.", first.secret);
        findings.fail(Rule::Winning, message, &first.hit.run);
    }
}

/// With `!=` in place of `==`, the secret is the one guess that is not cheered.
fn judge_cheered_misses(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let cheer = |game: &Game| {
        let mut said = game.last().reply.lines().filter(|line| !game.greeting().contains(line));
        said.find(|line| outcome(line, words) == Outcome::Won).map(first_line)
    };
    let first = &level.solved[0];
    let Some((secret, miss)) = level.first_misses().next() else { return };
    let own_lines = first
        .hit
        .last()
        .reply
        .lines()
        .filter(|line| !level.reading.is_said_to_a_miss(&Template::of(line)));
    let has_a_cheer_of_its_own =
        outcome(&Vec::from_iter(own_lines).join("\n"), words) == Outcome::Won;
    if !has_a_cheer_of_its_own && level.first_misses().all(|(_, game)| cheer(game).is_some()) {
        let message = cheered_miss(secret, miss, &cheer(miss).unwrap_or_default());
        findings.fail(Rule::Winning, message, &miss.run);
    }
}

/// The `else` that was meant for the win also catches the guesses that no hint's `if` does.
fn judge_a_cheer_for_one_side(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let is_said = |line: &Line, game: &Game| templates(&game.last().reply).contains(&line.template);
    let cheers =
        lines(&level.solved[0].hit.last().reply).into_iter().filter(|line| is_a_cheer(line, words));
    for line in cheers.filter(|line| !level.first_misses().all(|(_, game)| is_said(line, game))) {
        if let Some((secret, miss)) = level.first_misses().find(|(_, game)| is_said(&line, game)) {
            findings.fail(
                Rule::Winning,
                cheered_miss(secret, miss, &first_line(&line.text)),
                &miss.run,
            );
        }
    }
}

fn cheered_miss(secret: i64, miss: &Game, cheer: &str) -> String {
    format!(
        "The secret is {secret}, so the guess {} is wrong. But you said \"{cheer}\".",
        miss.last().guess
    )
}

/// "Correct number: 5" is said after a loss too, so a sentence with a number in it is no cheer.
fn is_a_cheer(line: &Line, words: &Vocabulary) -> bool {
    let is_plain = |it: &str| numbers(it).is_empty() && says_outright(Outcome::Won, it, words);
    outcome(&line.text, words) == Outcome::Won && sentences(&line.text).any(is_plain)
}

/// A message that belongs after the loop, and stands within it, comes while there are tries left.
fn judge_early_defeat(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let game = &level.misses[0].game;
    let Some(first) = game.turns.first().filter(|_| level.limit().is_some_and(|it| it > 1)) else {
        return;
    };
    if let Some(said) = sentences(&first.reply).find(|it| says_defeat(it, words)) {
        let message = format!("The player has tries left, but you said \"{}\".", first_line(said));
        findings.fail(Rule::Winning, message, &game.run.cut(first.step));
    }
}

/// A loss without a word breaks no rule of the game, but the student can hardly have meant it.
fn advise_on_a_silent_loss(level: &Level, findings: &mut Findings) {
    let is_silent = |turn: &Turn| turn.reply.trim().is_empty();
    if let Some((last, earlier @ [_, ..])) = level.misses[0].game.turns.split_last()
        && level.limit().is_some()
        && is_silent(last)
        && !earlier.iter().any(is_silent)
    {
        let advice = "When the last guess is wrong, the game ends without a word. Tell the player of the loss.";
        findings.advise(usize::MAX, advice.into());
    }
}

/// "Game over" is also said of a game that was won, and "lost" of the games so far.
fn calls_it_lost(line: &str, words: &Vocabulary) -> bool {
    let parts = words.parse(&words_of(line), &[Meaning::Farewell, Meaning::Losing]);
    parts.contains(&Some(Meaning::Losing))
        && !words.has_any(&[Meaning::Winning, Meaning::Totals, Meaning::Score, Meaning::Best], line)
}

/// What is printed after the loop, and not within its `if`, comes with a win and with a loss.
fn judge_words_of_both_endings(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let (won, misses) = (&level.solved[0].hit, &level.misses[0]);
    if misses.limit.is_none() {
        return;
    }
    let (win, loss) = (lines(&won.last().reply), lines(&misses.game.last().reply));
    let is_in = |line: &Line, others: &[Line]| others.iter().any(|it| it.template == line.template);
    let is_said_in_play =
        |line: &Line| level.limit() != Some(1) && level.reading.is_said_to_a_miss(&line.template);
    let calls_it_won = |line: &Line| {
        (words.has(Meaning::Winning, &line.text) || is_a_cheer(line, words))
            && !words.has_any(
                &[Meaning::Not, Meaning::Losing, Meaning::Games, Meaning::Tally, Meaning::Score],
                &line.text,
            )
    };
    let shared = || win.iter().filter(|line| is_in(line, &loss) && !is_said_in_play(line));
    let is_plainly_lost = |line: &&Line| {
        calls_it_lost(&line.text, words) && says_outright(Outcome::Lost, &line.text, words)
    };
    let loss_is_untold = !loss.iter().any(|line| calls_it_lost(&line.text, words));
    let misplaced = win.iter().filter(|line| loss_is_untold && !is_said_in_play(line));
    if let Some(line) = shared().chain(misplaced).find(is_plainly_lost) {
        let message = format!(
            "The guess is right, but you also said \"{}\", as after a loss.",
            first_line(&line.text)
        );
        findings.fail(Rule::Winning, message, &won.run);
    }
    let greeting = lines(&won.greeting());
    let is_swapped = win.is_empty()
        || win.iter().any(|line| !is_in(line, &loss) && calls_it_lost(&line.text, words));
    let is_its_own = |line: &&Line| !is_in(line, &greeting) && !is_said_in_play(line);
    let mut of_a_win =
        loss.iter().filter(is_its_own).filter(|line| is_in(line, &win) || is_swapped);
    if let Some(line) = of_a_win.find(|line| calls_it_won(line)) {
        let message = format!(
            "No guess was right, but you said \"{}\", as after a win.",
            first_line(&line.text)
        );
        findings.fail(Rule::Winning, message, &misses.game.run);
    }
    // One ending alone cannot convict: "I win" suits a loss, and "You lost to the computer" a slow win.
    let cheer = loss.iter().filter(is_its_own).find(|line| calls_it_won(line));
    let regret = win.iter().filter(is_its_own).find(|line| calls_it_lost(&line.text, words));
    if let Some(line) = cheer.filter(|_| !win.iter().any(calls_it_won)) {
        let said = first_line(&line.text);
        let question = format!("'{said}' is said when no guess was right. Is that right?");
        findings.unclear(Rule::Winning, question, &misses.game.run);
    } else if let Some(line) = regret {
        let said = first_line(&line.text);
        let question = format!("'{said}' is said when the guess is right. Is that right?");
        findings.unclear(Rule::Winning, question, &won.run);
    }
}

fn judge_last_try(level: &Level, last: &LateWin, words: &Vocabulary, findings: &mut Findings) {
    if last.tries == 1 {
        return;
    } else if is_taken_for_a_miss(level, last) {
        let message = format!(
            "You asked for guess number {}, and {} is right, but it does not win.",
            last.tries, last.secret
        );
        return findings.fail(Rule::Winning, message, &last.hit.run);
    }
    let earlier = level.late_wins.iter().filter(|it| it.tries < last.tries).map(|it| &it.hit);
    let earlier = earlier.chain(level.solved.iter().map(|it| &it.hit));
    let said_at_wins = Vec::from_iter(earlier.flat_map(|game| templates(&game.last().reply)));
    let is_whole = last.hit.run.is_sound() && last.hit.turns.len() == last.tries;
    if is_whole && last.hit.last().reply.trim().is_empty() && !said_at_wins.is_empty() {
        let message = format!("The last try, {}, is right, but you do not say so.", last.secret);
        return findings.fail(Rule::Winning, message, &last.hit.run);
    }
    let is_only_of_losses = |line: &Line| {
        line.template.has_letters()
            && (last.near.iter().all(|near| templates(&near.last().reply).contains(&line.template))
                || says_defeat(&line.text, words))
            && !said_at_wins.contains(&line.template)
            && !level.reading.is_said_to_a_miss(&line.template)
    };
    let of_losses =
        Vec::from_iter(lines(&last.hit.last().reply).into_iter().filter(is_only_of_losses));
    let knows_the_language =
        words.has_any(&[Meaning::Guessing, Meaning::Tries], &last.hit.run.since(0));
    let sounds_lost = |line: &&Line| words.has(Meaning::Losing, &line.text);
    let is_plainly_lost = |line: &&Line| {
        says_outright(Outcome::Lost, &line.text, words) || words.has(Meaning::Farewell, &line.text)
    };
    if let Some(line) = of_losses.iter().filter(sounds_lost).find(is_plainly_lost) {
        let message = format!(
            "The last try is right, but you also said \"{}\", as after a loss.",
            shown_line(line.text.trim())
        );
        findings.fail(Rule::Winning, message, &last.hit.run);
    } else if let Some(line) = of_losses.iter().find(|it| sounds_lost(it) || !knows_the_language) {
        let question = format!(
            "'{}' is said after a loss, and after a right last try too. Is that right?",
            shown_line(line.text.trim())
        );
        findings.unclear(Rule::Winning, question, &last.hit.run);
    }
}

/// After a win the game is over. If another starts, it has a secret of its own.
fn judge_what_follows(level: &Level, findings: &mut Findings) {
    let (first, replay) = (&level.solved[0], &level.replay);
    let goes_straight_on = replay.another_game.answers().is_some_and(|it| it.0.is_empty());
    match &replay.same_secret {
        Some(game) if goes_straight_on && (level.varies() || !greets_again(first)) => {
            let message = format!(
                "The player found {}, but the game goes on with the same secret. End it after the win.",
                first.secret
            );
            findings.fail(Rule::Winning, message, &game.run);
            return findings.lacks(Rule::PlayAgain);
        }
        Some(game) if level.varies() => {
            let message = format!(
                "The second game has the first one's secret, here {} and likewise in all of {} runs. Choose a new one for each game.",
                first.secret,
                level.solved.len()
            );
            findings.fail(Rule::PlayAgain, message, &game.run);
        }
        _ => {}
    }
    if let Some(run) = &replay.skipped {
        let message = "The second game happens to have the first one's secret, and ends before any guess. Reset the guess for each game.";
        findings.fail(Rule::PlayAgain, message, run);
    }
    if let Some(run) = &replay.unending {
        let message = "After several games the player wants no more, but you ask for a guess. After one game, the same answer ends the program.";
        findings.fail(Rule::PlayAgain, message, run);
    }
    if goes_straight_on {
        findings.fail(
            Rule::OffersAgain,
            "After a win, the player should be asked whether to play again.",
            &first.hit.run,
        );
    }
    again::judge(&replay.another_game, &first.hit.run, findings);
}

/// Whether a win is followed by more of the greeting than just the prompt.
fn greets_again(first: &Solved) -> bool {
    let greeting = templates(&first.hit.greeting());
    templates(&first.hit.last().reply).iter().filter(|line| greeting.contains(line)).count() > 1
}
