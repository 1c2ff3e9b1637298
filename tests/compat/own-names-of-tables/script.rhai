const LEAVE = "now";
fn at_odds(offer, odds) { offer * odds }
print(`${LEAVE} ${at_odds(2, 3)}`);
