const EXTENDS = "family.rhai";
const VALUES = #{ A: 2 };
const UNUSED = 1;
const EXAMPLES = [#{ name: "a tie is no win", cards: "KS KH 8C 8D", moves: "stand", net: 1 }];
