let limit = 17;
