const VALUES = #{ 2: 1 };
