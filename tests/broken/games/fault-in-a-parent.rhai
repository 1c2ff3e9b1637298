const EXTENDS = "../parents/faulty.rhai";

const DECKS = 2;
