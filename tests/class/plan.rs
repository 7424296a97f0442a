//! The manual's lesson plan in a browser, with each figure checked against the rule beside it.

use serde_json::json;

use crate::client::{Tab, between};
use crate::inspect::{assert_no_errors, inspect};
use crate::server::Server;
use crate::webdriver::{Browser, Device, Driver};

struct Setting {
    doors: &'static str,
    host: &'static str,
    /// Its line in the Game menu.
    option: &'static str,
    rule: &'static str,
    odds: &'static str,
    /// What everyone says, before and after, and how the board shows that.
    answers: [(&'static str, &'static str); 2],
    polls: &'static str,
}

const FAIR: &str = "fair: always shows goats and offers a switch";
const PLAN: [Setting; 3] = [
    Setting {
        doors: "3",
        host: "fair",
        option: FAIR,
        rule: "knows where the car is, opens 1 other door with a goat",
        odds: "Staying wins 1/3 Switching wins 2/3",
        answers: [("same", "No difference"), ("switch", "Switch")],
        polls: "Before 3 votes After 3 votes Stay 0% 0% Switch 0% 100% No difference 100% 0%",
    },
    Setting {
        doors: "100",
        host: "fair",
        option: FAIR,
        rule: "knows where the car is, opens 98 other doors with goats",
        odds: "Staying wins 1/100 Switching wins 99/100",
        answers: [("stay", "Stay"), ("switch", "Switch")],
        polls: "Before 3 votes After 3 votes Stay 100% 0% Switch 0% 100% No difference 0% 0%",
    },
    Setting {
        doors: "3",
        host: "ignorant",
        option: "ignorant: opens any doors, knowing nothing",
        rule: "does not know where the car is, opens 1 other door at random",
        odds: "Staying wins 1/2 Switching wins 1/2",
        answers: [("switch", "Switch"), ("same", "No difference")],
        polls: "Before 3 votes After 3 votes Stay 0% 0% Switch 100% 0% No difference 0% 100%",
    },
];

impl Setting {
    fn title(&self) -> String {
        format!("Monty Hall: {} doors, {} host", self.doors, self.host)
    }

    /// The text has this setting's name and rule, and nothing of another's.
    #[track_caller]
    fn owns(&self, text: &str) {
        assert!(text.contains(&self.title()) && text.contains(self.rule), "{text}");
        for other in PLAN.iter().filter(|other| other.rule != self.rule) {
            let parts = [&other.title(), other.rule, other.odds, other.polls];
            assert!(parts.iter().all(|part| !text.contains(part)), "{text}");
        }
    }

    /// The games won and played by staying and by switching, counted in the export.
    fn results(&self, server: &Server) -> [(usize, usize); 2] {
        let mut games = server.db.games();
        games.retain(|game| game["doors"] == self.doors && game["host"] == self.host);
        ["stay", "switch"].map(|choice| {
            let chosen = Vec::from_iter(games.iter().filter(|game| game["choice"] == choice));
            (chosen.iter().filter(|game| game["won"] == "1").count(), chosen.len())
        })
    }
}

fn percent((wins, games): (usize, usize)) -> String {
    (200 * wins + games).checked_div(2 * games).map_or("–".into(), |it| format!("{it}%"))
}

struct Class<'a> {
    server: &'a Server,
    board: Browser<'a>,
    phone: Browser<'a>,
    others: [Tab; 2],
}

impl Class<'_> {
    fn look(&self, setting: &Setting, step: &str) {
        for (name, screen) in [("board", &self.board), ("phone", &self.phone)] {
            setting.owns(&screen.text());
            inspect(screen, &format!("plan-{}-{}-{step}-{name}", setting.doors, setting.host));
        }
    }

    fn vote(&mut self, (answer, label): (&str, &str)) {
        self.phone.press(label).press("Certain").press("Vote").shows("Your vote is saved");
        self.others.iter_mut().for_each(|tab| _ = tab.vote(answer, "fairly"));
    }

    fn go_through(&mut self, setting: &Setting) {
        self.phone.shows(&setting.title()).shows("What do you predict?");
        self.vote(setting.answers[0]);
        self.board.shows("3 of 3 have voted");
        let doors = self.board.eval("document.querySelectorAll('.doorway .picture').length");
        assert_eq!(doors.to_string(), setting.doors);
        self.look(setting, "predict");

        self.board.press("Next").shows("so far");
        if self.phone.press("Door 1").loses("Pick a door").text().contains("Stay or switch?") {
            self.look(setting, "play");
            self.phone.press("Switch").shows("Play again");
        }
        self.board.press("Next").shows("Always switched");
        self.phone.shows("The class, in 1 game");
        for (tab, choice) in self.others.iter_mut().zip(["Stay", "Switch"]) {
            (0..10).for_each(|_| _ = tab.reload().play(choice));
        }
        let [stayed, switched] = setting.results(self.server);
        self.board.shows("21 games").shows(&format!("Stayed {} of {} (", stayed.0, stayed.1));
        self.board.shows(&format!("Switched {} of {} (", switched.0, switched.1));
        let figures =
            format!("Staying won {} Switching won {}", percent(stayed), percent(switched));
        self.phone.shows("The class, in 21 games").shows(&figures);
        self.look(setting, "pool");

        self.board.press("Next").shows(setting.odds);
        self.phone.shows("What do you think now?").shows(setting.odds);
        self.vote(setting.answers[1]);
        self.board.shows(setting.polls);
        self.look(setting, "explain");
    }
}

/// Each of these parts of the page is one setting's, whole.
fn check_parts(browser: &Browser, selector: &str, more: impl Fn(&Setting, &str)) {
    let texts = browser.eval(&format!(
        "[...document.querySelectorAll('{selector}')].map(it => it.innerText.replace(/\\s+/g, ' '))"
    ));
    let texts = texts.as_array().unwrap();
    assert_eq!(texts.len(), PLAN.len());
    for (setting, text) in PLAN.iter().zip(texts.iter().map(|text| text.as_str().unwrap())) {
        setting.owns(text);
        assert!(text.contains(setting.odds) && text.contains(setting.polls), "{text}");
        more(setting, text);
    }
}

#[test]
fn the_lesson_plan_shows_each_rule_with_its_own_odds_results_and_polls() {
    let Some(driver) = Driver::start() else { return };
    let server = &Server::start("");
    let [board, phone] = [Device::Projector, Device::Phone].map(|device| driver.browser(device));
    phone.go(&server.url("/")).press("Join").shows("You are");
    board.go(&server.url(&server.board_path)).press("Next");
    let mut class = Class { server, board, phone, others: [server.student(), server.student()] };
    class.go_through(&PLAN[0]);
    for setting in &PLAN[1..] {
        class.board.press("Predict").shows("This poll closed");
        class.phone.shows("predictions can no longer change");
        class.board.press("Game").fill("doors", setting.doors).press(setting.option);
        class.board.press("Play Monty Hall").shows(&setting.title());
        class.go_through(setting);
    }

    let Class { board, phone, .. } = &class;
    inspect(board.press("Compare").shows("Back to the board"), "board-compare");
    check_parts(board, ".compare .card", |setting, text| {
        let [stayed, switched] = setting.results(server).map(percent);
        assert!(
            text.contains(&format!("staying won {stayed}, switching won {switched}")),
            "{text}"
        );
    });
    [board, phone].into_iter().for_each(assert_no_errors);

    let report = server.db.folder().join("report.html");
    assert_eq!(server.db.run(&format!("class report --out {}", report.display())).code, Some(0));
    board.go(&format!("file://{}", report.display()));
    check_parts(board, "article", |setting, text| {
        let [(wins, games), _] = setting.results(server);
        assert_eq!(between(text, "Stayed ", " ("), format!("{wins} of {games}"));
    });
    assert_eq!(board.eval("performance.getEntriesByType('resource')"), json!([]));
    board.resize(1024, 1400);
    board.photograph("report");
}
