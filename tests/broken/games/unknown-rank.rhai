const RANKS = "A 2 3 11";
