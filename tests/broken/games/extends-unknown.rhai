const EXTENDS = "blakjack";
