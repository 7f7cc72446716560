wb_provide(abacus FALSE CURE "buy an abacus")
