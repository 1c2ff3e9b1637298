const EXTENDS = "blackjack";
const SURRENDER_RULE = "lat";
