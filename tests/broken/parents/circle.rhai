const EXTENDS = "../games/extends-in-a-circle.rhai";
