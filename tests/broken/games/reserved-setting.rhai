const side_bets = 3;
