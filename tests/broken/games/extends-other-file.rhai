const EXTENDS = "notes.txt";
