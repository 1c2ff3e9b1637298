const PLAYER = “punter”;
