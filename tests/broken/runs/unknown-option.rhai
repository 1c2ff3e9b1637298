simulate("blackjack", #{ round: 10 });
