print(solve("vingt-un").results[0].evv);
