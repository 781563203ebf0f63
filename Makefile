# make demo       install, fit the Olympic data, forecast and plot
# make install    install, a file at a time; with WHOLE=yes, as users do
# make test       run the tests; FILTER=regex chooses among their files
# make test-spark run the test on Spark, in local mode; needs SPARK_HOME
# make test-arm   run the tests on aarch64, under qemu (Debian)
# make test-windows
#                 run a battery over the core on Windows, under Wine (Debian)
# make test-lm-tools
#                 compare with lm in other packages' tools and help pages
# make lint       lintr, the layers of R/, clang-format and clang-tidy
# make check      R CMD check --as-cran, failing on warnings and notes
# make sanitize   run the tests under ASan and UBSan, then TSan (Linux, g++)
# make accuracy   correct digits on the NIST data sets in NIST_DIR
# make bench      speed beside the peers; bench/run.R lists the variables
# make document   regenerate NAMESPACE, man/, the Rcpp glue and src/whole.cpp
# make clean      remove all that was built
#
# likelm, and any R package that a target needs and R lacks, are installed
# into out/library. Nothing outside the checkout changes.

NIST_DIR ?= ../shared/nist
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

LIBRARY := out/library
INSTALLED := $(LIBRARY)/likelm/DESCRIPTION
INSTALL_LOG := out/install.log
export R_LIBS := $(CURDIR)/$(LIBRARY)$(if $(R_LIBS),:$(R_LIBS))

PARALLEL := MAKEFLAGS=-j$(JOBS)
PROVIDE := $(PARALLEL) Rscript tools/provide.R $(LIBRARY)
CPP := $(filter-out src/RcppExports.cpp src/whole.cpp, \
  $(shell find src -name '*.cpp' -o -name '*.h'))

# Users compile src/whole.cpp, which is quickest from nothing. Here its files
# are compiled apart, so that an edit to one of them compiles only that one.
PARTS := $(patsubst src/%.cpp,%.o,src/RcppExports.cpp $(filter %.cpp,$(CPP)))
APART := OBJECTS=$(subst $() ,\ ,$(sort $(PARTS)))

.PHONY: demo install test test-spark test-arm test-windows test-lm-tools lint \
  lint-layers lint-r lint-format lint-tidy check sanitize accuracy bench \
  document clean

demo: install
	Rscript tools/demo.R out/olympic100m.png

install: $(INSTALLED)

# R rebuilds a part only when its .cpp changes, so a new header or Makevars
# calls for a clean build. R/ itself is listed to notice a file's removal.
$(INSTALLED): DESCRIPTION NAMESPACE R src/Makevars src/RcppExports.cpp $(CPP) \
  $(wildcard R/*.R data/* man/*.Rd)
	@$(PROVIDE) Rcpp RcppEigen
	@echo "Installing likelm; the log is $(INSTALL_LOG)."
	@MAKEFLAGS='-j$(JOBS) $(if $(WHOLE),,$(APART))' \
	  R CMD INSTALL --library=$(LIBRARY) \
	  $(if $(filter %.h src/Makevars,$?),--preclean) . >$(INSTALL_LOG) 2>&1 || \
	  { cat $(INSTALL_LOG); exit 1; }

# gmp builds only where the GMP C library is; without it, its tests skip.
test: install
	@$(PROVIDE) testthat withr numDeriv --optional gmp
	Rscript tools/test.R '$(FILTER)'

# The pyspark folder of a Python installation serves as SPARK_HOME.
test-spark: install
	@test -x '$(SPARK_HOME)/bin/spark-submit' || { echo "Set SPARK_HOME to a" \
	  "Spark 3.5 installation, which has bin/spark-submit."; exit 1; }
	@$(PROVIDE) testthat withr sparklyr
	LIKELM_TEST_SPARK=true Rscript tools/test.R moments-spark

test-arm: install
	JOBS=$(JOBS) FILTER='$(FILTER)' tools/test-arm.sh $(LIBRARY)

# COMPILERS lists the cross compilers to try.
test-windows:
	@$(PROVIDE) Rcpp RcppEigen
	tools/test-windows.sh $(COMPILERS)

# These packages are too heavy for Suggests. FILTER=regex chooses among the
# calls and the help pages.
test-lm-tools: install
	@$(PROVIDE) testthat withr car caret coda effects emmeans forecast \
	  ggeffects ggplot2 insight lmtest marginaleffects mice modelr \
	  modelsummary multcomp parameters performance reformulas rgl \
	  'sandwich>=3.1' stargazer texreg
	Rscript tools/lm-tools.R '$(FILTER)'; tools=$$?; \
	  Rscript tools/lm-examples.R '$(FILTER)' && exit $$tools

lint: lint-format lint-layers lint-r lint-tidy

lint-layers:
	Rscript tools/layers.R

# lintr looks the package's own functions up in its installed namespace.
lint-r: install
	@$(PROVIDE) lintr testthat
	Rscript tools/lint.R

lint-format:
	clang-format --dry-run --Werror $(CPP) bench/*.cpp tools/*.cpp

# Each kernel is compiled for its own processor, so those go one by one.
TIDY_UNITS := src/core src $(wildcard src/core/kernels/*.cpp)

lint-tidy:
	@$(PROVIDE) Rcpp RcppEigen
	includes=$$(Rscript tools/includes.R) && \
	printf '%s\n' $(TIDY_UNITS) | xargs -P $(JOBS) -I {} \
	  tools/tidy.sh {} -std=c++17 -Wall -Wextra -Isrc \
	  -fno-caret-diagnostics -DEIGEN_DONT_PARALLELIZE $$includes

check: install
	@$(PROVIDE) testthat withr knitr rmarkdown
	$(PARALLEL) Rscript tools/check.R out/check $(CHECK_FLAGS)

sanitize:
	@$(PROVIDE) Rcpp RcppEigen testthat withr numDeriv --optional gmp
	JOBS=$(JOBS) FILTER='$(FILTER)' tools/sanitize.sh $(SANITIZERS)

accuracy: install
	@test -d '$(NIST_DIR)' || { echo "There is no folder '$(NIST_DIR)'." \
	  "Set NIST_DIR to the one that holds the NIST data sets."; exit 1; }
	Rscript bench/accuracy.R '$(NIST_DIR)' $(CSV)

bench: install
	OMP_NUM_THREADS=2 OPENBLAS_NUM_THREADS=2 \
	$(if $(BLAS),R_LD_LIBRARY_PATH="$(BLAS):$$(R RHOME)/lib") \
	Rscript bench/run.R --name='$(NAME)' --size='$(SIZE)' \
	  --headline='$(HEADLINE)' --kernel='$(KERNEL)' --csv='$(CSV)'

document:
	@$(PROVIDE) Rcpp RcppEigen roxygen2
	Rscript tools/document.R

clean:
	rm -rf out
	find src \( -name '*.o' -o -name '*.so' -o -name '*.dll' \) -delete
