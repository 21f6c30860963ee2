VARIANTS := table sparse fields
# `make check-mpi` builds these. The test of a huge message calls ranks.c itself.
MPI_SOURCES := $(DIR)/mpi/scenarios.c runtime/regions/weft_regions.c runtime/regions/ranks.c
