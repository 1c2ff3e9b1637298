const COUNTER = { let calls = 0; || { calls += 1; calls } };
