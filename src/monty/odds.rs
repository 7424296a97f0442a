//! Exact odds, by Bayes' rule. Doors that play the same part share one likelihood, so the work
//! does not grow with their number.

use num_bigint::BigInt;

use super::doors::{Door, DoorSet, Doors};
use super::host::Host;
use super::question::Question;
use super::rules::{Rules, RulesError, require};
use crate::Fraction;

/// Keeps the numbers under about 6,000 digits.
const MAX_FACTORS: u32 = 1000;

/// The exact answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// The chance that a game reaches the offer, with the doors open that the question names.
    pub offered: Fraction,
    /// The chance that staying wins a car, given that it did.
    pub stay: Fraction,
    /// The same for switching to one of the other closed doors, at random.
    pub switch: Fraction,
}

/// Doors that play the same part in what the player saw.
#[derive(Clone, Debug)]
pub(crate) struct Suspects {
    pub doors: DoorSet,
    /// The chance of seeing it, if a given one of these doors hides a car.
    pub likelihood: Fraction,
}

impl Question {
    /// Works out the answer.
    ///
    /// ```
    /// use doorprize::monty::{Host, Question, Rules};
    ///
    /// let odds = Question::new(&Rules::classic()).odds()?;
    /// assert_eq!(odds.switch.to_string(), "2/3");
    ///
    /// // If the host showed a goat only by luck, switching gains nothing.
    /// let lucky = Rules::builder().host(Host::Ignorant).build()?;
    /// assert_eq!(Question::new(&lucky).odds()?.switch.to_string(), "1/2");
    /// # Ok::<(), doorprize::monty::RulesError>(())
    /// ```
    ///
    /// # Errors
    /// [`RulesError::NeverHappens`] if no game fits the question, and [`RulesError::TooLarge`] if
    /// the answer would run to many thousands of digits.
    pub fn odds(&self) -> Result<Odds, RulesError> {
        let rules = self.rules();
        let cars = Fraction::whole(rules.cars());
        let suspects = self.suspects()?;
        let product = |group: &Suspects| &self.prior(&group.doors) * &group.likelihood;
        // A game is counted once for each of its cars.
        let offered = &suspects.iter().map(product).sum::<Fraction>() / &cars;
        require(!offered.is_zero(), RulesError::NeverHappens)?;
        let stay = &product(&suspects[0]) / &offered;
        // No car has shown, so those not behind the pick are behind the other closed doors.
        let switch = &(&cars - &stay) / &Fraction::whole(rules.others());
        Ok(Odds { offered, stay, switch })
    }

    /// The expected number of cars behind these doors. A random pick evens out unequal priors.
    pub(crate) fn prior(&self, doors: &DoorSet) -> Fraction {
        let rules = self.rules();
        match self.pick() {
            Some(_) => rules.expected_cars(doors),
            None => Fraction::of(u64::from(doors.len()) * u64::from(rules.cars()), rules.doors()),
        }
    }

    /// Every door, grouped by likelihood. The pick comes first, alone.
    pub(crate) fn suspects(&self) -> Result<Vec<Suspects>, RulesError> {
        let rules = self.rules();
        let pick = self.pick().unwrap_or(Door::from_index(0));
        let mut groups = match self.opened() {
            None => {
                let [picked, other] = offer_likelihoods(rules)?;
                let unpicked = DoorSet::first_but(rules.doors(), pick);
                vec![(pick.into(), picked), (unpicked, other)]
            }
            Some(opened) => {
                let mut groups = opening_likelihoods(rules, pick, opened)?;
                groups.push((opened.clone(), Fraction::whole(0)));
                groups
            }
        };
        groups.retain(|(doors, _)| !doors.is_empty());
        Ok(groups.into_iter().map(|(doors, likelihood)| Suspects { doors, likelihood }).collect())
    }
}

/// The chance of an offer if the pick hides a car, and if one given other door does.
fn offer_likelihoods(rules: &Rules) -> Result<[Fraction; 2], RulesError> {
    let unpicked = rules.doors() - 1;
    let offer_chance = |picked_a_car: bool| match rules.host() {
        Host::Ignorant => {
            miss_chance(unpicked, rules.opens(), rules.cars() - u32::from(picked_a_car))
        }
        host => Ok(Fraction::whole(u8::from(host.plays_on(picked_a_car)))),
    };
    let (after_car, after_goat) = (offer_chance(true)?, offer_chance(false)?);
    let pick_has_one_too = Fraction::of(rules.cars() - 1, unpicked);
    let other = &(&pick_has_one_too * &after_car) + &(&pick_has_one_too.complement() * &after_goat);
    Ok([after_car, other])
}

/// The chance of an offer with just these doors open, for each part that a closed door can play.
fn opening_likelihoods(
    rules: &Rules,
    pick: Door,
    opened: &DoorSet,
) -> Result<Vec<(DoorSet, Fraction)>, RulesError> {
    let (doors, cars, opens) = (rules.doors(), rules.cars(), rules.opens());
    let others = rules.closed_besides(pick, opened);
    Ok(match rules.host() {
        Host::Biased(lower) => {
            let opened_lower = opened.nth(0) < others.nth(0);
            let chosen = if opened_lower { lower.clone() } else { lower.complement() };
            vec![(pick.into(), chosen), (others, Fraction::whole(1))]
        }
        Host::Lowest => {
            // He passed over a door only because it hides a car. The other cars can be anywhere.
            let above = others.without(&DoorSet::first(opened.nth(opens - 1).index()));
            let passed_over = others.without(&above);
            let layouts = binomial(doors - 1, cars - 1)?;
            let fitting = |free_doors, placed| match cars.checked_sub(placed) {
                Some(free_cars) => {
                    Ok(Fraction::of(binomial(free_doors, free_cars)?, layouts.clone()))
                }
                None => Ok(Fraction::whole(0)),
            };
            let elsewhere = fitting(above.len(), passed_over.len() + 1)?;
            let forced = fitting(above.len() + 1, passed_over.len())?;
            vec![(pick.into(), elsewhere.clone()), (passed_over, forced), (above, elsewhere)]
        }
        _ => {
            // These hosts favour no door, so all openings that spare the car are equally likely.
            let [picked, other] = offer_likelihoods(rules)?;
            let openings = |choices| binomial(choices, opens).map(Fraction::whole);
            vec![
                (pick.into(), &picked / &openings(doors - 1)?),
                (others, &other / &openings(doors - 2)?),
            ]
        }
    })
}

/// The chance that `a` doors taken at random from `doors` miss `b` given ones. It is symmetric.
fn miss_chance(doors: u32, a: u32, b: u32) -> Result<Fraction, RulesError> {
    let (few, many) = (a.min(b), a.max(b));
    Ok(Fraction::of(binomial(doors - many, few)?, binomial(doors, few)?))
}

/// The number of ways to choose `k` of `n`.
fn binomial(n: u32, k: u32) -> Result<BigInt, RulesError> {
    let Some(rest) = n.checked_sub(k) else {
        return Ok(0.into());
    };
    let factors = k.min(rest);
    require(factors <= MAX_FACTORS, RulesError::TooLarge { most: MAX_FACTORS })?;
    Ok((0..factors).fold(1.into(), |ways: BigInt, taken| ways * (n - taken) / (taken + 1)))
}
