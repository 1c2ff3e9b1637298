const STAND_AT = 16;
