const EXTENDS = "../parents/circle.rhai";
