deal("vingt-un", #{ strategy: "../notes.txt" });
