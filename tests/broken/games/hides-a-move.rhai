const HIT = 1;
