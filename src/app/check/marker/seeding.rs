//! Whether the marker controls a program's draws, and the rule `seeded`.

use std::time::Duration;

use super::sheet::Sheet;
use super::stage::Stage;
use super::transcript::Transcript;
use crate::app::check::rule::Rule;
use crate::app::failure::Result;

/// Whether each run comes out the same again. A clock also repeats itself until it ticks, so this
/// proves control only if the runs include two that the draw alone made differ.
pub fn can_repeat<'a>(
    stage: &Stage,
    runs: impl IntoIterator<Item = &'a Transcript>,
) -> Result<bool> {
    for run in runs {
        if !run.preloaded || stage.answer(run.draw, &run.answers)?.replies != run.replies {
            return Ok(false);
        }
    }
    Ok(true)
}

/// For a program whose draws all looked alike. The runs should show all that a draw decides.
pub fn judge_unvarying(stage: &Stage, sheet: &mut Sheet, runs: &[&Transcript]) -> Result {
    // It may read a clock that the marker does not control, so let that move on.
    std::thread::sleep(Duration::from_millis(1050));
    let run = runs[0];
    if can_repeat(stage, runs.iter().copied())? {
        let hint = "Every run is the same, so the player can learn the answer. Seed the generator once, at the start: \
                    srand(time(NULL)) for rand(), or default_random_engine engine(random_device{}()).";
        sheet.fail(Rule::Seeded, hint, run);
        sheet.give_up(
            "Not judged, because every run is the same. Mend the rule seeded first.",
            None,
        );
    } else {
        sheet.give_up(UNCONTROLLED, Some(run));
    }
    Ok(())
}

pub const UNCONTROLLED: &str = "The marker cannot control this program's random numbers, and needs to for this rule. \
    Static linking, a sanitizer, /dev/urandom and Java's SecureRandom all prevent it. Mark the source instead.";
