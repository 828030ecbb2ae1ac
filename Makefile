PREFIX ?= /usr/local
CARGO ?= cargo
CFLAGS ?= -O1 -g
STRICT := -Wall -Wextra -Werror
RELEASE := target/release
LIBRARY := $(RELEASE)/libjli.so
C_OUT := target/c-tests
# cargo fmt does not look into cfg_select!.
PLATFORMS := src/core/os/*/mod.rs src/bin/jli/os/linux/mod.rs src/bin/jli/os/windows.rs
SCRIPTS := .ci/run c-tests/*.sh c-tests/*/*.sh docs/examples/*.sh packaging/*.sh tests/*/*.sh tests/suite/cases/*.sh tests/suite/cases/*/*.sh

# The user's text reaches the scripts through the environment, unexpanded.
override ARGS := $(value ARGS)
export ARGS JDK JDKS ROUNDS MUSL_JDK PREFIX DESTDIR

.PHONY: build run install dist dist-all header check test test-quick lint lint-fuzzers c-tests test-packages program-packages test-programs port-packages port-harnesses windows-units test-ports test-emulated test-upgrades fuzz bench

build:
	$(CARGO) build --release --locked

run: build
	@docs/examples/run.sh

# After `make`, this needs no toolchain, so that it can run under sudo.
install:
	@if command -v $(CARGO) >/dev/null; then $(MAKE) build; fi
	packaging/stage.sh $(RELEASE) "$$DESTDIR$$PREFIX"

dist:
	packaging/dist.sh

dist-all:
	packaging/dist.sh all

header:
	UPDATE_HEADER=1 $(CARGO) test --locked --test tables header

# Needs no JDK, and changes nothing outside `target`.
check: lint
	$(CARGO) test --locked

test: test-packages check lint-fuzzers c-tests
	$(CARGO) test --locked --test suite

# The cases, generated launches and generated deployments, on one JDK.
test-quick: test-packages
	$(CARGO) test --locked --test suite -- JDK_21 --skip installing:: --skip real_code:: --skip start::

lint:
	$(CARGO) fmt --check
	rustfmt --edition 2024 --check $(PLATFORMS)
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(CARGO) clippy --locked --test suite -- -D warnings
	tests/scripts/check-seam.sh
	$(CC) $(STRICT) -fsyntax-only src/abi/report.c
	@if command -v shellcheck >/dev/null; then set -x; shellcheck -x $(SCRIPTS); \
	else echo "shellcheck is missing, so the scripts were NOT checked; make test installs it." >&2; fi

# Linting needs no build of libFuzzer, which takes half a minute.
lint-fuzzers:
	$(CARGO) fmt --check --manifest-path tests/fuzz/Cargo.toml
	$(CARGO) clippy --locked --all-targets --no-default-features --manifest-path tests/fuzz/Cargo.toml -- -D warnings

test-packages:
	tests/scripts/debian-packages.sh acl debian-archive-keyring fish g++ git libaspectj-java libcap2-bin libjacoco-java libmockito-java libxi6 libxrender1 libxtst6 openjdk-17-jdk patchelf pkg-config procps \
		python3-venv shellcheck strace valgrind x11-utils xauth xvfb

# Without the targets that rustup cannot add, their standard libraries are built from source.
port-packages:
	tests/scripts/debian-packages.sh locales musl proot python3-venv rpm \
		wine wine64 xdotool zip
	-rustup target add aarch64-unknown-linux-gnu x86_64-unknown-linux-musl aarch64-unknown-linux-musl x86_64-pc-windows-gnu

port-harnesses: port-packages
	set -e; for platform in aarch64 musl-x86_64 musl-aarch64; do MAKEFLAGS= c-tests/port.sh $$platform; done

windows-units: port-packages
	MAKEFLAGS= tests/scripts/windows-units.sh

# Much of the first two is fetching and linking, which leaves a processor idle. They clear
# MAKEFLAGS, in which Cargo would find a job server that it cannot reach.
test-ports: test-packages
	$(MAKE) -j2 --output-sync port-harnesses windows-units
	$(CARGO) test --locked --test suite -- --ignored cases:: ports:: windows:: $(if $(MUSL_JDK),on_a_musl_jdk)

test-emulated: test-packages port-packages
	$(CARGO) test --locked --test suite -- --ignored emulated::

# It builds the earlier releases from the repository's history.
test-upgrades: test-packages
	$(CARGO) test --locked --test suite -- --ignored earlier_releases::

program-packages:
	tests/scripts/debian-packages.sh ant antlr4 clojure gradle junit4 junit5 time libh2-java libjetty9-java liblucene8-java \
		librhino-java libxalan2-java libmaven-compiler-plugin-java \
		libmaven-resources-plugin-java libsurefire-java libtaglibs-standard-impl-java libtaglibs-standard-spec-java scala tomcat10-common

test-programs: program-packages
	$(CARGO) test --locked --test suite -- --ignored programs

fuzz:
	tests/fuzz/run.sh

# The kernel allows arguments a quarter of the stack limit, and 100,000 need more than the default.
bench: program-packages
	ulimit -s 65536 && $(CARGO) test --locked --bench launch -- $(ONLY)

JNI_HOME = $(shell packaging/fetch.sh 8.0.472)
JNI_FLAGS = -isystem $(JNI_HOME)/include -isystem $(JNI_HOME)/include/linux
COMPILE = mkdir -p $(@D) && $(CC) $(CFLAGS) $(STRICT) -Iinclude $(DEFINES) -o $@ $<
LINK = -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../lib' -ljli
HARNESS := $(foreach flavour,classic modular,$(addprefix $(C_OUT)/$(flavour)/,launcher tool exports host)) \
	$(C_OUT)/fake/libjvm.so $(C_OUT)/lacking/libjvm.so

# The stock library of 25 has no symbol versions, so what must also run on it is linked with it.
$(C_OUT)/classic/%: LIBRARY_DIR = $(RELEASE)
$(C_OUT)/modular/%: LIBRARY_DIR = $(shell packaging/fetch.sh 25.0.2)/lib/jvm/lib
$(C_OUT)/modular/%: DEFINES = -DMODULAR
$(C_OUT)/lacking/%: DEFINES = -DLACKS_SYMBOL
$(HARNESS): include/jli.h | build

$(C_OUT)/%/launcher: docs/examples/launcher.c
	$(COMPILE) -L$(LIBRARY_DIR) $(LINK)
$(C_OUT)/%/tool: docs/examples/launcher.c
	$(COMPILE) -DTOOL='"Act"' -L$(LIBRARY_DIR) $(LINK)
$(C_OUT)/%/exports: c-tests/exports.c
	$(COMPILE) $(JNI_FLAGS) -L$(LIBRARY_DIR) $(LINK)
$(C_OUT)/%/host: c-tests/host.c
	$(COMPILE) -ldl
$(C_OUT)/%/libjvm.so: c-tests/fake_jvm.c
	$(COMPILE) -shared -fPIC

c-tests: $(HARNESS)
	$(CC) $(STRICT) -pedantic -std=c99 -fsyntax-only -x c include/jli.h
	$(CXX) $(STRICT) -pedantic -fsyntax-only -x c++ include/jli.h
	$(CXX) $(STRICT) $(JNI_FLAGS) -fsyntax-only -include jni.h -x c++ include/jli.h
	c-tests/check-file.sh $(LIBRARY)
	c-tests/run.sh $(C_OUT) $(LIBRARY)
