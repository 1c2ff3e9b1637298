let list = [1, 2];
print(list.map(|item| item + list.len));
