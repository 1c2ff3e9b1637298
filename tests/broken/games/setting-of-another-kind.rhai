const EXTENDS = "blackjack";
const H17 = "true";
