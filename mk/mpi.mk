# The tests of regions on several ranks. They are no part of `make check`, which needs no MPI.

.PHONY: check-mpi mpi-programs tidy/mpi

check-mpi: mpi-programs | $(call need,pytest) ## test regions on Open MPI and on MPICH
	$(Q)WEFT_OUT='$(OUT)' $(PYTEST) -q tests/suites/regions/mpi/check_ranks.py

# The two MPIs share most of their objects, so they take turns.
mpi-programs: $(RUNTIME) $(TEST_RUNTIME) | $(call need,generator ompi-c mpich)
	+@for mpi in openmpi mpich; do \
	    $(call in_folder,examples/regions,RANKS=1 MPI=$$mpi program) && \
	    $(call in_folder,tests/suites/regions,RANKS=1 MPI=$$mpi VARIANT=table program) || exit; \
	done

lint-tidy: tidy/mpi
tidy/mpi: runtime/regions/ranks.c FORCE | $(call need,clang-tools $(MPI_PACKAGE))
	$(call tidy,$(MPI_FLAGS))
