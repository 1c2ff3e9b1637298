const EXTENDS = "basic";
const TAGS = #{ "5": 1.3 };
