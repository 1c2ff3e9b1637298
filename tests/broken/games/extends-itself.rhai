const EXTENDS = "extends-itself.rhai";
