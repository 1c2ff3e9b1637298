print(Hand("AS 1H"));
