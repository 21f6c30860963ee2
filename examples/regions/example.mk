# `make run NAME=regions RANKS=4` runs on Open MPI, and with MPI=mpich on MPICH. Without RANKS, it needs no MPI.
STUBS := bench/models/flock/systems
PARTS := herd
EXTRA_SOURCES := runtime/group/weft_group.c runtime/regions/weft_regions.c
EXTRA_CFLAGS := -I$(STUBS)
MPI_SOURCES := runtime/regions/weft_regions.c
CHECK_ARGS := 1000 20
