const SEATS = 3;
