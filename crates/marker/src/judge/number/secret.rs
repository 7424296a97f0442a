//! Whether the secret changes from run to run, and is kept from the player.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::numbers;

use crate::judge::leak::{Glimpse, shown_outright};
use crate::judge::{Findings, UNSEEDED};
use crate::observe::number::{Game, Level, Turn};
use crate::thresholds::LAST_MISS_WATCHED;

/// The greeting, and the first hint on either side.
const FIRST_MOMENTS: usize = 3;

pub fn judge(level: &Level, has_a_fixed_seed: bool, findings: &mut Findings) {
    let first = &level.solved[0];
    match () {
        () if level.is_typed => findings.lacks(Rule::Seeded),
        () if level.varies() => findings.pass(Rule::Seeded),
        () if has_a_fixed_seed => {}
        () => {
            let message = format!(
                "The secret was {} in all of {} runs. {UNSEEDED}",
                first.secret,
                level.solved.len()
            );
            findings.fail(Rule::Seeded, message, &first.hit.run);
        }
    }
    let moments = moments_before_the_end(level);
    let shows_it =
        |glimpse: &&Glimpse| numbers(&glimpse.text).iter().any(|it| it.value == glimpse.hidden);
    if level.is_typed {
        findings.lacks(Rule::SecretHidden);
    } else if level.varies() {
        for glimpse in moments.iter().filter_map(|it| shown_outright(it)) {
            let message = format!(
                "You printed the secret, {}, before the player had found it.",
                glimpse.hidden
            );
            findings.fail(Rule::SecretHidden, message, &glimpse.run);
        }
        findings.pass(Rule::SecretHidden);
    } else if let Some(glimpse) = moments.iter().take(FIRST_MOMENTS).flatten().find(shows_it) {
        // A secret that never changes cannot be told from another number of the same value.
        let question = format!(
            "The secret is {0}, and {0} is printed here. Does that give it away?",
            glimpse.hidden
        );
        findings.unclear(Rule::SecretHidden, question, &glimpse.run);
    } else {
        findings.pass(Rule::SecretHidden);
    }
}

/// The greeting, the first hint on either side, and each later hint. Each is seen on several draws.
fn moments_before_the_end(level: &Level) -> Vec<Vec<Glimpse>> {
    let greetings = level.solved.iter().map(|it| Glimpse {
        text: it.hit.greeting(),
        hidden: it.secret,
        run: it.hit.run.cut(it.hit.start),
    });
    // Next to the secret, what is left of the range would be just the secret.
    let after_a_miss = |secret: i64, turn: &Turn, game: &Game| {
        let glimpse =
            || Glimpse { text: turn.reply.clone(), hidden: secret, run: game.run.cut(turn.step) };
        (turn.guess.abs_diff(secret) > 1 && turn.waits).then(glimpse)
    };
    let hints = level.limit().map_or(LAST_MISS_WATCHED, |limit| (limit - 1).min(LAST_MISS_WATCHED));
    let first_hints = [0, 1].into_iter().filter(|_| hints > 0).map(|side| {
        let far = level.solved.iter().filter_map(|it| Some((it.secret, &it.pairs.get(1)?[side])));
        far.filter_map(|(secret, game)| after_a_miss(secret, game.last(), game)).collect()
    });
    let later_hints = (1..hints).map(|turn| {
        level
            .misses
            .iter()
            .filter_map(|it| after_a_miss(it.secret, it.game.turns.get(turn)?, &it.game))
            .collect()
    });
    [greetings.collect()].into_iter().chain(first_hints).chain(later_hints).collect()
}
