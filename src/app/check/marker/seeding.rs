//! The rule `seeded`, for a program whose runs were all alike.

use std::time::Duration;

use super::sheet::Sheet;
use super::stage::Stage;
use super::transcript::Transcript;
use crate::app::check::rule::Rule;
use crate::app::failure::Result;

pub fn judge_unvarying(stage: &Stage, sheet: &mut Sheet, run: &Transcript) -> Result {
    // It may read a clock that the marker does not control, so let that move on.
    std::thread::sleep(Duration::from_millis(1050));
    let later = stage.answer(run.draw + 1, &run.answers)?;
    if run.preloaded && later.replies == run.replies {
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
