# The front door. Meson does the building, in .build/, and each script fetches the tools it needs.
SCRIPTS := tests/scripts

.PHONY: help demo figures docs console test test-sanitize test-web test-ports test-python test-engines test-dis
.PHONY: test-abi test-stress coverage mutants plugins lint format bindings fuzz bench validate clean
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:/ {printf "  make %-14s %s\n", $$1, $$2}' Makefile

demo: ## Run a demonstration, and write a page that replays it
	@$(SCRIPTS)/demo.sh

figures: ## Remake the pictures and experiments of the manual, in about 40 minutes; ARGS=film for one
	@$(SCRIPTS)/figures.sh $(ARGS)

docs: ## Build the manual as a site, with search and the console, in .build/site
	@$(SCRIPTS)/docs.sh $(ARGS)

console: ## Build the operator's console, one page that runs the library
	@$(SCRIPTS)/console.sh

test: ## Run the tests; ARGS go to `meson test`, as in ARGS="--suite space"
	@$(SCRIPTS)/test.sh release $(ARGS)

test-sanitize: ## The same under the address and undefined-behaviour sanitizers; ARGS=--short
	@$(SCRIPTS)/test.sh sanitize $(ARGS)

test-web: ## Try the console and the replay page in Chromium; ARGS go to unittest
	@$(SCRIPTS)/test_web.sh $(ARGS)

test-ports: ## The same on Windows, Arm, WebAssembly and clang; ARGS=wasm32 for one, ARGS=--short
	@$(SCRIPTS)/test_ports.sh $(ARGS)

test-python: ## Test the Python package, and installing it; ARGS go to pytest
	@$(SCRIPTS)/test_python.sh $(ARGS)

test-engines: ## Test the C# binding, the Unity package and the Unreal plugin
	@$(SCRIPTS)/test_engines.sh

test-dis: ## Test the DIS federate against opendis and tshark, on loopback; ARGS="-k flee" for some
	@$(SCRIPTS)/test_dis.sh $(ARGS)

test-abi: ## Check that the C interface has only grown since each release
	@$(SCRIPTS)/test_abi.sh

test-stress: ## Try limits, locales, threads, a day's run and scarce memory; ARGS=--short
	@$(SCRIPTS)/test_stress.sh $(ARGS)

coverage: ## Measure which lines of lib/ the C tests run
	@$(SCRIPTS)/coverage.sh

mutants: ## Break the library on purpose, and see that tests fail; ARGS=rank for some
	@$(SCRIPTS)/mutants.sh $(ARGS)

plugins: ## Put the Unity package and the Unreal plugin together, in .build/plugins
	@$(SCRIPTS)/plugins.sh $(ARGS)

lint: ## Check format, warnings, types and likely bugs; FILES="a.c b.py" for only those
	@$(SCRIPTS)/lint.sh check $(FILES)

format: ## Format the code; takes FILES too
	@$(SCRIPTS)/lint.sh format $(FILES)

bindings: ## Write the raw layer of each binding, the schema of scenarios and docs/reference
	@$(SCRIPTS)/bindings.sh $(ARGS)

fuzz: ## Fuzz each reader, and the API, for 10 minutes; ARGS=wkt for one, ARGS=--short
	@$(SCRIPTS)/fuzz.sh $(ARGS)

bench: ## Time crowds beside RVO2, DetourCrowd and JuPedSim; ARGS=plaza for one part, ARGS=--short
	@$(SCRIPTS)/bench.sh $(ARGS)

validate: ## Compare walking with laboratory crowds; ARGS=--short
	@$(SCRIPTS)/validate.sh $(ARGS)

clean: ## Remove what was built
	rm -rf .build
