let list = [1, 2];
list.retain(|item| item < list.len);
