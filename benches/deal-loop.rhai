//! Deals many rounds from a script, one call at a time.
const N = 100;
const GAME_NAME = "blackjack";

let net = 0.0;
for seed in 0..N {
    net += deal(GAME_NAME, #{ seed: seed }).net;
}
print(net);
