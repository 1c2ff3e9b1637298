const PENETRATION = 3 / 4;
