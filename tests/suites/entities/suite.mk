VARIANTS := table sparse fields

# Only an optimiser could break these two, by assuming that the row and the lookup do not overlap.
$(HERE)/objects/$(DIR)/systems/sum_%.o: EXTRA_CFLAGS += -O3

# The fixture and the actions assert too.
PACKAGES := check

# gcc remarks on every over-aligned parameter that its ABI changed in 4.6.
EXTRA_CFLAGS := -Wno-psabi
