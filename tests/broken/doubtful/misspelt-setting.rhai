const DEKCS = 2;
